#include <hwy/targets.h>

#include <atomic>
#include <thread>

#include "listening.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

class Mixing : public testing::Test {
protected:
    /// The left channel once every change has settled.
    float settled() { return listen(*mixer, 600).left.back(); }

    std::unique_ptr<Mixer> mixer = must(Mixer::make({.voices = 4}));
};

TEST_F(Mixing, ASoundAtTheOutputsRateComesOutUnchangedAfterItsDelay) {
    const Samples both{0.1F, -0.2F, 1, -1, 0.3F, 0.4F};
    const Voice voice =
        must(mixer->play(must(Sound::from_samples(both, 2, output_rate)), {.delay = 300.0 / output_rate}));
    EXPECT_TRUE(mixer->playing(voice));
    const Stereo heard = listen(*mixer, 304);
    EXPECT_EQ(Samples(heard.left.begin() + 299, heard.left.end()), (Samples{0, 0.1F, 1, 0.3F, 0}));
    EXPECT_EQ(Samples(heard.right.begin() + 299, heard.right.end()), (Samples{0, -0.2F, -1, 0.4F, 0}));
    EXPECT_FALSE(mixer->playing(voice));
}

TEST(Resampling, IsCleanAtEveryRateOnEveryInstructionSet) {
    for (const std::int64_t disabled : {std::int64_t{0}, std::int64_t{HWY_AVX2}}) {
        hwy::DisableTargets(disabled);
        for (const int rate : {32000, 44100, 47999, 88200, 96000, 192000}) {
            const Samples heard =
                listen(must(Sound::from_samples(tone(10000, rate, rate / 4), 1, rate)), 6000, {}, 333);
            const ToneFit fit = fit_tone(part(heard, 1000, 4800), 10000);
            EXPECT_GT(fit.clean_decibels, 75) << rate;
            EXPECT_NEAR(fit.amplitude, 0.5, 0.005) << rate;
        }
    }
    hwy::DisableTargets(0);
}

TEST(Resampling, WhatTheOutputCannotHoldDoesNotAlias) {
    const Sound high = must(Sound::from_samples(tone(40000, 96000, 9600), 1, 96000));
    EXPECT_LT(peak(part(listen(high, 4000), 500, 3000)), 0.5 * 1e-3);
}

TEST(Resampling, PitchIsWithinACentAfterAMinute) {
    const Sound loop = must(Sound::from_samples(tone(441, 44100, 1000), 1, 44100, {.loop = true}));
    const Samples heard = listen(loop, 61 * output_rate, {.pitch = 1.37});
    EXPECT_LT(cents(frequency_of(part(heard, 60 * output_rate, output_rate)), 441 * 1.37), 0.01);
}

TEST(Resampling, ALoopPointLeavesNoTrace) {
    // The intro and the tail are noise to the fit, so either leaking into the loop would show.
    Samples samples(50, 0.6F);
    for (const float sample : tone(1000, 44100, 441)) samples.push_back(sample);
    samples.resize(600, -0.6F);
    const Sound loop =
        must(Sound::from_samples(samples, 1, 44100, {.loop = true, .loop_start = 50, .loop_end = 491}));
    EXPECT_GT(fit_tone(part(listen(loop, 6000), 100, 4800), 1000).clean_decibels, 75);
}

TEST_F(Mixing, NoChangeOfGainClicks) {
    const Voice voice = must(mixer->play(steady(0.5F), {.fade_in = 0.001}));
    Samples heard{0};
    const auto go_on = [&] {
        for (const float sample : listen(*mixer, 700, 97).left) heard.push_back(sample);
        return heard.back();
    };
    EXPECT_EQ(go_on(), 0.5F);
    must(mixer->set_volume(voice, 2));
    EXPECT_EQ(go_on(), 1);
    must(mixer->set_pan(voice, 1));
    EXPECT_EQ(go_on(), 0);
    must(mixer->set_pan(voice, -1));
    must(mixer->set_group_volume("effects", 0.5));
    EXPECT_EQ(go_on(), 0.5F);
    mixer->stop(voice);
    EXPECT_EQ(go_on(), 0);
    EXPECT_LT(largest_step(heard), 0.01);
    EXPECT_EQ(mixer->active_voices(), 0);
}

TEST_F(Mixing, AFadeTakesItsTimeInAStraightLine) {
    const Voice voice = must(mixer->play(steady(0.8F)));
    EXPECT_EQ(settled(), 0.8F);
    mixer->stop(voice, 0.5);
    const Samples heard = listen(*mixer, 25000).left;
    EXPECT_NEAR(heard[5999], 0.6, 1e-4);
    EXPECT_NEAR(heard[17999], 0.2, 1e-4);
    EXPECT_EQ(heard[24300], 0);
}

TEST_F(Mixing, GroupsScaleTheirOwnVoicesAndTheMasterScalesAll) {
    must(mixer->play(steady(0.1F)));
    must(mixer->play(steady(0.4F, {.volume = 0.5, .group = "voices"})));
    must(mixer->set_group_volume("voices", 0.25));
    EXPECT_FLOAT_EQ(settled(), 0.15F);
    must(mixer->set_group_volume(sound_groups::master, 2));
    EXPECT_FLOAT_EQ(settled(), 0.3F);
    mixer->stop_group("effects");
    EXPECT_FLOAT_EQ(settled(), 0.1F);
    EXPECT_EQ(mixer->group_volume("voices"), 0.25);
}

