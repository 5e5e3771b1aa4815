#pragma once

#include <tickwork/core/math.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>

namespace tw::detail {

/// A number that the control thread aims and the audio thread moves in a straight line. Only the latest aim
/// counts, so unlike a queue this cannot fill up.
class Glide {
public:
    static constexpr double shortest_seconds = 0.005;
    static constexpr double longest_seconds = 3600;

    /// Only while the audio thread is not using it.
    void reset(double value) {
        aim(value, 0);
        seen_ = aim_.load();
        value_ = target();
    }

    /// A time that makes no sense counts as the shortest.
    void aim(double target, double seconds) {
        const double time =
            seconds > shortest_seconds ? std::min(seconds, longest_seconds) : shortest_seconds;
        aim_.store(std::bit_cast<std::uint64_t>(Aim{static_cast<float>(target), static_cast<float>(time)}));
    }

    [[nodiscard]] double target() const { return std::bit_cast<Aim>(aim_.load()).target; }

    // For the audio thread.

    [[nodiscard]] double value() const { return value_; }
    double advance(double seconds) {
        const std::uint64_t bits = aim_.load();
        const auto [target, time] = std::bit_cast<Aim>(bits);
        if (bits != seen_) speed_ = std::abs(target - value_) / time;
        seen_ = bits;
        return value_ = approach(value_, target, speed_ * seconds);
    }

private:
    struct Aim {
        float target;
        float seconds;
    };

    std::atomic<std::uint64_t> aim_ = 0;
    std::uint64_t seen_ = 0;
    double value_ = 0;
    double speed_ = 0;
};

}  // namespace tw::detail
