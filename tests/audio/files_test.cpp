#include <sndfile.h>
#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/sound_file.hpp>
#include <tickwork/audio/sound_bank.hpp>

#include "listening.hpp"
#include "support/allocations.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;

/// 440 Hz on the first channel and 1,000 Hz on the others.
std::string encoded(int format, int rate, int frames, int channels = 2, SF_INSTRUMENT* instrument = nullptr) {
    const std::array tones{tone(440, rate, frames), tone(1000, rate, frames, 0.25)};
    Samples samples;
    for (int at = 0; at < frames * channels; ++at)
        samples.push_back(tones[at % channels == 0 ? 0 : 1][at / channels]);
    const Scratch scratch;
    SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open((scratch.path() / "sound").c_str(), SFM_WRITE, &info);
    if (!file) throw std::runtime_error(sf_strerror(nullptr));
    if (instrument) sf_command(file, SFC_SET_INSTRUMENT, instrument, sizeof *instrument);
    sf_writef_float(file, samples.data(), frames);
    sf_close(file);
    return scratch.read("sound");
}

double largest_difference(const Samples& a, const Samples& b) {
    Samples difference(a.size());
    std::ranges::transform(a, b, difference.begin(), std::minus());
    return peak(difference);
}

struct FileKind {
    const char* name;
    int format;
    int rate;
};

class SoundFiles : public testing::TestWithParam<FileKind> {};

TEST_P(SoundFiles, PlayAtTheirPitchOnTheirChannels) {
    const Sound sound = must(Sound::decode(encoded(GetParam().format, GetParam().rate, GetParam().rate / 4)));
    EXPECT_NEAR(sound.duration(), 0.25, 1e-4);
    const auto mixer = must(Mixer::make());
    must(mixer->play(sound));
    const Stereo heard = listen(*mixer, 13000);
    EXPECT_NEAR(fit_tone(part(heard.left, 4800, 4800), 440).amplitude, 0.5, 0.02);
    EXPECT_NEAR(fit_tone(part(heard.right, 4800, 4800), 1000).amplitude, 0.25, 0.02);
    EXPECT_EQ(mixer->active_voices(), 0);
}

TEST_P(SoundFiles, StreamAndLoopOnTheSameSamplesAsFromMemory) {
    const std::string bytes = encoded(GetParam().format, GetParam().rate, 30000);
    for (const SoundOptions& loop :
         {SoundOptions{}, {.loop = true}, {.loop = true, .loop_start = 22345, .loop_end = 28456}}) {
        SoundOptions streaming = loop;
        streaming.stream = Streaming::always;
        const Sound stream = must(Sound::decode(bytes, {}, streaming));
        ASSERT_TRUE(stream.streamed());
        const Samples expected = listen(must(Sound::decode(bytes, {}, loop)), 100000);
        EXPECT_LT(largest_difference(listen(stream, 100000), expected), 1e-4)
            << "loop from " << loop.loop_start;
    }
}

