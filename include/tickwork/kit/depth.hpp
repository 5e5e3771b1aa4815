#pragma once

// A third axis for drawing. z points into the screen, and at zero things are where they would be without it.
// Collisions ignore it.

#include <tickwork/core/fields.hpp>

#include <limits>

namespace tw {

class Game;
class World;

/// An entity's z, which is added to its parent's. Its sprite, shape and wireframe are drawn in perspective.
struct Depth {
    double z = 0;
    double velocity = 0;
    /// The acceleration along z.
    double gravity = 0;
    /// Each second leaves e to the power of minus this of the velocity.
    double drag = 0;
    /// It stops at these, or rebounds with `bounce` of its speed.
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
    double bounce = 0;
    /// How far it moved in the last tick, for drawing between ticks.
    double moved = 0;

    static constexpr std::string_view component_name = "depth";
    static Description describe();
};

enum class WireShape : std::uint8_t { box, sphere, line, mesh };

/// Lines in space, around its entity.
struct Wireframe {
    WireShape shape = WireShape::box;
    /// For the shape `mesh`: a `NAME.mesh.json`.
    Name mesh;
    /// The width, height and depth of a box or sphere, the far end of a line, or the length of a mesh's
    /// units.
    Vec2 size{32, 32};
    double size_z = 32;
    /// It is turned about its y axis, then about x, and then with its entity.
    double yaw = 0;
    double pitch = 0;
    /// Radians a second, on the animation clock.
    double yaw_speed = 0;
    double pitch_speed = 0;
    Color color;
    std::int32_t layer = 0;

    static constexpr std::string_view component_name = "wireframe";
    static Description describe();
};

enum class Stereo : std::uint8_t {
    off,
    side_by_side,  ///< The left eye's picture in the left half.
    anaglyph,      ///< The left eye's in red, the right's in cyan.
};

/// How the camera on its entity sees depth. On an entity with no camera, it serves those that have no lens.
struct Lens {
    /// From the eyes to the screen plane. At a z of this, things look half their size.
    double distance = 240;
    /// Between the eyes, and so the parallax of what is infinitely far. A negative one swaps them.
    double eye_separation = 8;
    Stereo stereo = Stereo::off;

    static constexpr std::string_view component_name = "lens";
    static Description describe();
};

/// The part that gives a game depth, wireframes and stereo. `make_game` adds it.
[[nodiscard]] Result<> add_depth(Game& game);

/// The entity's z with those of its ancestors, `alpha` of the way between the last two ticks.
[[nodiscard]] double world_z(const World& world, Entity entity, double alpha = 1);

}  // namespace tw
