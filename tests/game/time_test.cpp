#include <gmock/gmock.h>
#include <tickwork/assets/json.hpp>
#include <tickwork/game/replay.hpp>

#include <thread>

#include "fixture.hpp"

namespace tw::test {
namespace {

/// The hash before the first tick, and after each of a replay's.
std::vector<std::uint64_t> hashes_of(const Replay& replay) {
    const auto game = make_sample();
    EXPECT_TRUE(must(game->play(replay)));
    std::vector<std::uint64_t> hashes{game->hash()};
    while (game->replay_ticks_left() > 0) {
        must(game->step());
        hashes.push_back(game->hash());
    }
    return hashes;
}

Replay record_sample(int ticks, int hash_period = 1) {
    const auto game = make_sample();
    must(game->record(hash_period));
    play_randomly(*game, ticks);
    return must(Replay::decode(must(must(game->recording()).encode())));
}

TEST(Snapshots, RestoreAcrossScenesWithoutHooks) {
    const auto game = make_sample();
    tap(*game, "jump");
    tap(*game, "pause");
    const GameSnapshot paused = must(game->snapshot());
    const std::uint64_t hash = game->hash();
    play_randomly(*game, 300);
    const std::uint64_t later = game->hash();

    std::vector<Progress> seen;
    game->on_progress([&](Progress progress) { seen.push_back(progress); });
    must(game->restore(paused));
    EXPECT_THAT(seen, testing::ElementsAre(Progress::jumped));
    EXPECT_EQ(game->hash(), hash);
    EXPECT_EQ(game->scene(), Name("menu"));
    EXPECT_EQ(game->variables().number("shots"), 1);
    play_randomly(*game, 300);
    EXPECT_EQ(game->hash(), later);
}

TEST(Snapshots, BeforeTheFirstTickHoldTheStartScene) {
    const auto game = must(Game::make({.start = "first", .scenes = must(parse_json(R"({"first": {}})"))}));
    const GameSnapshot start = must(game->snapshot());
    must(game->step());
    must(game->restore(start));
    EXPECT_EQ(game->scene(), Name("first"));
}

TEST(Snapshots, OfAnotherGameAreRefused) {
    const auto game = make_sample();
    const std::uint64_t hash = game->hash();
    EXPECT_TRUE(
        fails(game->restore(must(make_sample()->snapshot())), ErrorCode::invalid_argument, {"another game"}));
    EXPECT_TRUE(fails(game->restore({}), ErrorCode::invalid_argument));
    EXPECT_EQ(game->hash(), hash);
}

TEST(Rewind, HoldingTheKeyRetracesEveryTickAndStopsAtTheOldest) {
    const auto game = make_sample({.rewind = 3});
    std::vector<std::uint64_t> hashes;
    Random random(2);
    for (int tick = 0; tick < 400; ++tick) {
        hashes.push_back(game->hash());
        mash(*game, random);
        must(game->step());
    }
    must(game->mapper().inject("rewind", true));
    for (int tick = 399; tick >= 220; --tick) {
        must(game->step());
        ASSERT_EQ(game->hash(), hashes[tick]) << tick;
    }
    must(game->step(5));
    EXPECT_EQ(game->ticks(), 220);
}

TEST(Rewind, KeepsFewerTicksWhenItsMemoryIsFull) {
    const auto game = must(Game::make({.rewind = 10, .rewind_megabytes = 1}));
    Random random(4);
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < 500; ++tick) {
        for (int count = random.integer(0, 3); count > 0; --count)
            must(game->world().spawn({.position = {1, 2}}));
        hashes.resize(game->ticks());
        hashes.push_back(game->hash());
        must(game->step());
        if (random.chance(0.05)) {
            must(game->rewind(random.integer(1, 20)));
            ASSERT_EQ(game->hash(), hashes[game->ticks()]);
        }
    }
    EXPECT_GT(game->past_ticks(), 0);
    EXPECT_LT(game->past_ticks(), game->ticks());
    must(game->rewind(1000));
    EXPECT_EQ(game->hash(), hashes[game->ticks()]);
}

TEST(Rewind, KeepsAnonymousCallbacksOnlyWhileItCanReachThem) {
    const auto game = must(Game::make({.rewind = 1}));
    const auto fired = std::make_shared<int>(0);
    must(game->world().after(0.1, [fired] { ++*fired; }));
    must(game->step(20));
    must(game->rewind(20));
    must(game->step(100));
    EXPECT_EQ(*fired, 2);
    EXPECT_EQ(fired.use_count(), 1);
}

TEST(Rollback, WithCorrectedInputEqualsHavingHadItAllAlong) {
    const Replay truth = record_sample(200);
    const auto game = make_sample({.rewind = 1});
    int silent = 0;
    game->on_progress([&](Progress progress) { silent += progress == Progress::resimulated ? 1 : 0; });
    for (int batch = 0; batch < 20; ++batch) {
        for (int tick = 0; tick < 10; ++tick) must(game->step(InputFrame{}));
        must(game->rollback(10, [&](std::int64_t tick, InputFrame& frame) { frame = truth.frame(tick); }));
    }
    EXPECT_EQ(game->hash(), hashes_of(truth).back());
    EXPECT_EQ(silent, 200);
    EXPECT_EQ(must(game->recording()).input, truth.input);
    EXPECT_TRUE(
        fails(game->rollback(61, [](std::int64_t, InputFrame&) {}), ErrorCode::limit, {"60 are kept"}));
}

TEST(Replays, LeaveOutWhatWasRewoundOrRestored) {
    const auto game = make_sample({.rewind = 1});
    must(game->record());
    play_randomly(*game, 100, 1);
    must(game->rewind(40));
    play_randomly(*game, 50, 2);
    const GameSnapshot kept = must(game->snapshot());
    play_randomly(*game, 50, 3);
    const GameSnapshot overwritten = must(game->snapshot());
    must(game->restore(kept));
    play_randomly(*game, 70, 4);
    const Replay replay = must(game->recording());
    EXPECT_EQ(replay.ticks, 180U);
    EXPECT_EQ(hashes_of(replay).back(), game->hash());

    must(game->restore(overwritten));
    EXPECT_TRUE(fails(game->recording(), ErrorCode::invalid_state, {"played over"}));
}

TEST(Replays, SeekBothWays) {
    const Replay replay = record_sample(1500, 60);
    const std::vector<std::uint64_t> hashes = hashes_of(replay);
    const auto game = make_sample();
    must(game->play(replay));
    for (const int tick : {1300, 1250, 0, 601, 1500, 599}) {
        must(game->seek(tick));
        EXPECT_EQ(game->hash(), hashes[tick]) << tick;
    }
    EXPECT_TRUE(fails(game->seek(1501), ErrorCode::invalid_argument, {"has 1500"}));
}

TEST(Replays, NameTheFirstTickAndComponentThatDiverge) {
    for (const int period : {1, 10}) {
        const auto game = make_sample();
        game->on_tick([&] {
            if (game->ticks() == 3)
                game->world().each<Counter>([](Entity, Counter& counter) { counter.hits += 9; });
        });
        must(game->play(record_sample(20, period)));
        EXPECT_TRUE(
            fails(game->step(20), ErrorCode::diverged,
                  {period == 1 ? "at tick 3, in 'counter'" : "after tick 0 and by tick 10, in 'counter'"}));
    }
}

TEST(Replays, SayWhenTheirHashesDoNotApply) {
    const Replay original = record_sample(50);
    const auto expect_warning = [](Replay replay, std::string_view reason) {
        const auto game = make_sample();
        std::string said;
        game->context().log.set_sink([&](LogLevel, std::string_view line) { said = line; });
        must(game->variables().set("different", true));
        EXPECT_FALSE(must(game->play(std::move(replay))));
        must(game->step(50));
        EXPECT_THAT(said,
                    testing::AllOf(testing::HasSubstr("hashes do not apply"), testing::HasSubstr(reason)));
        EXPECT_GT(game->variables().number("shots"), 0);
    };
    Replay changed = original;
    ++changed.simulation;
    expect_warning(changed, "simulation version");
    changed = original;
    ++changed.content;
    expect_warning(changed, "files have changed");
}

TEST(Replays, MatchActionsByName) {
    const auto recorder = make_sample({.controls = must(parse_json(R"({"actions": {"a": "f", "b": "g"}})"))});
    must(recorder->mapper().inject("b", true));
    must(recorder->step());
    const auto player = make_sample({.controls = must(parse_json(R"({"actions": {"b": "g", "c": "f"}})"))});
    must(player->play(must(recorder->recording())));
    must(player->step());
    EXPECT_TRUE(player->input().pressed("b"));
    EXPECT_FALSE(player->input().held("c"));
}

TEST(Replays, WithChannelsOutOfRangeAreRefused) {
    Replay replay = record_sample(5);
    replay.input.push_back({.tick = 5, .channel = 31, .bits = 1});
    EXPECT_TRUE(fails(make_sample()->play(replay), ErrorCode::bad_data));
}

TEST(Replays, OfFormatOneStillOpen) {
    const Replay replay = must(Replay::read("tests/game/fixtures/format1.replay"));
    EXPECT_EQ(replay.title, "Sample");
    EXPECT_EQ(replay.ticks, 12U);
    EXPECT_EQ(replay.hash_period, 4U);
    const Input input(replay.actions, replay.frame(6));
    EXPECT_EQ(input.vector("move", 1), (Vec2{0.5, -0.25}));
    EXPECT_TRUE(input.pressed("jump"));
    EXPECT_EQ(input.pointer(), (Vec2{12, 34}));
    ASSERT_EQ(input.typed().size(), 2U);
    EXPECT_EQ(input.typed()[0].key, Key::backspace);
    EXPECT_EQ(input.typed()[1].text.view(), "é");
    EXPECT_TRUE(Input(replay.actions, replay.frame(7)).released("jump"));
}

TEST(Games, RunOnTwoThreadsAtOnce) {
    const Replay replay = record_sample(300);
    std::vector<std::uint64_t> other;
    std::thread thread([&] { other = hashes_of(replay); });
    const std::vector<std::uint64_t> own = hashes_of(replay);
    thread.join();
    EXPECT_EQ(own, other);
}

}  // namespace
}  // namespace tw::test
