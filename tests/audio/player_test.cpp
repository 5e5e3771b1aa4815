#include <tickwork/assets/assets.hpp>
#include <tickwork/audio/sound_bank.hpp>
#include <tickwork/audio/sound_player.hpp>

#include <map>

#include "listening.hpp"

namespace tw::test {
namespace {

constexpr Rect view{100, 50, 320, 180};

class Player : public testing::Test {
protected:
    Player() {
        must(bank.add("coin", steady(0.01F)));
        must(bank.add("hurt", steady(0.1F)));
    }

    /// Runs ticks within one frame, and returns how many sounds that started.
    std::uint64_t frame(int first, int last, const std::multimap<int, Name>& script) {
        for (int tick = first; tick <= last; ++tick) {
            std::vector<SoundCommand> commands;
            for (auto [each, end] = script.equal_range(tick); each != end; ++each)
                commands.push_back({each->second});
            player.add_tick(tick, commands);
        }
        const std::uint64_t before = mixer->stats().started;
        player.present(last, view);
        return mixer->stats().started - before;
    }
    float settled(int frames = 4000) { return listen(*mixer, frames).left.back(); }

    Assets assets;
    SoundBank bank{assets};
    std::unique_ptr<Mixer> mixer = must(Mixer::make());
    SoundPlayer player{*mixer, bank};
};

TEST_F(Player, ARollbackRepeatsNothingButPlaysWhatItDiscovers) {
    EXPECT_EQ(frame(1, 50, {{20, "coin"}, {45, "coin"}}), 2U);
    EXPECT_EQ(frame(10, 51, {{20, "coin"}, {45, "coin"}}), 0U);
    EXPECT_EQ(frame(10, 52, {{15, "hurt"}, {20, "coin"}, {45, "coin"}, {46, "coin"}, {47, "hurt"}}), 2U);
    EXPECT_FLOAT_EQ(settled(), 0.13F);
}

TEST_F(Player, ASoundThatARollbackDelaysIsStillTheSameSound) {
    EXPECT_EQ(frame(1, 50, {{50, "coin"}}), 1U);
    EXPECT_EQ(frame(45, 51, {}), 0U);
    EXPECT_EQ(frame(52, 52, {{52, "coin"}}), 0U);
    EXPECT_EQ(frame(53, 53, {{53, "coin"}}), 1U);
}

TEST_F(Player, ASoundUndoneBeforeItWasPresentedIsNeverHeard) {
    player.add_tick(1, std::array{SoundCommand{"hurt"}});
    EXPECT_EQ(frame(1, 2, {}), 0U);
}

TEST_F(Player, ARewindIsSilentAndWhatFollowsIsHeardAfresh) {
    const std::multimap<int, Name> script{{20, "coin"}, {30, "hurt"}};
    EXPECT_EQ(frame(1, 40, script), 2U);
    EXPECT_EQ(frame(1, 25, script), 0U);
    EXPECT_EQ(frame(26, 40, script), 1U);
}

TEST_F(Player, AHeapOfOneSoundIsThinnedOut) {
    player.add(std::vector(50, SoundCommand{"coin"}));
    EXPECT_EQ(frame(1, 1, {{1, "hurt"}}), SoundPlayer::most_copies + 1U);
}

TEST_F(Player, MusicCrossfadesOnlyWhenItChanges) {
    player.set_music("hurt");
    EXPECT_EQ(settled(1), 0.1F);
    player.set_music("hurt");
    player.set_music("coin", 0.5);
    EXPECT_NEAR(settled(12000), 0.055, 1e-4);
    must(mixer->set_group_volume(sound_groups::music, 0.5));
    EXPECT_FLOAT_EQ(settled(13000), 0.005F);
    EXPECT_EQ(mixer->stats().started, 2U);
}

TEST_F(Player, ALoopFollowsItsSourceAndEndsWhenItIsNotRenewed) {
    player.sustain(7, {"hurt", {.at = view.center()}}, view);
    player.present(1, view);
    EXPECT_FLOAT_EQ(settled(), 0.1F);
    player.sustain(7, {"hurt", {.at = Vec2{view.x - 160, 100}}}, view);
    player.present(2, view);
    EXPECT_FLOAT_EQ(settled(), 0.05F);
    EXPECT_EQ(listen(*mixer, 1).right[0], 0);
    player.present(3, view);
    EXPECT_EQ(settled(), 0);
    EXPECT_EQ(mixer->stats().started, 1U);
}

TEST(Hearing, PanAndVolumeFollowThePlaceInTheView) {
    EXPECT_EQ(heard_from(view, {.at = view.center()}).pan, 0);
    EXPECT_DOUBLE_EQ(heard_from(view, {.at = Vec2{420, 60}}).pan, 0.7);
    EXPECT_EQ(heard_from(view, {.at = Vec2{420, 60}}).volume, 1);
    EXPECT_EQ(heard_from(view, {.at = Vec2{260, 230 + 80}}).volume, 0.75);
    EXPECT_EQ(heard_from(view, {.at = Vec2{-1e300, 0}}).volume, 0);
}

}  // namespace
}  // namespace tw::test
