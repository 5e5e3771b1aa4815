#include <tickwork/physics/shape.hpp>

#include <algorithm>

#include "quantities.hpp"

namespace tw {
namespace {

using Points = std::span<const Vec2>;

Vec2 after(Points points, std::size_t index, std::size_t steps = 1) {
    return points[(index + steps) % points.size()];
}

/// Positive for a clockwise outline.
double twice_area(Points points) {
    double sum = 0;
    for (std::size_t index = 1; index + 1 < points.size(); ++index)
        sum += cross(points[index] - points[0], points[index + 1] - points[0]);
    return sum;
}

bool turns_one_way(Points points) {
    // Points meant to be in line may miss it by a rounding error.
    constexpr double straight = 1e-12;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 in = after(points, index) - points[index];
        const Vec2 out = after(points, index, 2) - after(points, index);
        if (cross(in, out) < -straight * length(in) * length(out)) return false;
    }
    return true;
}

bool straddles(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
    return cross(to - from, a - from) * cross(to - from, b - from) < 0;
}

Result<> check_no_crossing(Points points) {
    for (std::size_t first = 0; first < points.size(); ++first) {
        const Vec2 a = points[first];
        const Vec2 b = after(points, first);
        for (std::size_t second = first + 2; second < points.size(); ++second) {
            const Vec2 c = points[second];
            const Vec2 d = second + 1 < points.size() ? points[second + 1] : points[0];
            if (!straddles(a, b, c, d) || !straddles(c, d, a, b)) continue;
            return fail(ErrorCode::invalid_argument,
                        "the polygon crosses itself: the edge from ({}, {}) crosses the one from ({}, {})",
                        a.x, a.y, c.x, c.y);
        }
    }
    return {};
}

Result<> check_size(std::string_view name, double size) {
    if (size >= detail::min_quantity && size <= max_quantity) return {};
    return fail(ErrorCode::invalid_argument, "the shape's {} must be above zero and finite, not {}", name,
                size);
}

Result<> check_points(std::string_view name, Points points, std::size_t fewest) {
    if (points.size() < fewest) {
        return fail(ErrorCode::invalid_argument, "a {} needs at least {} different points, not {}", name,
                    fewest, points.size());
    }
    if (points.size() > max_outline_points) {
        return fail(ErrorCode::limit, "a {} has at most {} points, not {}", name, max_outline_points,
                    points.size());
    }
    for (const Vec2 point : points) {
        if (!detail::sensible(point)) return detail::senseless(name, point);
    }
    return {};
}

bool coincide(Vec2 a, Vec2 b) {
    return length(a - b) < detail::min_quantity;
}

void drop_repeats(std::vector<Vec2>& points) {
    points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
}

}  // namespace

Shape::Shape(Polygon polygon) : points_(std::move(polygon.points)) {
    drop_repeats(points_);
    if (points_.size() > 1 && coincide(points_.front(), points_.back())) points_.pop_back();
    if (twice_area(points_) < 0) std::ranges::reverse(points_);
    const bool convex = points_.size() <= max_polygon_points && turns_one_way(points_);
    kind_ = convex ? ShapeKind::polygon : ShapeKind::outline;
}

Shape::Shape(Polyline line) : kind_(ShapeKind::polyline), points_(std::move(line.points)) {
    drop_repeats(points_);
}

Shape::Shape(const ShapeView& view)
    : kind_(view.kind), half_(view.half), points_(view.points.begin(), view.points.end()) {}

Result<> Shape::validate() const {
    switch (kind_) {
        case ShapeKind::none: return {};
        case ShapeKind::circle: return check_size("radius", half_.x);
        case ShapeKind::box:
        case ShapeKind::keep_inside:
            TW_TRY(check_size("width", 2 * half_.x));
            return check_size("height", 2 * half_.y);
        case ShapeKind::polygon:
        case ShapeKind::outline:
            TW_TRY(check_points("polygon", points_, 3));
            TW_TRY(check_no_crossing(points_));
            if (twice_area(points_) > detail::min_quantity * detail::min_quantity) return {};
            return fail(ErrorCode::invalid_argument, "the polygon has no area: its points are in a line");
        case ShapeKind::polyline: return check_points("polyline", points_, 2);
    }
    std::unreachable();
}

Vec2 centroid(const ShapeView& shape) {
    if (shape.kind != ShapeKind::polygon && shape.kind != ShapeKind::outline) return {};
    const Points points = shape.points;
    Vec2 moment;
    for (std::size_t index = 1; index + 1 < points.size(); ++index) {
        const Vec2 a = points[index] - points[0];
        const Vec2 b = points[index + 1] - points[0];
        moment += (a + b) * cross(a, b);
    }
    return points[0] + moment / (3 * twice_area(points));
}

double unit_inertia(const ShapeView& shape) {
    if (shape.kind == ShapeKind::circle) return shape.half.x * shape.half.x / 2;
    if (shape.kind == ShapeKind::box) return dot(shape.half, shape.half) / 3;
    if (shape.kind != ShapeKind::polygon) return 0;

    const Vec2 center = centroid(shape);
    double moment = 0;
    for (std::size_t index = 0; index < shape.points.size(); ++index) {
        const Vec2 a = shape.points[index] - center;
        const Vec2 b = after(shape.points, index) - center;
        moment += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b));
    }
    return moment / (6 * twice_area(shape.points));
}

Rect bounds(const ShapeView& shape, Vec2 origin, double angle) {
    if (shape.points.empty()) {
        if (angle == 0 || shape.kind == ShapeKind::circle) return Rect::around(origin, shape.half * 2);
        return Affine::from(origin, angle).bounds(Rect::around({}, shape.half * 2));
    }
    const Affine place = Affine::from(origin, angle);
    Vec2 min = place.point(shape.points.front());
    Vec2 max = min;
    for (const Vec2 local : shape.points) {
        min = detail::lowest(min, place.point(local));
        max = detail::highest(max, place.point(local));
    }
    return Rect::between(min, max);
}

}  // namespace tw
