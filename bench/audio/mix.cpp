#include <SDL3/SDL.h>
#include <tickwork/audio/mixer.hpp>
#include <tickwork/core/math.hpp>
#include <tickwork/core/random.hpp>

#include <cmath>

#include "harness.hpp"

namespace tw::bench {
namespace {

constexpr int output_rate = 48000;
/// A tenth of a second, pulled as a device would pull it.
constexpr int frames_per_pull = 480;
constexpr int pulls = 10;

using Samples = std::vector<float>;

struct Work {
    int voices = 32;
    int source_rate = 44100;
    double pitch_spread = 0;
    double target = 0;
};

/// One second of a tone, which loops without a step.
struct Tone {
    Samples samples;
    int frequency = 0;
    double pan = 0;
    float pitch = 1;
};

Tone make_tone(int frequency, int rate, double amplitude) {
    Tone tone{.samples = Samples(rate), .frequency = frequency};
    for (int frame = 0; frame < rate; ++frame) {
        tone.samples[frame] = static_cast<float>(amplitude * std::sin(2 * pi * frequency * frame / rate));
    }
    return tone;
}

std::unique_ptr<Mixer> play_all(std::span<const Tone> tones, int rate) {
    auto mixer = must(Mixer::make({.sample_rate = output_rate, .voices = static_cast<int>(tones.size())}));
    for (const Tone& tone : tones) {
        const Sound sound = must(Sound::from_samples(tone.samples, 1, rate, {.loop = true}));
        must(mixer->play(sound, {.pitch = tone.pitch, .pan = tone.pan}));
    }
    return mixer;
}

/// Resamples each voice in mono, which is SDL's cheapest way, and pans it into the mix.
class SdlMixer {
public:
    SdlMixer(std::span<const Tone> tones, int rate) {
        const SDL_AudioSpec source{SDL_AUDIO_F32, 1, rate};
        const SDL_AudioSpec output{SDL_AUDIO_F32, 1, output_rate};
        for (const Tone& tone : tones) {
            voices_.push_back({&tone, {SDL_CreateAudioStream(&source, &output), SDL_DestroyAudioStream}});
            require(SDL_SetAudioStreamFrequencyRatio(voices_.back().stream.get(), tone.pitch),
                    SDL_GetError());
        }
    }

    /// Left out of the timing: a user could queue whole sounds ahead.
    void top_up() {
        constexpr int wanted_bytes = 2 * pulls * frames_per_pull * sizeof(float);
        for (const auto& [tone, stream] : voices_) {
            if (SDL_GetAudioStreamAvailable(stream.get()) >= wanted_bytes) continue;
            SDL_PutAudioStreamData(stream.get(), tone->samples.data(),
                                   static_cast<int>(std::span(tone->samples).size_bytes()));
        }
    }

    void mix(std::span<float> samples) {
        std::array<float, frames_per_pull> mono{};
        std::array<float, frames_per_pull> left{};
        std::array<float, frames_per_pull> right{};
        for (const auto& [tone, stream] : voices_) {
            require(SDL_GetAudioStreamData(stream.get(), mono.data(), sizeof mono) == sizeof mono,
                    "SDL ran dry");
            const auto left_gain = static_cast<float>(std::sqrt(std::min(1 - tone->pan, 1.0)));
            const auto right_gain = static_cast<float>(std::sqrt(std::min(1 + tone->pan, 1.0)));
            for (int frame = 0; frame < frames_per_pull; ++frame) {
                left[frame] += mono[frame] * left_gain;
                right[frame] += mono[frame] * right_gain;
            }
        }
        for (int frame = 0; frame < frames_per_pull; ++frame) {
            samples[2 * frame] = left[frame];
            samples[2 * frame + 1] = right[frame];
        }
    }

private:
    struct Playing {
        const Tone* tone;
        std::unique_ptr<SDL_AudioStream, void (*)(SDL_AudioStream*)> stream;
    };
    std::vector<Playing> voices_;
};

/// How far a resampled 10 kHz tone stands above its error.
double clean_decibels(int rate) {
    constexpr int frequency = 10000;
    constexpr int settling = 100;
    const Tone tone = make_tone(frequency, rate, 0.5);
    const Tone ideal = make_tone(frequency, output_rate, 0.5);
    Samples heard(2 * output_rate);
    play_all({&tone, 1}, rate)->mix(heard);
    double signal = 0;
    double error = 0;
    for (int frame = settling; frame < output_rate; ++frame) {
        signal += std::pow(ideal.samples[frame], 2);
        error += std::pow(heard[2 * frame] - ideal.samples[frame], 2);
    }
    return 10 * std::log10(signal / error);
}

void measure_mix(std::string_view row, const Work& work) {
    require(clean_decibels(work.source_rate) >= 75, "the resampler is under 75 dB clean at 10 kHz");
    Random random(seed());
    std::vector<Tone> tones;
    for (int voice = 0; voice < work.voices; ++voice) {
        tones.push_back(make_tone(random.integer(100, 5000), work.source_rate, 0.9 / work.voices));
        tones.back().pan = random.uniform(-1, 1);
        tones.back().pitch = static_cast<float>(1 + random.uniform(-work.pitch_spread, work.pitch_spread));
    }
    const auto ours = play_all(tones, work.source_rate);
    SdlMixer peer(tones, work.source_rate);
    Samples our_samples(2 * frames_per_pull);
    Samples peer_samples(2 * frames_per_pull);
    const auto run_ours = [&] {
        for (int pull = 0; pull < pulls; ++pull) ours->render(our_samples);
    };
    const auto run_peer = [&] {
        for (int pull = 0; pull < pulls; ++pull) peer.mix(peer_samples);
    };

    // SDL rounds a pitched rate to whole hertz, so only unpitched voices stay in phase with ours.
    peer.top_up();
    run_ours();
    run_peer();
    double our_power = 0;
    double peer_power = 0;
    for (std::size_t at = 0; at < our_samples.size(); ++at) {
        require(work.pitch_spread > 0 || std::abs(our_samples[at] - peer_samples[at]) < 2e-3,
                "the mixes differ");
        our_power += std::pow(our_samples[at], 2);
        peer_power += std::pow(peer_samples[at], 2);
    }
    require(std::abs(our_power / peer_power - 1) < 0.1, "the mixes differ in level");

    compare(row, {"tickwork", run_ours}, {{"SDL3 audio streams", run_peer, [&] { peer.top_up(); }}},
            {.target = work.target});
}

const Row mix_row("audio/mix", [](std::string_view row) { measure_mix(row, {.target = 2}); });
const Row few_row("audio/mix2", [](std::string_view row) { measure_mix(row, {.voices = 2}); });
const Row many_row("audio/mix256", [](std::string_view row) { measure_mix(row, {.voices = 256}); });
const Row pitched_row("audio/pitched", [](std::string_view row) { measure_mix(row, {.pitch_spread = 0.3}); });

const Row synth_row("audio/synth", [](std::string_view row) {
    Tune tune;
    for (const Waveform wave : {Waveform::square, Waveform::triangle, Waveform::saw, Waveform::sine}) {
        tune.tracks.push_back(
            {{.wave = wave, .level = 0.05, .gate = 1, .filter = FilterKind::low_pass}, "c3+e+g+c5/1"});
    }
    const auto mixer = must(Mixer::make());
    must(mixer->play(must(Sound::from_tune(tune, {.loop = true}))));
    Samples samples(2 * frames_per_pull * pulls);
    // Sixteen filtered notes may take a twentieth of real time.
    budget(row, {"tickwork", [&] { mixer->render(samples); }}, 5);
});

}  // namespace
}  // namespace tw::bench
