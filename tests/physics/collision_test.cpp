#include "rig.hpp"

namespace tw::test {
namespace {

std::vector<Shape> each_convex() {
    return {Box{10, 14}, Circle{7}, Polygon{{{-5, 7}, {5, 7}, {0, -7}}}};
}

TEST(Collision, NothingCatchesOnSeamsBetweenTilesOrBodies) {
    for (const Shape& shape : each_convex()) {
        for (const bool tiles : {true, false}) {
            Rig rig({.gravity = earth});
            if (tiles) rig.use_map({"            ", "############"});
            for (int column = 0; column < 12 && !tiles; ++column)
                rig.add({.position = {8 + 16.0 * column, 24}, .fixed = true}, Box{16, 16});
            // It lands exactly on a seam at every sixteenth tick.
            const BodyId body = rig.add({.position = {11, 9}, .velocity = {60, 0}, .friction = 0}, shape);
            rig.run(150);
            EXPECT_AT(rig->position(body), 161, 9, 1e-4);
            EXPECT_AT(rig->velocity(body), 60, 0, 1e-9);
        }
    }
}

TEST(Collision, PressingOnAWallDoesNotSlowAFall) {
    Rig rig({.gravity = earth});
    rig.use_map(std::vector<std::string_view>(12, " #"));
    const BodyId hero = rig.walker({11, 16});
    for (int ticks = 0; ticks < 30; ++ticks) {
        rig.drive(hero, 90);
        rig.run();
        EXPECT_TRUE(rig->footing(hero).wall_right);
    }
    EXPECT_AT(rig->position(hero), 11, 16 + 112.5, 1e-3);
}

TEST(Collision, NothingPassesAOnePixelWallAtAnySpeed) {
    for (const Shape& shape : each_convex()) {
        for (const double speed : {100'000.0, 1e9}) {
            Rig tiled;
            tiled.use_map({"      |   "});
            Rig built;
            built.add({.position = {103.5, 8}, .fixed = true}, Box{1, 16});
            Rig drawn;
            drawn.add({.position = {103, 0}}, Polyline{{{0, 0}, {0, 16}}});
            for (Rig* rig : {&tiled, &built, &drawn}) {
                const BodyId bullet = rig->add({.position = {-500, 8}, .velocity = {speed, 0}}, shape);
                rig->run(3);
                EXPECT_NEAR((*rig)->bounds(bullet).right(), 103, 1e-5);
            }
        }
    }
}

TEST(Collision, FastBodiesMeetHeadOnAndAtACrossing) {
    Rig rig;
    const BodyId left =
        rig.listener({.position = {-500, 0}, .velocity = {1e5, 0}, .elasticity = 1}, Circle{2});
    const BodyId right = rig.add({.position = {500, 0}, .velocity = {-1e5, 0}}, Circle{2});
    const BodyId across = rig.listener({.position = {-500, 900}, .velocity = {1e5, 0}}, Box{4, 4});
    rig.add({.position = {1, 400}, .velocity = {0, 1e5}}, Box{4, 4});
    rig.run();
    EXPECT_AT(rig->velocity(left), -1e5, 0, 1e-6);
    EXPECT_AT(rig->position(left) + rig->position(right), 0, 0, 1e-6);
    EXPECT_NEAR(rig->velocity(across).x, 5e4, 1e-6);
    ASSERT_EQ(rig.heard(impact).size(), 2U);
    EXPECT_NEAR(rig.heard(impact)[1].time, 498 / 1e5, 1e-8);
}

TEST(Collision, AnImpactKeepsMomentumAndSaysWhereAndHowHard) {
    Rig rig;
    const BodyId light = rig.listener({.velocity = {120, 0}, .elasticity = 1}, Circle{5});
    const BodyId heavy = rig.add({.position = {41, 0}, .mass = 3}, Circle{5});
    rig.run(40);
    EXPECT_AT(rig->velocity(light), -60, 0, 1e-9);
    EXPECT_AT(rig->velocity(heavy), 60, 0, 1e-9);
    ASSERT_EQ(rig.heard(impact).size(), 1U);
    const PhysicsEvent hit = rig.heard(impact)[0];
    EXPECT_EQ(hit.a, light);
    EXPECT_EQ(hit.tag_b, rig->tag(heavy));
    EXPECT_AT(hit.point, 36, 0, 1e-6);
    EXPECT_AT(hit.normal, -1, 0, 1e-9);
    EXPECT_NEAR(hit.impulse, 180, 1e-9);
    EXPECT_NEAR(hit.time, 31 / 120.0, 1e-6);
}

TEST(Collision, ALineOfBodiesKeepsItsSpacing) {
    Rig rig;
    std::vector<BodyId> line;
    for (int place = 0; place < 8; ++place)
        line.push_back(rig.add({.position = {10.5 * place, 0}, .velocity = {180, 0}}, Box{10, 10}));
    rig.run(60);
    EXPECT_AT(rig->position(line.front()), 180, 0, 1e-9);
}

TEST(Collision, AKeepInsideBoxHoldsABullet) {
    Rig rig;
    rig.add({.position = {50, 30}}, KeepInside{100, 60});
    const BodyId ball =
        rig.add({.position = {20, 20}, .velocity = {8e4, 6e4}, .elasticity = 1, .friction = 0}, Circle{2});
    for (int ticks = 0; ticks < 60; ++ticks) {
        rig.run();
        ASSERT_TRUE(Rect(2, 2, 96, 56).grown(1e-4).contains(rig->position(ball)));
    }
    EXPECT_NEAR(length(rig->velocity(ball)), 1e5, 1e-3);
    EXPECT_EQ(rig->overloaded_ticks(), 0U);

    must(rig->set_velocity(ball, {1e9, 0}));
    rig.run();
    EXPECT_TRUE(Rect(0, 0, 100, 60).contains(rig->position(ball)));
    EXPECT_EQ(rig->overloaded_ticks(), 1U);
}

TEST(Collision, BothMasksMustAgree) {
    Rig rig;
    rig.use_map({"    #"});
    rig.add(
        {.position = {30, 8}, .fixed = true, .layers = CollisionLayer::enemy, .mask = CollisionLayer::player},
        Box{4, 16});
    const auto shoot = [&](CollisionLayers layers, CollisionLayers mask) {
        const BodyId body =
            rig.add({.position = {0, 8}, .velocity = {6000, 0}, .layers = layers, .mask = mask}, Box{2, 2});
        rig.run();
        const double reached = rig->position(body).x;
        rig->destroy(body);
        return reached;
    };
    EXPECT_NEAR(shoot(CollisionLayer::player, CollisionLayers::all()), 27, 1e-6);
    EXPECT_NEAR(shoot(CollisionLayer::item, CollisionLayers::all()), 63, 1e-6);
    EXPECT_NEAR(shoot(CollisionLayer::player, CollisionLayer::item), 100, 1e-6);
}

TEST(Collision, BoxesThatCrossWithNoCornerInsideOverlap) {
    Rig rig;
    rig.listener({.fixed = true, .sensor = true}, Box{100, 4});
    rig.add({.position = {7, 3}}, Box{4, 100});
    rig.run();
    EXPECT_EQ(rig.heard(begin).size(), 1U);
    int found = 0;
    rig->query_area({-20, 30, 60, 2}, [&](const QueryHit&) { ++found; });
    EXPECT_EQ(found, 1);
}

TEST(Collision, ASensorBeginsStaysAndEndsAndBlocksNothing) {
    Rig rig;
    rig.listener({.position = {20.5, 0}, .fixed = true, .sensor = true}, Box{8, 8});
    const BodyId body = rig.add({.velocity = {60, 0}}, Box{2, 2});
    rig.run(40);
    EXPECT_AT(rig->position(body), 40, 0, 1e-9);
    EXPECT_EQ(rig.events.front().kind, begin);
    EXPECT_EQ(rig.events.back().kind, end);
    EXPECT_EQ(rig.heard(stay).size(), 9U);
    EXPECT_EQ(rig.events.size(), 11U);
}

TEST(Collision, SensorsAreSwept) {
    Rig rig;
    rig.use_map({"     |"});
    rig.listener({.position = {500, 100}, .fixed = true, .sensor = true}, Circle{1});
    rig.add({.position = {0, 100}, .velocity = {1e5, 0}}, Box{1, 1});
    rig.listener({.position = {0, 8}, .velocity = {1e5, 0}, .sensor = true}, Circle{1});
    rig.run(2);
    ASSERT_EQ(rig.heard(begin).size(), 2U);
    EXPECT_EQ(rig.heard(begin)[0].part.cell, (Vec2i{5, 0}));
    EXPECT_EQ(rig.heard(end).size(), 2U);
}

TEST(Collision, RestIsOneImpactAndDestroyingEndsATouch) {
    Rig rig({.gravity = earth});
    const BodyId floor = rig.add({.position = {0, 50}, .fixed = true}, Box{90, 10});
    const std::uint64_t tag = rig->tag(floor);
    rig.listener({}, Box{8, 6});
    rig.run(120);
    EXPECT_EQ(rig.heard(impact).size(), 1U);
    EXPECT_EQ(rig.heard(begin).size(), 1U);
    EXPECT_TRUE(rig.heard(end).empty());
    rig->destroy(floor);
    rig.run();
    ASSERT_EQ(rig.heard(end).size(), 1U);
    EXPECT_EQ(rig.heard(end)[0].tag_a, tag);
}

TEST(Collision, MoreEventsThanOneBatchAllArrive) {
    Rig rig;
    rig.listener({.fixed = true, .sensor = true}, Box{9000, 10});
    for (int place = 0; place < 700; ++place) rig.add({.position = {5.0 * place, 0}}, Circle{1});
    int begun = 0;
    rig->step(tick, [&](const PhysicsEvent& event) { begun += rig->destroy(event.b) ? 1 : 0; });
    EXPECT_EQ(begun, 700);
}

TEST(Collision, BodiesMadeInsideSomethingComeOut) {
    Rig rig;
    rig.use_map({"     ", "#####", "#####", "#####", "#####"});
    const BodyId sunk = rig.add({.position = {16, 14}}, Box{6, 10});
    const BodyId buried = rig.add({.position = {40, 28}}, Circle{3});
    const BodyId first = rig.add({.position = {0, -90}}, Circle{8});
    const BodyId second = rig.add({.position = {0, -90}}, Circle{8});
    rig.run();
    EXPECT_AT(rig->position(sunk), 16, 11, 1e-6);
    EXPECT_AT(rig->position(buried), 40, 13, 1e-6);
    EXPECT_LT(length(rig->position(first) - rig->position(second)), 3);
    rig.run(30);
    EXPECT_NEAR(length(rig->position(first) - rig->position(second)), 16, 1e-3);
    EXPECT_EQ(rig->velocity(first), Vec2{});
}

TEST(Collision, APaddleBouncesABallWithItsOwnSpeed) {
    Rig rig;
    rig.add({.velocity = {100, 0}, .kinematic = true}, Box{4, 40});
    const BodyId ball = rig.add({.position = {50, 0}, .velocity = {-30, 0}, .elasticity = 1}, Circle{3});
    rig.run(40);
    EXPECT_AT(rig->velocity(ball), 230, 0, 1e-9);
}

}  // namespace
}  // namespace tw::test
