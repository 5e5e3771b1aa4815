#include "dungeon.hpp"

namespace dungeon {
namespace {

using tw::Message;
using tw::World;

void on_collected(World& world, const Message& message) {
    world.play(message.word == "gems" ? "gem" : message.word == "keys" ? "key" : "heart");
    world.check(tw::emit_particles(world, "glitter", message.point));
}

void on_hurt(World& world, const Message& message) {
    const bool is_hero = world.has<tw::Avatar>(message.target);
    world.play(is_hero ? "hurt" : "hit");
    world.send({.topic = tw::topics::shake, .value = is_hero ? 3.0 : 1.0});
    world.check(tw::emit_particles(world, "sparks", message.point));
}

void on_died(World& world, const Message& message) {
    world.play(world.has<tw::Avatar>(message.target) ? "hurt" : "slain");
    world.check(tw::emit_particles(world, "dust", message.point));
}

void on_opened(World& world, const Message& message) {
    world.play(message.word == "won" ? "chest" : "door");
    world.check(tw::emit_particles(world, "glitter", message.point));
}

void on_locked(World& world, const Message& /*message*/) {
    world.play("locked");
    tell(world, "Locked. There must be a key.");
}

}  // namespace

tw::Result<> set_up(tw::Game& game) {
    tw::Context& context = game.context();
    context.on(tw::topics::collected, on_collected);
    context.on(tw::topics::hurt, on_hurt);
    context.on(tw::topics::died, on_died);
    context.on(tw::topics::door_opened, on_opened);
    context.on(tw::topics::door_locked, on_locked);
    TW_TRY(add_hero(game));
    TW_TRY(add_monsters(game));
    return add_screens(game);
}

}  // namespace dungeon
