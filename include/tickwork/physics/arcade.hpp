#pragma once

#include <tickwork/physics/backend.hpp>

#include <memory>
#include <span>

namespace tw {

namespace detail {
class Arcade;
}

/// The backend `arcade`, which takes each tick in one step when the clock reaches its end. To make another
/// from its parts, derive from it and override `step`.
class ArcadeBackend : public PhysicsBackend {
public:
    explicit ArcadeBackend(PhysicsScene& scene);
    ~ArcadeBackend() override;

    void added(std::uint32_t index) override;
    void removing(std::uint32_t index) override;
    void changed(std::uint32_t index, BodyChanges changes) override;
    void gravity_changed() override;
    void scenery_changed(const Rect& area) override;
    void advance(double time) override;
    [[nodiscard]] Footing footing(std::uint32_t index) const override;
    void each_near(const Rect& area, FunctionRef<void(std::uint32_t)> visit) override;
    [[nodiscard]] Value save() const override;
    [[nodiscard]] Result<> load(const Value& saved) override;

protected:
    /// One tick: `apply_forces`, then `collide`. An override may change the velocities of the `awake` bodies,
    /// and ends with one of `move` and `collide`, or with neither.
    virtual void step(double seconds);

    /// Changes velocities by gravity, forces, springs, thrust and drag.
    void apply_forces(double seconds);
    /// Moves bodies by their velocities, through everything.
    void move(double seconds);
    /// Moves bodies by their velocities, stopping, sliding and bouncing, and reports events.
    void collide(double seconds);

    [[nodiscard]] PhysicsScene& scene() const { return scene_; }
    /// The indices of the bodies that are not at rest.
    [[nodiscard]] std::span<const std::uint32_t> awake() const;

private:
    PhysicsScene& scene_;
    std::unique_ptr<detail::Arcade> arcade_;
};

}  // namespace tw
