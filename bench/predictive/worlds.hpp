#pragma once

#include <tickwork/core/geometry.hpp>

#include <memory>
#include <vector>

namespace tw::bench {

inline constexpr double tick = 1.0 / 60;

struct Disc {
    Vec2 position;
    Vec2 velocity;
};

/// Discs of mass 1 in a closed room that reaches from the origin to `room`.
struct DiscScene {
    Vec2 room;
    double wall_thickness = 0;
    double radius = 0;
    double elasticity = 0;
    double friction = 0;
    Vec2 gravity;
    std::vector<Disc> discs;
};

/// An engine running a scene.
class DiscWorld {
public:
    virtual ~DiscWorld() = default;
    virtual void step(int ticks) = 0;
    [[nodiscard]] virtual std::vector<Disc> discs() const = 0;
};

[[nodiscard]] std::unique_ptr<DiscWorld> make_tickwork(const DiscScene& scene);
/// With its spatial hash, and asleep where gravity lets things rest.
[[nodiscard]] std::unique_ptr<DiscWorld> make_chipmunk(const DiscScene& scene);
/// Box2D's tolerances are in metres, so it is told how many one unit of the scene is.
[[nodiscard]] std::unique_ptr<DiscWorld> make_box2d(const DiscScene& scene, double metres, int steps_per_tick,
                                                    bool bullets);

}  // namespace tw::bench
