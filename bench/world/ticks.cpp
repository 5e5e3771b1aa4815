// What a tick and its parts cost, with no peer but the engine itself.
#include <tickwork/world/world.hpp>

#include "harness.hpp"

namespace tw::bench {
namespace {

constexpr double nanosecond = 1e-6;

std::unique_ptr<World> drifting(std::uint32_t count, std::uint32_t capacity) {
    auto world = must(World::make({.max_entities = capacity}));
    Random random(seed());
    must(world->spawn({.position = {500, 500}, .shape = KeepInside{1100, 1100}}));
    for (std::uint32_t made = 1; made < count; ++made) {
        must(world->spawn({.position = {random.uniform(0, 1000), random.uniform(0, 1000)},
                           .shape = Box{8, 8},
                           .velocity = {random.uniform(-50, 50), random.uniform(-50, 50)},
                           .body = BodyDef{.elasticity = 1, .friction = 0},
                           .color = Color{}}));
    }
    return world;
}

Contender stepping(std::string name, World& world) {
    return {std::move(name), [&world] { must(world.step()); }};
}

const Row sparse("world/sparse", [](std::string_view row) {
    const auto roomy = drifting(64, 1'000'000);
    const auto tight = drifting(64, 64);
    const auto hundred_ticks = [](World& world) { return [&world] { must(world.step(100)); }; };
    compare(row, {"ours", hundred_ticks(*roomy)}, {{"ours with room for 64", hundred_ticks(*tight)}},
            {.target = 0.8, .units = 100, .runs = 101});
    require(roomy->hash() == tight->hash(), "room changed the result");
});

const Row actor_update("budget/actor_update", [](std::string_view row) {
    constexpr int count = 1000;
    const auto world = must(World::make());
    Assets& assets = world->context().assets;
    must(assets.add_image("dot", std::make_shared<Image>(Vec2i{4, 4})));
    Character character;
    character.bind({.sprite = "dot"});
    character.bind({.when = StateFlag::moving, .sprite = "dot", .flip_x = true});
    must(assets.add_character("walker", character));
    const auto walk = [](World& in, Entity self, double seconds) {
        in.check(in.move_to(self, in.position(self) + Vec2{seconds, 0}));
    };
    must(world->context().behaviours.add("walk", {.update = walk}));
    for (int made = 0; made < count; ++made) must(world->spawn({.character = "walker", .behaviour = "walk"}));
    budget(row, stepping("ours", *world), 200 * nanosecond, count);
});

const Row slot("budget/slot", [](std::string_view row) {
    constexpr std::uint32_t capacity = 100'000;
    State state;
    Pool<int> pool(state, "slots", capacity, "");
    std::vector<Handle<int>> handles;
    while (!pool.full()) handles.push_back(must(pool.acquire()));
    Random random(seed());
    const auto recycle = [&] {
        for (int count = 0; count < 1000; ++count) {
            Handle<int>& handle = handles[random.next() % capacity];
            pool.release(handle);
            handle = *pool.acquire();
        }
    };
    budget(row, {"ours", recycle}, 100 * nanosecond, 2000);
});

const Row miss("budget/miss", [](std::string_view row) {
    const auto world = must(World::make());
    std::vector<Entity> with;
    std::vector<Entity> without;
    for (int made = 0; made < 1000; ++made) {
        with.push_back(must(world->create(Status{})));
        without.push_back(must(world->create()));
    }
    const auto look_up = [&](const std::vector<Entity>& entities) {
        return [&] {
            for (const Entity entity : entities) keep(world->find<Status>(entity));
        };
    };
    compare(row, {"ours", look_up(without)}, {{"a hit", look_up(with)}}, {.target = 0.5, .units = 1000});
});

const Row timers("world/timers", [](std::string_view row) {
    constexpr int count = 10'000;
    const auto world = must(World::make({.limits = {{"timers", count}}}));
    Random random(seed());
    for (int made = 0; made < count; ++made)
        must(world->post({.topic = "ring"}, {.delay = random.uniform() / 60, .period = 1.0 / 60}));
    budget(row, stepping("ours", *world), 500 * nanosecond, count);
});

}  // namespace
}  // namespace tw::bench
