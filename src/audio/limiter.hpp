#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace tw::detail {

/// Turns a mix down at once when it would clip, and slowly back up. Below full scale it changes nothing.
class Limiter {
public:
    explicit Limiter(int sample_rate) : recovery_(1 / (recovery_seconds * sample_rate)) {}

    /// Limits interleaved stereo whose largest magnitude is `peak`, and returns how many frames it changed.
    std::size_t apply(std::span<float> samples, float peak) {
        if (peak <= 1 && gain_ == 1) return 0;
        std::size_t changed = 0;
        for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
            const double loudest = std::max({std::abs(samples[at]), std::abs(samples[at + 1]), 1.0F});
            gain_ = std::min(gain_ * (1 + recovery_), 1 / loudest);
            samples[at] = static_cast<float>(samples[at] * gain_);
            samples[at + 1] = static_cast<float>(samples[at + 1] * gain_);
            if (gain_ < 1) ++changed;
        }
        return changed;
    }

private:
    static constexpr double recovery_seconds = 0.25;

    double recovery_;
    double gain_ = 1;
};

}  // namespace tw::detail
