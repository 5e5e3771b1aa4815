#pragma once

#include <tickwork/physics/scenery.hpp>
#include <tickwork/physics/shape.hpp>

#include <array>
#include <optional>

namespace tw::detail {

/// A convex shape in its place: a clockwise polygon, a segment, or a point with a radius.
class Convex {
public:
    /// `shape` is a circle, a box or a convex polygon.
    Convex(const ShapeView& shape, Vec2 origin, double angle);
    explicit Convex(const Edge& edge);
    Convex(const Convex&) = delete;
    Convex& operator=(const Convex&) = delete;

    [[nodiscard]] bool round() const { return count_ == 1; }
    [[nodiscard]] double radius() const { return radius_; }
    [[nodiscard]] std::span<const Vec2> points() const { return {points_.data(), count_}; }
    /// Element i is the outward normal of the edge that starts at point i.
    [[nodiscard]] std::span<const Vec2> normals() const { return {normals_.data(), round() ? 0 : count_}; }
    /// The least `dot(point, direction)` over the shape, for a direction of length 1.
    [[nodiscard]] double lowest_along(Vec2 direction) const;
    [[nodiscard]] Rect bounds() const;
    /// A point well inside.
    [[nodiscard]] Vec2 middle() const;

private:
    void add(Vec2 point, Vec2 normal);

    // In unions so that making a box does not clear the room for a whole polygon.
    union {
        std::array<Vec2, max_polygon_points> points_;
    };
    union {
        std::array<Vec2, max_polygon_points> normals_;
    };
    std::size_t count_ = 0;
    double radius_ = 0;
};

struct Separation {
    double gap = 0;  ///< Below zero when the shapes overlap. Between two corners it may be too small.
    Vec2 normal;     ///< From `b` to `a`.
};

[[nodiscard]] Separation separation(const Convex& a, const Convex& b);

struct Strike {
    double fraction = 0;
    Vec2 normal;  ///< From `b` to `a`.
    /// How far the shapes overlap at that moment: the slop, or more if they did from the start.
    double depth = 0;
};

/// When `a`, moving by `shift`, first sinks `slop` into `b`. The slop is why sliding along a surface, or over
/// the seam between two, strikes nothing. Shapes that start deeper strike at once if the move would deepen
/// that.
[[nodiscard]] std::optional<Strike> sweep(const Convex& a, Vec2 shift, const Convex& b, double slop);

/// The same against the front of an edge.
[[nodiscard]] std::optional<Strike> sweep(const Convex& a, Vec2 shift, const Edge& edge, double slop);

/// The middle of where `a`, moved by `shift`, touches `b` across `normal`.
[[nodiscard]] Vec2 contact_point(const Convex& a, Vec2 shift, const Convex& b, Vec2 normal);

/// Whether a one-way body stops this strike: it must be from above, by something that was clear of it.
[[nodiscard]] inline bool lands_on(const Strike& strike, Vec2 up, double slop) {
    return dot(strike.normal, up) > 0.5 && strike.depth <= 4 * slop;
}

/// Against `gravity`, or up the screen without it.
[[nodiscard]] inline Vec2 up_from(Vec2 gravity) {
    return dot(gravity, gravity) > 0 ? -normalized(gravity) : Vec2{0, -1};
}

/// Whether `point` is inside a closed outline, which may be concave.
[[nodiscard]] bool encloses(std::span<const Vec2> outline, Vec2 point);

}  // namespace tw::detail
