// Resting, sliding, rolling, stacking, sleeping and springs.
#include "scenes.hpp"

namespace tw::test {
namespace {

constexpr double slope = 0.4;
const Vec2 downhill = rotated({1, 0}, slope);

/// How far a body of height 20 goes down a slope in two seconds.
double way_down(const Shape& shape, double friction, int rate) {
    Scene scene(earth);
    scene.add({.angle = slope, .fixed = true, .friction = friction}, Box{5000, 10});
    const Vec2 start = perpendicular(downhill) * -15.0;
    const BodyId body = scene.add({.position = start, .angle = slope, .friction = friction}, shape);
    scene.run_for(2, rate);
    return dot(scene->position(body) - start, downhill);
}

TEST(Resting, SlopesAgreeWithTheory) {
    for (const int rate : {10, 60, 144}) {
        EXPECT_RELATIVE(way_down(Circle{10}, 0.5, rate), 2 * g * sin(slope) * 2 / 3, 0.005);
        EXPECT_RELATIVE(way_down(Box{40, 20}, 0.2, rate), 2 * g * (sin(slope) - 0.2 * cos(slope)), 0.005);
        EXPECT_NEAR(way_down(Box{40, 20}, 1.02 * std::tan(slope), rate), 0, 0.05);
        EXPECT_GT(way_down(Box{40, 20}, 0.98 * std::tan(slope), rate), 10);
    }
}

TEST(Resting, ASkiddingDiscRollsOnAtTwoThirdsOfItsSpeed) {
    Scene scene(earth);
    scene.floor();
    const BodyId disc = scene.listener({.position = {0, -10}, .velocity = {300, 0}}, Circle{10});
    scene.run_for(5);
    EXPECT_AT(scene->velocity(disc), 200, 0, 1e-3);
    EXPECT_NEAR(scene->spin(disc), 20, 1e-3);
    EXPECT_TRUE(scene.impacts().empty());
}

TEST(Resting, ABouncingBallLosesEnergyUntilItSleepsInSilence) {
    Scene scene(earth);
    scene.floor();
    const BodyId ball = scene.listener({.position = {0, -108}, .elasticity = 0.9}, Circle{8});
    for (int done = 0; done < 720; ++done) {
        const double before = scene.energy();
        scene.run();
        ASSERT_LE(scene.energy(), before + 1e-6) << done;
    }
    EXPECT_TRUE(scene->asleep(ball));
    EXPECT_AT(scene->position(ball), 0, -8, 0.01);
    EXPECT_TRUE(scene->footing(ball).grounded);
    EXPECT_LT(scene.impacts().back().time, 9);
}

TEST(Resting, ARollingBallStrikesAWallOnTime) {
    Scene scene(earth);
    scene.floor();
    scene.add({.position = {115, -50}, .fixed = true, .friction = 0}, Box{10, 100});
    const BodyId ball = scene.listener(
        {.position = {0, -10}, .velocity = {130, 0}, .spin = 13, .elasticity = 0.4}, Circle{10});
    scene.run_for(0.8);
    ASSERT_EQ(scene.impacts().size(), 1U);
    EXPECT_RELATIVE(scene.impacts()[0].time, 100.0 / 130, 1e-6);
    EXPECT_LT(scene->velocity(ball).x, 0);
}

TEST(Resting, ATouchTooSlowToBounceIsStillReportedOnce) {
    Scene scene(earth);
    scene.floor({.friction = 0});
    scene.listener({.position = {0, -10}, .velocity = {4, 0}}, Circle{10});
    const BodyId other = scene.add({.position = {23, -10}}, Circle{10});
    scene.run_for(2);
    ASSERT_EQ(scene.impacts().size(), 1U);
    EXPECT_NEAR(scene.impacts()[0].time, 0.75, 1.01 * tick);
    EXPECT_NEAR(scene->velocity(other).x, 2, 0.01);
}

TEST(Resting, ACradleWorksOnAFloor) {
    Scene scene(earth);
    scene.floor({.friction = 0});
    std::vector<BodyId> balls;
    for (const double x : {-100.0, 0.0, 20.0, 40.0}) {
        balls.push_back(scene.add({.position = {x, -10}, .elasticity = 1, .friction = 0}, Circle{10}));
    }
    scene.run_for(1);
    must(scene->set_velocity(balls[0], {170, 0}));
    scene.run_for(1);
    for (const BodyId ball : std::span(balls).first(3)) EXPECT_AT(scene->velocity(ball), 0, 0, 0.01);
    EXPECT_AT(scene->velocity(balls[3]), 170, 0, 0.01);
}

class InAnyUnit : public testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(Resting, InAnyUnit, testing::Values(1.0, 0.001));

TEST_P(InAnyUnit, AThousandDiscsSettleAndSleep) {
    const double unit = GetParam();
    Scene scene(earth * unit);
    scene.room(Vec2{800, 520} * unit, 10 * unit, {.friction = 0.4});
    const auto discs = scene.discs(1000, 40, 20 * unit, 8 * unit, 0, {.elasticity = 0.3, .friction = 0.4});
    for (int second = 0; second < 20 && !scene.all_asleep(); ++second) scene.run_for(1);
    EXPECT_TRUE(scene.all_asleep());
    EXPECT_LT(scene.deepest_overlap(discs), 0.05);
    EXPECT_TRUE(scene.all_inside(Rect::between({}, Vec2{800, 520} * unit)));
    EXPECT_EQ(scene->overloaded_ticks(), 0U);
}

TEST_P(InAnyUnit, APyramidOfTwentyRowsStandsForAMinute) {
    const double side = 20 * GetParam();
    Scene scene(earth * GetParam());
    scene.floor();
    std::vector<std::pair<BodyId, Vec2>> boxes;
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 20 - row; ++column) {
            const Vec2 place = Vec2{column + row / 2.0, -row - 0.5} * side;
            boxes.emplace_back(scene.add({.position = place}, Box{side, side}), place);
        }
    }
    scene.run_for(60);
    EXPECT_TRUE(scene.all_asleep());
    for (const auto& [box, place] : boxes) ASSERT_LT(length(scene->position(box) - place), 0.1 * side);
}

