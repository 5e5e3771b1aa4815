#pragma once

#include <tickwork/core/geometry.hpp>

#include <limits>

namespace tw::detail::predictive {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// The motion of a centre of mass from `start` on: a parabola, with a steady spin.
struct Path {
    Vec2 position;
    Vec2 velocity;
    Vec2 acceleration;
    double start = 0;
    double angle = 0;
    double spin = 0;

    [[nodiscard]] Vec2 position_at(double time) const {
        const double elapsed = time - start;
        return position + (velocity + acceleration * (elapsed / 2)) * elapsed;
    }
    [[nodiscard]] Vec2 velocity_at(double time) const { return velocity + acceleration * (time - start); }
    [[nodiscard]] double angle_at(double time) const { return angle + spin * (time - start); }
    [[nodiscard]] bool still() const { return velocity == Vec2{} && acceleration == Vec2{} && spin == 0; }

    /// The same motion, starting at `time`.
    [[nodiscard]] Path from(double time) const {
        return {position_at(time), velocity_at(time), acceleration, time, angle_at(time), spin};
    }

    /// A rectangle around the centre's way between two times, grown by `extent` on each side.
    [[nodiscard]] Rect swept(double begin, double end, Vec2 extent) const {
        const Vec2 first = position_at(begin);
        const Vec2 last = position_at(end);
        const double bulge = (end - begin) * (end - begin) / 8;
        const Vec2 half{
            std::abs(last.x - first.x) / 2 + std::abs(acceleration.x) * bulge + extent.x,
            std::abs(last.y - first.y) / 2 + std::abs(acceleration.y) * bulge + extent.y,
        };
        return Rect::around((first + last) * 0.5, half * 2.0);
    }
};

/// How long until `gap + rate t + acceleration t² / 2` falls to zero, for a gap that is not negative. Each
/// branch uses the form of the root that subtracts nothing, so a tiny acceleration loses no digits.
[[nodiscard]] inline double time_to_close(double gap, double rate, double acceleration) {
    if (acceleration == 0) return rate < 0 ? gap / -rate : never;
    const double discriminant = rate * rate - 2 * acceleration * gap;
    if (rate < 0) return discriminant >= 0 ? 2 * gap / (std::sqrt(discriminant) - rate) : never;
    return acceleration < 0 ? (rate + std::sqrt(discriminant)) / -acceleration : never;
}

/// How long until two discs that do not overlap touch, given their relative position and steady velocity.
[[nodiscard]] inline double time_to_meet(Vec2 offset, Vec2 velocity, double radii) {
    const double approach = -dot(offset, velocity);
    const double miss = cross(offset, velocity);
    const double discriminant = radii * radii * dot(velocity, velocity) - miss * miss;
    if (std::min(approach, discriminant) <= 0) return never;
    return std::max(dot(offset, offset) - radii * radii, 0.0) / (approach + std::sqrt(discriminant));
}

/// Whether two rectangles overlap or touch.
[[nodiscard]] inline bool meet(const Rect& a, const Rect& b) {
    const double across = std::min(a.right(), b.right()) - std::max(a.x, b.x);
    const double down = std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y);
    return std::min(across, down) >= 0;
}

}  // namespace tw::detail::predictive
