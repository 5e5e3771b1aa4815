// Casts and overlap queries. Backends only say which bodies are near, so the answers are the same on all.
#include <tickwork/physics/physics.hpp>

#include <algorithm>

#include "convex.hpp"
#include "quantities.hpp"
#include "scenery_parts.hpp"

namespace tw {
namespace {

using detail::Convex;
using detail::sensible;
using detail::Strike;

/// Shapes that overlap by less than this part of their size only touch.
constexpr double touching = 1e-9;

bool admits(const QueryFilter& filter, const Body& body, BodyId id) {
    if (id == filter.ignore || !body.layers.has_any(filter.mask)) return false;
    return (filter.sensors || !body.flags.has(BodyFlag::sensor)) &&
           (filter.one_way || !body.flags.has(BodyFlag::one_way));
}

bool usable(const ShapeView& shape, double angle) {
    if (!is_convex(shape.kind) || !sensible(angle)) return false;
    if (shape.kind != ShapeKind::polygon)
        return sensible(shape.half) && shape.half.x >= 0 && shape.half.y >= 0;
    return shape.points.size() >= 3 && shape.points.size() <= max_polygon_points &&
           std::ranges::all_of(shape.points, [](Vec2 point) { return sensible(point); });
}

double slop_of(const Convex& probe) {
    const Rect bounds = probe.bounds();
    return std::min(bounds.width, bounds.height) * touching;
}

/// Keeps the earliest strike of a moving shape; of equal ones, that on the body with the lowest index.
class Cast {
public:
    Cast(const Convex& probe, Vec2 shift) : probe_(probe), shift_(shift), slop_(slop_of(probe)) {}

    [[nodiscard]] const std::optional<QueryHit>& first() const { return first_; }

    void against(const Edge& edge, const QueryHit& owner) {
        if (const auto strike = detail::sweep(probe_, shift_, edge, slop_))
            offer(*strike, Convex(edge), owner);
    }

    void against(const Convex& solid, const QueryHit& owner, std::optional<Vec2> only_from) {
        const auto strike = detail::sweep(probe_, shift_, solid, slop_);
        if (strike && (!only_from || detail::lands_on(*strike, *only_from, slop_)))
            offer(*strike, solid, owner);
    }

private:
    void offer(const Strike& strike, const Convex& solid, QueryHit hit) {
        if (strike.depth > slop_) return;
        const bool wins_tie = first_ && first_->body && hit.body && hit.body.index < first_->body.index;
        if (first_ && (strike.fraction > earliest_ || (strike.fraction == earliest_ && !wins_tie))) return;
        earliest_ = strike.fraction;
        hit.fraction = std::max(strike.fraction + slop_ / dot(shift_, strike.normal), 0.0);
        hit.normal = strike.normal;
        hit.point = detail::contact_point(probe_, shift_ * hit.fraction, solid, strike.normal);
        first_ = hit;
    }

    const Convex& probe_;
    Vec2 shift_;
    double slop_;
    double earliest_ = 0;
    std::optional<QueryHit> first_;
};

bool crosses(const Convex& probe, const Edge& edge) {
    return detail::separation(probe, Convex(edge)).gap < -slop_of(probe);
}

bool overlaps(const Convex& probe, const ShapeView& shape, Vec2 origin, double angle) {
    if (is_convex(shape.kind))
        return detail::separation(probe, Convex(shape, origin, angle)).gap <= -slop_of(probe);
    bool crossed = false;
    each_edge(shape, origin, angle, probe.bounds(),
              [&](const Edge& edge) { crossed |= crosses(probe, edge); });
    if (crossed || shape.kind != ShapeKind::outline) return crossed;
    return detail::encloses(shape.points, rotated(probe.middle() - origin, -angle));
}

std::optional<MapPart> overlapped_part(const Scenery& scenery, const Convex& probe, bool one_way) {
    if (MapPart part; scenery.contains(probe.middle(), &part)) return part;
    std::optional<MapPart> crossed;
    scenery.parts()->each_edge(probe.bounds(), [&](const Edge& edge) {
        if (!crossed && (one_way || !edge.one_way) && crosses(probe, edge)) crossed = edge.part;
    });
    return crossed;
}

}  // namespace

std::optional<QueryHit> Physics::cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    return cast_shape({.kind = ShapeKind::circle}, from, to, filter);
}

