#pragma once

#include <cstdint>

namespace tw {

/// A seeded generator (SplitMix64) whose whole state is one number, so it can live in a `State`.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed = 0) : state_(seed) {}

    /// Seeding another generator with this continues the sequence.
    [[nodiscard]] constexpr std::uint64_t state() const { return state_; }

    /// 64 random bits.
    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// From 0 up to, but not including, 1.
    constexpr double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }

    /// From `low` to `high`, both included; `low` if the range is empty.
    constexpr int integer(int low, int high) {
        if (high <= low) return low;
        const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>(next() % count));
    }

    constexpr bool chance(double probability) { return uniform() < probability; }

private:
    std::uint64_t state_;
};

}  // namespace tw
