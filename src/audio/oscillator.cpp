#include "oscillator.hpp"

#include <tickwork/core/math.hpp>

#include <limits>

#include "block.hpp"

namespace tw::detail {
namespace {

/// The highest pitch and cutoff, as a share of the sample rate.
constexpr double highest_step = 0.49;
constexpr double noise_values_per_period = 16;
constexpr std::int64_t frames_per_filter_update = 16;

double ratio_of(double semitones) {
    return std::exp2(semitones / 12);
}

double fraction_of(std::int64_t part, std::int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

double wrapped(double phase) {
    return phase >= 1 ? phase - 1 : phase;
}

/// What rounds off a step from -1 to 1 at phase zero, so that it aliases far less (a polynomial BLEP).
double edge(double phase, double step) {
    if (phase < step) return -(1 - phase / step) * (1 - phase / step);
    if (phase > 1 - step) return (1 - (1 - phase) / step) * (1 - (1 - phase) / step);
    return 0;
}

/// Centred on zero whatever the duty, so that a note does not thump.
double square(double phase, double step, double duty) {
    const double plain = (phase < duty ? 1 : -1) + edge(phase, step) - edge(wrapped(phase + 1 - duty), step);
    const double mean = 2 * duty - 1;
    return (plain - mean) / (1 + std::abs(mean));
}

}  // namespace

Oscillator::Oscillator(const SynthPatch& patch, const ScoreNote& note, int sample_rate, std::uint64_t seed)
    : patch_(&patch),
      sample_rate_(sample_rate),
      attack_(std::llround(patch.attack * sample_rate)),
      decay_(std::llround(patch.decay * sample_rate)),
      gate_(std::llround(note.gate * sample_rate)),
      end_(gate_ + std::llround(patch.release * sample_rate)),
      sweep_frames_(std::max<std::int64_t>(
          patch.sweep_time > 0 ? std::llround(patch.sweep_time * sample_rate) : end_, 1)),
      note_step_(note.frequency / sample_rate),
      random_(seed),
      noise_(random_.uniform(-1, 1)) {}

double Oscillator::held_level(std::int64_t age) const {
    if (age < attack_) return fraction_of(age, attack_);
    if (age < attack_ + decay_) return mix(1.0, patch_->sustain, fraction_of(age - attack_, decay_));
    return patch_->sustain;
}

double Oscillator::envelope() const {
    return age_ < gate_ ? held_level(age_) : held_level(gate_) * fraction_of(end_ - age_, end_ - gate_);
}

/// Starts the sweep's next leg from its exact pitch, so that rounding never builds up.
void Oscillator::turn_sweep() {
    const std::int64_t leg = age_ / sweep_frames_;
    double from = patch_->sweep_from;
    double to = patch_->sweep;
    if (patch_->sweep_mode == SweepMode::once && leg > 0) from = to;
    if (patch_->sweep_mode == SweepMode::to_and_fro && leg % 2 == 1) std::swap(from, to);
    step_ = note_step_ * ratio_of(from);
    glide_ = ratio_of((to - from) / static_cast<double>(sweep_frames_));
    next_turn_ = from == to ? std::numeric_limits<std::int64_t>::max() : age_ + sweep_frames_;
}

double Oscillator::wave(double step) {
    const double phase = phase_;
    phase_ = wrapped(phase_ + step);
    switch (patch_->wave) {
        case Waveform::square: return square(phase, step, patch_->duty);
        case Waveform::triangle: return 1 - 4 * std::abs(wrapped(phase + 0.25) - 0.5);
        case Waveform::saw: return 2 * wrapped(phase + 0.5) - 1 - edge(wrapped(phase + 0.5), step);
        case Waveform::sine: return std::sin(static_cast<float>(2 * pi * phase));
        case Waveform::noise: break;
    }
    if (static_cast<int>(phase * noise_values_per_period) !=
        static_cast<int>(phase_ * noise_values_per_period)) {
        noise_ = random_.uniform(-1, 1);
    }
    return noise_;
}

void Oscillator::tune_filter() {
    const double cutoff = patch_->cutoff * ratio_of(patch_->cutoff_sweep * fraction_of(age_, end_));
    filter_gain_ = std::tan(pi * std::min(cutoff / sample_rate_, highest_step));
    filter_scale_ = 1 / (1 + filter_gain_ * (filter_gain_ + 1 / patch_->resonance));
}

/// A state-variable filter with trapezoidal integrators, which stays stable while its cutoff moves.
double Oscillator::filtered(double input) {
    if (patch_->filter == FilterKind::none) return input;
    if (age_ == 0 || (patch_->cutoff_sweep != 0 && age_ % frames_per_filter_update == 0)) tune_filter();
    const double band = (band_state_ + filter_gain_ * (input - low_state_)) * filter_scale_;
    const double low = low_state_ + filter_gain_ * band;
    band_state_ = 2 * band - band_state_;
    low_state_ = 2 * low - low_state_;
    if (patch_->filter == FilterKind::low_pass) return low;
    const double unit_band = band / patch_->resonance;
    return patch_->filter == FilterKind::band_pass ? unit_band : input - unit_band - low;
}

void Oscillator::add_to(std::span<float> left, std::span<float> right, double pitch) {
    if (!sounding()) return;
    const auto gains = pan_gains(static_cast<float>(patch_->pan));
    for (std::size_t frame = 0; frame < left.size() && sounding(); ++frame, ++age_) {
        if (age_ == next_turn_) turn_sweep();
        const double raw = wave(std::min(step_ * pitch, highest_step));
        const auto sample = static_cast<float>(filtered(raw) * envelope() * patch_->level);
        left[frame] += sample * gains[0];
        right[frame] += sample * gains[1];
        step_ *= glide_;
    }
}

}  // namespace tw::detail
