#pragma once

#include <tickwork/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace tw {

/// A point or a displacement. x points right and y down.
template <class T>
struct Vector {
    T x = 0;
    T y = 0;

    /// The same vector in another number type.
    template <class U>
    [[nodiscard]] constexpr Vector<U> as() const {
        return {static_cast<U>(x), static_cast<U>(y)};
    }

    friend constexpr bool operator==(Vector, Vector) = default;
    friend constexpr Vector operator-(Vector a) { return {-a.x, -a.y}; }
    friend constexpr Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vector operator*(Vector a, T factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vector operator*(T factor, Vector a) { return a * factor; }
    friend constexpr Vector operator/(Vector a, T divisor) { return {a.x / divisor, a.y / divisor}; }
    constexpr Vector& operator+=(Vector other) { return *this = *this + other; }
    constexpr Vector& operator-=(Vector other) { return *this = *this - other; }
    constexpr Vector& operator*=(T factor) { return *this = *this * factor; }
};

using Vec2 = Vector<double>;  ///< For simulation.
using Vec2f = Vector<float>;  ///< For drawing.
using Vec2i = Vector<int>;    ///< For pixels and cells.

template <class T>
[[nodiscard]] constexpr T dot(Vector<T> a, Vector<T> b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is clockwise of `a` on screen.
template <class T>
[[nodiscard]] constexpr T cross(Vector<T> a, Vector<T> b) {
    return a.x * b.y - a.y * b.x;
}

/// Each axis multiplied by its own factor.
template <class T>
[[nodiscard]] constexpr Vector<T> scaled(Vector<T> a, Vector<T> factors) {
    return {a.x * factors.x, a.y * factors.y};
}

/// A quarter turn clockwise on screen.
template <class T>
[[nodiscard]] constexpr Vector<T> perpendicular(Vector<T> a) {
    return {-a.y, a.x};
}

template <class T>
[[nodiscard]] T length(Vector<T> a) {
    return std::sqrt(dot(a, a));
}

/// The same direction with length 1; zero stays zero.
template <class T>
[[nodiscard]] Vector<T> normalized(Vector<T> a) {
    const T size = length(a);
    return size > 0 ? a / size : Vector<T>{};
}

/// `a`, shortened if it is longer than `limit`.
[[nodiscard]] inline Vec2 limited(Vec2 a, double limit) {
    const double size = length(a);
    return size > limit ? a * (limit / size) : a;
}

/// Turned clockwise on screen.
[[nodiscard]] constexpr Vec2 rotated(Vec2 a, SinCos turn) {
    return {a.x * turn.cos - a.y * turn.sin, a.x * turn.sin + a.y * turn.cos};
}
[[nodiscard]] inline Vec2 rotated(Vec2 a, double angle) {
    return rotated(a, sin_cos(angle));
}

template <class T>
[[nodiscard]] bool is_finite(Vector<T> a) {
    return std::isfinite(a.x) && std::isfinite(a.y);
}

/// An upright rectangle. It holds its left and top edges but not its right and bottom ones.
template <class T>
struct Rectangle {
    T x = 0;
    T y = 0;
    T width = 0;
    T height = 0;

    [[nodiscard]] static constexpr Rectangle between(Vector<T> min, Vector<T> max) {
        return {min.x, min.y, max.x - min.x, max.y - min.y};
    }
    [[nodiscard]] static constexpr Rectangle around(Vector<T> center, Vector<T> size) {
        return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
    }

    template <class U>
    [[nodiscard]] constexpr Rectangle<U> as() const {
        return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(width), static_cast<U>(height)};
    }

    [[nodiscard]] constexpr T right() const { return x + width; }
    [[nodiscard]] constexpr T bottom() const { return y + height; }
    [[nodiscard]] constexpr Vector<T> position() const { return {x, y}; }
    [[nodiscard]] constexpr Vector<T> size() const { return {width, height}; }
    [[nodiscard]] constexpr Vector<T> center() const { return {x + width / 2, y + height / 2}; }
    [[nodiscard]] constexpr bool empty() const { return !(width > 0 && height > 0); }

    [[nodiscard]] constexpr bool contains(Vector<T> point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    [[nodiscard]] constexpr bool overlaps(const Rectangle& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
    /// The shared part, which is `empty` if there is none.
    [[nodiscard]] constexpr Rectangle intersection(const Rectangle& other) const {
        return between({std::max(x, other.x), std::max(y, other.y)},
                       {std::min(right(), other.right()), std::min(bottom(), other.bottom())});
    }
    /// The smallest rectangle that holds both.
    [[nodiscard]] constexpr Rectangle merged(const Rectangle& other) const {
        return between({std::min(x, other.x), std::min(y, other.y)},
                       {std::max(right(), other.right()), std::max(bottom(), other.bottom())});
    }
    [[nodiscard]] constexpr Rectangle grown(T margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }

    friend constexpr bool operator==(const Rectangle&, const Rectangle&) = default;
};

using Rect = Rectangle<double>;
using Rectf = Rectangle<float>;
using Recti = Rectangle<int>;

/// A linear map followed by a shift: where the two axes and the origin land.
struct Affine {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin;

    /// Scales, then turns, then moves.
    [[nodiscard]] static Affine from(Vec2 position, double angle = 0, Vec2 scale = {1, 1}) {
        const SinCos turn = angle == 0 ? SinCos{} : sin_cos(angle);
        return {Vec2{turn.cos, turn.sin} * scale.x, Vec2{-turn.sin, turn.cos} * scale.y, position};
    }

    [[nodiscard]] constexpr Vec2 direction(Vec2 a) const { return x_axis * a.x + y_axis * a.y; }
    [[nodiscard]] constexpr Vec2 point(Vec2 a) const { return origin + direction(a); }
    [[nodiscard]] constexpr double determinant() const { return cross(x_axis, y_axis); }

    /// The map that undoes this one, whose determinant must not be zero.
    [[nodiscard]] constexpr Affine inverse() const {
        const double area = determinant();
        Affine result{Vec2{y_axis.y, -x_axis.y} / area, Vec2{-y_axis.x, x_axis.x} / area, {}};
        result.origin = -result.direction(origin);
        return result;
    }

    /// The upright rectangle around the image of `area`.
    [[nodiscard]] Rect bounds(const Rect& area) const {
        const Vec2 size{std::abs(x_axis.x) * area.width + std::abs(y_axis.x) * area.height,
                        std::abs(x_axis.y) * area.width + std::abs(y_axis.y) * area.height};
        return Rect::around(point(area.center()), size);
    }

    /// `inner` first, then `outer`.
    friend constexpr Affine operator*(const Affine& outer, const Affine& inner) {
        return {outer.direction(inner.x_axis), outer.direction(inner.y_axis), outer.point(inner.origin)};
    }
    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

}  // namespace tw
