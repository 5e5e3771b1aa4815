#include <thread>

#include "fixture.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

/// A context whose one system does a few random things each tick, all decided by the world's own generator.
std::shared_ptr<Context> busy_context() {
    auto context = make_context();
    const auto wander = [](World& world, Entity self) {
        if (world.random().chance(0.1))
            world.find<Machine>(self)->swap(world.random().chance(0.5) ? "left" : "right");
    };
    for (const char* name : {"left", "right"}) must(context->states.add(name, {{.execute = wander}}));
    must(context->recipes.add(
        "cart", Recipe{.shape = Box{6, 4}, .children = {Recipe().with(Wallet{2})}}.with(Health{5})));
    context->on<Health>("hurt", [](World& world, Entity self, Health& health, const Message&) {
        if (--health.points == 0) world.destroy(self);
    });
    const auto meddle = [](World& world, double) {
        Random& random = world.random();
        Entity chosen;
        int seen = 0;
        world.each_entity([&](Entity entity) { chosen = random.integer(0, seen++) == 0 ? entity : chosen; });
        const Vec2 place{random.uniform(0, 200), random.uniform(0, 100)};
        // Many of these fail, on a full world or a handle of the wrong kind, and that must replay too.
        switch (random.integer(0, 9)) {
            case 0:
                std::ignore = world.spawn(
                    {.recipe = "cart", .position = place, .velocity = {random.uniform(-50, 50), 0}});
                break;
            case 1:
                std::ignore = world.spawn({.parent = chosen, .position = place}, Machine{.state = "left"});
                break;
            case 2:
                std::ignore = world.spawn({.position = place, .shape = Circle{3}, .color = Color{}});
                break;
            case 3: world.destroy(chosen); break;
            case 4:
                std::ignore = world.post({.topic = "hurt", .target = chosen},
                                         {.delay = random.uniform(), .period = 0.25});
                break;
            case 5: std::ignore = world.tween(chosen, {.field = "scale", .to = place / 100}); break;
            case 6: std::ignore = world.variables().add("score", random.integer(1, 9)); break;
            case 7: std::ignore = world.add(chosen, Wallet{seen}); break;
            case 8: world.remove<Wallet>(chosen); break;
            default: std::ignore = world.set_clock_scale(Clock::animation, random.uniform(0, 2));
        }
    };
    must(context->systems.add("meddle", {.run = meddle}));
    return context;
}

std::unique_ptr<World> busy_world(std::uint64_t seed, std::string physics = "arcade") {
    auto world = must(
        World::make(busy_context(),
                    {.physics = std::move(physics), .gravity = {0, 50}, .max_entities = 48, .seed = seed}));
    must(world->spawn({.position = {100, 50}, .shape = KeepInside{300, 200}}));
    return world;
}

TEST(Rewind, RestoreAndRunAgainEqualsAStraightRun) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const auto straight = busy_world(seed);
        const auto rewound = busy_world(seed);
        Random random(seed);
        for (int round = 0; round < 20; ++round) {
            const WorldSnapshot snapshot = must(rewound->snapshot());
            must(rewound->step(random.integer(1, 30)));
            must(rewound->restore(snapshot));
            const int ticks = random.integer(1, 30);
            must(rewound->step(ticks));
            must(straight->step(ticks));
            ASSERT_EQ(rewound->hash(), straight->hash()) << "seed " << seed << ", round " << round;
        }
    }
}

