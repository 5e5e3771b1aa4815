#include "convex.hpp"

#include <limits>

#include "quantities.hpp"

namespace tw::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// A move at less than this angle to a surface is along it.
constexpr double grazing = 1e-9;

Vec2 next_point(const Convex& shape, std::size_t index) {
    return shape.points()[index + 1 < shape.points().size() ? index + 1 : 0];
}

/// Calls `visit(normal, gap)` for the plane of each edge of two polygons.
template <class Visitor>
void each_axis(const Convex& a, const Convex& b, Visitor&& visit) {
    for (std::size_t index = 0; index < b.normals().size(); ++index) {
        const Vec2 normal = b.normals()[index];
        visit(normal, a.lowest_along(normal) - dot(b.points()[index], normal));
    }
    for (std::size_t index = 0; index < a.normals().size(); ++index) {
        const Vec2 normal = a.normals()[index];
        visit(-normal, b.lowest_along(normal) - dot(a.points()[index], normal));
    }
}

/// From the points and edges of `shape` to `point`, leaving out any radius.
Separation distance_to(Vec2 point, const Convex& shape) {
    Separation plane{-infinity, {0, -1}};
    Vec2 nearest = point - shape.points()[0];
    for (std::size_t index = 0; index < shape.normals().size(); ++index) {
        const Vec2 offset = point - shape.points()[index];
        const Vec2 edge = next_point(shape, index) - shape.points()[index];
        const Vec2 normal = shape.normals()[index];
        const double height = dot(offset, normal);
        const double along = dot(offset, edge);
        if (height >= 0 && along >= 0 && along <= dot(edge, edge)) return {height, normal};
        if (height > plane.gap) plane = {height, normal};
        if (dot(offset, offset) < dot(nearest, nearest)) nearest = offset;
    }
    if (shape.points().size() > 2 && plane.gap <= 0) return plane;
    const double distance = length(nearest);
    return {distance, distance > 0 ? nearest / distance : plane.normal};
}

std::optional<Strike> deepening(const Separation& overlap, Vec2 shift) {
    if (dot(shift, overlap.normal) >= -grazing * length(shift)) return {};
    return Strike{0, overlap.normal, -overlap.gap};
}

std::optional<Strike> sweep_polygons(const Convex& a, Vec2 shift, const Convex& b, double slop) {
    Separation widest{-infinity, {}};
    Strike entry{-1, {}, slop};
    double exit = 1;
    each_axis(a, b, [&](Vec2 normal, double gap) {
        if (gap > widest.gap) widest = {gap, normal};
        const double clearance = gap + slop;
        const double closing = -dot(shift, normal);
        if (clearance < 0) {
            if (closing < 0) exit = std::min(exit, clearance / closing);
        } else if (closing <= 0 || closing < clearance) {
            exit = -infinity;
        } else if (clearance / closing > entry.fraction) {
            entry = {clearance / closing, normal, slop};
        }
    });
    if (widest.gap + slop < 0) return deepening(widest, shift);
    if (entry.fraction > exit) return {};
    return entry;
}

/// When a point that starts clear of `shape` comes within `reach` of it.
std::optional<Strike> sweep_point(Vec2 start, Vec2 shift, const Convex& shape, double reach) {
    // Lengthens each edge a little, so that no ray slips between two.
    constexpr double overhang = 1e-12;
    Strike first{infinity};
    for (std::size_t index = 0; index < shape.normals().size(); ++index) {
        const Vec2 normal = shape.normals()[index];
        const Vec2 offset = start - shape.points()[index];
        const double clearance = dot(offset, normal) - reach;
        const double closing = -dot(shift, normal);
        if (clearance < 0 || closing <= 0 || closing < clearance) continue;
        const double fraction = clearance / closing;
        const Vec2 edge = next_point(shape, index) - shape.points()[index];
        const double along = dot(offset + shift * fraction, edge) / dot(edge, edge);
        if (along >= -overhang && along <= 1 + overhang) return Strike{fraction, normal};
    }
    if (reach <= 0) return {};

    const double distance = length(shift);
    const Vec2 direction = shift / distance;
    for (const Vec2 corner : shape.points()) {
        const Vec2 offset = start - corner;
        const double ahead = -dot(offset, direction);
        const double aside = cross(direction, offset);
        if (ahead <= 0 || std::abs(aside) >= reach) continue;
        const double inward = std::sqrt((reach - aside) * (reach + aside));
        const double fraction = std::max(ahead - inward, 0.0) / distance;
        if (fraction < first.fraction)
            first = {fraction, (perpendicular(direction) * aside - direction * inward) / reach};
    }
    if (first.fraction > 1) return {};
    return first;
}

std::optional<Strike> sweep_round(const Convex& a, Vec2 shift, const Convex& b, double slop) {
    const Separation start = separation(a, b);
    if (start.gap + slop < 0) return deepening(start, shift);
    if (start.gap + slop > -dot(shift, start.normal)) return {};
    auto strike = sweep_point(a.points()[0], shift, b, a.radius() + b.radius() - slop);
    if (strike) strike->depth = slop;
    return strike;
}

