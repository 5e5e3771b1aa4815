// What holds under either backend.
#include <tickwork/core/vocabulary.hpp>

#include "rig.hpp"

namespace tw::test {
namespace {

class EitherBackend : public testing::TestWithParam<const char*> {
protected:
    Rig rig{{.backend = GetParam()}};
};

TEST_P(EitherBackend, ADullBallBouncesOffALivelyWallAndReportsTheWholeImpulse) {
    rig.add({.position = {50, 0}, .fixed = true, .elasticity = 0.5}, Box{10, 80});
    const BodyId ball = rig.listener({.velocity = {100, 0}, .mass = 3}, Circle{4});
    rig.run(40);
    EXPECT_AT(rig->velocity(ball), -50, 0, 1e-9);
    ASSERT_EQ(rig.heard(impact).size(), 1U);
    EXPECT_NEAR(rig.heard(impact).front().impulse, 3 * (100 + 50), 1e-9);
}

TEST_P(EitherBackend, AMeetingJustAsATickEndsIsOneImpact) {
    rig.use_map({"   #"});
    rig.add({.position = {52, 40}, .fixed = true}, Box{8, 10});
    rig.add({.position = {52, 80}}, Box{8, 10});
    for (const double y : {8, 40, 80}) rig.listener({.position = {14, y}, .velocity = {60, 0}}, Circle{4});
    rig.run(40);
    const std::vector<PhysicsEvent> impacts = rig.heard(impact);
    EXPECT_EQ(impacts.size(), 3U);
    EXPECT_EQ(rig.heard(begin).size(), 3U);
    for (const PhysicsEvent& event : impacts) {
        EXPECT_NEAR(event.time, 0.5, 1e-6);
        EXPECT_GT(event.impulse, 29);
    }
}

TEST_P(EitherBackend, ASensorHearsOnlyTheLayersOfItsMask) {
    rig.listener({.position = {50, 0}, .fixed = true, .sensor = true, .mask = CollisionLayer::player},
                 Box{10, 80});
    rig.add({.position = {0, -20}, .velocity = {100, 0}}, Circle{4});
    const BodyId player =
        rig.add({.position = {0, 20}, .velocity = {100, 0}, .layers = CollisionLayer::player}, Circle{4});
    rig.run(60);
    const std::vector<PhysicsEvent> entries = rig.heard(begin);
    ASSERT_EQ(entries.size(), 1U);
    EXPECT_TRUE(entries.front().a == player || entries.front().b == player);
}

TEST_P(EitherBackend, AStillSensorHearsATilePlacedOnIt) {
    rig.use_map({"  ", " #"});
    rig.listener({.position = {2, 2}, .sensor = true}, Box{9, 7});
    rig.run(60);
    ASSERT_TRUE(rig.events.empty());
    must(rig.edits.set(rig.map, 0, {0, 0}, Cell{1}));
    rig->scenery_changed({0, 0, 16, 16});
    rig.run(2);
    EXPECT_FALSE(rig.heard(begin).empty());
}

TEST_P(EitherBackend, AForceThatIsYetToActIsSaved) {
    const BodyId ball = rig.add({.mass = 2}, Circle{4});
    must(rig->apply_force(ball, {600, -120}));
    Vocabulary words;
    Rig loaded({.backend = GetParam()});
    must(loaded->load(rig->save(words), rig->time(), words));
    loaded.run(3);
    EXPECT_AT(loaded->velocity(ball), 5, -1, 1e-9);
}

TEST_P(EitherBackend, QueriesAndSensorsFollowAConcaveOutline) {
    const Polygon cup{{{0, 0}, {10, 0}, {10, 20}, {30, 20}, {30, 0}, {40, 0}, {40, 30}, {0, 30}}};
    rig.add({.position = {100, 50}, .fixed = true}, cup);
    const auto count_in = [&](const Rect& area) {
        int count = 0;
        rig->query_area(area, [&](const QueryHit&) { ++count; });
        return count;
    };
    EXPECT_EQ(count_in({115, 55, 10, 10}), 0);
    EXPECT_EQ(count_in({108, 55, 10, 10}), 1);
    EXPECT_EQ(count_in({102, 55, 3, 3}), 1);
    EXPECT_AT(rig->cast_ray({120, 0}, {120, 100}).value().point, 120, 70, 1e-9);

    rig.listener({.position = {120, 40}, .velocity = {0, 60}, .kinematic = true, .sensor = true}, Box{6, 3});
    rig.run(35);
    ASSERT_EQ(rig.heard(begin).size(), 1U);
    EXPECT_NEAR(rig.heard(begin).front().time, 28.5 / 60, 1e-4);
}

INSTANTIATE_TEST_SUITE_P(Backends, EitherBackend, testing::Values("arcade", "predictive"));

}  // namespace
}  // namespace tw::test