TEST(Resting, ANarrowColumnEightyDeepSettles) {
    Scene scene(earth);
    scene.room({120, 1600}, 5);
    const auto discs = scene.discs(480, 6, 20, 8, 0, {.elasticity = 0.3});
    for (int second = 0; second < 30 && !scene.all_asleep(); ++second) scene.run_for(1);
    EXPECT_TRUE(scene.all_asleep());
    EXPECT_LT(scene.deepest_overlap(discs), 0.05);
}

TEST(Resting, ASleepingStackFallsWhenItsBaseGoes) {
    Scene scene(earth);
    scene.floor();
    std::vector<BodyId> boxes;
    for (int level = 0; level < 5; ++level)
        boxes.push_back(scene.add({.position = {0, -10 - 20.0 * level}}, Box{20, 20}));
    scene.run_for(3);
    ASSERT_TRUE(scene.all_asleep());
    scene->destroy(boxes[0]);
    scene.run_for(3);
    EXPECT_AT(scene->position(boxes[4]), 0, -70, 0.5);
    EXPECT_TRUE(scene.all_asleep());
}

TEST(Resting, ATowerOfTwentyStands) {
    Scene scene(earth);
    scene.floor();
    BodyId top;
    for (int level = 0; level < 20; ++level)
        top = scene.add({.position = {0, -10 - 20.1 * level}}, Box{20, 20});
    scene.run_for(10);
    EXPECT_AT(scene->position(top), 0, -390, 2.5);
}

TEST(Resting, AHeavyWeightTipsASeesaw) {
    Scene scene(earth);
    scene.floor();
    scene.add({.fixed = true, .friction = 1}, Polygon{{{-10, 0}, {0, -20}, {10, 0}}});
    const BodyId plank = scene.add({.position = {0, -23}, .friction = 1}, Box{200, 6});
    scene.add({.position = {-80, -36}, .mass = 2, .friction = 1}, Box{20, 20});
    scene.add({.position = {80, -36}, .mass = 20, .friction = 1}, Box{20, 20});
    scene.run_for(0.4);
    EXPECT_GT(scene->angle(plank), 0.15);
}