struct Interval {
    double min = infinity;
    double max = -infinity;
};

/// The extent along `tangent` of the side of `shape` that is lowest along `direction`.
Interval lowest_side(const Convex& shape, Vec2 direction, Vec2 tangent) {
    const Rect bounds = shape.bounds();
    const double level =
        shape.lowest_along(direction) + shape.radius() + (bounds.width + bounds.height) * 1e-6;
    Interval side;
    for (const Vec2 point : shape.points()) {
        if (dot(point, direction) > level && !shape.round()) continue;
        side = {std::min(side.min, dot(point, tangent)), std::max(side.max, dot(point, tangent))};
    }
    return side;
}

}  // namespace

Convex::Convex(const ShapeView& shape, Vec2 origin, double angle) {
    if (shape.kind == ShapeKind::circle) {
        radius_ = shape.half.x;
        add(origin, {});
        return;
    }
    const Affine place = Affine::from(origin, angle);
    if (shape.kind == ShapeKind::box) {
        const Vec2 half = shape.half;
        add(place.point({-half.x, -half.y}), -place.y_axis);
        add(place.point({half.x, -half.y}), place.x_axis);
        add(place.point({half.x, half.y}), place.y_axis);
        add(place.point({-half.x, half.y}), -place.x_axis);
        return;
    }
    for (std::size_t index = 0; index < shape.points.size(); ++index) {
        const Vec2 next = shape.points[index + 1 < shape.points.size() ? index + 1 : 0];
        add(place.point(shape.points[index]), place.direction(outward(shape.points[index], next)));
    }
}

Convex::Convex(const Edge& edge) {
    add(edge.from, edge.normal);
    add(edge.to, -edge.normal);
}

void Convex::add(Vec2 point, Vec2 normal) {
    points_[count_] = point;
    normals_[count_] = normal;
    ++count_;
}

double Convex::lowest_along(Vec2 direction) const {
    double least = infinity;
    for (const Vec2 point : points()) least = std::min(least, dot(point, direction));
    return least - radius_;
}

Rect Convex::bounds() const {
    Vec2 min = points_[0];
    Vec2 max = min;
    for (const Vec2 point : points()) {
        min = lowest(min, point);
        max = highest(max, point);
    }
    return Rect::between(min, max).grown(radius_);
}

Vec2 Convex::middle() const {
    Vec2 sum;
    for (const Vec2 point : points()) sum += point;
    return sum / static_cast<double>(count_);
}

Separation separation(const Convex& a, const Convex& b) {
    if (a.round()) {
        const Separation cores = distance_to(a.points()[0], b);
        return {cores.gap - a.radius() - b.radius(), cores.normal};
    }
    if (b.round()) {
        const Separation reversed = separation(b, a);
        return {reversed.gap, -reversed.normal};
    }
    Separation widest{-infinity, {}};
    each_axis(a, b, [&](Vec2 normal, double gap) {
        if (gap > widest.gap) widest = {gap, normal};
    });
    return widest;
}

std::optional<Strike> sweep(const Convex& a, Vec2 shift, const Convex& b, double slop) {
    if (dot(shift, shift) == 0) return {};
    if (a.round()) return sweep_round(a, shift, b, slop);
    if (!b.round()) return sweep_polygons(a, shift, b, slop);
    auto reversed = sweep_round(b, -shift, a, slop);
    if (reversed) reversed->normal = -reversed->normal;
    return reversed;
}

std::optional<Strike> sweep(const Convex& a, Vec2 shift, const Edge& edge, double slop) {
    if (dot(shift, edge.normal) >= 0) return {};
    if (edge.one_way && a.lowest_along(edge.normal) - dot(edge.from, edge.normal) < -4 * slop) return {};
    const auto strike = sweep(a, shift, Convex(edge), slop);
    if (!strike || dot(strike->normal, edge.normal) < -grazing) return {};
    if (edge.one_way && strike->normal.y >= 0) return {};
    return strike;
}

Vec2 contact_point(const Convex& a, Vec2 shift, const Convex& b, Vec2 normal) {
    const Vec2 tangent = perpendicular(normal);
    const Interval of_a = lowest_side(a, normal, tangent);
    const Interval of_b = lowest_side(b, -normal, tangent);
    const double slid = dot(shift, tangent);
    const double along = (std::max(of_a.min + slid, of_b.min) + std::min(of_a.max + slid, of_b.max)) / 2;
    return tangent * along - normal * b.lowest_along(-normal);
}

bool encloses(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        const bool spans = (from.y > point.y) != (to.y > point.y);
        if (spans && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x))
            inside = !inside;
        from = to;
    }
    return inside;
}

}  // namespace tw::detail
