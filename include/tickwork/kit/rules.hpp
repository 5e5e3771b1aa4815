#pragma once

// What happens when things touch. Variables are the game's, so they carry from level to level.

#include <tickwork/core/fields.hpp>

namespace tw {

/// Can be hurt and die. A player comes back at its last checkpoint; anything else is destroyed. Being crushed
/// kills, and so does falling off the map.
struct Mortal {
    std::int32_t points = 3;
    /// Seconds for which it blinks and cannot be hurt again.
    double safe_time = 1;
    /// Seconds for which it has the flag `hurt` and no control.
    double stun_time = 0.25;
    /// Seconds for which it has the flag `dead`.
    double death_time = 0.6;
    /// A variable that holds `points`, for a display and for the next level.
    Name variable;
    /// A variable that each death takes one from. When none is left, the game goes to `game_over`.
    Name lives;
    Name game_over;
    /// A recipe to spawn where it dies.
    Name effect;

    /// The points it began with, or zero before its first tick.
    std::int32_t full = 0;
    double safe_left = 0;
    double stun_left = 0;
    double death_left = 0;
    Vec2 respawn_at;

    static constexpr std::string_view component_name = "mortal";
    static Description describe();
};

enum class Victims : std::uint8_t { players, others, all };

/// Hurts what touches it.
struct Hazard {
    std::int32_t damage = 1;
    /// The speed at which the victim is thrown back.
    double knockback = 140;
    Victims victims = Victims::players;
    /// A `Platformer` that lands on it hurts it instead, and bounces `bounce_height` high.
    bool stompable = false;
    double bounce_height = 36;

    static constexpr std::string_view component_name = "hazard";
    static Description describe();
};

/// A player that touches it takes it.
struct Pickup {
    /// Gains `amount`.
    Name variable;
    double amount = 1;
    std::int32_t heal = 0;
    /// A recipe to spawn in its place.
    Name effect;

    static constexpr std::string_view component_name = "pickup";
    static Description describe();
};

/// A player comes back at the one it touched last, which has the flag `active`.
struct Checkpoint {
    /// From its position to where the player's will be.
    Vec2 respawn_offset;

    static constexpr std::string_view component_name = "checkpoint";
    static Description describe();
};

/// Opens for a player: it gains the flag `active`, stops being solid, and leads to `scene` if it has one.
struct Door {
    Name scene;
    /// The name of the map object at which the player starts there.
    Name entrance;
    /// It stays shut while this variable is below `count`.
    Name needs;
    double count = 1;
    /// Opening takes `count` from the variable.
    bool spend = true;
    /// Seconds from opening to leaving, and of the fade after that.
    double delay = 0.4;
    double fade = 0.3;

    bool open = false;
    double delay_left = 0;

    static constexpr std::string_view component_name = "door";
    static Description describe();
};

/// Destroys the entity after `seconds` or, if that is zero, when its animation ends.
struct Expiry {
    double seconds = 0;

    static constexpr std::string_view component_name = "expiry";
    static Description describe();
};

namespace topics {
/// Commands to a `Mortal`. `value` is the points; for damage, `direction` is the velocity it is thrown with.
inline constexpr Name damage = "damage";
inline constexpr Name heal = "heal";
/// To a `Mortal`. `sender` is the cause, if there is one.
inline constexpr Name hurt = "hurt";
inline constexpr Name died = "died";
inline constexpr Name respawned = "respawned";
/// To the hazard, pickup, checkpoint or door, with the player as `sender`.
inline constexpr Name stomped = "stomped";
inline constexpr Name collected = "collected";
inline constexpr Name checkpoint_reached = "checkpoint_reached";
inline constexpr Name door_opened = "door_opened";
inline constexpr Name door_locked = "door_locked";
}  // namespace topics

}  // namespace tw
