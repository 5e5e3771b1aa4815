// Finds what is in a moving body's way.
#include "arcade.hpp"
#include "scenery_parts.hpp"

namespace tw::detail {
namespace {

/// Of two strikes at the same moment, the firmer wins, so that a body half on a ledge cannot drop through.
void keep_first(std::optional<Obstacle>& first, const Obstacle& other) {
    if (first && other.strike.fraction > first->strike.fraction) return;
    if (!first || other.strike.fraction < first->strike.fraction || (first->one_way && !other.one_way))
        first = other;
}

Obstacle obstacle_at(const Strike& strike, const Edge& edge, std::uint32_t body) {
    return {.strike = strike,
            .body = body,
            .one_way = edge.one_way,
            .part = edge.part,
            .from = edge.from,
            .to = edge.to};
}

}  // namespace

std::optional<Obstacle> Arcade::find_obstacle(std::uint32_t index, Vec2 shift, Ignoring ignoring) {
    const Body& body = bodies_[index];
    const double slop = slop_of(body, bodies_);
    std::optional<Obstacle> first;
    if (!scene_.scenery.empty() && body.meets_scenery()) sweep_scenery(body, shift, slop, first);
    if (bodies_can_meet()) sweep_bodies(index, shift, slop, ignoring, first);
    return first;
}

void Arcade::sweep_scenery(const Body& body, Vec2 shift, double slop, std::optional<Obstacle>& first) const {
    const detail::SceneryParts& parts = *scene_.scenery.parts();
    const bool ledges = !body.flags.has(BodyFlag::drop_through);
    const bool upright_box = body.kind == ShapeKind::box && body.motion.angle == 0;
    if (upright_box && parts.has_blocks) {
        if (const auto hit =
                parts.sweep_box(body.motion.position + body.offset, body.half, shift, slop, ledges))
            first = {.strike = hit->strike,
                     .one_way = hit->one_way,
                     .rest = hit->rest,
                     .part = {.cell = hit->cell}};
    }
    if (upright_box && !parts.has_outlines) return;

    const auto test = [&](const Edge& edge) {
        if (edge.one_way && !ledges) return;
        if (const auto strike = sweep(convex_of(body), shift, edge, slop))
            keep_first(first, obstacle_at(*strike, edge, no_body));
    };
    parts.each_stretch(bounds_of(body), shift, [&](const Rect& area, double reached) {
        upright_box ? parts.each_outline_edge(area, test) : parts.each_edge(area, test);
        return !first || first->strike.fraction > reached;
    });
}

void Arcade::sweep_bodies(std::uint32_t index, Vec2 shift, double slop, Ignoring ignoring,
                          std::optional<Obstacle>& first) {
    const Body& body = bodies_[index];
    const Rect area = swept(bounds_of(body), shift * (first ? first->strike.fraction : 1));
    if (planned_) {
        cover(index, area);
        if (!plans_[index].status.crowded) return;
    }
    const Convex shape = convex_of(body);
    for (const std::uint32_t other : neighbours(index, area)) {
        const Body& found = bodies_[other];
        if (other == ignoring.body || found.flags.has(BodyFlag::sensor)) continue;
        if (ignoring.moving_platforms && found.flags.has(BodyFlag::kinematic) && travelled(other) != Vec2{})
            continue;
        if (const auto obstacle = sweep_body(body, shape, shift, slop, other)) keep_first(first, *obstacle);
    }
}

std::optional<Obstacle> Arcade::sweep_body(const Body& body, const Convex& shape, Vec2 shift, double slop,
                                           std::uint32_t other) const {
    const Body& solid = bodies_[other];
    const bool one_way = solid.flags.has(BodyFlag::one_way);
    if (one_way && body.flags.has(BodyFlag::drop_through)) return {};
    const auto counts = [&](const Strike& strike) {
        if (one_way) return lands_on(strike, up_, slop);
        // A one-way body that is itself moving is stopped only by dynamic bodies that stand on it.
        return !body.flags.has(BodyFlag::one_way) || !solid.dynamic() || lands_on(strike, -up_, slop);
    };

    std::optional<Obstacle> first;
    if (is_convex(solid.kind)) {
        const auto strike = sweep(shape, shift, convex_of(solid), slop);
        if (strike && counts(*strike)) first = {.strike = *strike, .body = other, .one_way = one_way};
        return first;
    }
    const Vec2 origin = solid.origin(solid.motion);
    each_edge(bodies_.shape(solid), origin, solid.motion.angle, swept(shape.bounds(), shift), [&](Edge edge) {
        edge.one_way = one_way;
        const auto strike = sweep(shape, shift, edge, slop);
        if (strike && counts(*strike)) keep_first(first, obstacle_at(*strike, edge, other));
    });
    return first;
}

double Arcade::approach(Body& body, Vec2 shift, const Obstacle& obstacle) const {
    const Strike& strike = obstacle.strike;
    const double closing = -dot(shift, strike.normal);
    const double gap = strike.fraction * closing - strike.depth;
    const double fraction = gap > 0 ? gap / closing : 0;
    Vec2& position = body.motion.position;
    position += shift * fraction;

    if (obstacle.rest) {
        const auto axis = strike.normal.x != 0 ? &Vec2::x : &Vec2::y;
        position.*axis = *obstacle.rest - body.offset.*axis;
    } else if (gap < 0) {
        // Undoes any sinking within the slop. A deeper overlap is only kept from growing.
        const double slop = slop_of(body, bodies_);
        if (gap < -slop / 1024 && gap > -4 * slop) position -= strike.normal * gap;
    }
    return fraction;
}

Vec2 Arcade::point_of(const Body& body, const Obstacle& obstacle) const {
    const Convex shape = convex_of(body);
    const Vec2 normal = obstacle.strike.normal;
    if (obstacle.rest) {
        const Rect cell = scene_.scenery.parts()->map.grid.cell_box(obstacle.part.cell);
        return contact_point(
            shape, {}, Convex({.kind = ShapeKind::box, .half = cell.size() / 2}, cell.center(), 0), normal);
    }
    if (obstacle.from == obstacle.to)
        return contact_point(shape, {}, convex_of(bodies_[obstacle.body]), normal);
    return contact_point(shape, {}, Convex(Edge{obstacle.from, obstacle.to}), normal);
}

}  // namespace tw::detail
