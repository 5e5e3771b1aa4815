#include "rig.hpp"

namespace tw::test {
namespace {

Motion after_a_second(const BodyDef& def, int rate, Vec2 gravity = earth) {
    Rig rig({.gravity = gravity});
    const BodyId body = rig.add(def, Box{10, 14});
    rig.run(rate, 1.0 / rate);
    return rig->motion(body);
}

TEST(Motion, AJumpTracesTheSameArcAtAnyTickRate) {
    for (const int rate : {30, 60, 144}) {
        Rig rig({.gravity = earth});
        rig.add({.position = {0, 5}, .fixed = true}, Box{900, 10});
        const BodyId hero = rig.walker({0, 0});
        rig.run(2, 1.0 / rate);
        must(rig->set_velocity(hero, {90, -330}));
        for (int sixth = 1; sixth <= 4; ++sixth) {
            rig.run(rate / 6, 1.0 / rate);
            const double time = sixth / 6.0;
            EXPECT_AT(rig->position(hero), 90 * time, -330 * time + 450 * time * time, 1e-9);
        }
    }
}

TEST(Motion, GravityScaleAndAccelerationAreEachBodysOwn) {
    EXPECT_AT(after_a_second({.gravity_scale = -0.5, .acceleration = {8, 0}}, 60).position, 4, -225, 1e-9);
}

TEST(Motion, TerminalVelocityIsReachedAtItsExactTime) {
    for (const int rate : {30, 144}) {
        const Motion end = after_a_second({.velocity = {7, 0}, .terminal_velocity = 100}, rate);
        EXPECT_AT(end.velocity, 7, 100, 1e-9);
        EXPECT_NEAR(end.position.y, 100 - 100 * 100 / (2 * 900.0), 1e-9);
    }
}

TEST(Motion, DragIsExactAtAnyValue) {
    for (const double drag : {0.01, 2.0, 500.0, 1e12}) {
        const Motion end = after_a_second({.velocity = {300, 0}, .drag = drag}, 60);
        const double kept = std::exp(-drag);
        EXPECT_AT(end.velocity, 300 * kept, 900 / drag * (1 - kept), 1e-6);
        EXPECT_AT(end.position, 300 * (1 - kept) / drag, 900 / drag * (1 - (1 - kept) / drag), 1e-6);
    }
}

TEST(Motion, ThrustIsNoFasterOnDiagonals) {
    Rig rig;
    const BodyId ship =
        rig.add({.thrust = {1, -1}, .top_speed = 100, .thrust_acceleration = 400, .thrust_deceleration = 200},
                Circle{4});
    rig.run(60);
    EXPECT_NEAR(length(rig->velocity(ship)), 100, 1e-9);
    EXPECT_NEAR(length(rig->position(ship)), 100 - 12.5, 1e-9);
    must(rig->set_thrust(ship, {}));
    rig.run(60);
    EXPECT_EQ(rig->velocity(ship), Vec2{});
    EXPECT_NEAR(length(rig->position(ship)), 87.5 + 25, 1e-9);
}

TEST(Motion, ThrustLeavesFallingAlone) {
    EXPECT_AT(after_a_second({.thrust = {-1, 0}, .top_speed = 50}, 60).position, -50, 450, 1e-9);
}

TEST(Motion, AForceLastsOneTickAndAnImpulseNone) {
    Rig rig;
    const BodyId body = rig.add({.mass = 4}, Box{6, 10});
    must(rig->apply_force(body, {240, 0}));
    rig.run(3);
    EXPECT_AT(rig->velocity(body), 1, 0, 1e-12);
    must(rig->apply_impulse(body, {0, 8}, rig->position(body) + Vec2{3, 0}));
    EXPECT_AT(rig->velocity(body), 1, 2, 1e-12);
    EXPECT_NEAR(rig->spin(body), 24 / (4 * 136 / 12.0), 1e-12);
}

TEST(Motion, ABounceKeepsItsElasticityAndGainsNothing) {
    for (const double elasticity : {0.5, 1.0}) {
        Rig rig({.gravity = earth});
        rig.add({.position = {0, 209}, .fixed = true}, Box{100, 10});
        const BodyId ball = rig.listener({.elasticity = elasticity}, Circle{4});
        while (rig.events.empty()) rig.run();
        double top = 200;
        for (int ticks = 0; ticks < 1200; ++ticks, rig.run()) top = std::min(top, rig->position(ball).y);
        EXPECT_NEAR(200 - top, 200 * elasticity * elasticity, 0.2);
        EXPECT_GE(top, -1e-9);
        EXPECT_EQ(rig->asleep(ball), elasticity < 1);
    }
}

TEST(Motion, FrictionStopsASlideWhereTheoryDoes) {
    Rig rig({.gravity = earth});
    rig.add({.position = {0, 10}, .fixed = true, .friction = 0.8}, Box{900, 10});
    const BodyId crate = rig.add({.velocity = {120, 0}, .friction = 0.2}, Box{12, 10});
    rig.run(90);
    EXPECT_AT(rig->position(crate), 120 * 120 / (2 * 0.4 * 900), 0, 0.01);
}

TEST(Motion, ABoxHoldsOnASlopeOrSlidesByItsFriction) {
    for (const double friction : {0.2, 0.6}) {
        constexpr double slope = 0.4;
        Rig rig({.gravity = earth});
        rig.add({.position = rotated({0, 10}, slope), .angle = slope, .fixed = true, .friction = friction},
                Box{900, 10});
        const BodyId crate = rig.add({.angle = slope, .friction = friction}, Box{12, 10});
        rig.run(60);
        const double expected = 450 * std::max(sin(slope) - friction * cos(slope), 0.0);
        EXPECT_NEAR(length(rig->position(crate)), expected, 1e-3);
    }
}

TEST(Motion, AStackSleepsAndWakesWhenItsBaseGoes) {
    for (const bool teleport : {false, true}) {
        Rig rig({.gravity = earth});
        rig.add({.position = {0, 5}, .fixed = true}, Box{200, 10});
        std::vector<BodyId> stack(6);
        for (int level = 5; level >= 0; --level)
            stack[level] = rig.add({.position = {level * 0.5, -6 - 11.0 * level}}, Box{12, 10});
        rig.run(90);
        for (const BodyId crate : stack) EXPECT_TRUE(rig->asleep(crate));
        EXPECT_AT(rig->position(stack.back()), 2.5, -55, 1e-6);

        teleport ? must(rig->set_position(stack.front(), {60, -5})) : void(rig->destroy(stack.front()));
        rig.run(90);
        EXPECT_AT(rig->position(stack.back()), 2.5, -45, 1e-6);
    }
}

TEST(Motion, ASlowDrifterNeverSleeps) {
    Rig rig;
    const BodyId dust = rig.add({.velocity = {1e-4, 0}}, Circle{8});
    rig.run(120);
    EXPECT_NEAR(rig->position(dust).x, 2e-4, 1e-15);
}

TEST(Motion, TimersDoNotChangeTheResult) {
    const auto result = [](int cuts) {
        Rig rig({.gravity = earth});
        rig.add({}, KeepInside{100, 60});
        rig.add({.velocity = {333, 0}, .elasticity = 0.8}, Circle{5});
        for (int ticks = 1; ticks <= 60; ++ticks) {
            rig->begin_tick(ticks * tick);
            for (int cut = cuts; cut >= 0; --cut)
                EXPECT_TRUE(rig->advance((ticks - cut * 0.1) * tick).empty());
        }
        return rig.hash();
    };
    EXPECT_EQ(result(0), result(7));
}

TEST(Springs, SwingWithTheirPeriodReportALengthAndSnap) {
    Rig rig;
    const BodyId bob = rig.listener({.position = {120, 0}, .mass = 2}, Circle{1});
    const SpringId spring = must(
        rig->create_spring(bob, {}, {.stiffness = 8 * pi * pi, .rest_length = 100, .trigger_length = 100}));
    rig.run(180);
    EXPECT_NEAR(rig->position(bob).x, 120, 0.3);
    EXPECT_EQ(rig.heard(PhysicsEventKind::spring_reached).size(), 6U);

    must(rig->write(spring, {.stiffness = 1, .rest_length = 100, .snap_length = 150}));
    must(rig->set_velocity(bob, {300, 0}));
    rig.run(30);
    ASSERT_EQ(rig.heard(PhysicsEventKind::spring_snapped).size(), 1U);
    EXPECT_EQ(rig.heard(PhysicsEventKind::spring_snapped)[0].spring, spring);
    EXPECT_EQ(rig->springs().size(), 0U);
}

TEST(Springs, AreStableAtAnyStiffnessAndGoWithTheirBodies) {
    Rig rig({.gravity = earth});
    std::vector<BodyId> chain{rig.add({.fixed = true}, {})};
    for (int link = 1; link < 6; ++link) {
        chain.push_back(rig.add({.position = {0, 10.0 * link}}, {}));
        must(rig->create_spring(chain[link - 1], chain[link], {.stiffness = 1e12, .damping = 1e12}));
    }
    rig.run(300);
    EXPECT_LT(rig->position(chain.back()).y, 80);
    rig->destroy(chain[2]);
    EXPECT_EQ(rig->springs().size(), 3U);
}

}  // namespace
}  // namespace tw::test
