#pragma once

// The one rule for which pixels a figure covers: those whose sample point is inside it.

#include <tickwork/core/geometry.hpp>

namespace tw::detail {

/// Where in a pixel it is sampled: just short of the centre, so that an edge halfway through a pixel rounds
/// up, whatever rounding error it has gathered.
inline constexpr double sample_offset = 0.5 - 1.0 / 1024;

/// Beyond this a double no longer resolves pixels, and a figure is dropped.
inline constexpr double max_coordinate = 1e15;

[[nodiscard]] inline bool is_placeable(Vec2 point) {
    return std::abs(point.x) < max_coordinate && std::abs(point.y) < max_coordinate;
}

/// The first pixel sampled at or after `position`, kept from `low` to `high`. NaN gives `low`.
[[nodiscard]] inline int pixel_edge(double position, int low, int high) {
    // Truncating down from a number above any edge rounds up, without a call or a branch.
    constexpr int above = 1 << 30;
    const double kept = std::min<double>(high, std::max<double>(low, position - sample_offset));
    return above - static_cast<int>(above - kept);
}

/// The pixels of `clip` that are sampled inside `area`.
[[nodiscard]] inline Recti covered_pixels(const Rect& area, const Recti& clip) {
    return Recti::between(
        {pixel_edge(area.x, clip.x, clip.right()), pixel_edge(area.y, clip.y, clip.bottom())},
        {pixel_edge(area.right(), clip.x, clip.right()), pixel_edge(area.bottom(), clip.y, clip.bottom())});
}

/// The part of `area` within a picture of `size`. Unlike `intersection`, it is safe for any numbers.
[[nodiscard]] inline Recti cropped(const Recti& area, Vec2i size) {
    const Recti inside = covered_pixels(area.as<double>(), {0, 0, size.x, size.y});
    return inside.empty() ? Recti{} : inside;
}

}  // namespace tw::detail
