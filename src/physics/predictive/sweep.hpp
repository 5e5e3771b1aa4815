#pragma once

#include "manifold.hpp"
#include "path.hpp"

#include <tickwork/physics/event.hpp>

#include <cstdint>

namespace tw::detail::predictive {

/// A hull on its way: a whole convex body, or one edge of an outline or a map.
struct Piece {
    Hull hull;
    Path path;
    /// Tells an edge from the others of its body or map; zero for a whole body.
    std::uint32_t key = 0;
    MapPart part;

    [[nodiscard]] Placed at(double time) const { return {hull, path.position_at(time), path.angle_at(time)}; }
};

/// Which touches a sweep looks for.
struct Watch {
    enum class Kind : std::uint8_t {
        any,      ///< For a sensor.
        flying,   ///< Closing at all, being pressed together, or overlapping.
        resting,  ///< Closing faster than `speed`, or at all once deep. The solver sees to the rest.
    };

    Kind kind = Kind::flying;
    double speed = 0;
    /// The overlap at which any closing is an impact.
    double depth = 0;
    /// One of the pair cannot be pushed, so the other slides over the seam between two such bodies.
    bool against_wall = false;
};

struct Touch {
    double time = never;
    /// False when the search ran out of steps: nothing touches before `time`, and it must go on from there.
    bool found = false;
};

/// The first touch from `begin` to `end`, by conservative advancement: each step is as long as a
/// second-order bound on the gap proves safe, so none is skipped, and the steps converge quadratically.
[[nodiscard]] Touch first_touch(const Piece& a, const Piece& b, double begin, double end, const Watch& watch);

/// The velocity of the point of a body that is at `arm` from its centre.
[[nodiscard]] inline Vec2 velocity_of(Vec2 arm, Vec2 velocity, double spin) {
    return velocity + perpendicular(arm) * spin;
}

}  // namespace tw::detail::predictive
