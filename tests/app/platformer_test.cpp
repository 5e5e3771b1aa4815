// examples/platformer, played by its recording.
#include <tickwork/tickwork.hpp>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw::test {
namespace {

std::unique_ptr<Game> playing_the_demo() {
    auto game = must(open_game("examples/platformer"));
    (void)must(game->play(must(Replay::read("examples/platformer/demo.replay"))));
    must(game->start());
    return game;
}

void play_until(Game& game, Name scene) {
    while (game.scene() != scene && game.replay_ticks_left() > 0) must(game.step());
    ASSERT_EQ(game.scene(), scene);
}

TEST(PlatformerExample, HasNoMistakes) {
    must(check_game(*must(open_game("examples/platformer"))));
}

TEST(PlatformerExample, TheRecordingFinishesEveryLevelUnhurt) {
    const auto game = playing_the_demo();
    double coins = -1;
    for (const char* scene : {"meadow", "ramparts", "tower", "won"}) {
        SCOPED_TRACE(scene);
        play_until(*game, scene);
        EXPECT_GT(game->variables().number("coins"), std::exchange(coins, game->variables().number("coins")));
    }
    EXPECT_EQ(game->variables().number("lives"), 5);
    EXPECT_EQ(game->variables().number("hearts"), 3);
}

TEST(PlatformerExample, AThousandTicksWithDrawingAllocateNothing) {
    const auto game = playing_the_demo();
    play_until(*game, "meadow");
    // A glyph's first use may allocate, and the coin counter has yet to show most digits.
    const double coins = game->variables().number("coins");
    must(game->variables().set("coins", std::int64_t{1234567890}));
    must(game->picture());
    must(game->variables().set("coins", static_cast<std::int64_t>(coins)));

    const AllocationCounter allocations;
    for (int tick = 0; tick < 1000; ++tick) {
        must(game->step());
        must(game->picture());
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_EQ(game->scene(), Name("meadow"));
    EXPECT_GT(game->variables().number("coins"), 10);
}

TEST(PlatformerExample, RewindingAnyStretchRepeatsItExactly) {
    const auto game = playing_the_demo();
    GameSnapshot before;
    while (game->replay_ticks_left() > 300) {
        must(game->snapshot(before));
        const std::uint64_t start = game->hash();
        must(game->step(300));
        const std::uint64_t end = game->hash();
        must(game->restore(before));
        ASSERT_EQ(game->hash(), start);
        must(game->step(300));
        ASSERT_EQ(game->hash(), end) << "at tick " << game->ticks();
    }
}

TEST(PlatformerExample, RunningRightWithoutJumpingLosesEveryLife) {
    const auto game = playing_the_demo();
    play_until(*game, "meadow");
    const auto other = must(open_game("examples/platformer"));
    must(other->start());
    must(other->load_bytes(must(game->save_bytes())));

    InputFrame right;
    right.players[0].vectors[other->input().actions()->find("move")->vector_index].x =
        PlayerFrame::vector_unit;
    for (int tick = 0; tick < 6000 && other->scene() != Name("lost"); ++tick) must(other->step(right));
    EXPECT_EQ(other->scene(), Name("lost"));
    EXPECT_EQ(other->variables().number("lives"), 0);
}

}  // namespace
}  // namespace tw::test
