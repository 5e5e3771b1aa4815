#include "playroom.hpp"

namespace tw::test {
namespace {

/// Holds jump for some ticks, and says how high that went.
double jump_height(Playroom& room, Entity hero, int held_ticks) {
    const double floor = room->position(hero).y;
    double top = floor;
    for (int tick = 0; tick < room->options().tick_rate; ++tick) {
        room->find<Platformer>(hero)->jump = tick < held_ticks;
        room.run();
        top = std::min(top, room->position(hero).y);
    }
    return floor - top;
}

TEST(Platformer, JumpsToItsHeightAtAnyTickRateAndLowerForATap) {
    for (const double rate : {30, 60, 144}) {
        Playroom room({" ", "#"}, {0, 900}, rate);
        const Entity hero = room.person({8, 16}, Platformer{.jump_height = 50});
        const int& jumps = room.count(topics::jumped);
        const int& landings = room.count(topics::landed);
        EXPECT_NEAR(jump_height(room, hero, static_cast<int>(rate) - 1), 50, 1e-9);
        EXPECT_NEAR(jump_height(room, hero, 1), 15, 4);
        EXPECT_EQ(jumps, 2);
        EXPECT_EQ(landings, 2);
    }
}

TEST(Platformer, CanJumpJustAfterALedgeButNotLater) {
    for (const int late : {5, 8}) {
        Playroom room({"     ", "#    ", "     ", "     "});
        const Entity hero = room.person({8, 16}, Platformer{.move = {1, 0}});
        do room.run();
        while (room->flags(hero).has(StateFlag::grounded));
        room.run(late);
        EXPECT_TRUE(room->flags(hero).has(StateFlag::falling));
        room->find<Platformer>(hero)->jump = true;
        room.run();
        EXPECT_EQ(room->flags(hero).has(StateFlag::jumping), late == 5);
    }
}

TEST(Platformer, RemembersAPressJustBeforeLanding) {
    for (const int early : {5, 10}) {
        Playroom room({" ", "#"});
        // It falls for 20 ticks.
        const Entity hero = room.person({8, 16 - 49.9}, Platformer{});
        const int& jumps = room.count(topics::jumped);
        room.run(20 - early);
        room->find<Platformer>(hero)->jump = true;
        room.run(20);
        EXPECT_EQ(jumps, early == 5 ? 1 : 0);
    }
}

TEST(Platformer, DropsThroughOneLedgeForDownAndJump) {
    Playroom room({" ", "-", "-", "#"});
    const Entity hero = room.person({8, 16}, Platformer{.move = {0, 1}, .jump = true});
    room.run(40);
    EXPECT_EQ(room->position(hero).y, 32);
}

TEST(Platformer, ClimbsALadderThroughAGapAndBackDown) {
    Playroom room({"   ", "#T#", " H ", " H ", "###"});
    const Entity hero = room.person({18, 64}, Platformer{.move = {0, -1}});
    room.run(20);
    EXPECT_TRUE(room->flags(hero).has(StateFlag::climbing));
    room->find<Platformer>(hero)->move = {};
    const Vec2 held = room->position(hero);
    room.run(20);
    EXPECT_EQ(room->position(hero), held);

    room->find<Platformer>(hero)->move = {0, -1};
    room.run(60);
    EXPECT_EQ(room->position(hero), (Vec2{24, 16}));
    EXPECT_TRUE(room->flags(hero).has(StateFlag::grounded));

    room->find<Platformer>(hero)->move = {0, 1};
    room.run(60);
    EXPECT_EQ(room->position(hero), (Vec2{24, 64}));
    EXPECT_FALSE(room->flags(hero).has(StateFlag::climbing));
}

TEST(Platformer, PushesACrate) {
    Playroom room({"            ", "############"});
    const Entity hero = room.person({8, 16}, Platformer{.move = {1, 0}});
    const Entity crate = must(room->spawn({.position = {30, 8}, .shape = Box{16, 16}}));
    room.run(20);
    for (int tick = 0; tick < 40; ++tick) {
        room.run();
        ASSERT_TRUE(room->flags(hero).has(StateFlag::pushing)) << tick;
    }
    EXPECT_GT(room->position(crate).x, 60);
}

TEST(Platformer, LeavesAnEntityToItsOwnMoveHook) {
    Playroom room({"  ", "##"});
    must(room->context().behaviours.add("still", {.move = [](World&, Entity, double) {}}));
    const Entity hero = room.person({8, 16}, Platformer{.move = {1, 0}}, Behaves{"still"});
    room.run(10);
    EXPECT_EQ(room->position(hero).x, 8);
}

TEST(TopDown, SlidesAlongAWallAndIsNoFasterOnDiagonals) {
    Playroom room({"########", "        ", "        "}, {});
    const Entity hero = room.person({8, 40}, TopDown{.speed = 80, .acceleration = 0, .move = {1, -1}});
    room.run();
    EXPECT_NEAR(length(room->velocity(hero)), 80, 1e-9);
    room.run(59);
    EXPECT_NEAR(room->position(hero).x, 8 + 80 / std::sqrt(2), 1e-6);
    EXPECT_EQ(room->position(hero).y, 30);
}

TEST(TopDown, SlipsRoundACornerButNotAlongAWholeWall) {
    for (const double x : {17.0, 31.0, 10.0}) {
        Playroom room({"   ", "# #", "   ", "   "}, {});
        const Entity hero = room.person({x, 60}, TopDown{.move = {0, -1}});
        room.run(45);
        EXPECT_EQ(room->position(hero).y < 32, x != 10) << x;
        if (x == 10) {
            EXPECT_EQ(room->position(hero), (Vec2{10, 46}));
        }
    }
}

}  // namespace
}  // namespace tw::test
