#include "dungeon.hpp"

#include <map>

#include "bot.hpp"
#include "support/allocations.hpp"
#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

constexpr int golden_ticks = 10'000;
constexpr std::uint64_t golden_hash = 0x755975e2ea9ab885;
constexpr const char* winning_replay = "examples/dungeon/win.replay";

class Dungeon : public testing::Test {
protected:
    [[nodiscard]] std::unique_ptr<Game> open() const {
        GameSettings settings = must(GameSettings::read("examples/dungeon"));
        settings.data_folder = data.path();
        auto opened = must(make_game(settings));
        must(dungeon::set_up(*opened));
        must(opened->start());
        return opened;
    }

    void tap(std::string_view action) const {
        for (const bool held : {true, false}) {
            must(game->mapper().inject(action, held));
            must(game->step());
        }
    }

    /// Opens the pause menu and chooses a row.
    void choose_in_pause(int row) const {
        game->mapper().clear_injected();
        tap("pause");
        must(game->step(2));
        for (; row > 0; --row) tap("down");
        tap("confirm");
    }

    void let_bot_play(int ticks) {
        for (; ticks > 0 && game->scene() != "won"; --ticks) {
            bot.act(*game);
            must(game->step());
        }
    }

    Scratch data;
    Bot bot;
    std::unique_ptr<Game> game = open();
};

/// Input that blunders about, fights and opens the pause menu, but chooses nothing in it.
void stumble(Game& game, Random& random) {
    InputMapper& controls = game.mapper();
    if (random.chance(0.05))
        must(controls.inject("move", Vec2{random.uniform(-1, 1), random.uniform(-1, 1)}));
    must(controls.inject("action", random.chance(0.1)));
    must(controls.inject("pause", random.chance(game.scene() == "pause" ? 0.1 : 0.005)));
    must(controls.inject("confirm",
                         !game.world().named("hero") && game.scene() != "pause" && random.chance(0.1)));
}

void stumble(Game& game, int ticks, std::uint64_t seed) {
    Random random(seed);
    game.mapper().clear_injected();
    for (; ticks > 0; --ticks) {
        stumble(game, random);
        must(game.step());
    }
    // Two games that are compared next must both begin with nothing held.
    game.mapper().clear_injected();
    must(game.step());
}

/// The names of the parts of two games' hashes that differ.
std::string differences(const Game& a, const Game& b) {
    std::map<std::string, std::uint64_t> parts;
    for (const Game* game : {&a, &b}) {
        game->hash_parts(
            [&](std::string_view name, std::uint64_t hash) { parts[std::string(name)] ^= hash; });
    }
    std::string names;
    for (const auto& [name, difference] : parts) names += difference != 0 ? name + " " : "";
    return names;
}

TEST_F(Dungeon, HasNoMistakes) {
    must(check_game(*game));
}

TEST_F(Dungeon, CanBeWonWithEveryGem) {
    must(game->record(0));
    let_bot_play(20'000);
    EXPECT_EQ(game->scene(), Name("won"));
    EXPECT_EQ(game->variables().number("gems"), 15);
    must(game->step(90));
    must(must(game->recording()).write(testing::TempDir() + "dungeon.replay"));
}

TEST_F(Dungeon, ItsRecordingWins) {
    must(game->play(must(Replay::read(winning_replay))));
    must(game->step(game->replay_ticks_left()));
    EXPECT_EQ(game->scene(), Name("won"))
        << "if the rules have changed, CanBeWonWithEveryGem leaves a new recording in " << testing::TempDir()
        << "dungeon.replay";
}

TEST_F(Dungeon, StandingStillLosesAndRewindingTakesItBack) {
    game->go_to("vault");
    for (int tick = 0; tick < 10'000 && game->scene() != "lost"; ++tick) must(game->step());
    ASSERT_EQ(game->scene(), Name("lost"));
    must(game->mapper().inject("rewind", true));
    must(game->step(120));
    EXPECT_EQ(game->scene(), Name("vault"));
    EXPECT_GT(game->variables().number("hearts"), 0);
}

TEST_F(Dungeon, SavesAndLoadsFromThePauseMenuAcrossRooms) {
    let_bot_play(400);
    choose_in_pause(1);
    ASSERT_EQ(game->scene(), Name("hall"));
    const double gems = game->variables().number("gems");
    const std::uint32_t pickups = game->world().count<Pickup>();
    for (int tick = 0; tick < 5000 && game->scene() == "hall"; ++tick) let_bot_play(1);
    ASSERT_EQ(game->scene(), Name("crypt"));

    choose_in_pause(2);
    EXPECT_EQ(game->scene(), Name("hall"));
    EXPECT_EQ(game->depth(), 1);
    EXPECT_EQ(game->variables().number("gems"), gems);
    EXPECT_EQ(game->world().count<Pickup>(), pickups);
}

TEST_F(Dungeon, DetoursAndSavesEqualAStraightRun) {
    Random random(11);
    const auto straight = open();
    for (int round = 0; round < 80; ++round) {
        const int detour = random.integer(1, 90);
        if (round % 10 == 9) {
            const char* const room = std::array{"hall", "crypt", "vault"}[random.integer(0, 2)];
            for (Game* each : {game.get(), straight.get()})
                each->go_to(room, {.fade = 0.3, .whole_stack = true});
        }
        const int way = random.integer(0, 3);
        switch (way) {
            case 0: {
                const GameSnapshot before = must(game->snapshot());
                game->go_to("crypt");
                stumble(*game, detour, random.next());
                must(game->restore(before));
                break;
            }
            case 1:
                stumble(*game, detour, random.next());
                must(game->rewind(detour + 1));
                break;
            case 2: {
                const std::string saved = must(game->save_bytes());
                game = open();
                must(game->load_bytes(saved));
                break;
            }
            default: break;
        }
        ASSERT_EQ(differences(*game, *straight), "") << "round " << round << ", way " << way;
        const std::uint64_t seed = random.next();
        stumble(*game, 60, seed);
        stumble(*straight, 60, seed);
        must(game->rollback(random.integer(0, 60), [](std::int64_t, InputFrame&) {}));
        ASSERT_EQ(differences(*game, *straight), "") << "round " << round << ", way " << way;
    }
}

TEST_F(Dungeon, ALongReplayEndsOnTheSameHashInEveryBuild) {
    must(game->record(100));
    let_bot_play(golden_ticks / 2);
    stumble(*game, golden_ticks - 1 - static_cast<int>(game->ticks()), 1);

    const auto watched = open();
    EXPECT_TRUE(must(watched->play(must(Replay::decode(must(must(game->recording()).encode()))))));
    must(watched->step(golden_ticks));
    EXPECT_EQ(watched->hash(), game->hash());
    EXPECT_EQ(watched->hash(), golden_hash)
        << "if the game or the simulation was meant to change, the hash is now "
        << std::format("{:#018x}", watched->hash());
}

TEST_F(Dungeon, AllocatesNothingWhileARoomIsPlayed) {
    const auto play_room = [&] {
        for (int tick = 0; tick < 1000; ++tick) {
            bot.act(*game);
            must(game->advance(1.0 / 60));
            must(game->picture());
        }
    };
    game->go_to("crypt");
    must(game->start());
    // The first time through draws each glyph and loads each sound.
    const GameSnapshot start = must(game->snapshot());
    play_room();
    must(game->restore(start));
    const AllocationCounter allocations;
    play_room();
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_EQ(game->scene(), Name("crypt"));
    EXPECT_GT(game->variables().number("gems"), 0);
}

}  // namespace
}  // namespace tw::test