TEST(Resting, TumblingShapesComeToRestInsideTheirRoom) {
    Scene scene(earth);
    scene.room({300, 600}, 1);
    const std::vector<Shape> shapes{Box{30, 8}, Circle{5}, Polygon{{{-10, 5}, {12, 5}, {0, -14}}},
                                    Box{16, 16}};
    for (int index = 0; index < 80; ++index) {
        const Vec2i cell{index % 7, index / 7};
        scene.add({.position = cell.as<double>() * 40.0 + Vec2{30, 30},
                   .spin = scene.random.uniform(-9, 9),
                   .mass = scene.random.uniform(1, 5),
                   .elasticity = 0.2,
                   .friction = 0.5},
                  shapes[index % 4]);
    }
    scene.run_for(20);
    EXPECT_TRUE(scene.all_inside({0, 400, 300, 200}));
    EXPECT_TRUE(scene.all_asleep());
}

TEST(Resting, AHeavyBoxDoesNotPressALightOneThroughTheFloor) {
    Scene scene(earth);
    scene.add({.fixed = true}, Polyline{{{-500, 0}, {500, 0}}});
    const BodyId light = scene.add({.position = {0, -5}}, Box{40, 10});
    const BodyId heavy = scene.add({.position = {0, -200}, .mass = 1000}, Box{30, 30});
    for (int done = 0; done < 600; ++done) {
        scene.run();
        ASSERT_LT(scene->position(light).y, -3);
        ASSERT_LT(scene->position(heavy).y, -20);
    }
    EXPECT_AT(scene->position(heavy), 0, -25, 0.2);
    EXPECT_TRUE(scene.all_asleep());
}

TEST(Resting, APlatformCarriesWhatRestsOnIt) {
    Scene scene(earth);
    const BodyId platform = scene.add({.position = {0, 5}, .kinematic = true, .friction = 1}, Box{200, 10});
    const BodyId box = scene.add({.position = {0, -10}, .friction = 1}, Box{20, 20});
    scene.run_for(1);
    ASSERT_TRUE(scene->asleep(box));
    must(scene->set_velocity(platform, {30, -20}));
    scene.run_for(3);
    EXPECT_AT(scene->position(box), 90, -70, 1);
    EXPECT_EQ(scene->footing(box).ground, platform);
}

TEST(Resting, BodiesSpawnedOverlappingPartGently) {
    Scene scene;
    std::vector<BodyId> discs;
    for (int index = 0; index < 30; ++index) discs.push_back(scene.add({.elasticity = 1}, Circle{8}));
    const BodyId box = scene.add({.position = {500, 2}}, Box{20, 20});
    scene.add({.position = {500, 10}, .fixed = true}, Box{100, 10});
    scene.run();
    EXPECT_LT(length(scene->position(discs[0])), 8);
    scene.run_for(5);
    EXPECT_LT(scene.deepest_overlap(discs), 0.01);
    EXPECT_AT(scene->position(box), 500, -5, 0.1);
    EXPECT_LT(scene.energy(), 1e-9);
}

TEST(Springs, PeriodAndAmplitudeHoldAfterTenSwings) {
    for (const double stiffness : {4.0, 80.0, 5000.0}) {
        for (const int rate : {30, 60, 240}) {
            Scene scene(earth);
            const double frequency = std::sqrt(stiffness / 2);
            const double hanging = 100 + 2 * g / stiffness;
            const BodyId bob = scene.listener({.position = {0, hanging + 30}, .mass = 2}, Circle{5});
            must(scene->create_spring(
                bob, {}, {.stiffness = stiffness, .rest_length = 100, .trigger_length = hanging}));
            scene.run_for(10.6 * 2 * pi / frequency, rate);

            const auto passes = scene.heard(PhysicsEventKind::spring_reached);
            ASSERT_GE(passes.size(), 21U);
            EXPECT_RELATIVE(passes[20].time, 10.25 * 2 * pi / frequency, 0.004);
            EXPECT_RELATIVE(std::hypot(scene->position(bob).y - hanging, scene->velocity(bob).y / frequency),
                            30, 0.01);
        }
    }
}

