#include <tickwork/core/random.hpp>

#include <map>

#include "rig.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

/// On quarters of a unit, which floats hold exactly, so that touching is common and never in doubt.
Rect random_rect(Random& random, int spread) {
    const int largest = 1 << random.integer(0, random.chance(0.9) ? 6 : 13);
    const auto quarters = [&](int low, int high) { return random.integer(low, high) / 4.0; };
    return {quarters(-spread, spread), quarters(-spread, spread), quarters(0, largest), quarters(0, largest)};
}

bool touch(const Rect& a, const Rect& b) {
    return a.grown(0.1).overlaps(b);
}

void expect_brute_force(Partitioner& partitioner, const std::map<std::uint32_t, Rect>& items) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> expected;
    for (auto a = items.begin(); a != items.end(); ++a) {
        for (auto b = std::next(a); b != items.end(); ++b) {
            if (touch(a->second, b->second)) expected.emplace_back(a->first, b->first);
        }
    }
    decltype(expected) found;
    partitioner.each_pair([&](std::span<const Partitioner::Pair> pairs) {
        for (const auto& pair : pairs) found.emplace_back(std::minmax(pair.a, pair.b));
    });
    std::ranges::sort(found);
    EXPECT_EQ(found, expected);
}

TEST(Properties, PartitionersAgreeWithBruteForce) {
    const PhysicsFactories factories;
    for (const std::string& name : factories.partitioners.names()) {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            SCOPED_TRACE(std::format("{}, seed {}", name, seed));
            Random random(seed);
            const int capacity = 3 + static_cast<int>(seed * seed * 2);
            const int spread = std::array{40, 600, 4'000'000}[seed % 3];
            State state;
            const auto partitioner = (*factories.partitioners.find(name))(state, capacity);
            std::map<std::uint32_t, Rect> items;
            for (int step = 1; step <= 900; ++step) {
                const auto id = static_cast<std::uint32_t>(random.integer(0, capacity - 1));
                const Rect bounds = random_rect(random, spread);
                if (!items.contains(id)) {
                    partitioner->insert(id, items[id] = bounds);
                } else if (random.chance(0.8)) {
                    partitioner->move(id, items[id] = bounds);
                } else {
                    partitioner->remove(id);
                    items.erase(id);
                }
                if (step % 300 == 0) expect_brute_force(*partitioner, items);
                if (step % 4 != 0) continue;

                const Rect area = random_rect(random, spread);
                std::vector<std::uint32_t> expected;
                for (const auto& [each, held] : items) {
                    if (touch(area, held)) expected.push_back(each);
                }
                std::vector<std::uint32_t> found;
                partitioner->query(area, [&](std::uint32_t each) { found.push_back(each); });
                std::ranges::sort(found);
                ASSERT_EQ(found, expected);
            }
        }
    }
}

/// A closed room with slopes, ledges, a thin wall and a lift, and bodies of every kind that are thrown about.
struct Playground {
    explicit Playground(std::uint64_t seed, const std::string& partitioner = "grid")
        : rig({.partitioner = partitioner, .gravity = earth}),
          random(rig.state.value<Random>("random", Random(seed))) {
        rig.use_map({
            "################",
            "#              #",
            "#   --    |    #",
            "#   --    |  # #",
            R"(#      /\      #)",
            R"(# ab#\/##\   # #)",
            "################",
        });
        rig.add({.position = {130, 44}, .angle = 0.5, .fixed = true}, Box{24, 3});
        const std::array<Shape, 3> shapes{Box{9, 11}, Circle{5}, Polygon{{{-5, 4}, {5, 4}, {1, -5}}}};
        for (int place = 0; place < 14; ++place) {
            const BodyDef def{.position = {26 + 15.0 * place, 24},
                              .mass = random.uniform(0.2, 5),
                              .elasticity = place % 4 == 0 ? random.uniform() : 0,
                              .max_slope = place % 2 == 0 ? 0 : radians(50)};
            bodies.push_back(rig.listener(def, shapes[place % 3]));
        }
    }

    void play() {
        const BodyId body = bodies[random.integer(0, 13)];
        const double speed = random.chance(0.1) ? 1e5 : 300;
        const Vec2 velocity{random.uniform(-speed, speed),
                            random.chance(0.5) ? 0 : random.uniform(-speed, speed)};
        if (random.chance(0.5)) must(rig->set_velocity(body, velocity));
        rig->step(tick);
    }

