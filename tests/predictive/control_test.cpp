// Callbacks, sensors, scenery, the budget, and the promises of fixed memory and rewind.
#include "scenes.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

constexpr BodyDef bouncy{.elasticity = 1, .friction = 0};

/// Every kind of thing at once.
std::vector<BodyId> fill(Scene& scene) {
    scene.use_map({"#            #", "#            #", "#            #", "#            #", "#            #",
                   "#            #", "#   --      /#", "#          /##", "##############"});
    std::vector<BodyId> bodies;
    for (int index = 0; index < 30; ++index) {
        const Vec2i cell{index % 10, index / 10};
        const BodyDef def{.position = cell.as<double>() * 18.0 + Vec2{30, 10},
                          .velocity = rotated({80, 0}, index),
                          .elasticity = index % 5 * 0.2};
        bodies.push_back(scene.listener(def, index % 2 == 0 ? Shape(Circle{6}) : Shape(Box{11, 7})));
    }
    must(scene->create_spring(bodies[0], bodies[1], {.damping = 1, .trigger_length = 20}));
    return bodies;
}

TEST(Callbacks, SeeTheWorldAtTheMomentOfImpactAndMayChangeIt) {
    Scene scene;
    const BodyId bullet = scene.listener({.velocity = {6000, 0}, .elasticity = 1}, Circle{1});
    const BodyId brick = scene.add({.position = {33, 0}, .fixed = true}, Box{4, 10});
    const BodyId bystander = scene.add({.position = {0, 100}, .velocity = {600, 0}}, Circle{1});
    BodyId spark;
    scene->step(tick, [&](const PhysicsEvent& event) {
        if (event.kind != PhysicsEventKind::impact) return;
        EXPECT_NEAR(scene->time(), 0.005, 1e-12);
        EXPECT_AT(scene->position(bystander), 3, 100, 1e-9);
        EXPECT_AT(scene->velocity(bullet), -6000, 0, 1e-9);
        scene->destroy(brick);
        must(scene->set_velocity(bullet, {3000, 0}));
        must(scene->set(bystander, &BodyDef::fixed, true));
        spark = scene.add({.position = {0, -50}, .velocity = {0, -600}}, Circle{1});
    });
    EXPECT_AT(scene->position(bullet), 65, 0, 1e-9);
    EXPECT_AT(scene->position(bystander), 3, 100, 1e-9);
    EXPECT_AT(scene->position(spark), 0, -57, 1e-9);
}

TEST(Callbacks, AFixedBodyFallsOnceUnfixed) {
    Scene scene(earth);
    const BodyId body =
        scene.add({.position = {0.1, 0.3}, .fixed = true}, Polygon{{{0, 0}, {20, 0}, {0, -20}}});
    scene.run_for(1);
    must(scene->set(body, &BodyDef::fixed, false));
    EXPECT_EQ(scene->position(body), (Vec2{0.1, 0.3}));
    scene.run_for(1);
    EXPECT_AT(scene->position(body), 0.1, 0.3 + g / 2, 1e-9);
}

TEST(Callbacks, ImpulsesAndForcesActAsNewtonSays) {
    Scene scene;
    const BodyId bar = scene.add({.mass = 2}, Box{12, 6});
    must(scene->apply_impulse(bar, {0, 10}, Vec2{6, 0}));
    must(scene->apply_force(bar, {120, 0}));
    scene.run(2);
    EXPECT_AT(scene->velocity(bar), 1, 5, 1e-12);
    EXPECT_NEAR(scene->angle(bar), 2 * 2 * tick, 1e-12);
}

TEST(Watching, ReadingStoppingListeningAndSensorsChangeNothing) {
    Scene plain(earth);
    Scene watched(earth);
    const auto bodies = fill(plain);
    fill(watched);
    for (const BodyId body : bodies) plain->listen(body, {});
    watched.listener({.position = {100, 100}, .fixed = true, .sensor = true}, Box{60, 40});
    watched.listener({.position = {0, 60}, .velocity = {70, 0}, .kinematic = true, .sensor = true},
                     Circle{9});

    for (int done = 0; done < 180; ++done) {
        plain.run();
        const double start = watched->time();
        watched->begin_tick(start + tick);
        for (const double time : {start + tick / 3, start + tick}) {
            while (!watched->advance(time).empty()) watched->take_moved([](auto...) {});
            watched->query_area({0, 0, 200, 200}, [](const QueryHit&) {});
        }
    }
    for (const BodyId body : bodies) EXPECT_EQ(plain->motion(body), watched->motion(body));
}

TEST(Watching, ASensorReportsABulletAtTheTimeItEnters) {
    Scene scene;
    scene.listener({.position = {500, 0}, .fixed = true, .sensor = true}, Box{2, 50});
    scene.add({.velocity = {1e5, 0}}, Circle{1});
    scene.run(2);
    ASSERT_EQ(scene.events.size(), 2U);
    EXPECT_EQ(scene.events[0].kind, PhysicsEventKind::begin);
    EXPECT_RELATIVE(scene.events[0].time, 498e-5, 1e-9);
    EXPECT_EQ(scene.events[1].kind, PhysicsEventKind::end);
}

