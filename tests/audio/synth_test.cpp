#include <tickwork/core/random.hpp>

#include "listening.hpp"

namespace tw::test {
namespace {

/// A full-level patch whose envelope does nothing.
SynthPatch plain(Waveform wave, double frequency, double length) {
    return {.wave = wave,
            .level = 1,
            .frequency = frequency,
            .length = length,
            .attack = 0,
            .sustain = 1,
            .release = 0};
}

Samples listen_to(const SynthPatch& patch, int frames, int piece = 4096) {
    return listen(must(Sound::from_patch(patch)), frames, {}, piece);
}

TEST(Synth, AnUnconfiguredVoiceIsAudibleAndEnds) {
    const auto mixer = must(Mixer::make());
    must(mixer->play(must(Sound::from_patch())));
    const Samples heard = listen(*mixer, 13000).left;
    EXPECT_GT(peak(heard), 0.2);
    EXPECT_LT(cents(frequency_of(part(heard, 0, 9000)), 440), 1);
    EXPECT_EQ(mixer->active_voices(), 0);
}

TEST(Synth, PitchIsWithinACentAfterAMinute) {
    const Samples heard = listen_to(plain(Waveform::triangle, 1234.5, 61), 61 * output_rate);
    EXPECT_LT(cents(frequency_of(part(heard, 60 * output_rate, output_rate)), 1234.5), 0.01);
}

TEST(Synth, EachWaveHasItsHarmonics) {
    const auto harmonic = [](SynthPatch patch, int number) {
        patch.level = 0.5;
        return 2 * fit_tone(listen_to(patch, 4800), 100 * number).amplitude;
    };
    EXPECT_NEAR(harmonic(plain(Waveform::sine, 100, 1), 1), 1, 1e-3);
    EXPECT_NEAR(harmonic(plain(Waveform::square, 100, 1), 2), 0, 1e-3);
    EXPECT_NEAR(harmonic(plain(Waveform::square, 100, 1), 3), 4 / pi / 3, 1e-3);
    EXPECT_NEAR(harmonic(plain(Waveform::triangle, 100, 1), 3), 8 / pi / pi / 9, 1e-3);
    EXPECT_NEAR(harmonic(plain(Waveform::saw, 100, 1), 2), 2 / pi / 2, 1e-3);
    SynthPatch quarter = plain(Waveform::square, 100, 1);
    quarter.duty = 0.25;
    EXPECT_NEAR(harmonic(quarter, 2), 4 / pi / 2 / 1.5, 1e-3);
    EXPECT_NEAR(harmonic(quarter, 4), 0, 1e-3);
    EXPECT_NEAR(harmonic(quarter, 0), 0, 1e-3);
    const Samples noise = listen_to(plain(Waveform::noise, 3000, 1), 4800);
    EXPECT_GT(peak(noise), 0.9);
    EXPECT_LT(fit_tone(noise, 3000).amplitude, 0.05);
}

TEST(Synth, EnvelopeStagesFallOnTheirSamples) {
    // Half a period of this square wave outlasts the note, so the output is the envelope itself.
    const SynthPatch patch{.level = 1,
                           .frequency = 1,
                           .length = 0.05,
                           .attack = 0.01,
                           .decay = 0.02,
                           .sustain = 0.5,
                           .release = 0.1};
    const Samples heard = listen_to(patch, 7300, 77);
    EXPECT_FLOAT_EQ(heard[479], 479 / 480.0F);
    EXPECT_EQ(heard[480], 1);
    EXPECT_LT(heard[481], 1);
    EXPECT_GT(heard[1439], 0.5);
    EXPECT_EQ(heard[1440], 0.5);
    EXPECT_EQ(heard[2400], 0.5);
    EXPECT_LT(heard[2401], 0.5);
    EXPECT_GT(heard[7199], 0);
    EXPECT_EQ(heard[7200], 0);
}

TEST(Synth, SweepsGoUpDownAndToAndFroOnTheSampleCounter) {
    const auto pitch_at = [](double semitones, SweepMode mode, double seconds) {
        SynthPatch patch = plain(Waveform::sine, 2000, 1);
        patch.sweep = semitones;
        patch.sweep_time = 0.2;
        patch.sweep_mode = mode;
        const int middle = static_cast<int>(seconds * output_rate);
        return frequency_of(part(listen_to(patch, middle + 100), middle - 100, 200));
    };
    EXPECT_LT(cents(pitch_at(12, SweepMode::once, 0.1), 2000 * std::exp2(0.5)), 5);
    EXPECT_LT(cents(pitch_at(-12, SweepMode::once, 0.3), 1000), 1);
    EXPECT_LT(cents(pitch_at(12, SweepMode::repeat, 0.25), 2000 * std::exp2(0.25)), 5);
    EXPECT_LT(cents(pitch_at(12, SweepMode::to_and_fro, 0.25), 2000 * std::exp2(0.75)), 5);
}

TEST(Synth, TheFilterRingsAtItsCutoffAndFallsAwayPastIt) {
    const auto gain = [](FilterKind filter, double frequency) {
        SynthPatch patch = plain(Waveform::sine, frequency, 1);
        patch.level = 0.1;
        patch.filter = filter;
        patch.cutoff = 500;
        patch.resonance = 6;
        return fit_tone(part(listen_to(patch, 9600), 4800, 4800), frequency).amplitude / patch.level;
    };
    EXPECT_NEAR(gain(FilterKind::low_pass, 500), 6, 0.01);
    EXPECT_NEAR(gain(FilterKind::low_pass, 50), 1, 0.02);
    EXPECT_NEAR(gain(FilterKind::low_pass, 5000), 0.01, 0.001);
    EXPECT_NEAR(gain(FilterKind::high_pass, 50), 0.01, 0.001);
    EXPECT_NEAR(gain(FilterKind::band_pass, 500), 1, 0.01);
}

TEST(Synth, SixteenNotesSoundAtOnce) {
    Tune tune;
    for (const char* chord : {"c4+d+e+f", "c5+d+e+f", "c6+d+e+f", "c7+d+e+f"}) {
        tune.tracks.push_back(
            {{.wave = Waveform::sine, .level = 0.05, .sustain = 1}, std::string(chord) + "/1"});
    }
    const Samples heard = listen(must(Sound::from_tune(tune)), output_rate);
    for (const TuneTrack& track : tune.tracks) {
        for (const PhraseNote& note : must(parse_notes(track.notes)).notes) {
            EXPECT_NEAR(fit_tone(heard, note.frequency).amplitude, 0.05, 0.002) << note.frequency;
        }
    }
}

TEST(Synth, ATuneKeepsItsTempoAndLoopsExactlyHoweverItIsPulled) {
    const SynthPatch patch{
        .wave = Waveform::saw, .sweep = 1, .filter = FilterKind::low_pass, .cutoff_sweep = -12};
    const Sound tune = must(Sound::from_tune({.tempo = 600, .tracks = {{patch, "r a4 r/8 e5"}}},
                                             {.loop = true, .loop_start = 1}));
    const Samples heard = listen(tune, 36000);
    EXPECT_EQ(peak(part(heard, 0, 4801)), 0);
    EXPECT_NE(heard[4801], 0);
    constexpr int loop_frames = 9600;
    EXPECT_TRUE(
        std::ranges::equal(part(heard, 14400, loop_frames), part(heard, 14400 + loop_frames, loop_frames)));
    EXPECT_EQ(listen(tune, 36000, {}, 61), heard);
}

TEST(Notes, OctavesAndValuesCarryOverAndMarksCombine) {
    const Phrase phrase = must(parse_notes("A4/8 bb | r/4. c#5+e♭/16 - (a3/4 (r/8)*2)*2"));
    std::string read;
    for (const PhraseNote& note : phrase.notes)
        read += std::format("{}+{}@{:.1f} ", note.start, note.length, note.frequency);
    EXPECT_EQ(read, "0+0.5@440.0 0.5+0.5@466.2 2.5+0.5@554.4 2.5+0.5@622.3 3+1@220.0 5+1@220.0 ");
    EXPECT_EQ(phrase.length, 7);
}

TEST(Notes, AMistakeIsQuotedWithItsPlace) {
    EXPECT_TRUE(fails(parse_notes("c♯ h4 e"), ErrorCode::bad_data, {"'h4' at character 4", "a to g"}));
    EXPECT_TRUE(fails(parse_notes("c4d4"), ErrorCode::bad_data, {"'c4d4'"}));
    EXPECT_TRUE(fails(parse_notes("c99999999999"), ErrorCode::bad_data, {"octave"}));
    EXPECT_TRUE(fails(parse_notes("c/0"), ErrorCode::bad_data, {"/1 to /128"}));
    EXPECT_TRUE(fails(parse_notes("c (d e"), ErrorCode::bad_data, {"character 3", "never closed"}));
    EXPECT_TRUE(fails(parse_notes("(c)"), ErrorCode::bad_data, {")*"}));
    EXPECT_TRUE(fails(parse_notes("(((c)*1000)*1000)*1000"), ErrorCode::limit, {"100000 notes"}));
    EXPECT_TRUE(fails(Sound::from_tune({.tempo = NAN}), ErrorCode::invalid_argument, {"'tempo'"}));
}

TEST(Notes, RandomTextIsRefusedOrPlaysWithinRange) {
    constexpr std::array pieces{" ",    " ",   " ",  " c", " g9", " e0", "#",   "+a",
                                "/128", "/3.", " r", " -", "(",   ")*3", "\xe2"};
    Random random(5);
    int played = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        std::string notes;
        for (int count = 0; count < 10; ++count) notes += pieces[random.integer(0, pieces.size() - 1)];
        const auto sound = Sound::from_tune({.tempo = 2000, .tracks = {{.notes = notes}}}, {.loop = true});
        if (!sound) continue;
        ++played;
        ASSERT_LE(peak(listen(*sound, 2000)), 1) << notes;
    }
    EXPECT_GT(played, 20);
}

}  // namespace
}  // namespace tw::test
