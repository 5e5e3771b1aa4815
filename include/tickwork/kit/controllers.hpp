#pragma once

#include <tickwork/core/fields.hpp>

namespace tw {

/// Hands a player's input to the entity's controller. Pickups, checkpoints and doors react to players alone.
struct Avatar {
    std::int32_t number = 0;  ///< From 0.
    Name move_action = "move";
    Name jump_action = "jump";
    /// It has been put at the map object that the scene's entrance names, if there is one.
    bool arrived = false;

    static constexpr std::string_view component_name = "avatar";
    static Description describe();
};

/// Runs, jumps and climbs as `move` and `jump` ask. Speeds are in pixels a second.
struct Platformer {
    double speed = 100;
    double acceleration = 900;
    double deceleration = 1200;
    /// Multiplies both of those in the air.
    double air_control = 0.7;
    /// Of a jump that is held to its top, whatever the gravity.
    double jump_height = 52;
    /// The part of its rise that a jump keeps when it is let go.
    double jump_cut = 0.45;
    /// Seconds after leaving the ground in which it can still jump.
    double coyote_time = 0.1;
    /// Seconds before landing in which a press still counts.
    double jump_buffer = 0.12;
    double climb_speed = 60;

    // What it is asked to do, by an `Avatar`, a behaviour or your code.

    Vec2 move;
    bool jump = false;  ///< Held.

    // Running state

    bool was_jump = false;
    bool was_airborne = false;
    bool rising = false;  ///< In a jump that can still be cut short.
    bool climbing = false;
    double coyote_left = 0;
    double buffer_left = 0;
    double drop_left = 0;
    double usual_gravity_scale = 1;

    static constexpr std::string_view component_name = "platformer";
    static Description describe();
};

/// Walks in any direction, sliding along walls and round corners.
struct TopDown {
    double speed = 80;
    /// Zero for at once.
    double acceleration = 900;
    double deceleration = 1200;
    /// It steps aside by up to this many pixels to get past a corner.
    double corner_slip = 6;
    Vec2 move;

    static constexpr std::string_view component_name = "top_down";
    static Description describe();
};

namespace topics {
/// To a `Platformer`.
inline constexpr Name jumped = "jumped";
inline constexpr Name landed = "landed";
}  // namespace topics

}  // namespace tw