TEST_P(SoundFiles, CutShortTheyAreRefusedOrPlayWhatThereIs) {
    const std::string bytes = encoded(GetParam().format, GetParam().rate, 20000);
    for (const std::size_t kept :
         {std::size_t{0}, std::size_t{30}, std::size_t{200}, bytes.size() * 9 / 10}) {
        const auto sound =
            Sound::decode(bytes.substr(0, kept), "cut", {.loop = true, .stream = Streaming::always});
        if (sound) {
            EXPECT_LE(peak(listen(*sound, 30000)), 1);
        } else {
            EXPECT_EQ(sound.error().where(), "cut");
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Each, SoundFiles,
                         testing::Values(FileKind{"wav", wav, 11025},
                                         FileKind{"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 96000},
                                         FileKind{"vorbis", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100},
                                         FileKind{"opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000},
                                         FileKind{"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 44100}),
                         [](const auto& each) { return each.param.name; });

TEST(SoundFile, AWavFilesOwnLoopIsUsed) {
    SF_INSTRUMENT instrument{.loop_count = 1, .loops = {{SF_LOOP_FORWARD, 100, 350, 0}}};
    const Samples heard =
        listen(must(Sound::decode(encoded(wav, output_rate, 500, 1, &instrument))), 700, {.loop = true});
    EXPECT_TRUE(std::ranges::equal(part(heard, 100, 250), part(heard, 350, 250)));
}

TEST(SoundFile, WhatCannotPlayIsRefusedByCause) {
    EXPECT_TRUE(fails(Sound::decode("<html>", "a.ogg"), ErrorCode::bad_data, {"a.ogg: not a readable WAV"}));
    EXPECT_TRUE(fails(Sound::decode(encoded(wav, 48000, 10, 6)), ErrorCode::unsupported, {"6 channels"}));
    EXPECT_TRUE(fails(Sound::decode(encoded(wav, 48000, 0)), ErrorCode::bad_data, {"no samples"}));
    EXPECT_TRUE(fails(Sound::decode(encoded(wav, 48000, 10), {}, {.loop_end = 11}),
                      ErrorCode::invalid_argument, {"10 frames"}));
    EXPECT_TRUE(fails(Sound::decode(encoded(wav, 48000, 10), {}, {.loop_start = 1.5}),
                      ErrorCode::invalid_argument, {"seconds"}));
}

TEST(SoundFile, AStarvedStreamWaitsAndMixingItNeverAllocates) {
    const Sound music = must(Sound::decode(encoded(wav, 8000, 90000, 1)));
    ASSERT_TRUE(music.streamed());
    const auto mixer = must(Mixer::make({.sample_rate = 8000}));
    const Voice voice = must(mixer->play(music));
    Samples samples(2 * 80000);
    const AllocationCounter allocations;
    mixer->mix(samples);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_EQ(mixer->stats().starved_frames, 80000U - 65536);
    mixer->render(std::span(samples).first(2 * (90000 - 65536 - 1)));
    EXPECT_TRUE(mixer->playing(voice));
    mixer->render(std::span(samples).first(2));
    EXPECT_FALSE(mixer->playing(voice));
}

class Bank : public testing::Test {
protected:
    Scratch folder;
    Assets assets{folder.path()};
    SoundBank bank{assets};
};

TEST_F(Bank, NamesFilesSpecsAndStockSounds) {
    folder.write("sounds/é tone.wav", must(encode_wav(tone(440, 22050, 22050), 1, 22050)));
    folder.write("sounds/high.sound.json", R"({"file": "é tone.wav", "pitch": 2, "volume": 0.5})");
    folder.write("duet.sound.json", R"({"tempo": 60, "wave": "sine", "sustain": 1, "level": 0.1, "tracks": [
        {"notes": ["a4/8", "r"]}, {"notes": "a5", "level": 0.3}]})");
    must(assets.scan());
    const auto amplitude = [&](std::string_view name, double frequency) {
        return fit_tone(part(listen(*must(bank.load(name)), 9600), 4800, 4800), frequency).amplitude;
    };
    EXPECT_NEAR(amplitude("sounds/é tone.wav", 440), 0.5, 1e-3);
    EXPECT_NEAR(amplitude("high", 880), 0.25, 1e-3);
    EXPECT_NEAR(amplitude("duet", 440), 0.1, 1e-3);
    EXPECT_NEAR(amplitude("duet", 880), 0.3, 1e-3);
    for (const std::string& name : SoundBank::stock_names()) {
        const double loudest =
            peak(listen(*bank.find(must(assets.vocabulary().resolve("sound", name))), 24000));
        EXPECT_TRUE(loudest > 0.15 && loudest < 0.8) << name << " peaks at " << loudest;
    }
    EXPECT_TRUE(fails(bank.load("deut"), ErrorCode::not_found, {"did you mean 'duet'"}));
    EXPECT_TRUE(fails(bank.load("coin"), ErrorCode::not_found, {"did you mean 'stock:coin'"}));
}

TEST_F(Bank, EveryMistakeInEverySpecIsReported) {
    folder.write("a.sound.json", "{\"wave\": \"sqare\",\n\"atack\": 1,\n\"volume\": -1}");
    folder.write("b.sound.json", "{\"tracks\": [{\"notes\": \"c x\"},\n{\"notes\": \"c\", \"length\": 1}]}");
    folder.write("c.sound.json", R"({"file": "gone.ogg"})");
    folder.write("d.sound.json", R"({"file": "a.wav", "wave": "saw"})");
    must(assets.scan());
    EXPECT_TRUE(fails(
        bank.load_all(), ErrorCode::not_found,
        {"a.sound.json:1: unknown wave 'sqare'; did you mean 'square'", "a.sound.json:2: unknown key 'atack'",
         "a.sound.json:3: 'volume' must be at least 0", "b.sound.json:1: 'x' at character 3",
         "b.sound.json:2: 'length' has no effect", "gone.ogg", "d.sound.json:1: 'wave' is for the synth"}));
}

TEST_F(Bank, LoadingAgainTakesGoodChangesAndKeepsTheLastGoodSound) {
    folder.write("hit.wav", must(encode_wav(Samples(4800), 1, 48000)));
    const Sound* sound = must(bank.load("hit.wav"));
    folder.write("hit.wav", must(encode_wav(Samples(9600), 1, 48000)));
    must(bank.load_all());
    EXPECT_EQ(sound->duration(), 0.2);
    folder.write("hit.wav", "RIFF");
    EXPECT_TRUE(fails(bank.load_all(), ErrorCode::bad_data, {"hit.wav"}));
    EXPECT_EQ(sound->duration(), 0.2);
}

}  // namespace
}  // namespace tw::test
