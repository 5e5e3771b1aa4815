#include "manifold.hpp"

#include "path.hpp"
#include "tolerance.hpp"

#include <utility>

namespace tw::detail::predictive {
namespace {

std::size_t after(const Hull& hull, std::size_t index) {
    return index + 1 == hull.points.size() ? 0 : index + 1;
}

/// The face of `owner` that has all the points of `other` farthest beyond it.
Axis best_face(const Placed& owner, const Placed& other) {
    const Vec2 between = other.center - owner.center;
    Axis best{.gap = -never};
    for (std::size_t face = 0; face < owner.hull.normals.size(); ++face) {
        const Vec2 normal = owner.normal(face);
        const Vec2 seen = other.local_direction(normal);
        double nearest = never;
        for (const Vec2 point : other.hull.points) nearest = std::min(nearest, dot(seen, point));

        const double offset = dot(owner.hull.normals[face], owner.hull.points[face]) + other.hull.radius;
        const double gap = dot(normal, between) + nearest - offset;
        if (gap > best.gap) best = {.normal = normal, .offset = offset, .gap = gap, .feature = face};
    }
    return best;
}

Axis axis_to_disc(const Placed& polygon, const Placed& disc) {
    const Axis face = best_face(polygon, disc);
    const std::size_t next = after(polygon.hull, face.feature);
    const Vec2 along = perpendicular(face.normal);
    const bool before = dot(disc.center - polygon.point(face.feature), along) < 0;
    const bool beyond = dot(disc.center - polygon.point(next), along) > 0;
    if (!before && !beyond) return face;

    const std::size_t corner = before ? face.feature : next;
    const Vec2 position = polygon.point(corner);
    const double distance = length(disc.center - position);
    const Vec2 normal = (disc.center - position) / distance;
    return {.normal = normal,
            .offset = dot(normal, position - polygon.center) + disc.hull.radius,
            .gap = distance - disc.hull.radius,
            .feature = corner,
            .at_point = true};
}

Axis on_b(Axis axis) {
    axis.on_b = true;
    return axis;
}

std::size_t face_against(const Placed& polygon, Vec2 normal) {
    const Vec2 seen = polygon.local_direction(normal);
    const std::span<const Vec2> normals = polygon.hull.normals;
    std::size_t best = 0;
    for (std::size_t face = 1; face < normals.size(); ++face) {
        if (dot(normals[face], seen) < dot(normals[best], seen)) best = face;
    }
    return best;
}

/// The part of the nearest face of `other` that lies over a face of `owner`. Its normal leaves `owner`.
Manifold clip_to_face(const Placed& owner, std::size_t face, const Placed& other) {
    const Vec2 normal = owner.normal(face);
    const Vec2 along = perpendicular(normal);
    const Vec2 origin = owner.point(face);
    const double width = dot(owner.point(after(owner.hull, face)) - origin, along);

    const std::size_t incident = face_against(other, normal);
    Vec2 low = other.point(after(other.hull, incident)) - origin;
    Vec2 high = other.point(incident) - origin;
    if (dot(low, along) > dot(high, along)) std::swap(low, high);
    const double from = dot(low, along);
    const double to = dot(high, along);

    const auto point_at = [&](double place, Vec2 otherwise) {
        const Vec2 point = to > from ? mix(low, high, (place - from) / (to - from)) : otherwise;
        const double gap = dot(point, normal);
        return Manifold::Point{origin + point - normal * (gap / 2), gap};
    };
    const double first = std::clamp(0.0, from, to);
    const double last = std::clamp(width, from, to);
    const double lip = tolerance::graze * std::min(owner.hull.size, other.hull.size);
    return {.normal = normal,
            .count = 2,
            .points = {point_at(first, low), point_at(last, high)},
            .glancing = std::min({to, width - from}) < std::min(lip, width / 2) && last - first < lip};
}

Manifold reversed(Manifold manifold) {
    manifold.normal = -manifold.normal;
    if (manifold.count == 2) std::swap(manifold.points[0], manifold.points[1]);
    return manifold;
}

/// An edge blocks from the front only. An end where the surface goes on is no corner: there the next edge
/// does the blocking, and this one pushes along its own normal or not at all.
Manifold edge_manifold(const Placed& a, const Placed& edge, const Axis& axis) {
    if (dot(a.center - edge.point(0), edge.normal(0)) <= 0) return {};
    if (a.hull.is_disc()) {
        return axis.at_point && !edge.hull.corners[axis.feature] ? Manifold{} : solid_manifold(a, edge, axis);
    }
    const std::size_t nearer_end = dot(edge.point(1) - edge.point(0), axis.normal) < 0 ? 1 : 0;
    if (!axis.on_b && edge.hull.corners[nearer_end]) return solid_manifold(a, edge, axis);

    const Manifold manifold = reversed(clip_to_face(edge, 0, a));
    const bool beside = manifold.points[0].position == manifold.points[1].position;
    return beside && !axis.on_b ? Manifold{} : manifold;
}

bool lets_pass(const Hull& hull, Vec2 outward, double depth) {
    constexpr double steepest = 0.5;  // The cosine of the angle from `blocks_from`.
    if (hull.blocks_from == Vec2{}) return false;
    return dot(outward, hull.blocks_from) < steepest || depth > tolerance::one_way;
}

}  // namespace

Axis separating_axis(const Placed& a, const Placed& b) {
    if (a.hull.is_disc() && b.hull.is_disc()) {
        const Manifold discs = disc_manifold(a.center, a.hull.radius, b.center, b.hull.radius);
        return {.normal = discs.normal, .offset = a.hull.radius + b.hull.radius, .gap = discs.gap()};
    }
    if (b.hull.is_disc()) return axis_to_disc(a, b);
    if (a.hull.is_disc()) return on_b(axis_to_disc(b, a));
    const Axis of_a = best_face(a, b);
    const Axis of_b = best_face(b, a);
    return of_a.gap > of_b.gap ? of_a : on_b(of_b);
}

Manifold solid_manifold(const Placed& a, const Placed& b, const Axis& axis) {
    const Placed& owner = axis.on_b ? b : a;
    const Placed& other = axis.on_b ? a : b;
    Manifold manifold{.normal = axis.normal, .count = 1};
    if (other.hull.is_disc()) {
        manifold.points[0] = {other.center - axis.normal * (other.hull.radius + axis.gap / 2), axis.gap};
    } else {
        manifold = clip_to_face(owner, axis.feature, other);
    }
    return axis.on_b ? reversed(manifold) : manifold;
}

Manifold find_manifold(const Placed& a, const Placed& b, const Axis& axis) {
    const Manifold manifold = b.hull.is_edge() ? edge_manifold(a, b, axis) : solid_manifold(a, b, axis);
    if (manifold.count == 0) return manifold;
    const double depth = -manifold.gap();
    const bool passes = lets_pass(a.hull, manifold.normal, depth / b.hull.size) ||
                        lets_pass(b.hull, -manifold.normal, depth / a.hull.size);
    return passes ? Manifold{} : manifold;
}

}  // namespace tw::detail::predictive
