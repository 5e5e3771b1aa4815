// Note strings, and the synth that plays them.
#include <tickwork/audio/mixer.hpp>

#include "playground.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string notes(tw::test::as_text(data, size));
    const auto phrase = tw::parse_notes(notes);
    if (!phrase) return 0;
    tw::test::require(std::ranges::is_sorted(
        phrase->notes, {}, [](const tw::PhraseNote& note) { return static_cast<float>(note.start); }));

    const auto tune = tw::Sound::from_tune({.tempo = 2000, .tracks = {{.notes = notes}}}, {.loop = true});
    if (!tune) return 0;
    const auto mixer = tw::Mixer::make({.sample_rate = 8000, .voices = 1}).value();
    tw::test::require(mixer->play(*tune).has_value());
    std::array<float, 2048> samples{};
    mixer->render(samples);
    for (const float sample : samples) tw::test::require(std::abs(sample) <= 1);
    return 0;
}
