#include "rig.hpp"

namespace tw::test {
namespace {

const std::vector<std::string_view> hill{
    "              ",
    R"(     /##\     )",
    R"(  ab#####\    )",
    "##############",
};

TEST(Walking, KeepsToSlopesUpAndDownAtFullSpeed) {
    for (const Shape& shape : {Shape(Box{10, 14}), Shape(Circle{7})}) {
        for (const double speed : {45.0, -45.0, 240.0, -240.0}) {
            Rig rig({.gravity = earth});
            rig.use_map(hill);
            const double from = speed > 0 ? 12 : 204;
            const BodyId hero = rig.walker({from, 48});
            must(rig->set_shape(hero, shape));
            double top = 48;
            for (int ticks = 0; ticks < 192 * 60 / std::abs(speed); ++ticks) {
                rig.drive(hero, speed);
                rig.run();
                ASSERT_TRUE(rig->footing(hero).grounded) << speed << " at " << rig->position(hero).x;
                top = std::min(top, rig->position(hero).y);
            }
            EXPECT_NEAR(top, 16, 1e-4);
            EXPECT_AT(rig->position(hero), 216 - from, 48, 1e-2);
        }
    }
}

TEST(Walking, StandsStillOnASlope) {
    Rig rig({.gravity = earth});
    rig.use_map(hill);
    const BodyId hero = rig.walker({150, 10});
    rig.run(120);
    EXPECT_AT(rig->position(hero), 150, 33, 1e-4);
    EXPECT_AT(rig->footing(hero).ground_normal, std::sqrt(0.5), -std::sqrt(0.5), 1e-9);
    EXPECT_EQ(rig.heard(impact).size(), 1U);
}

TEST(Walking, CannotClimbWhatIsTooSteep) {
    Rig rig({.gravity = earth});
    rig.add({.position = {0, 5}, .fixed = true}, Box{400, 10});
    rig.add({.position = {40, 0}, .fixed = true}, Polygon{{{0, 0}, {40, 0}, {40, -80}}});
    const BodyId hero = rig.walker({0, 0});
    for (int ticks = 0; ticks < 120; ++ticks) {
        rig.drive(hero, 200);
        if (ticks == 30) must(rig->set_velocity(hero, {200, -150}));
        rig.run();
        ASSERT_GT(rig->position(hero).y, -13);
    }
    EXPECT_AT(rig->position(hero), 35, 0, 1e-3);
}

TEST(Walking, FallsOffALedge) {
    Rig rig({.gravity = earth});
    rig.use_map({"    ", "##  ", "####"});
    const BodyId hero = rig.walker({30.5, 16});
    rig.drive(hero, 60);
    rig.run(7);
    EXPECT_FALSE(rig->footing(hero).grounded);
    EXPECT_EQ(rig->position(hero).y, 16);
    rig.run(15);
    EXPECT_AT(rig->position(hero), 52.5, 32, 1e-3);
}

TEST(Walking, StackedOneWayTilesAreClimbedAndLeftOneAtATime) {
    for (const Shape& shape : {Shape(Box{10, 14}), Shape(Circle{7})}) {
        Rig rig({.gravity = earth});
        rig.use_map({"  ", "--", "--", "--", "##"});
        const BodyId hero = rig.walker({16, 64});
        must(rig->set_shape(hero, shape));
        for (const double floor : {48, 32, 16}) {
            must(rig->set_velocity(hero, {0, -200}));
            rig.run(40);
            EXPECT_AT(rig->position(hero), 16, floor, 1e-6);
            EXPECT_TRUE(rig->footing(hero).on_one_way);
        }
        for (const double floor : {32, 48, 64, 64}) {
            must(rig->set(hero, &BodyDef::drop_through, true));
            rig.run(2);
            must(rig->set(hero, &BodyDef::drop_through, false));
            rig.run(40);
            EXPECT_AT(rig->position(hero), 16, floor, 1e-6);
        }
    }
}

TEST(Walking, KnowsItsFootingBeforeItsFirstTick) {
    Rig rig({.gravity = earth});
    rig.use_map({" ", "#"});
    EXPECT_TRUE(rig->footing(rig.walker({8, 16})).grounded);
    EXPECT_FALSE(rig->footing(rig.walker({8, -20})).grounded);
}

TEST(Walking, PushesACrateUpToAWall) {
    Rig rig({.gravity = earth});
    rig.use_map({"       #", "########"});
    const BodyId hero = rig.walker({8, 16});
    const BodyId crate = rig.add({.position = {40, 8}, .mass = 2}, Box{16, 16});
    for (int ticks = 0; ticks < 240; ++ticks) {
        rig.drive(hero, 60);
        rig.run();
    }
    EXPECT_AT(rig->position(crate), 104, 8, 1e-4);
    EXPECT_AT(rig->position(hero), 91, 16, 1e-4);
}

/// Moves the platforms round a loop, with sudden turns, and checks that the riders keep their places.
void expect_steady_ride(Rig& rig, const std::vector<BodyId>& platforms, const std::vector<BodyId>& riders) {
    rig.run(45);
    std::vector<Vec2> seats;
    for (const BodyId rider : riders) seats.push_back(rig->position(rider) - rig->position(platforms[0]));
    for (const Vec2 velocity : {Vec2{70, 0}, {50, -130}, {-200, 400}, {0, -300}, {0, 90}, {0, 0}}) {
        for (const BodyId platform : platforms) must(rig->set_velocity(platform, velocity));
        for (int ticks = 0; ticks < 40; ++ticks) {
            rig.run();
            for (std::size_t rider = 0; rider < riders.size(); ++rider) {
                const Vec2 seat = rig->position(riders[rider]) - rig->position(platforms[0]);
                ASSERT_LT(length(seat - seats[rider]), 1e-6)
                    << rider << " at " << velocity.y << ", " << ticks;
                ASSERT_TRUE(rig->footing(riders[rider]).grounded);
            }
        }
    }
    EXPECT_TRUE(rig.heard(crushed).empty());
    EXPECT_TRUE(rig.heard(end).empty());
}

TEST(Platforms, CarryWalkersCratesAndStacksWithoutShaking) {
    for (const bool one_way : {false, true}) {
        Rig rig({.gravity = earth});
        const BodyId on_crate = rig.walker({20, -12});
        const BodyId platform =
            rig.add({.position = {0, 4}, .kinematic = true, .one_way = one_way}, Box{80, 8});
        const BodyId crate = rig.add({.position = {20, -6}}, Box{14, 10});
        expect_steady_ride(rig, {platform}, {rig.walker({-20, -1}), crate, on_crate});
    }
}

TEST(Platforms, TwoAtOnceCarryOnce) {
    for (const bool walker : {false, true}) {
        Rig rig({.gravity = earth});
        const BodyId left = rig.add({.position = {-20, 4}, .kinematic = true}, Box{40, 8});
        const BodyId rider = walker ? rig.walker({4, -1}) : rig.add({.position = {-4, -9}}, Box{10, 14});
        const BodyId right = rig.add({.position = {20, 4}, .kinematic = true}, Box{40, 8});
        expect_steady_ride(rig, {left, right}, {rider});
    }
}

TEST(Platforms, TheRisingOneOfTwoTakesTheRider) {
    Rig rig({.gravity = earth});
    rig.add({.position = {-20, 4}, .velocity = {0, 30}, .kinematic = true}, Box{40, 8});
    const BodyId rising = rig.add({.position = {20, 4}, .velocity = {0, -30}, .kinematic = true}, Box{40, 8});
    const BodyId hero = rig.walker({-3, 0});
    rig.run(60);
    EXPECT_AT(rig->position(hero), -3, -30, 1e-6);
    EXPECT_EQ(rig->footing(hero).ground, rising);
}

TEST(Platforms, BeingCrushedIsAnEventAndLeavesTheBodyInTheWorld) {
    for (const Vec2 direction : {Vec2{0, 1}, Vec2{1, 0}}) {
        Rig rig({.gravity = earth});
        rig.use_map({"  #", "###"});
        const BodyId hero = rig.walker({22, 16});
        const BodyId press =
            rig.add({.position = Vec2{22, 8} - direction * 30, .velocity = direction * 60, .kinematic = true},
                    Box{14, 14});
        rig.run(15);
        EXPECT_TRUE(rig.heard(crushed).empty());
        rig.run(12);
        ASSERT_FALSE(rig.heard(crushed).empty());
        EXPECT_EQ(rig.heard(crushed)[0].a, hero);
        EXPECT_EQ(rig.heard(crushed)[0].b, press);
        EXPECT_LE(rig->bounds(hero).right(), 32);
        EXPECT_LE(rig->bounds(hero).bottom(), 16);
    }
}

TEST(Platforms, ALiftCrushesItsRiderAgainstTheCeiling) {
    Rig rig({.gravity = earth});
    rig.use_map({"###"});
    const BodyId hero = rig.walker({20, 40});
    rig.add({.position = {20, 44}, .velocity = {0, -60}, .kinematic = true}, Box{30, 8});
    rig.run(10);
    EXPECT_TRUE(rig.heard(crushed).empty());
    rig.run(1);
    EXPECT_EQ(rig.heard(crushed).size(), 1U);
    EXPECT_EQ(rig->bounds(hero).y, 16);
}

TEST(Platforms, AOneWayLiftLeavesItsRiderAtTheCeilingUncrushed) {
    Rig rig({.gravity = earth});
    rig.use_map({"###"});
    const BodyId hero = rig.walker({20, 40});
    rig.add({.position = {20, 44}, .velocity = {0, -60}, .kinematic = true, .one_way = true}, Box{30, 8});
    rig.run(40);
    EXPECT_TRUE(rig.heard(crushed).empty());
    EXPECT_GT(rig->position(hero).y, 40);
}

TEST(Walking, ABounceTakesNothingFromTheSpeedAcross) {
    Rig rig({.gravity = earth});
    rig.add({.position = {0, 40}, .fixed = true, .elasticity = 0.8}, Box{400, 8});
    const BodyId hero = rig.walker({0, 0});
    rig.drive(hero, 50);
    rig.run(20);
    ASSERT_LT(rig->velocity(hero).y, 0);
    EXPECT_EQ(rig->velocity(hero).x, 50);
}

}  // namespace
}  // namespace tw::test
