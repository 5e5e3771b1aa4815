// Flight and impacts against closed forms and conservation laws.
#include "scenes.hpp"

namespace tw::test {
namespace {

constexpr double exact = 1e-9;
constexpr BodyDef elastic{.elasticity = 1, .friction = 0};

BodyDef elastic_at(Vec2 position, Vec2 velocity = {}, double mass = 1) {
    return {.position = position, .velocity = velocity, .mass = mass, .elasticity = 1, .friction = 0};
}

class AtAnyTickRate : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Impacts, AtAnyTickRate, testing::Values(1, 7, 60, 1000));

TEST_P(AtAnyTickRate, ADroppedBodyBouncesAtTheTimesOfFreeFall) {
    for (const Shape& shape : {Shape(Circle{8}), Shape(Box{30, 16})}) {
        Scene scene(earth);
        scene.floor();
        const BodyId body = scene.listener({.position = {3, -308}, .mass = 2, .elasticity = 0.7}, shape);
        scene.run_for(4, GetParam());

        double speed = std::sqrt(2 * g * 300);
        double time = speed / g;
        const auto impacts = scene.impacts();
        ASSERT_GE(impacts.size(), 5U);
        for (const PhysicsEvent& impact : std::span(impacts).first(5)) {
            EXPECT_RELATIVE(impact.time, time, exact);
            EXPECT_RELATIVE(impact.impulse, 2 * 1.7 * speed, exact);
            EXPECT_AT(impact.point, 3, 0, 1e-6);
            EXPECT_AT(impact.normal, 0, impact.a == body ? -1 : 1, exact);
            speed *= 0.7;
            time += 2 * speed / g;
        }
    }
}

TEST_P(AtAnyTickRate, UnequalMassesPartAsAnObliqueImpactDemands) {
    for (const double elasticity : {0.0, 0.6, 1.0}) {
        Scene scene;
        const BodyId a = scene.listener(
            {.velocity = {100, 0}, .mass = 3, .elasticity = elasticity, .friction = 0}, Circle{4});
        const BodyId b = scene.add({.position = {51, 6}, .mass = 5}, Circle{6});
        scene.run_for(1, GetParam());

        const double impulse = (1 + elasticity) * 80 / (1.0 / 3 + 1.0 / 5);
        ASSERT_EQ(scene.impacts().size(), 1U);
        EXPECT_RELATIVE(scene.impacts()[0].time, 0.43, exact);
        EXPECT_AT(scene->velocity(a), 100 - 0.8 * impulse / 3, -0.6 * impulse / 3, 1e-8);
        EXPECT_AT(scene->velocity(b), 0.8 * impulse / 5, 0.6 * impulse / 5, 1e-8);
    }
}

TEST_P(AtAnyTickRate, DifferingAccelerationsMeetOnTime) {
    for (const double difference : {1e-9, 1e-3, 40.0}) {
        // The discs are placed so that they touch along (0.6, 0.8) at the given time.
        constexpr double time = 0.77;
        const Vec2 velocity{90, 35};
        const Vec2 acceleration{difference, -difference / 2};
        Scene scene(earth);
        scene.listener({.velocity = velocity, .elasticity = 1, .acceleration = acceleration}, Circle{2});
        scene.add({.position = velocity * time + acceleration * (time * time / 2) + Vec2{3, 4}}, Circle{3});
        scene.run_for(1, GetParam());

        ASSERT_FALSE(scene.impacts().empty());
        EXPECT_RELATIVE(scene.impacts()[0].time, time, exact);
        EXPECT_RELATIVE(scene.impacts()[0].impulse, dot(velocity + acceleration * time, {0.6, 0.8}), exact);
    }
}

TEST_P(AtAnyTickRate, ATouchingNewtonsCradlePassesTheBlowOn) {
    Scene scene;
    const Vec2 along{0.6, 0.8};
    std::vector<BodyId> balls{scene.add(elastic_at(along * -47.0, along * 50.0), Circle{5})};
    for (int index = 0; index < 5; ++index)
        balls.push_back(scene.add(elastic_at(along * (10.0 * index)), Circle{5}));
    scene.run_for(2, GetParam());

    for (const BodyId ball : std::span(balls).first(5)) EXPECT_AT(scene->velocity(ball), 0, 0, 50 * exact);
    EXPECT_AT(scene->velocity(balls.back()), 30, 40, 50 * exact);
    EXPECT_RELATIVE(length(scene->position(balls.back())), 40 + 50 * (2 - 0.74), exact);
}

TEST_P(AtAnyTickRate, ASpinningBarStrikesWhenItsFaceArrives) {
    Scene scene;
    scene.listener({.spin = 2, .elasticity = 1}, Box{100, 2});
    scene.add({.position = {0, 30}, .fixed = true}, Circle{5});
    scene.run_for(1, GetParam());
    ASSERT_FALSE(scene.impacts().empty());
    EXPECT_RELATIVE(scene.impacts()[0].time, std::acos(6.0 / 30) / 2, exact);
}

TEST(Impacts, OffCentreHitsKeepMomentumAngularMomentumAndEnergy) {
    const std::vector<Shape> shapes{Circle{9}, Box{40, 6}, Polygon{{{0, 0}, {25, 0}, {0, -18}}}};
    Random random(3);
    for (int trial = 0; trial < 180; ++trial) {
        Scene scene({}, {.max_bodies = 2});
        BodyDef a = elastic_at({-80, random.uniform(-3, 3)}, {200, 0}, random.uniform(0.1, 10));
        BodyDef b = elastic_at({}, {-30, 2}, random.uniform(0.1, 10));
        a.spin = random.uniform(-20, 20);
        b.angle = random.uniform(0, 6);
        a.offset = -centroid(shapes[trial % 3].view());
        b.offset = -centroid(shapes[trial / 3 % 3].view());
        scene.listener(a, shapes[trial % 3]);
        scene.add(b, shapes[trial / 3 % 3]);
        const double energy = scene.energy();
        const Vec2 momentum = scene.momentum();
        const double angular = scene.angular_momentum();
        scene.run_for(1);

        ASSERT_FALSE(scene.impacts().empty()) << trial;
        EXPECT_RELATIVE(scene.energy(), energy, exact) << trial;
        EXPECT_AT(scene.momentum(), momentum.x, momentum.y, 1e-9);
        EXPECT_NEAR(scene.angular_momentum(), angular, 1e-6) << trial;
    }
}

TEST(Impacts, FrictionSetsASkiddingBallSpinning) {
    Scene scene;
    scene.floor({.friction = 1});
    const BodyId ball = scene.add(
        {.position = {0, -20}, .velocity = {90, 100}, .elasticity = 0.5, .friction = 1}, Circle{10});
    scene.run_for(0.5);
    EXPECT_AT(scene->velocity(ball), 60, -50, exact);
    EXPECT_NEAR(scene->spin(ball), 6, exact);
}

TEST(Impacts, TwoBlocksCountTheDigitsOfPiInOneTick) {
    Scene scene;
    scene.add({.position = {-1, 0}, .fixed = true}, Box{2, 100});
    scene.listener(elastic_at({10, 0}), Box{4, 4});
    scene.add(elastic_at({30, 0}, {-1e6, 0}, 1e6), Box{8, 8});
    scene.run();
    EXPECT_EQ(scene.impacts().size(), 3141U);
    EXPECT_EQ(scene->overloaded_ticks(), 0U);
}

TEST(Impacts, AGasOfTenThousandKeepsItsEnergyForTenSeconds) {
    Scene scene({}, {.max_bodies = 10'004});
    scene.room({400, 400}, 1, elastic);
    const auto discs = scene.discs(10'000, 100, 4, 1, 20, elastic);
    const double energy = scene.energy();
    scene.run_for(10);
    EXPECT_RELATIVE(scene.energy(), energy, 1e-12);
    EXPECT_TRUE(scene.all_inside({0, 0, 400, 400}));
    EXPECT_LT(scene.deepest_overlap(discs), exact);
}

TEST(Impacts, AGasUnderGravityKeepsItsEnergy) {
    Scene scene(earth);
    scene.room({400, 400}, 1, elastic);
    scene.discs(100, 10, 30, 6, 500, elastic);
    const double energy = scene.energy();
    scene.run_for(3);
    EXPECT_RELATIVE(scene.energy(), energy, exact);
}

TEST(Impacts, NoneOfAThousandBulletsEscapes) {
    Scene scene;
    scene.room({1600, 1000}, 0.01, elastic);
    const auto bullets = scene.discs(1000, 40, 40, 1, 1, elastic);
    for (const BodyId bullet : bullets) {
        must(scene->set_velocity(bullet, scene->velocity(bullet) * (scene.random.uniform(100, 2000) / tick)));
    }
    const double energy = scene.energy();
    scene.run(10);
    EXPECT_TRUE(scene.all_inside({0, 0, 1600, 1000}));
    EXPECT_RELATIVE(scene.energy(), energy, exact);
    EXPECT_EQ(scene->overloaded_ticks(), 0U);
}

TEST(Impacts, NoneOfAThousandFastPairsIsMissed) {
    for (const Shape& shape : {Shape(Circle{1}), Shape(Box{20, 0.1})}) {
        Scene scene;
        for (int pair = 0; pair < 1000; ++pair) {
            for (const double side : {-1.0, 1.0}) {
                BodyDef def =
                    elastic_at({300 * side, 1e4 * pair}, {-side * scene.random.uniform(2e4, 1.2e5), 0});
                def.angle = scene.random.uniform(0, pi);
                def.spin = scene.random.uniform(-3000, 3000);
                scene.listener(def, shape);
            }
        }
        scene.run();
        std::vector<bool> met(1000);
        for (const PhysicsEvent& impact : scene.impacts()) met[impact.a.index / 2] = true;
        EXPECT_EQ(std::ranges::count(met, true), 1000);
    }
}

TEST(Impacts, SpinningThinBarsStayInAThinBox) {
    Scene scene;
    scene.room({600, 600}, 0.01, elastic);
    for (int index = 0; index < 100; ++index) {
        const Vec2i cell{index % 10, index / 10};
        BodyDef def = elastic_at(cell.as<double>() * 55.0 + Vec2{50, 50}, rotated({2e4, 0}, index));
        def.spin = scene.random.uniform(-2000, 2000);
        scene.add(def, Box{20, 0.2});
    }
    const double energy = scene.energy();
    scene.run(20);
    EXPECT_TRUE(scene.all_inside({0, 0, 600, 600}));
    EXPECT_RELATIVE(scene.energy(), energy, 1e-6);
}

TEST(Impacts, AKinematicBatGivesTwiceItsSpeed) {
    Scene scene;
    const BodyId bat = scene.add({.velocity = {40, 0}, .kinematic = true}, Polyline{{{0, -30}, {0, 30}}});
    const BodyId ball = scene.add(elastic_at({25, 7}), Circle{5});
    scene.run_for(1);
    EXPECT_AT(scene->velocity(ball), 80, 0, exact);
    EXPECT_AT(scene->position(ball), 65, 7, exact);
    EXPECT_AT(scene->position(bat), 40, 0, exact);
}

TEST(Impacts, OneForeseenWithABallThatIsThenKnockedAsideComesLater) {
    for (const bool knocked_first : {false, true}) {
        Scene scene;
        const auto add_knocked = [&] {
            scene.add({.position = {13, 2}, .velocity = {-2, 0}, .friction = 0}, Circle{4});
        };
        if (knocked_first) add_knocked();
        scene.listener({.position = {3, 2}, .velocity = {2, 0}}, Circle{4});
        if (!knocked_first) add_knocked();
        scene.add({.position = {13, -6.3}, .velocity = {-2, 3}, .elasticity = 1}, Circle{4});
        scene.run(33);
        // The first root of (10 - 4t)² + (3t - 0.3)² = 8². Left alone, they would have met at 0.5.
        ASSERT_EQ(scene.impacts().size(), 1U);
        EXPECT_NEAR(scene.impacts().front().time, (81.8 - std::sqrt(81.8 * 81.8 - 3609)) / 50, 1e-9);
    }
}

TEST(Impacts, LayersLetBodiesPass) {
    Scene scene;
    const BodyId ghost = scene.add({.velocity = {100, 0}, .mask = CollisionLayer::scenery}, Circle{5});
    scene.add({.position = {30, 0}}, Circle{5});
    scene.add({.position = {60, 0}, .fixed = true}, Box{5, 50});
    scene.run_for(1);
    EXPECT_AT(scene->position(ghost), 100, 0, exact);
}

}  // namespace
}  // namespace tw::test