TEST(Watching, ALandingBeginsStaysAndEnds) {
    Scene scene(earth);
    const BodyId floor = scene.floor();
    scene.listener({.position = {0, -12.4}}, Box{16, 16});
    scene.run(60);
    scene->destroy(floor);
    scene.run();
    EXPECT_EQ(scene.impacts().size(), 1U);
    EXPECT_EQ(scene.heard(PhysicsEventKind::begin).size(), 1U);
    EXPECT_EQ(scene.heard(PhysicsEventKind::stay).size(), 55U);
    EXPECT_EQ(scene.heard(PhysicsEventKind::end).size(), 1U);
}

void expect_smooth_ride(bool on_tiles, const Shape& shape, double speed) {
    Scene scene(earth);
    const std::string row(80, '#');
    if (on_tiles) scene.use_map(std::vector<std::string_view>{row});
    for (int index = 0; index < 80 && !on_tiles; ++index) {
        scene.add({.position = {16.0 * index + 8, 8}, .fixed = true}, Box{16, 16});
    }
    const BodyId body = scene.listener({.position = {20, -6}, .velocity = {speed, 0}, .friction = 0}, shape);
    for (int done = 0; done < 120; ++done) {
        scene.run();
        ASSERT_NEAR(scene->position(body).y, -6, 0.02) << done;
    }
    EXPECT_RELATIVE(scene->velocity(body).x, speed, 0.01);
    EXPECT_TRUE(scene.impacts().empty());
}

TEST(Scenery, NothingCatchesOnSeams) {
    for (const bool on_tiles : {true, false}) {
        for (const double speed : {7.0, 90.0, 555.0}) {
            SCOPED_TRACE(testing::Message() << "tiles " << on_tiles << ", speed " << speed);
            expect_smooth_ride(on_tiles, Circle{6}, speed);
            expect_smooth_ride(on_tiles, Box{20, 12}, speed);
        }
    }
}

TEST(Scenery, AnElasticBodyKeepsItsEnergyAmongTiles) {
    for (const Shape& shape : {Shape(Circle{3}), Shape(Box{7, 3})}) {
        Scene scene;
        scene.use_map({"########", "#      #", "#  |  /#", "# #  /##", "########"});
        scene.add({.position = {24, 24}, .velocity = {9000, 3700}, .elasticity = 1, .friction = 0}, shape);
        const double energy = scene.energy();
        scene.run_for(5);
        EXPECT_TRUE(scene.all_inside({16, 16, 96, 48}));
        EXPECT_RELATIVE(scene.energy(), energy, 1e-9);
    }
}

TEST(Scenery, AOneWayTileIsJumpedThroughLandedOnAndDroppedThrough) {
    for (const Shape& shape : {Shape(Circle{5}), Shape(Box{10, 10})}) {
        Scene scene(earth);
        scene.use_map({"---", "   ", "   ", "###"});
        const BodyId body = scene.add({.position = {30, 43}, .velocity = {0, -310}}, shape);
        scene.run_for(2);
        EXPECT_AT(scene->position(body), 30, -5, 0.01);
        EXPECT_TRUE(scene->footing(body).on_one_way);
        must(scene->set(body, &BodyDef::drop_through, true));
        scene.run_for(1);
        EXPECT_AT(scene->position(body), 30, 43, 0.01);
    }
}

TEST(Scenery, ASleeperFallsWhenItsTileIsDugOut) {
    Scene scene(earth);
    scene.use_map({"###", "###"});
    const BodyId ball = scene.add({.position = {24, -5}}, Circle{5});
    scene.run_for(1);
    ASSERT_TRUE(scene->asleep(ball));
    must(scene.edits.set(scene.map, 0, {1, 0}, {}));
    scene->scenery_changed({16, 0, 16, 16});
    scene.run_for(1);
    EXPECT_AT(scene->position(ball), 24, 11, 0.01);
}

TEST(Scenery, AConcaveOutlineCradlesABall) {
    Scene scene(earth);
    scene.add({.fixed = true}, Polygon{{{-100, -100}, {0, 0}, {100, -100}, {100, 20}, {-100, 20}}});
    const BodyId ball = scene.add({.position = {-60, -150}, .elasticity = 0.3}, Circle{10});
    scene.run_for(6);
    EXPECT_AT(scene->position(ball), 0, -10 * std::sqrt(2), 0.05);
    EXPECT_TRUE(scene->asleep(ball));
}

TEST(Budget, PastItBodiesStopShortAndKeepTheirEnergy) {
    const auto run = [] {
        Scene scene({}, {.max_events_per_tick = 50});
        scene.add(bouncy, KeepInside{400, 400});
        const auto bullets = scene.discs(100, 10, 19, 2, 1e5, bouncy);
        const BodyId far = scene.add({.position = {5000, 0}, .velocity = {60, 0}}, Circle{2});
        const double energy = scene.energy();
        scene.run(60);
        EXPECT_EQ(scene->overloaded_ticks(), 60U);
        EXPECT_RELATIVE(scene.energy(), energy, 1e-9);
        EXPECT_AT(scene->position(far), 5060, 0, 1e-9);
        scene->destroy(far);
        EXPECT_TRUE(scene.all_inside({-200, -200, 400, 400}));
        EXPECT_LT(scene.deepest_overlap(bullets), 1e-6);
        return scene.hash();
    };
    EXPECT_EQ(run(), run());
}

