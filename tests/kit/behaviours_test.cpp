#include "playroom.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

std::pair<double, double> range_walked(Playroom& room, Entity entity, int ticks) {
    std::pair range{room->position(entity).x, room->position(entity).x};
    for (int tick = 0; tick < ticks; ++tick) {
        room.run();
        range = {std::min(range.first, room->position(entity).x),
                 std::max(range.second, room->position(entity).x)};
    }
    return range;
}

TEST(Patrol, TurnsAtWallsAndLedgesButNotAtSlopes) {
    Playroom room({"#   /#\\    ", "#########  "});
    const Entity beetle = room.person({40, 16}, Patrol{.speed = 60});
    must(room->physics().set(room->body(beetle), &BodyDef::max_slope, 0.9));
    const auto [left, right] = range_walked(room, beetle, 400);
    EXPECT_NEAR(left, 21, 1e-9);
    EXPECT_NEAR(right, 139, 1.01);
}

TEST(Patrol, KeepsToItsRange) {
    Playroom room({" "}, {});
    const Entity ghost = must(room->spawn({.position = {100, 0}}, Patrol{.speed = 60, .range = 20}));
    const auto [left, right] = range_walked(room, ghost, 200);
    EXPECT_NEAR(left, 80, 1.01);
    EXPECT_NEAR(right, 120, 1.01);
}

TEST(FollowPath, GoesRoundAPolygonAtItsSpeed) {
    Map map = drawn_map({" "});
    map.objects.push_back({.id = 7,
                           .shape = ObjectShape::polygon,
                           .transform = Affine::from({10, 20}),
                           .points = {{0, 0}, {40, 0}, {40, 30}}});
    Playroom room({}, 60, std::move(map));
    const Entity bat = must(room->spawn({.position = {10, 20}}, FollowPath{.path = 7, .speed = 90}));
    room.run(40);
    EXPECT_LT(length(room->position(bat) - Vec2{50, 40}), 1e-9);
    room.run(40);
    EXPECT_LT(length(room->position(bat) - Vec2{10, 20}), 1e-9);

    room->find<FollowPath>(bat)->path = 8;
    EXPECT_TRUE(fails(room->step(), ErrorCode::not_found, {"room", "id 8"}));
}

TEST(FollowPath, MakesAPlatformThatCarriesWaitsAndReturns) {
    Playroom room({" "});
    must(room->spawn({.position = {0, 4}, .shape = Box{48, 8}, .body = BodyDef{.kinematic = true}},
                     FollowPath{.travel = {48, -36}, .speed = 60, .pause = 0.5}));
    const Entity hero = room.person({3, 0}, Platformer{});
    const int& ends = room.count(topics::path_end);
    room.run(80);
    EXPECT_LT(length(room->position(hero) - Vec2{51, -36}), 1e-6);
    room.run(80);
    EXPECT_LT(length(room->position(hero) - Vec2{3, 0}), 1e-6);
    EXPECT_EQ(ends, 2);
}

const std::vector<std::string_view> maze{
    "       ", " ##### ", " #   # ", " # ### ", "   |  #",
};

TEST(PathFinder, FindsTheShortestWayWithoutAllocating) {
    const Playroom room(maze, {});
    PathFinder finder;
    std::array<Vec2, 32> steps;
    const AllocationCounter allocations;
    const auto count = finder.find(*room.world, {104, 56}, {72, 40}, steps);
    EXPECT_EQ(allocations.count(), 0U);
    ASSERT_EQ(count, 19U);
    EXPECT_EQ(steps[0], (Vec2{104, 40}));
    EXPECT_EQ(steps[18], (Vec2{72, 40}));

    EXPECT_EQ(finder.find(*room.world, {104, 56}, {72, 40}, std::span(steps).first(2)), 19U);
    EXPECT_EQ(finder.find(*room.world, {1, 1}, {9, 9}, steps), 0U);
    EXPECT_FALSE(finder.find(*room.world, {8, 8}, {88, 72}, steps));
    EXPECT_FALSE(finder.gave_up());
    EXPECT_FALSE(finder.find(*room.world, {8, 8}, {1e300, 8}, steps));

    PathFinder small(10);
    EXPECT_FALSE(small.find(*room.world, {104, 56}, {72, 40}, steps));
    EXPECT_TRUE(small.gave_up());
}

TEST(PathFinder, TakesDiagonalsIfAllowedAndSeesEdits) {
    Playroom room({"    ", "    ", "    "}, {});
    PathFinder finder;
    EXPECT_EQ(finder.find(*room.world, {8, 8}, {56, 40}, {}), 3U);
    EXPECT_EQ(finder.find(*room.world, {8, 8}, {56, 40}, {}, {.diagonal = false}), 5U);
    for (int row = 0; row < 3; ++row) must(room->set_tile("ground", {1, row}, 1));
    EXPECT_FALSE(finder.find(*room.world, {8, 8}, {56, 40}, {}));
}

TEST(PathFinder, StepsBetweenNeighbouringHexagons) {
    Map map = drawn_map({"    ", "### ", "    "});
    map.grid = {.orientation = Orientation::hexagonal, .tile_size = {28, 32}, .hex_side = 16};
    const MapGrid grid = map.grid;
    const Playroom room({}, 60, std::move(map));
    std::array<Vec2, 16> steps;
    Vec2 at = grid.cell_center({0, 0});
    ASSERT_EQ(PathFinder().find(*room.world, at, grid.cell_center({0, 2}), steps), 8U);
    for (const Vec2 step : std::span(steps).first(8))
        EXPECT_NEAR(length(step - std::exchange(at, step)), 28, 0.3);
}

