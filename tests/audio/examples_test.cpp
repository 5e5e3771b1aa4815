#include <tickwork/assets/assets.hpp>
#include <tickwork/audio/sound_bank.hpp>

#include "listening.hpp"

namespace tw::test {
namespace {

TEST(ExampleSounds, AreAudibleAndLeaveRoomForEachOther) {
    constexpr int rate = 16000;
    for (const char* folder : {"examples/platformer", "examples/dungeon"}) {
        Assets assets(folder);
        SoundBank bank(assets);
        must(assets.scan());
        must(bank.load_all());
        EXPECT_GT(bank.names().size(), 10U);
        for (const std::string& name : bank.names()) {
            const Sound& sound = *bank.find(name);
            const auto mixer = must(Mixer::make({.sample_rate = rate}));
            must(mixer->play(sound));
            Samples samples(2 * static_cast<std::size_t>(sound.duration() * rate));
            mixer->render(samples);
            const auto [least, most] = std::ranges::minmax(samples);
            EXPECT_TRUE(most > 0.1 && most < 0.6 && least > -0.6)
                << folder << ' ' << name << ": " << least << ' ' << most;
        }
    }
}

}  // namespace
}  // namespace tw::test