TEST(Budget, APressStopsAtWhatItCrushes) {
    Scene scene(earth);
    scene.floor();
    const BodyId box = scene.listener({.position = {0, -10}}, Box{20, 20});
    const BodyId press =
        scene.add({.position = {0, -50}, .velocity = {0, 100}, .kinematic = true}, Box{60, 10});
    scene.run_for(2);
    EXPECT_LT(scene->position(box).y, -6);
    EXPECT_LT(scene->position(press).y, -17);
    EXPECT_FALSE(scene.heard(PhysicsEventKind::crushed).empty());
}

TEST(Budget, ALoneBodyFliesAtAnySpeed) {
    Scene scene(earth, {.max_events_per_tick = 1000});
    const BodyId body = scene.add({.velocity = {1e12, 0}}, Circle{0.01});
    scene.run_for(1);
    EXPECT_RELATIVE(scene->position(body).x, 1e12, 1e-9);
    EXPECT_EQ(scene->overloaded_ticks(), 0U);
}

TEST(Budget, ExtremeValuesNeitherHangNorSpoilOthers) {
    Scene scene(earth, {.max_events_per_tick = 500});
    scene.floor();
    const auto extreme = [&] { return std::array{1e-14, 1e-3, 1.0, 1e4, 1e14}[scene.random.integer(0, 4)]; };
    std::vector<BodyId> bodies;
    for (int index = 0; index < 24; ++index) {
        const BodyDef def{.position = {extreme(), -extreme()},
                          .velocity = {-extreme(), extreme()},
                          .spin = extreme(),
                          .mass = extreme(),
                          .elasticity = index % 2 * 1.0,
                          .friction = extreme(),
                          .gravity_scale = extreme()};
        bodies.push_back(
            scene.add(def, index % 3 == 0 ? Shape(Circle{extreme()}) : Shape(Box{extreme(), extreme()})));
    }
    must(scene->create_spring(bodies[0], bodies[1], {.stiffness = 1e15, .damping = 1e15, .rest_length = 0}));
    scene.run(3);
    for (const BodyId body : bodies)
        EXPECT_TRUE(is_finite(scene->position(body)) && is_finite(scene->velocity(body)));
}

TEST(Promises, BadBodiesAreRefusedByName) {
    Scene scene;
    const auto refused = [&](const BodyDef& def, const Shape& shape, std::string_view name) {
        return fails(scene->create(def, shape), ErrorCode::invalid_argument, {name});
    };
    EXPECT_TRUE(refused({.velocity = {std::nan(""), 0}}, Circle{1}, "velocity"));
    EXPECT_TRUE(refused({.mass = 0}, Circle{1}, "mass"));
    EXPECT_TRUE(refused({}, Circle{0}, "radius"));
    EXPECT_TRUE(refused({.fixed = true}, Polygon{{{0, 0}, {9, 9}, {9, 0}, {0, 7}}}, "cross"));
}

TEST(Promises, ATickAllocatesNothing) {
    Scene scene(earth);
    const auto bodies = fill(scene);
    scene.listener({.position = {100, 100}, .fixed = true, .sensor = true}, Box{60, 40});
    const Shape ball = Circle{4};
    const AllocationCounter allocations;
    for (int done = 0; done < 300; ++done) {
        scene->step(tick);
        scene->take_moved([](auto...) {});
        if (done % 10 != 0) continue;
        scene->destroy(bodies[done / 10]);
        for (const double x : {50.0, 150.0}) must(scene->create({.position = {x, 20}}, ball));
    }
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(Promises, RewindingAtAnyTickRepeatsTheFuture) {
    Scene scene(earth);
    Scene other(earth);
    fill(scene);
    fill(other);
    StateSnapshot snapshot;
    for (int round = 0; round < 12; ++round) {
        scene.state.snapshot(snapshot);
        scene.run(25);
        const std::uint64_t future = scene.hash();
        for (Scene* restored : {&scene, &other}) {
            restored->run(3);
            must(restored->state.restore(snapshot));
            restored->run(25);
            ASSERT_EQ(restored->hash(), future) << round;
        }
    }
}

TEST(Promises, AWorldScaledByAPowerOfTwoRunsBitForBitTheSame) {
    const auto run = [](double unit) {
        Scene scene(earth * unit);
        scene.room(Vec2{200, 300} * unit, unit);
        const auto discs = scene.discs(60, 10, 20 * unit, 7 * unit, 100 * unit, {.elasticity = 0.4});
        scene.run_for(3);
        return scene->position(discs[17]) / unit;
    };
    EXPECT_EQ(run(1), run(1.0 / 1024));
}

}  // namespace
}  // namespace tw::test
