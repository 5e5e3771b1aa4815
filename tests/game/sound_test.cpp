#include <tickwork/audio/mixer.hpp>
#include <tickwork/game/replay.hpp>
#include <tickwork/world/sound_loop.hpp>

#include "fixture.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

constexpr double one_tick = 1.0 / 60;

/// A game whose sounds each stay at their own level, so that the output tells which are playing. `jump` plays
/// "step" at the left edge of the screen.
std::unique_ptr<Game> make_noisy(GameSettings settings = {}) {
    settings.rewind = 2;
    auto game = must(Game::make(std::move(settings)));
    for (const auto& [name, level] :
         {std::pair("step", 0.01F), {"calm", 0.1F}, {"boss", 0.2F}, {"menu", 0.4F}}) {
        must(game->context().sounds.add(name, must(Sound::from_samples(std::vector(480, level), 1, 48000))));
    }
    game->on_tick([](Game& self) {
        if (self.input().pressed("jump")) self.world().play("step", {.at = Vec2{0, 90}});
    });
    return game;
}

/// The last frame of what the game sounds like over the next `seconds`.
Vec2f heard(Game& game, double seconds = 1.1) {
    std::vector<float> samples(2 * static_cast<std::size_t>(seconds * 48000));
    must(game.present_sound());
    game.mixer().render(samples);
    return {samples.end()[-2], samples.back()};
}

std::uint64_t started(Game& game) {
    must(game.present_sound());
    return game.mixer().stats().started;
}

TEST(GameSound, OneCallIsHeardFromItsPlaceAndLeavesTheHashAlone) {
    const auto game = make_noisy();
    tap(*game, "jump");
    const Vec2f left_edge = heard(*game, 0.005);
    EXPECT_EQ(left_edge.x, 0.01F);
    EXPECT_NEAR(left_edge.y, 0.0055, 1e-4);

    const std::uint64_t hash = game->hash();
    game->world().play("stock:coin");
    EXPECT_EQ(started(*game), 2U);
    EXPECT_EQ(game->hash(), hash);
}

TEST(GameSound, AMisspeltSoundOrASenselessCueFailsTheStep) {
    const auto game = make_noisy();
    game->world().play("setp");
    EXPECT_TRUE(fails(game->step(), ErrorCode::not_found, {"unknown sound 'setp'; did you mean 'step'"}));
    game->world().play("step", {.volume = NAN});
    EXPECT_TRUE(fails(game->step(), ErrorCode::invalid_argument, {"'volume'"}));
    EXPECT_EQ(started(*game), 0U);
}

TEST(GameSound, ARollbackPlaysOnlyWhatTheCorrectionAdds) {
    const auto game = make_noisy();
    tap(*game, "jump");
    must(game->step(18));
    EXPECT_EQ(started(*game), 1U);
    must(game->rollback(20, [](std::int64_t, InputFrame&) {}));
    EXPECT_EQ(started(*game), 1U);
    const std::uint64_t jump = game->mapper().actions().find("jump")->bit();
    must(game->rollback(20, [&](std::int64_t tick, InputFrame& frame) {
        if (tick == 17) frame.players[0].pressed = jump;
    }));
    EXPECT_EQ(started(*game), 2U);
}

TEST(GameSound, RestoringAndRunningAgainWithinAFrameRepeatsNothing) {
    const auto game = make_noisy();
    must(game->start());
    const GameSnapshot before = must(game->snapshot());
    for (int run = 0; run < 3; ++run) {
        must(game->restore(before));
        tap(*game, "jump");
        EXPECT_EQ(started(*game), 1U);
    }
}

TEST(GameSound, RewindingIsSilentAndPlayingOnIsHeard) {
    const auto game = make_noisy();
    tap(*game, "jump");
    EXPECT_EQ(started(*game), 1U);
    must(game->rewind(2));
    EXPECT_EQ(started(*game), 1U);
    tap(*game, "jump");
    EXPECT_EQ(started(*game), 2U);
}

TEST(GameSound, SeekingIsSilent) {
    const auto recorded = make_noisy();
    must(recorded->record());
    for (int count = 0; count < 10; ++count) tap(*recorded, "jump");
    const auto game = make_noisy();
    must(game->play(must(recorded->recording())));
    must(game->seek(14));
    EXPECT_EQ(started(*game), 0U);
    must(game->seek(8));
    EXPECT_EQ(started(*game), 0U);
    must(game->step(2));
    EXPECT_EQ(started(*game), 1U);
}

TEST(GameSound, MusicComesFromTheWorldTheSceneTheMapOrTheGame) {
    const Scratch folder;
    folder.write("cave.tmx",
                 map_text({2, 2}, R"(<properties><property name="music" value="boss"/></properties>)"));
    const auto game = make_noisy({.music = "calm", .folder = folder.path()});
    must(game->scenes().add("pause", {}));
    must(game->scenes().add("title", {.map = "cave.tmx", .music = "menu"}));
    const auto after = [&](bool changed) {
        EXPECT_TRUE(changed);
        must(game->step());
        return heard(*game).x;
    };
    EXPECT_EQ(after(true), 0.1F);
    EXPECT_EQ(after(game->go_to("cave.tmx")), 0.2F);
    EXPECT_EQ(after(game->push("pause")), 0.2F);
    EXPECT_EQ(started(*game), 2U);
    EXPECT_EQ(after(game->go_to("title")), 0.4F);

    const std::string saved = must(game->save_bytes());
    must(game->world().set_music(""));
    EXPECT_EQ(after(true), 0);
    must(game->load_bytes(saved));
    EXPECT_EQ(after(true), 0.4F);
}

TEST(GameSound, ALoopLastsAsLongAsItsEntityAndComesBackWithARewind) {
    const auto game = make_noisy();
    const Entity engine =
        must(game->world().spawn({.position = {160, 90}}, SoundLoop{.sound = "calm", .volume = 2}));
    must(game->step(2));
    EXPECT_EQ(heard(*game, 0.1).x, 0.2F);
    game->world().destroy(engine);
    must(game->step());
    EXPECT_EQ(heard(*game, 0.1).x, 0);
    must(game->rewind(2));
    EXPECT_EQ(heard(*game, 0.1).x, 0.2F);
}

TEST(GameSound, ASoundCanBePostedForLater) {
    const auto game = make_noisy();
    must(game->world().post({.topic = topics::play_sound, .word = "step"}, {.delay = 0.49}));
    must(game->step(29));
    EXPECT_EQ(started(*game), 0U);
    must(game->step());
    EXPECT_EQ(started(*game), 1U);
}

TEST(GameSound, TickingPlayingAndMixingDoNotAllocate) {
    const auto game = make_noisy({.music = "stock:win"});
    must(game->world().spawn({}, SoundLoop{.sound = "calm"}));
    std::array<float, 1600> samples{};
    must(game->advance(one_tick));
    const AllocationCounter allocations;
    for (int frame = 0; frame < 300; ++frame) {
        must(game->mapper().inject("jump", frame % 3 == 0));
        must(game->advance(one_tick));
        game->mixer().mix(samples);
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_GT(game->mixer().stats().started, 90U);
}

}  // namespace
}  // namespace tw::test
