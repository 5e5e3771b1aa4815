#include "frame_clock.hpp"

namespace tw::detail {
namespace {

constexpr double longest_catch_up = 0.25;
constexpr double measuring_window = 0.5;
/// Lets a frame of exactly one tick's length run a tick, however its length was rounded.
constexpr double rounding_slack = 1e-6;

}  // namespace

void FrameClock::count_frame(double seconds) {
    if (window_.seconds >= measuring_window) {
        stats_.frames_per_second = window_.frames / window_.seconds;
        stats_.ticks_per_second = window_.ticks / window_.seconds;
        stats_.longest_frame = window_.longest;
        window_ = {};
    }
    elapsed_ += seconds;
    window_.seconds += seconds;
    window_.longest = std::max(window_.longest, seconds);
    ++window_.frames;
    ++stats_.frames;
}

int FrameClock::ticks_due(double seconds) {
    const double kept = std::min(seconds, std::max(longest_catch_up, 1 / tick_rate_));
    stats_.dropped_seconds += seconds - kept;
    owed_ticks_ += kept * tick_rate_;
    const double due = std::max(0.0, std::floor(owed_ticks_ + rounding_slack));
    owed_ticks_ -= due;
    return static_cast<int>(due);
}

}  // namespace tw::detail
