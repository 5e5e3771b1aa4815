#pragma once

#include <tickwork/kit/kit.hpp>
#include <tickwork/world/world.hpp>

namespace tw::detail {

/// What the kit's systems share.
struct KitHost {
    std::weak_ptr<Game> owner;
    PathFinder paths;

    /// Null for worlds without a game, and for those that outlive theirs.
    [[nodiscard]] Game* game() const { return owner.lock().get(); }
    [[nodiscard]] Variables& variables(World& world) const;
};

/// The entity's body, unless it has none or its behaviour moves it.
inline const Body* steerable_body(const World& world, Entity entity) {
    const Behaviour* behaviour = world.behaviour(entity);
    return behaviour && behaviour->move ? nullptr : world.physics().bodies().find(world.body(entity));
}

/// Neither stunned nor dead.
inline bool in_control(const World& world, Entity entity) {
    return !world.flags(entity).has_any({StateFlag::hurt, StateFlag::dead});
}

inline bool is_dead(const World& world, Entity entity) {
    return world.flags(entity).has(StateFlag::dead);
}

/// Positive when gravity pulls the body down the screen.
inline double fall_rate(const World& world, const Body& body) {
    return body.dynamic() ? world.physics().gravity().y * body.gravity_scale : 0;
}

/// The upward speed, as a velocity's y, that carries a body `height` against `gravity`.
inline double launch_speed(double gravity, double height) {
    return -std::copysign(std::sqrt(2 * std::abs(gravity) * height), gravity);
}

/// Counts `left` down, and is true as it reaches zero.
inline bool runs_out(double& left, double seconds) {
    // So that a whole number of ticks is not made one more by rounding.
    constexpr double rounding = 1e-9;
    if (left <= 0) return false;
    left = left - seconds > rounding ? left - seconds : 0;
    return left == 0;
}

/// Spawns the recipe, if one is named.
void spawn_effect(World& world, Name recipe, Vec2 position);

void read_players(World& world, const KitHost& host);
void run_platformers(World& world, double seconds);
void flag_platformers(World& world);
/// Puts a climber back under gravity.
void leave_ladder(World& world, Entity entity, Platformer& platformer);
void run_top_downs(World& world, double seconds);

void run_chases(World& world, KitHost& host, double seconds);
void run_patrols(World& world);
void run_paths(World& world, double seconds);

void run_mortals(World& world, const KitHost& host, double seconds);
void take_damage(World& world, Entity entity, Mortal& mortal, const Message& message);
void take_healing(World& world, Entity entity, Mortal& mortal, const Message& message);
void kill(World& world, Entity entity, Mortal& mortal, const Message& message);
void touch_hazard(World& world, Entity entity, Hazard& hazard, const Message& message);

void touch_pickup(World& world, const KitHost& host, const Message& message);
void touch_checkpoint(World& world, Entity entity, Checkpoint& checkpoint, const Message& message);
void touch_door(World& world, const KitHost& host, const Message& message);
void run_doors(World& world, const KitHost& host, double seconds);
void run_expiries(World& world, double seconds);

}  // namespace tw::detail
