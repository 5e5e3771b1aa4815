#pragma once

#include <tickwork/game/game.hpp>

namespace tw::detail {

/// Turns real time into whole ticks, and measures the frame rate.
class FrameClock {
public:
    explicit FrameClock(double tick_rate) : tick_rate_(tick_rate) {}

    /// Counts a frame that took `seconds`.
    void count_frame(double seconds);
    void count_ticks(int ticks) { window_.ticks += ticks; }
    /// The ticks that have become due in `seconds`.
    [[nodiscard]] int ticks_due(double seconds);

    /// How far the present is between the last tick and the next.
    [[nodiscard]] double alpha() const { return std::max(0.0, owed_ticks_); }
    /// All the real time counted.
    [[nodiscard]] double elapsed() const { return elapsed_; }
    [[nodiscard]] const FrameStats& stats() const { return stats_; }

private:
    struct Window {
        double seconds = 0;
        double longest = 0;
        double frames = 0;
        double ticks = 0;
    };

    double tick_rate_;
    double owed_ticks_ = 0;
    double elapsed_ = 0;
    Window window_;
    FrameStats stats_;
};

}  // namespace tw::detail