    Rig rig;
    Random& random;
    std::vector<BodyId> bodies;
};

TEST(Properties, RandomInputNeverEndsATickInsideASolid) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Playground ground(seed);
        for (int ticks = 0; ticks < 600; ++ticks) {
            ground.play();
            for (const BodyId body : ground.bodies) {
                ShapeView shape = ground.rig->shape(body);
                std::vector<Vec2> points(shape.points.begin(), shape.points.end());
                for (Vec2& point : points) point *= 0.9999;
                shape = {shape.kind, shape.half * 0.9999, points};
                const Vec2 position = ground.rig->position(body);
                int overlaps = 0;
                ground.rig->query_shape(shape, position, [&](const QueryHit&) { ++overlaps; },
                                        {.ignore = body, .one_way = false});
                ASSERT_EQ(overlaps, 0) << "seed " << seed << ", tick " << ticks << ", body " << body.index;
                ASSERT_TRUE(Rect(16, 16, 224, 80).contains(position))
                    << "seed " << seed << ", tick " << ticks;
            }
        }
    }
}

TEST(Properties, ThePartitionerDoesNotChangeTheResult) {
    Playground grid(3, "grid");
    Playground tree(3, "bsp");
    for (int ticks = 0; ticks < 600; ++ticks) {
        grid.play();
        tree.play();
    }
    EXPECT_EQ(grid.rig.hash(), tree.rig.hash());
}

TEST(Properties, RewindingRepeatsExactlyWhateverIsAskedMeanwhile) {
    Playground ground(5);
    for (int ticks = 0; ticks < 100; ++ticks) ground.play();
    StateSnapshot saved;
    ground.rig.state.snapshot(saved);
    for (int ticks = 0; ticks < 400; ++ticks) ground.play();

    Playground other(6);
    for (Playground* each : {&other, &ground}) {
        const std::uint64_t expected = ground.rig.hash();
        must(each->rig.state.restore(saved));
        EXPECT_NE(each->rig.hash(), expected);
        for (int ticks = 0; ticks < 400; ++ticks) {
            each->play();
            ASSERT_TRUE(each->rig->cast_ray({20, 20}, {400, 90}));
        }
        EXPECT_EQ(each->rig.hash(), expected);
    }
}

TEST(Properties, NothingAllocates) {
    for (const char* partitioner : {"grid", "bsp"}) {
        Playground ground(7, partitioner);
        const Shape triangle = Polygon{{{0, 0}, {4, 0}, {0, 4}}};
        const AllocationCounter allocations;
        for (int ticks = 0; ticks < 300; ++ticks) {
            const BodyId guest = must(ground.rig->create({.position = {200, 30}}, triangle));
            must(ground.rig->create_spring(guest, ground.bodies[0], {}));
            ground.play();
            ground.rig->query_area({0, 0, 300, 100}, [](const QueryHit&) {});
            EXPECT_FALSE(ground.rig->set_position(guest, {1e99, 0}));
            ground.rig->destroy(guest);
        }
        EXPECT_EQ(allocations.count(), 0U);
    }
}

TEST(Properties, ExtremeValuesStayFinite) {
    Random random(1);
    const auto extreme = [&] { return std::array{0.0, 1e-15, 1.0, 1e15}[random.integer(0, 3)]; };
    const auto signed_pair = [&] { return Vec2{extreme(), -extreme()}; };
    Rig rig({.gravity = {1e15, 1e-300}});
    rig.use_map({"#/", "-#"});
    std::vector<BodyId> bodies;
    for (int count = 0; count < 40; ++count) {
        const double size = std::max(extreme(), 1e-15);
        const BodyDef def{.position = signed_pair(),
                          .velocity = signed_pair(),
                          .spin = extreme(),
                          .kinematic = count % 7 == 0,
                          .mass = std::max(extreme(), 1e-15),
                          .elasticity = random.uniform(),
                          .friction = extreme(),
                          .gravity_scale = extreme(),
                          .drag = extreme(),
                          .top_speed = extreme(),
                          .max_slope = count % 3 * 0.7};
        bodies.push_back(rig.listener(def, count % 2 == 0 ? Shape(Circle{size}) : Shape(Box{size, 1})));
    }
    rig.run(5);
    for (const BodyId body : bodies) must(rig->write(body, rig->read(body)));
}

}  // namespace
}  // namespace tw::test
