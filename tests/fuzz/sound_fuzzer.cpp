// Sound files, decoded ahead and streamed, and sound specs.
#include <tickwork/assets/json.hpp>
#include <tickwork/assets/sound_file.hpp>
#include <tickwork/audio/mixer.hpp>

#include "playground.hpp"

namespace {

void listen(const tw::Result<tw::Sound>& sound) {
    if (!sound) return;
    const auto mixer = tw::Mixer::make({.sample_rate = 8000, .voices = 1}).value();
    if (!mixer->play(*sound, {.loop = true})) return;
    std::array<float, 2048> samples{};
    mixer->render(samples);
    for (const float sample : samples) tw::test::require(std::abs(sample) <= 1);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = tw::test::as_text(data, size);
    if (const auto spec = tw::parse_json(text)) {
        listen(tw::Sound::from_spec(*spec, "fuzzed.sound.json", [](std::string_view /*path*/) {
            return tw::encode_wav(std::vector(5000, 0.5F), 1, 22050);
        }));
    } else {
        listen(
            tw::Sound::decode(std::string(text), {},
                              {.stream = size % 2 == 0 ? tw::Streaming::always : tw::Streaming::automatic}));
    }
    return 0;
}
