#pragma once

#include <tickwork/core/geometry.hpp>

#include <array>
#include <span>

namespace tw::detail::predictive {

/// A convex shape around its centre of mass: a disc, a polygon, or one edge of an outline or a map.
struct Hull {
    /// Clockwise. A disc has its centre alone, and an edge its two ends.
    std::span<const Vec2> points;
    /// Element n points out of the face that starts at point n. An edge's front is first; a disc has none.
    std::span<const Vec2> normals;
    double radius = 0;
    /// The distance to the farthest point, and to the nearest surface. An edge's size is infinite.
    double reach = 0;
    double size = 0;
    /// For an edge, which ends are corners that can be struck.
    std::array<bool, 2> corners{true, true};
    /// Unless zero, the side in the world from which alone it blocks.
    Vec2 blocks_from;

    [[nodiscard]] bool is_disc() const { return points.size() == 1; }
    [[nodiscard]] bool is_edge() const { return points.size() == 2; }
};

/// A hull somewhere.
struct Placed {
    Placed(const Hull& shape, Vec2 position, double angle)
        : hull(shape), center(position), turn(angle == 0 || shape.is_disc() ? SinCos{} : sin_cos(angle)) {}

    [[nodiscard]] Vec2 point(std::size_t index) const { return center + rotated(hull.points[index], turn); }
    [[nodiscard]] Vec2 normal(std::size_t index) const { return rotated(hull.normals[index], turn); }
    [[nodiscard]] Vec2 local_direction(Vec2 world) const {
        return rotated(world, SinCos{-turn.sin, turn.cos});
    }

    const Hull& hull;
    Vec2 center;
    SinCos turn;
};

/// A line that rests on one hull, its owner, and has the other as far beyond it as can be.
struct Axis {
    Vec2 normal;  ///< Out of the owner.
    /// From the owner's centre to the line, plus the other's radius.
    double offset = 0;
    /// Never more than the distance between the hulls, and negative exactly when they overlap.
    double gap = 0;
    bool on_b = false;
    /// The owner's face along the line or, with `at_point`, its point on it.
    std::size_t feature = 0;
    bool at_point = false;
};

/// Where two hulls touch, or would if brought together.
struct Manifold {
    struct Point {
        Vec2 position;
        double gap = 0;
    };

    Vec2 normal;  ///< From the first hull to the second.
    /// Zero where the hulls let each other pass.
    std::size_t count = 0;
    /// In order along `perpendicular(normal)`.
    std::array<Point, 2> points;
    /// Two polygons meet at their very corners, so that a nudge would let them slide past.
    bool glancing = false;

    [[nodiscard]] std::span<const Point> span() const { return {points.data(), count}; }
    [[nodiscard]] double gap() const { return std::min(points[0].gap, points[count - 1].gap); }
};

[[nodiscard]] Axis separating_axis(const Placed& a, const Placed& b);
/// As if each hull blocked from every side.
[[nodiscard]] Manifold solid_manifold(const Placed& a, const Placed& b, const Axis& axis);
/// Only `b` may be an edge.
[[nodiscard]] Manifold find_manifold(const Placed& a, const Placed& b, const Axis& axis);

/// The manifold of two discs. Those with one centre part along x.
[[nodiscard]] inline Manifold disc_manifold(Vec2 center_a, double radius_a, Vec2 center_b, double radius_b) {
    const double distance = length(center_b - center_a);
    const Vec2 normal = distance > 0 ? (center_b - center_a) / distance : Vec2{1, 0};
    const double gap = distance - radius_a - radius_b;
    return {.normal = normal, .count = 1, .points = {{{center_a + normal * (radius_a + gap / 2), gap}}}};
}

}  // namespace tw::detail::predictive
