#pragma once

// Makes signals and measures them.

#include <tickwork/audio/mixer.hpp>
#include <tickwork/core/math.hpp>

#include <cmath>
#include <vector>

#include "support/results.hpp"

namespace tw::test {

using Samples = std::vector<float>;

inline constexpr int output_rate = 48000;

inline Samples tone(double frequency, int sample_rate, int frames, double amplitude = 0.5) {
    Samples samples(frames);
    for (int frame = 0; frame < frames; ++frame) {
        samples[frame] = static_cast<float>(amplitude * std::sin(2 * pi * frequency * frame / sample_rate));
    }
    return samples;
}

/// A sound that stays at one level, so that the output shows the gain.
inline Sound steady(float level, SoundOptions options = {}) {
    options.loop = true;
    return must(Sound::from_samples(Samples(100, level), 1, output_rate, options));
}

struct Stereo {
    Samples left;
    Samples right;
};

/// The mixer's next frames, pulled `piece` at a time.
inline Stereo listen(Mixer& mixer, int frames, int piece = 4096) {
    Samples both(2 * frames);
    for (int done = 0; done < frames; done += piece) {
        mixer.render(std::span(both).subspan(2 * done, 2 * std::min(piece, frames - done)));
    }
    Stereo heard{Samples(frames), Samples(frames)};
    const float* sample = both.data();
    for (float *left = heard.left.data(), *right = heard.right.data(); sample != both.data() + both.size();) {
        *left++ = *sample++;
        *right++ = *sample++;
    }
    return heard;
}

/// The left channel of a sound played alone.
inline Samples listen(const Sound& sound, int frames, const PlayOptions& options = {}, int piece = 4096) {
    const auto mixer = must(Mixer::make());
    must(mixer->play(sound, options));
    return listen(*mixer, frames, piece).left;
}

inline std::span<const float> part(const Samples& samples, int first, int count) {
    return std::span(samples).subspan(first, count);
}

inline double peak(std::span<const float> samples) {
    double largest = 0;
    for (const float sample : samples) largest = std::max<double>(largest, std::abs(sample));
    return largest;
}

inline double largest_step(std::span<const float> samples) {
    double largest = 0;
    for (std::size_t at = 1; at < samples.size(); ++at)
        largest = std::max<double>(largest, std::abs(samples[at] - samples[at - 1]));
    return largest;
}

/// In hertz, from the first and last upward crossings of zero.
inline double frequency_of(std::span<const float> samples) {
    std::vector<double> crossings;
    for (std::size_t at = 1; at < samples.size(); ++at) {
        if (samples[at - 1] < 0 && samples[at] >= 0) {
            crossings.push_back(static_cast<double>(at) - samples[at] / (samples[at] - samples[at - 1]));
        }
    }
    if (crossings.size() < 2) return 0;
    return static_cast<double>(crossings.size() - 1) * output_rate / (crossings.back() - crossings.front());
}

inline double cents(double frequency, double reference) {
    return std::abs(1200 * std::log2(frequency / reference));
}

struct ToneFit {
    double amplitude = 0;
    double clean_decibels = 0;  ///< The tone's power over that of all else.
};

/// The samples must hold a whole number of the tone's periods.
inline ToneFit fit_tone(std::span<const float> samples, double frequency) {
    double along_sin = 0;
    double along_cos = 0;
    double power = 0;
    for (std::size_t at = 0; at < samples.size(); ++at) {
        const double angle = 2 * pi * frequency * static_cast<double>(at) / output_rate;
        along_sin += samples[at] * std::sin(angle);
        along_cos += samples[at] * std::cos(angle);
        power += double{samples[at]} * samples[at];
    }
    const auto count = static_cast<double>(samples.size());
    const double amplitude = 2 * std::hypot(along_sin, along_cos) / count;
    const double tone_power = amplitude * amplitude / 2;
    return {amplitude, 10 * std::log10(tone_power / std::abs(power / count - tone_power))};
}

}  // namespace tw::test
