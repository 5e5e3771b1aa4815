#pragma once

#include <tickwork/world/world.hpp>

#include <array>

namespace tw::detail {

/// One of a world's clocks. It counts ticks from its last change of speed, so rounding never adds up.
struct ClockState {
    static constexpr double max_scale = 1000;

    double now = 0;
    double scale = 1;
    bool paused = false;

    /// The speed in force since `base_tick`, when the time was `base`.
    double speed = 1;
    double base = 0;
    std::int64_t base_tick = 0;

    /// The bounds of this tick; between ticks, of the last.
    double start = 0;
    double end = 0;

    void begin_tick(std::int64_t tick, double tick_rate) {
        if (const double wanted = paused ? 0 : scale; wanted != speed) {
            speed = wanted;
            base = now;
            base_tick = tick;
        }
        start = now;
        end = std::max(now, base + static_cast<double>(tick + 1 - base_tick) * speed / tick_rate);
    }

    [[nodiscard]] bool running() const { return speed > 0; }

    /// The moment of this tick that is `time` on `other`.
    [[nodiscard]] double same_moment(double time, const ClockState& other) const {
        if (time >= other.end) return end;
        if (start == other.start && end == other.end) return time;
        return std::min(end, mix(start, end, (time - other.start) / (other.end - other.start)));
    }

    /// What falls this little past the tick's end was meant for it, and missed only by rounding.
    [[nodiscard]] double tolerance() const { return 1e-9 + end * 1e-15; }

    static Description describe() {
        constexpr double longest = 1e15;
        return tw::describe<ClockState>("clock")
            .field("now", &ClockState::now, {.min = 0, .max = longest})
            .field("scale", &ClockState::scale, {.min = 0, .max = max_scale})
            .field("paused", &ClockState::paused)
            .field("speed", &ClockState::speed, {.min = 0, .max = max_scale})
            .field("base", &ClockState::base, {.min = 0, .max = longest})
            .field("base_tick", &ClockState::base_tick, {.min = 0, .max = longest});
    }
};

struct Timeline {
    std::int64_t ticks = 0;
    std::array<ClockState, 3> clocks;

    [[nodiscard]] ClockState& operator[](Clock clock) { return clocks[static_cast<std::size_t>(clock)]; }
};

}  // namespace tw::detail
