#pragma once

#include <tickwork/core/random.hpp>

#include <cstdint>
#include <span>

#include "content.hpp"

namespace tw::detail {

/// One sounding note. Its envelope and sweeps are functions of its age in frames, so the way that it is cut
/// into blocks changes nothing.
class Oscillator {
public:
    /// Silent.
    Oscillator() = default;
    Oscillator(const SynthPatch& patch, const ScoreNote& note, int sample_rate, std::uint64_t seed);

    [[nodiscard]] bool sounding() const { return age_ < end_; }
    [[nodiscard]] std::int64_t age() const { return age_; }
    /// Adds the next frames, or as many as are left, to both channels.
    void add_to(std::span<float> left, std::span<float> right, double pitch);

private:
    [[nodiscard]] double held_level(std::int64_t age) const;
    [[nodiscard]] double envelope() const;
    void turn_sweep();
    void tune_filter();
    [[nodiscard]] double wave(double step);
    [[nodiscard]] double filtered(double input);

    const SynthPatch* patch_ = nullptr;
    double sample_rate_ = 1;
    // In frames.
    std::int64_t age_ = 0;
    std::int64_t attack_ = 0;
    std::int64_t decay_ = 0;
    std::int64_t gate_ = 0;
    std::int64_t end_ = 0;
    std::int64_t sweep_frames_ = 1;
    std::int64_t next_turn_ = 0;
    // In periods, and periods a frame.
    double phase_ = 0;
    double note_step_ = 0;
    double step_ = 0;
    double glide_ = 1;  ///< Multiplies `step_` each frame.

    Random random_;
    double noise_ = 0;
    double filter_gain_ = 0;
    double filter_scale_ = 0;
    double band_state_ = 0;
    double low_state_ = 0;
};

}  // namespace tw::detail
