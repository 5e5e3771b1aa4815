#pragma once

#include <tickwork/core/geometry.hpp>

#include <cstdint>
#include <string>

namespace tw {

/// A limit of zero is set in proportion to `max_bodies`.
struct PhysicsSettings {
    std::string backend = "arcade";
    std::string partitioner = "grid";
    Vec2 gravity;

    std::uint32_t max_bodies = 4096;
    /// The points of all polygons and lines, plus one for each such shape.
    std::uint32_t max_shape_points = 0;
    std::uint32_t max_springs = 0;
    /// Pairs that touch at once.
    std::uint32_t max_contacts = 0;
    /// The work budget, in events a tick, past which bodies stop short. Zero leaves it to the backend.
    std::uint32_t max_events_per_tick = 0;

    /// What errors tell the user to raise when there is no room for another body.
    std::string body_limit_name = "max_bodies";
    /// What they put before `shape_points`, `springs` and `contacts` to name those limits.
    std::string limit_prefix = "max_";
};

}  // namespace tw
