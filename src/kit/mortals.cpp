// Being hurt, dying and coming back, and the hazards that cause it.
#include <tickwork/assets/map.hpp>
#include <tickwork/game/game.hpp>

#include "kit_parts.hpp"

namespace tw::detail {
namespace {

constexpr double blinks_a_second = 10;
constexpr double game_over_fade = 0.4;

std::int32_t points_in(double value) {
    constexpr double most = 1e9;
    return value > 0 ? static_cast<std::int32_t>(std::ceil(std::min(value, most))) : 0;
}

void note_start(World& world, Entity entity, Mortal& mortal) {
    if (mortal.full != 0) return;
    mortal.full = std::max(mortal.points, 1);
    mortal.respawn_at = world.position(entity);
}

bool fell_off(const World& world, Entity entity) {
    const Body* body = world.physics().bodies().find(world.body(entity));
    if (!body || !world.map()) return false;
    const Rect bounds = world.physics().bounds(world.body(entity));
    const Rect room = world.map()->bounds().merged(world.physics().scenery().bounds());
    const double falling = fall_rate(world, *body);
    return falling > 0 ? bounds.y > room.bottom() : falling < 0 && bounds.bottom() < room.y;
}

void throw_back(World& world, Entity entity, Vec2 velocity) {
    const Body* body = world.physics().bodies().find(world.body(entity));
    if (!body || !body->dynamic() || velocity == Vec2{}) return;
    if (Platformer* runner = world.find<Platformer>(entity)) {
        leave_ladder(world, entity, *runner);
        runner->rising = false;
        runner->coyote_left = 0;
    }
    world.check(world.set_velocity(entity, velocity));
}

void respawn(World& world, Entity entity, Mortal& mortal) {
    mortal.points = mortal.full;
    mortal.safe_left = mortal.safe_time;
    world.check(world.set_flags(entity, StateFlag::dead, false));
    world.check(world.set_position(entity, mortal.respawn_at));
    if (world.body(entity)) world.check(world.physics().set_velocity(world.body(entity), {}));
    world.send({.topic = topics::respawned, .target = entity, .point = mortal.respawn_at});
}

void finish_dying(World& world, const KitHost& host, Entity entity, Mortal& mortal) {
    if (!world.has<Avatar>(entity)) {
        world.destroy(entity);
        return;
    }
    Variables& variables = host.variables(world);
    if (mortal.lives) world.check(variables.add(mortal.lives, -1));
    if (!mortal.lives || variables.number(mortal.lives) > 0) {
        respawn(world, entity, mortal);
    } else if (host.game() && mortal.game_over) {
        host.game()->go_to(mortal.game_over, {.fade = game_over_fade});
    } else if (host.game()) {
        world.check(host.game()->reset_variables());
        host.game()->restart({.fade = game_over_fade});
    }
}

void blink(World& world, Entity entity, Mortal& mortal, double seconds) {
    if (mortal.safe_left <= 0) return;
    runs_out(mortal.safe_left, seconds);
    const bool hidden = mortal.stun_left == 0 && std::fmod(mortal.safe_left * blinks_a_second, 1) > 0.5;
    if (Visual* visual = world.find<Visual>(entity)) visual->visible = !hidden;
}

bool stomps(const World& world, Entity foot, Entity head) {
    const Physics& physics = world.physics();
    const Body* body = physics.bodies().find(world.body(foot));
    if (!body || !world.has<Platformer>(foot)) return false;
    const double down = fall_rate(world, *body) < 0 ? -1 : 1;
    const Rect above = physics.bounds(world.body(foot));
    const Rect below = physics.bounds(world.body(head));
    // A fast fall into a sensor is already some way in when it is heard of.
    const double sunk = world.velocity(foot).y * down / world.options().tick_rate;
    return sunk >= 0 && (above.center().y - below.center().y) * down + above.height / 2 - sunk <= 0;
}

void stomp(World& world, Entity foot, Entity head, double height) {
    const double gravity = fall_rate(world, *world.physics().bodies().find(world.body(foot)));
    Platformer& runner = *world.find<Platformer>(foot);
    const double rise = runner.jump ? std::max(height, runner.jump_height) : height;
    throw_back(world, foot, {world.velocity(foot).x, launch_speed(gravity, rise)});
    world.send({.topic = topics::stomped, .target = head, .sender = foot, .point = world.position(head)});
    if (world.has<Mortal>(head)) {
        world.send({.topic = topics::damage, .target = head, .sender = foot, .value = 1});
    } else {
        world.destroy(head);
    }
}

/// Away from the hazard; under gravity, up and to one side.
Vec2 away_from(const World& world, Entity hazard, Entity victim) {
    const Physics& physics = world.physics();
    const Vec2 apart =
        physics.bounds(world.body(victim)).center() - physics.bounds(world.body(hazard)).center();
    if (physics.gravity().y == 0) return normalized(apart);
    return normalized(Vec2{std::copysign(1.0, apart.x), -std::copysign(1.5, physics.gravity().y)});
}

}  // namespace

void run_mortals(World& world, const KitHost& host, double seconds) {
    world.each<Mortal>([&](Entity entity, Mortal& mortal) {
        Variables& variables = host.variables(world);
        const bool first = mortal.full == 0;
        note_start(world, entity, mortal);
        if (const std::int32_t carried =
                first && mortal.variable ? points_in(variables.number(mortal.variable)) : 0)
            mortal.points = std::min(carried, mortal.full);

        if (runs_out(mortal.stun_left, seconds)) world.check(world.set_flags(entity, StateFlag::hurt, false));
        blink(world, entity, mortal, seconds);
        if (runs_out(mortal.death_left, seconds)) {
            finish_dying(world, host, entity, mortal);
        } else if (mortal.points <= 0 || fell_off(world, entity)) {
            kill(world, entity, mortal, {});
        }
        if (mortal.variable) world.check(variables.set(mortal.variable, std::int64_t{mortal.points}));
    });
}

void take_damage(World& world, Entity entity, Mortal& mortal, const Message& message) {
    const std::int32_t points = points_in(message.value);
    if (points == 0 || mortal.safe_left > 0 || is_dead(world, entity)) return;
    note_start(world, entity, mortal);
    throw_back(world, entity, message.direction);
    if (points >= mortal.points) return kill(world, entity, mortal, message);

    mortal.points -= points;
    mortal.safe_left = mortal.safe_time;
    mortal.stun_left = mortal.stun_time;
    world.check(world.set_flags(entity, StateFlag::hurt, mortal.stun_time > 0));
    world.send({.topic = topics::hurt,
                .target = entity,
                .sender = message.sender,
                .value = static_cast<double>(points),
                .point = world.position(entity)});
}

void take_healing(World& world, Entity entity, Mortal& mortal, const Message& message) {
    if (is_dead(world, entity)) return;
    note_start(world, entity, mortal);
    const std::int64_t healed = std::int64_t{mortal.points} + points_in(message.value);
    mortal.points =
        std::max(mortal.points, static_cast<std::int32_t>(std::min<std::int64_t>(healed, mortal.full)));
}

void kill(World& world, Entity entity, Mortal& mortal, const Message& message) {
    if (is_dead(world, entity)) return;
    note_start(world, entity, mortal);
    mortal.points = 0;
    mortal.stun_left = 0;
    mortal.death_left = std::max(mortal.death_time, std::numeric_limits<double>::min());
    world.check(world.set_flags(entity, StateFlag::hurt, false));
    world.check(world.set_flags(entity, StateFlag::dead));
    // What is left of an enemy is in nobody's way.
    if (const BodyId body = world.body(entity); body && !world.has<Avatar>(entity)) {
        const CollisionLayers mask = world.physics().read(body).mask & CollisionLayer::scenery;
        world.check(world.physics().set(body, &BodyDef::mask, mask));
    }
    const Vec2 position = world.position(entity);
    spawn_effect(world, mortal.effect, position);
    world.send({.topic = topics::died, .target = entity, .sender = message.sender, .point = position});
}

void touch_hazard(World& world, Entity entity, Hazard& hazard, const Message& message) {
    const Entity victim = message.sender;
    if (!world.alive(victim) || is_dead(world, entity) || is_dead(world, victim) ||
        world.parent(entity) == victim)
        return;
    if (hazard.victims != Victims::all && (hazard.victims == Victims::players) != world.has<Avatar>(victim))
        return;
    if (hazard.stompable && stomps(world, victim, entity))
        return stomp(world, victim, entity, hazard.bounce_height);
    // One that has just been stomped does not get its own back as the stomper leaves.
    if (hazard.stompable && !in_control(world, entity)) return;
    if (!world.has<Mortal>(victim)) return;
    world.send({.topic = topics::damage,
                .target = victim,
                .sender = entity,
                .value = static_cast<double>(hazard.damage),
                .point = message.point,
                .direction = away_from(world, entity, victim) * hazard.knockback});
}

}  // namespace tw::detail
