// The hero walks by the stock top-down controller. This adds the sword.
#include "dungeon.hpp"

namespace dungeon {
namespace {

using tw::Entity;
using tw::StateFlag;
using tw::Vec2;
using tw::World;

constexpr double walking_speed = 80;
constexpr double swinging_speed = 15;
constexpr double swing_seconds = 0.25;
constexpr double sword_reach = 11;
constexpr Vec2 sword_size{22, 22};
constexpr double sword_knockback = 190;

Vec2 facing_of(const World& world, Entity hero) {
    const tw::StateFlags flags = world.flags(hero);
    if (flags.has(StateFlag::facing_left)) return {-1, 0};
    if (flags.has(StateFlag::facing_right)) return {1, 0};
    return {0, flags.has(StateFlag::facing_up) ? -1.0 : 1.0};
}

void set_swinging(World& world, Entity hero, bool swinging) {
    world.check(world.set_flags(hero, StateFlag::attacking, swinging));
    world.find<tw::TopDown>(hero)->speed = swinging ? swinging_speed : walking_speed;
    world.find<tw::Actor>(hero)->facing = swinging ? tw::Facing::manual : tw::Facing::four_ways;
}

void begin_swing(World& world, Entity hero) {
    set_swinging(world, hero, true);
    world.play("swing");
}

void end_swing(World& world, Entity hero) {
    set_swinging(world, hero, false);
}

void swing(World& world, Entity hero) {
    const Vec2 facing = facing_of(world, hero);
    const auto strike = [&](const tw::QueryHit& hit) {
        world.send({.topic = tw::topics::damage,
                    .target = World::entity_of(hit.tag),
                    .sender = hero,
                    .value = 1,
                    .direction = facing * sword_knockback});
    };
    const auto blade = tw::Rect::around(world.position(hero) + facing * sword_reach, sword_size);
    world.physics().query_area(blade, strike, {.mask = tw::CollisionLayer::enemy});

    tw::Machine& machine = *world.find<tw::Machine>(hero);
    if (machine.time >= swing_seconds) machine.swap("roaming");
}

}  // namespace

tw::Result<> add_hero(tw::Game& game) {
    const auto roam = [&input = game.input()](World& world, Entity hero) {
        if (world.flags(hero).has_any({StateFlag::hurt, StateFlag::dead})) return;
        if (input.pressed("action") || input.pressed("jump")) world.find<tw::Machine>(hero)->swap("swinging");
    };
    auto& states = game.context().states;
    TW_TRY(states.add("roaming", {.hooks = {.execute = roam}}));
    return states.add("swinging", {.hooks = {.enter = begin_swing, .execute = swing, .exit = end_swing}});
}

}  // namespace dungeon
