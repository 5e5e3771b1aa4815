#pragma once

#include <tickwork/physics/shape.hpp>

namespace tw::detail {

/// The smallest size or mass, which keeps their squares and inverses finite.
inline constexpr double min_quantity = 1e-15;

/// False for NaN too.
inline bool sensible(double value) {
    return std::abs(value) <= max_quantity;
}
inline bool sensible(Vec2 value) {
    return sensible(value.x) && sensible(value.y);
}

inline std::unexpected<Error> senseless(std::string_view name, double value) {
    return fail(ErrorCode::invalid_argument, "'{}' must be finite and within ±{}, not {}", name, max_quantity,
                value);
}
inline std::unexpected<Error> senseless(std::string_view name, Vec2 value) {
    return senseless(name, sensible(value.x) ? value.y : value.x);
}

inline std::unexpected<Error> gone(std::string_view what) {
    return fail(ErrorCode::stale_handle, "the {} no longer exists", what);
}

/// Like `Rect::overlaps`, but touching counts.
inline bool touch(const Rect& a, const Rect& b) {
    return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}

inline Vec2 lowest(Vec2 a, Vec2 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y)};
}
inline Vec2 highest(Vec2 a, Vec2 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y)};
}
inline Rect spanning(Vec2 a, Vec2 b) {
    return Rect::between(lowest(a, b), highest(a, b));
}

/// All that `area` covers as it moves by `shift`.
inline Rect swept(const Rect& area, Vec2 shift) {
    return {area.x + std::min(shift.x, 0.0), area.y + std::min(shift.y, 0.0), area.width + std::abs(shift.x),
            area.height + std::abs(shift.y)};
}

/// The outward normal of an edge of a clockwise shape.
inline Vec2 outward(Vec2 from, Vec2 to) {
    return normalized(-perpendicular(to - from));
}

}  // namespace tw::detail