std::optional<QueryHit> Physics::cast_shape(const ShapeView& shape, Vec2 from, Vec2 to,
                                            const QueryFilter& filter, double angle) const {
    if (!usable(shape, angle) || !sensible(from) || !sensible(to)) return {};
    const Convex probe(shape, from, angle);
    const Vec2 shift = to - from;
    Cast cast(probe, shift);

    if (filter.mask.has(CollisionLayer::scenery) && !scene_.scenery.empty()) {
        scene_.scenery.parts()->each_stretch(probe.bounds(), shift, [&](const Rect& area, double reached) {
            scene_.scenery.parts()->each_edge(area, [&](const Edge& edge) {
                if (filter.one_way || !edge.one_way) cast.against(edge, {.part = edge.part});
            });
            return !cast.first() || cast.first()->fraction > reached;
        });
    }

    const Rect area = detail::swept(probe.bounds(), shift * (cast.first() ? cast.first()->fraction : 1));
    const Vec2 up = detail::up_from(gravity());
    backend_->each_near(area, [&](std::uint32_t index) {
        const Body& body = scene_.bodies[index];
        const QueryHit owner{.body = scene_.bodies.id(index), .tag = body.tag};
        if (!admits(filter, body, owner.body)) return;
        const Motion now = motion(owner.body);
        const ShapeView solid = scene_.bodies.shape(body);
        const bool one_way = body.flags.has(BodyFlag::one_way);
        if (is_convex(body.kind)) {
            cast.against(Convex(solid, body.origin(now), now.angle), owner,
                         one_way ? std::optional(up) : std::nullopt);
            return;
        }
        each_edge(solid, body.origin(now), now.angle, area, [&](const Edge& edge) {
            if (!one_way || detail::lands_on({.normal = edge.normal}, up, 0)) cast.against(edge, owner);
        });
    });
    return cast.first();
}

void Physics::query_point(Vec2 point, HitVisitor visit, const QueryFilter& filter) const {
    query_shape({.kind = ShapeKind::circle}, point, visit, filter);
}

void Physics::query_area(const Rect& area, HitVisitor visit, const QueryFilter& filter) const {
    query_shape({.kind = ShapeKind::box, .half = area.size() / 2}, area.center(), visit, filter);
}

void Physics::query_shape(const ShapeView& shape, Vec2 position, HitVisitor visit, const QueryFilter& filter,
                          double angle) const {
    if (!usable(shape, angle) || !sensible(position)) return;
    const Convex probe(shape, position, angle);

    const std::size_t first = found_.size();
    backend_->each_near(probe.bounds(), [&](std::uint32_t index) {
        const Body& body = scene_.bodies[index];
        const BodyId id = scene_.bodies.id(index);
        if (!admits(filter, body, id)) return;
        const Motion now = motion(id);
        if (overlaps(probe, scene_.bodies.shape(body), body.origin(now), now.angle)) found_.push_back(id);
    });
    std::sort(found_.begin() + static_cast<std::ptrdiff_t>(first), found_.end());
    for (std::size_t at = first; at < found_.size(); ++at) {
        if (contains(found_[at])) visit({.body = found_[at], .tag = tag(found_[at])});
    }
    found_.resize(first);

    if (!filter.mask.has(CollisionLayer::scenery) || scene_.scenery.empty()) return;
    if (const auto part = overlapped_part(scene_.scenery, probe, filter.one_way)) visit({.part = *part});
}

}  // namespace tw
