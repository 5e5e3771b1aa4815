#pragma once

// Behaviours that move an entity: through its controller, at that one's speed, or else by its velocity.

#include <tickwork/core/fields.hpp>

namespace tw {

/// Goes to and fro, turning at whatever is in its way.
struct Patrol {
    double speed = 30;
    Vec2 direction{1, 0};
    /// How far it goes from where it began; zero for any distance.
    double range = 0;
    bool turn_at_ledges = true;

    bool started = false;
    Vec2 home;

    static constexpr std::string_view component_name = "patrol";
    static Description describe();
};

/// Goes after a target that is in sight, round walls unless gravity holds it to the ground. Meanwhile it has
/// the flag `attacking`, and any `Patrol` or `FollowPath` waits.
struct Chase {
    /// Null for the nearest living player.
    Entity target;
    double speed = 50;
    /// It gives up at one and a half times this distance. With zero it always knows where the target is.
    double sight = 96;

    bool chasing = false;
    Vec2 waypoint;
    double rethink_in = 0;

    static constexpr std::string_view component_name = "chase";
    static Description describe();
};

enum class PathRepeat : std::uint8_t { ping_pong, loop, once };

/// Follows a polyline or polygon of the map. On a kinematic body, this is a moving platform.
struct FollowPath {
    /// The object's id. Without one it goes between where it began and `travel` from there.
    std::uint32_t path = 0;
    Vec2 travel;
    double speed = 40;
    /// Seconds to wait at each end.
    double pause = 0;
    PathRepeat repeat = PathRepeat::ping_pong;

    bool started = false;
    bool returning = false;
    bool finished = false;
    std::uint32_t next_point = 0;
    double wait_left = 0;
    Vec2 home;

    static constexpr std::string_view component_name = "follow_path";
    static Description describe();
};

namespace topics {
/// To a `FollowPath`, at either end of its path.
inline constexpr Name path_end = "path_end";
}  // namespace topics

}  // namespace tw