TEST(Springs, DampingDecaysAsTheoryHasIt) {
    Scene scene;
    const BodyId a = scene.add({.position = {-60, 0}}, Circle{5});
    const BodyId b = scene.add({.position = {60, 0}}, Circle{5});
    must(scene->create_spring(a, b, {.stiffness = 20, .damping = 0.25, .rest_length = 100}));
    scene.run_for(3);
    const double frequency = std::sqrt(40 - 0.0625);
    const double stretch = 20 * exp(-0.75) * (cos(3 * frequency) + 0.25 / frequency * sin(3 * frequency));
    EXPECT_NEAR(scene->position(b).x - scene->position(a).x, 100 + stretch, 0.05);
    EXPECT_AT(scene.momentum(), 0, 0, 1e-9);
}

TEST(Springs, OneSnapsAtItsLengthAndLetsGo) {
    Scene scene;
    const BodyId body = scene.listener({.position = {50, 0}, .velocity = {100, 0}}, Circle{5});
    const SpringId spring = must(scene->create_spring(body, {}, {.stiffness = 4, .snap_length = 80}));
    scene.run_for(1);
    const auto snaps = scene.heard(PhysicsEventKind::spring_snapped);
    ASSERT_EQ(snaps.size(), 1U);
    EXPECT_EQ(snaps[0].spring, spring);
    EXPECT_NEAR(snaps[0].time, std::asin(0.6) / 2, 1e-4);
    EXPECT_EQ(scene->springs().size(), 0U);
    EXPECT_RELATIVE(scene->velocity(body).x, 80, 0.03);
}

TEST(Springs, TwoBallsThatOneKeepsThrowingTogetherKeepTheirEnergy) {
    Scene scene;
    const BodyId a = scene.listener({.elasticity = 1, .friction = 0}, Circle{10});
    const BodyId b = scene.add({.position = {100, 0}}, Circle{10});
    const SpringId spring = must(scene->create_spring(a, b, {.stiffness = 40, .rest_length = 30}));
    scene.run_for(20);
    const double stretch = scene->length(spring) - 30;
    EXPECT_GT(scene.impacts().size(), 50U);
    EXPECT_RELATIVE(scene.energy() + 20 * stretch * stretch, 20.0 * 70 * 70, 0.02);
}

TEST(Springs, OneTooStiffToFollowStaysBounded) {
    Scene scene(earth);
    const BodyId bob = scene.add({.position = {51, 0}}, Circle{5});
    const SpringId spring = must(scene->create_spring(bob, {}, {.stiffness = 1e14, .rest_length = 50}));
    scene.run_for(3);
    EXPECT_NEAR(scene->length(spring), 50, 3);
}

TEST(Springs, ABridgeBearsALoad) {
    Scene scene(earth);
    BodyId last = scene.add({.fixed = true}, Circle{6});
    for (int link = 1; link <= 15; ++link) {
        const BodyId next = scene.add({.position = {14.0 * link, 0}, .fixed = link == 15}, Circle{6});
        must(scene->create_spring(last, next, {.stiffness = 8000, .damping = 100, .rest_length = 13}));
        last = next;
    }
    const BodyId load = scene.add({.position = {105, -60}, .mass = 8}, Box{50, 20});
    scene.run_for(10);
    EXPECT_GT(scene->position(load).y, -16);
    EXPECT_LT(scene->position(load).y, 30);
}

TEST(Springs, ADampedOneSleepsWhereItsLoadStretchesItAndWakesWhenCut) {
    Scene scene(earth);
    const BodyId bob = scene.add({.position = {0, 50}, .mass = 3}, Circle{5});
    const SpringId spring = must(scene->create_spring(bob, {}, {.stiffness = 300, .damping = 20}));
    scene.run_for(6);
    EXPECT_TRUE(scene->asleep(bob));
    EXPECT_AT(scene->position(bob), 0, 59, 0.02);
    scene->destroy(spring);
    scene.run_for(1);
    EXPECT_RELATIVE(scene->velocity(bob).y, g, 1e-9);
}

}  // namespace
}  // namespace tw::test