TEST(Rewind, TicksSnapshotsAndHashesDoNotAllocate) {
    const auto world = busy_world(1);
    WorldSnapshot snapshot;
    snapshot.state.bytes.reserve(world->state().reserved_bytes());
    std::uint64_t hashes = 0;
    const AllocationCounter allocations;
    for (int round = 0; round < 100; ++round) {
        must(world->snapshot(snapshot));
        must(world->step(5));
        must(world->restore(snapshot));
        must(world->step(10));
        hashes ^= world->hash();
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_NE(hashes, 0U);
}

TEST(Rewind, WorldsOnTwoThreadsDoNotAffectEachOther) {
    std::array<std::uint64_t, 3> hashes{};
    const auto run = [&](std::size_t number) {
        const auto world = busy_world(5);
        must(world->step(1000));
        hashes[number] = world->hash();
    };
    run(0);
    {
        const std::jthread first(run, 1);
        const std::jthread second(run, 2);
    }
    EXPECT_EQ(hashes[1], hashes[0]);
    EXPECT_EQ(hashes[2], hashes[0]);
}

TEST(Rewind, AnonymousCallbacksLiveAsLongAsASnapshotNeedsThem) {
    const auto world = make_world();
    const auto calls = std::make_shared<int>(0);
    must(world->after(0.1, [calls] { ++*calls; }));
    {
        const WorldSnapshot snapshot = must(world->snapshot());
        must(world->step(10));
        must(world->listen(topics::tick, [calls] { *calls += 100; }));
        must(world->restore(snapshot));
        must(world->step(10));
        EXPECT_EQ(*calls, 2);
        EXPECT_EQ(calls.use_count(), 2);
    }
    EXPECT_EQ(calls.use_count(), 1);
}

TEST(Rewind, TellsAnEntityFromItsTwinInAnotherTimeline) {
    const auto world = make_world();
    const WorldSnapshot snapshot = must(world->snapshot());
    const Entity first = must(world->spawn());
    const std::uint32_t serial = world->birth_serial(first);
    const std::uint64_t hash = world->hash();
    must(world->restore(snapshot));
    EXPECT_FALSE(world->alive(first));
    EXPECT_EQ(must(world->spawn()), first);
    EXPECT_NE(world->birth_serial(first), serial);
    EXPECT_EQ(world->hash(), hash);
}

TEST(Rewind, RefusesASnapshotOfAnotherKindOfWorld) {
    const WorldSnapshot snapshot = must(make_world()->snapshot());
    EXPECT_TRUE(fails(make_world({.max_entities = 9})->restore(snapshot), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails(make_world({.tick_rate = 30})->restore(snapshot), ErrorCode::invalid_argument));
    EXPECT_TRUE(make_world()->restore(snapshot));
}

TEST(Saves, LoseNothing) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        for (const char* physics : {"null", "arcade"}) {
            const auto world = busy_world(seed, physics);
            must(world->step(300));
            const Value saved = must(world->save());
            const auto loaded = must(World::load(busy_context(), saved));
            ASSERT_EQ(loaded->hash(), world->hash()) << physics << ", seed " << seed;
            must(world->step(100));
            must(loaded->step(100));
            ASSERT_EQ(loaded->hash(), world->hash()) << physics << ", seed " << seed << ", later";
        }
    }
}

/// `Health` in a game's next release.
struct NewHealth {
    std::int32_t armour = 1;
    Entity healer;
    double points = 0;

    static constexpr std::string_view component_name = "health";
    static Description describe() {
        return tw::describe<NewHealth>(component_name)
            .field("armour", &NewHealth::armour)
            .field("healer", &NewHealth::healer)
            .field("points", &NewHealth::points, {.min = 0});
    }
};

struct Mana {
    std::int32_t points = 0;

    static constexpr std::string_view component_name = "mana";
    static Description describe() {
        return tw::describe<Mana>(component_name).field("points", &Mana::points);
    }
};

TEST(Saves, LoadAfterTheGameChangesItsComponentsAndRecipes) {
    const auto world = make_world({.limits = {{"wallet", 8}}});
    must(world->context().recipes.add("knight", Recipe().with(Health{9}).with(Wallet{4})));
    const Entity cleric = must(world->spawn());
    const Entity knight = must(world->spawn({.recipe = "knight"}));
    *world->find<Health>(knight) = {.points = -2, .healer = cleric};

    const auto next = std::make_shared<Context>();
    must(next->define<Mana>());
    must(next->define<NewHealth>());
    must(next->recipes.add("knight", Recipe().with(NewHealth{.armour = 7}).with(Mana{30})));
    const auto loaded = must(World::load(next, must(world->save())));
    EXPECT_EQ(loaded->find<NewHealth>(knight)->points, -2);
    EXPECT_EQ(loaded->find<NewHealth>(knight)->healer, cleric);
    EXPECT_EQ(loaded->find<NewHealth>(knight)->armour, 7);
    EXPECT_EQ(loaded->find<Mana>(knight)->points, 30);
    EXPECT_FALSE(loaded->has<Mana>(cleric));
}

TEST(Saves, RefuseAnonymousCallbacksAndDamagedLinks) {
    const auto world = make_world();
    const Entity parent = must(world->spawn());
    must(world->spawn({.parent = parent}));
    const Timer timer = must(world->after(1, [] {}));
    EXPECT_TRUE(fails(world->save(), ErrorCode::unsupported, {"anonymous"}));
    world->cancel(timer);

    Value saved = must(world->save());
    Value components = saved["components"];
    Value nodes = components["node"];
    Value fields = nodes["fields"];
    fields.set("first_child", Value::List{parent.bits(), parent.bits()});
    nodes.set("fields", fields);
    components.set("node", nodes);
    saved.set("components", components);
    EXPECT_TRUE(fails(World::load(make_context(), saved), ErrorCode::bad_data, {"damaged"}));
}

}  // namespace
}  // namespace tw::test