TEST(Chase, WaitsUntilItSeesAPlayerAndThenGoesRoundWalls) {
    Playroom room(maze, {});
    const Entity hero = room.person({72, 47}, Avatar{});
    const Entity wolf = room.person({104, 47}, Chase{.speed = 90, .sight = 200});
    room.run(10);
    EXPECT_FALSE(room->flags(wolf).has(StateFlag::attacking));

    must(room->set_position(hero, {104, 15}));
    room.run();
    EXPECT_TRUE(room->flags(wolf).has(StateFlag::attacking));
    must(room->set_position(hero, {72, 47}));
    room.run(260);
    EXPECT_LT(length(room->position(wolf) - room->position(hero)), 11);
}

TEST(Rules, APickupCountsOnceAndOnlyForAPlayer) {
    Playroom room({"      ", "######"});
    const Entity coin = room.trigger({30, 10}, Pickup{.variable = "coins", .amount = 5});
    const Entity stranger = room.person({30, 16});
    room.run(5);
    EXPECT_TRUE(room->alive(coin));
    room->destroy(stranger);
    room.person({8, 16}, Avatar{}, Platformer{.move = {1, 0}});
    room.run(40);
    EXPECT_FALSE(room->alive(coin));
    EXPECT_EQ(room->variables().number("coins"), 5);
}

TEST(Rules, AHazardHurtsOnceInEachSafeTimeAndDeathLeadsToTheCheckpoint) {
    Playroom room({"        ", "########"});
    const Entity flag = room.trigger({30, 10}, Checkpoint{.respawn_offset = {0, 6}});
    room.trigger({100, 10}, Hazard{.knockback = 0});
    const Entity hero =
        room.person({30, 16}, Avatar{}, Mortal{.points = 2, .variable = "hearts", .lives = "lives"});
    must(room->variables().add("lives", 2));
    const int& hurts = room.count(topics::hurt);
    room.run(2);
    EXPECT_TRUE(room->flags(flag).has(StateFlag::active));

    must(room->set_position(hero, {100, 16}));
    room.run(55);
    EXPECT_EQ(hurts, 1);
    EXPECT_EQ(room->variables().number("hearts"), 1);
    room.run(10);
    EXPECT_TRUE(room->flags(hero).has(StateFlag::dead));
    room.run(40);
    EXPECT_EQ(room->position(hero), (Vec2{30, 16}));
    EXPECT_EQ(room->variables().number("hearts"), 2);
    EXPECT_EQ(room->variables().number("lives"), 1);
}

TEST(Rules, FallingOffTheMapAndBeingCrushedKill) {
    Playroom room({"   ", "#  "});
    const Entity faller = room.person({40, 0}, Mortal{});
    const Entity crushed = room.person({8, 16}, Mortal{});
    must(room->spawn(
        {.position = {8, -20}, .shape = Box{8, 8}, .velocity = {0, 60}, .body = BodyDef{.kinematic = true}}));
    room.run(70);
    EXPECT_FALSE(room->alive(faller));
    EXPECT_FALSE(room->alive(crushed));
}

TEST(Rules, AnEnemyDiesFromAboveAndHurtsFromTheSide) {
    for (const bool above : {true, false}) {
        Playroom room({"      ", "######"});
        const Entity enemy = room.person({50, 16}, Hazard{.stompable = true}, Mortal{.points = 1});
        const Entity hero = room.person(above ? Vec2{46, -30} : Vec2{20, 16}, Avatar{}, Mortal{},
                                        Platformer{.move = {above ? 0.0 : 1.0, 0}});
        room.run(20);
        EXPECT_LT(room->velocity(hero).y, 0);
        room.run(40);
        EXPECT_EQ(room->alive(enemy), !above);
        EXPECT_EQ(room->find<Mortal>(hero)->points, above ? 3 : 2);
    }
}

TEST(Rules, ALockedDoorOpensForAKey) {
    Playroom room({"      ", "######"});
    must(room->spawn({.position = {40, 0}, .shape = Box{4, 32}, .body = BodyDef{.fixed = true}},
                     Door{.needs = "keys"}));
    const Entity hero = room.person({8, 16}, Avatar{}, Platformer{.move = {1, 0}});
    const int& refusals = room.count(topics::door_locked);
    room.run(40);
    EXPECT_NEAR(room->position(hero).x, 33, 1e-6);
    EXPECT_EQ(refusals, 1);
    must(room->variables().add("keys", 1));
    room.run(20);
    EXPECT_GT(room->position(hero).x, 50);
    EXPECT_EQ(room->variables().number("keys"), 0);
}

TEST(Rules, AnExpiryEndsAnEntityOnTime) {
    Playroom room({" "});
    const Entity spark = must(room->spawn({}, Expiry{.seconds = 0.5}));
    room.run(29);
    EXPECT_TRUE(room->alive(spark));
    room.run();
    EXPECT_FALSE(room->alive(spark));
}

}  // namespace
}  // namespace tw::test