TEST_F(Mixing, TheOldestOfTheLowestPriorityMakesWay) {
    std::vector<Voice> voices;
    for (const int priority : {5, 1, 1, 5})
        voices.push_back(must(mixer->play(steady(0.1F), {.priority = priority})));
    settled();
    EXPECT_FALSE(must(mixer->play(steady(0.1F), {.priority = 0})));
    EXPECT_TRUE(must(mixer->play(steady(0.2F), {.priority = 1})));
    EXPECT_FLOAT_EQ(settled(), 0.5F);
    EXPECT_FALSE(mixer->playing(voices[1]));
    EXPECT_TRUE(mixer->playing(voices[0]) && mixer->playing(voices[2]));
    EXPECT_EQ(mixer->stats().stolen, 1U);
    EXPECT_EQ(mixer->stats().refused, 1U);
}

TEST_F(Mixing, AStaleVoiceLeavesItsSuccessorAlone) {
    const Voice old = must(mixer->play(steady(0.1F)));
    mixer->stop(old);
    ASSERT_EQ(must(mixer->play(steady(0.2F))).index, old.index);
    mixer->stop(old);
    mixer->stop(Voice{9999, 1});
    EXPECT_EQ(settled(), 0.2F);
}

TEST_F(Mixing, AMixerThatNobodyHearsKeepsTakingSounds) {
    for (int count = 0; count < 100; ++count) ASSERT_TRUE(must(mixer->play(steady(0.1F))));
    EXPECT_EQ(mixer->active_voices(), 4);
}

TEST_F(Mixing, ALoudMixIsTurnedDownNotClipped) {
    must(
        mixer->play(must(Sound::from_samples(tone(1000, output_rate, 9600), 1, output_rate)), {.volume = 8}));
    const Samples heard = listen(*mixer, 9600).left;
    EXPECT_LE(peak(heard), 1);
    EXPECT_GT(fit_tone(part(heard, 4800, 4800), 1000).clean_decibels, 50);
    EXPECT_GT(mixer->stats().limited_frames, 9000U);
}

TEST_F(Mixing, SenselessNumbersAreRefusedOrHarmless) {
    const Sound sound =
        must(Sound::from_samples(Samples{NAN, INFINITY, 0.5F}, 1, 384000, {.pitch = 16, .loop = true}));
    EXPECT_TRUE(fails(mixer->play(sound, {.volume = NAN}), ErrorCode::invalid_argument, {"'volume'"}));
    EXPECT_TRUE(fails(mixer->play(sound, {.pitch = 0}), ErrorCode::invalid_argument, {"'pitch'"}));
    EXPECT_TRUE(fails(mixer->play(sound, {.delay = 1e300}), ErrorCode::invalid_argument, {"'delay'"}));
    EXPECT_TRUE(fails(Mixer::make({.voices = 0}), ErrorCode::invalid_argument, {"'voices'"}));
    EXPECT_TRUE(fails(Sound::from_samples({}, 1, 48000), ErrorCode::invalid_argument));
    const Voice voice = must(mixer->play(sound, {.pitch = 16}));
    for (const float sample : listen(*mixer, 600).left) ASSERT_LE(std::abs(sample), 1);
    mixer->stop(voice, NAN);
    EXPECT_EQ(settled(), 0);
}

TEST_F(Mixing, PlayingAndMixingDoNotAllocate) {
    const std::array sounds{must(Sound::from_samples(tone(440, 44100, 500), 1, 44100)),
                            must(Sound::from_patch()),
                            must(Sound::from_tune({.tracks = {{.notes = "c/64 d+f e"}}}, {.loop = true}))};
    must(mixer->play(sounds[0]));
    std::array<float, 1600> samples{};
    const AllocationCounter allocations;
    for (int frame = 0; frame < 100; ++frame) {
        must(mixer->play(sounds[frame % 3], {.pitch = 1 + frame / 20.0}));
        mixer->render(samples);
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_GT(peak(samples), 0.1);
}

TEST_F(Mixing, OneThreadMixesWhileAnotherPlaysAndDropsSounds) {
    std::atomic<bool> in_range = true;
    std::jthread audio([&](const std::stop_token& stop) {
        std::array<float, 128> samples{};
        while (!stop.stop_requested()) {
            mixer->mix(samples);
            if (!(peak(samples) <= 1)) in_range = false;
        }
    });
    for (int count = 0; count < 300 || mixer->stats().frames < 20000; ++count) {
        const Voice voice = must(mixer->play(count % 2 == 0 ? steady(0.1F) : must(Sound::from_patch())));
        must(mixer->set_pitch(voice, 2));
        std::array<float, 16> stolen{};
        mixer->render(stolen);
    }
    mixer->stop_group();
    while (mixer->active_voices() > 0) std::this_thread::yield();
    EXPECT_TRUE(in_range);
}

}  // namespace
}  // namespace tw::test
