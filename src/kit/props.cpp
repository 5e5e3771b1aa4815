// Pickups, checkpoints, doors and things that do not last.
#include <tickwork/game/game.hpp>

#include "kit_parts.hpp"

namespace tw::detail {
namespace {

bool by_living_player(const World& world, const Message& message) {
    return world.has<Avatar>(message.sender) && !is_dead(world, message.sender);
}

/// Tells the touched entity, and whoever listens, what the player has done to it.
void announce(World& world, Name topic, const Message& touch, double value = 0, Name word = {}) {
    world.send({.topic = topic,
                .target = touch.target,
                .sender = touch.sender,
                .value = value,
                .point = world.world_pose(touch.target).origin,
                .word = word});
}

}  // namespace

void touch_pickup(World& world, const KitHost& host, const Message& message) {
    if (!by_living_player(world, message)) return;
    const Pickup pickup = *world.find<Pickup>(message.target);
    if (pickup.variable) world.check(host.variables(world).add(pickup.variable, pickup.amount));
    spawn_effect(world, pickup.effect, world.world_pose(message.target).origin);
    if (pickup.heal > 0) {
        world.send({.topic = topics::heal,
                    .target = message.sender,
                    .sender = message.target,
                    .value = static_cast<double>(pickup.heal)});
    }
    announce(world, topics::collected, message, pickup.amount, pickup.variable);
    world.destroy(message.target);
}

void touch_checkpoint(World& world, Entity entity, Checkpoint& checkpoint, const Message& message) {
    if (!by_living_player(world, message)) return;
    if (Mortal* mortal = world.find<Mortal>(message.sender))
        mortal->respawn_at = world.world_pose(entity).origin + checkpoint.respawn_offset;
    if (world.flags(entity).has(StateFlag::active)) return;
    world.each<Checkpoint>([&](Entity other, const Checkpoint&) {
        world.check(world.set_flags(other, StateFlag::active, other == entity));
    });
    announce(world, topics::checkpoint_reached, message);
}

void touch_door(World& world, const KitHost& host, const Message& message) {
    Door& door = *world.find<Door>(message.target);
    if (door.open || !by_living_player(world, message)) return;
    Variables& variables = host.variables(world);
    if (door.needs && variables.number(door.needs) < door.count) {
        if (message.topic == topics::contact_begin)
            announce(world, topics::door_locked, message, door.count, door.needs);
        return;
    }
    if (door.needs && door.spend) world.check(variables.add(door.needs, -door.count));
    door.open = true;
    door.delay_left = std::max(door.delay, std::numeric_limits<double>::min());
    world.check(world.set_flags(message.target, StateFlag::active));
    world.check(world.physics().set(world.body(message.target), &BodyDef::sensor, true));
    announce(world, topics::door_opened, message, 0, door.scene);
}

void run_doors(World& world, const KitHost& host, double seconds) {
    world.each<Door>([&](Entity, Door& door) {
        if (runs_out(door.delay_left, seconds) && door.scene && host.game())
            host.game()->go_to(door.scene, {.fade = door.fade, .entrance = door.entrance});
    });
}

void run_expiries(World& world, double seconds) {
    world.each<Expiry>([&](Entity entity, Expiry& expiry) {
        const Visual* visual = world.find<Visual>(entity);
        const bool over = expiry.seconds > 0 ? runs_out(expiry.seconds, seconds)
                                             : !visual || !visual->sprite || visual->ended;
        if (over) world.destroy(entity);
    });
}

}  // namespace tw::detail
