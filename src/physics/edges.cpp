#include <tickwork/physics/scenery.hpp>

#include <array>

#include "quantities.hpp"

namespace tw {
namespace {

/// Whether a clockwise outline turns outward at `middle`.
bool is_corner(Vec2 before, Vec2 middle, Vec2 after) {
    constexpr double straight = 1e-9;
    const Vec2 in = normalized(middle - before);
    const Vec2 out = normalized(after - middle);
    return cross(in, out) > straight || dot(in, out) < straight - 1;
}

/// Visits the edges of the closed outline whose points are `point(0)` to `point(count - 1)`.
void each_edge_of_loop(std::size_t count, auto point, const Rect& area, EdgeVisitor visit) {
    Vec2 to = point(0);
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 from = std::exchange(to, point(index + 1 < count ? index + 1 : 0));
        if (!detail::touch(detail::spanning(from, to), area)) continue;
        visit({.from = from,
               .to = to,
               .normal = detail::outward(from, to),
               .corner_at_from = is_corner(point((index + count - 1) % count), from, to),
               .corner_at_to = is_corner(from, to, point((index + 2) % count)),
               .key = index});
    }
}

}  // namespace

void each_edge(const ShapeView& shape, Vec2 origin, double angle, const Rect& area, EdgeVisitor visit) {
    const Vec2 half = shape.half;
    std::array<Vec2, 4> corners{{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}};
    if (shape.kind == ShapeKind::keep_inside) std::ranges::reverse(corners);
    const bool boxed = shape.kind == ShapeKind::box || shape.kind == ShapeKind::keep_inside;
    const std::span<const Vec2> points = boxed ? corners : shape.points;
    if (points.size() < 2) return;

    // A line is a loop with no inside: there and back again.
    const std::size_t count = shape.kind == ShapeKind::polyline ? 2 * points.size() - 2 : points.size();
    const Affine place = Affine::from(origin, angle);
    const auto point = [&](std::size_t index) {
        return place.point(points[index < points.size() ? index : count - index]);
    };
    each_edge_of_loop(count, point, area, visit);
}

}  // namespace tw
