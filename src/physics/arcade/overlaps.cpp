// Bodies that are where they are without having been swept there: parting those that overlap, and finding
// which touch.
#include "arcade.hpp"
#include "scenery_parts.hpp"

namespace tw::detail {
namespace {

constexpr int most_pushes = 6;
/// Two dynamic bodies part by at most this much of their size in a second.
constexpr double parting_speed = 4;

/// Keeps the shortest of the pushes that would take a shape clear of an edge.
class WayOut {
public:
    WayOut(const Convex& shape, double slop) : shape_(shape), slop_(slop) {}

    [[nodiscard]] std::optional<Vec2> push() const { return push_; }

    void if_crossing(const Edge& edge) {
        const Separation overlap = separation(shape_, Convex(edge));
        if (edge.one_way || overlap.gap > -2 * slop_) return;
        const double along = dot(overlap.normal, perpendicular(edge.normal));
        const bool off_corner = along < 0 ? edge.corner_at_from : edge.corner_at_to;
        if (off_corner && dot(overlap.normal, edge.normal) > 0) {
            offer(overlap.normal, -overlap.gap);
        } else {
            offer(edge.normal, depth_behind(edge));
        }
    }

    /// For a shape that is wholly inside a solid.
    void if_facing(const Edge& edge) {
        const Vec2 middle = shape_.middle();
        const bool level = dot(middle - edge.from, edge.to - edge.from) >= 0 &&
                           dot(middle - edge.to, edge.to - edge.from) <= 0;
        if (level && !edge.one_way && depth_behind(edge) > 0) offer(edge.normal, depth_behind(edge));
    }

private:
    [[nodiscard]] double depth_behind(const Edge& edge) const {
        return dot(edge.from, edge.normal) - shape_.lowest_along(edge.normal);
    }
    void offer(Vec2 direction, double distance) {
        if (!push_ || distance < length(*push_)) push_ = direction * distance;
    }

    const Convex& shape_;
    double slop_;
    std::optional<Vec2> push_;
};

bool can_block(const Body& body) {
    return !body.flags.has_any({BodyFlag::sensor, BodyFlag::one_way});
}

/// Whether a solid has come to a surface just as the tick ended. It strikes as the next one begins, and that
/// would not count as an impact if they were known to touch.
bool is_about_to_strike(Vec2 last_move, Vec2 next_move, Vec2 normal, double near) {
    return std::max(dot(last_move, normal), dot(next_move, normal)) < -4 * near;
}

}  // namespace

void Arcade::separate(std::uint32_t index) {
    Body& body = bodies_[index];
    if (!std::exchange(movers_[index].placed, false)) return;
    if (blocked(body) && body.meets_scenery() && !scene_.scenery.empty()) {
        for (int pushes = 0; pushes < most_pushes; ++pushes) {
            const auto push = way_out_of_scenery(body);
            if (!push) break;
            body.motion.position += *push;
            bodies_.mark_moved(index);
            // It did not pass through what lies between, so this is where its move starts.
            plans_[index].start += *push;
            if (bodies_can_meet()) cover(index, swept(bounds_of(body), plans_[index].shift));
        }
    }
    if (plans_[index].status.crowded && can_block(body)) part_from_bodies(index);
}

std::optional<Vec2> Arcade::way_out_of_scenery(const Body& body) const {
    constexpr double farthest_cells = 8;
    const Convex shape = convex_of(body);
    WayOut way(shape, slop_of(body, bodies_));
    scene_.scenery.each_edge(shape.bounds(), [&](const Edge& edge) { way.if_crossing(edge); });
    if (way.push() || !scene_.scenery.contains(shape.middle())) return way.push();
    const Rect around = shape.bounds().grown(scene_.scenery.grain() * farthest_cells);
    scene_.scenery.parts()->each_edge(around, [&](const Edge& edge) { way.if_facing(edge); });
    return way.push();
}

std::optional<Vec2> Arcade::way_out_of(const Body& body, const Body& solid) const {
    const double slop = slop_of(body, bodies_);
    const Convex shape = convex_of(body);
    if (is_convex(solid.kind)) {
        const Separation overlap = separation(shape, convex_of(solid));
        return overlap.gap < -4 * slop ? std::optional(overlap.normal * -overlap.gap) : std::nullopt;
    }
    WayOut way(shape, slop);
    each_edge(bodies_.shape(solid), solid.origin(solid.motion), solid.motion.angle, shape.bounds(),
              [&](const Edge& edge) { way.if_crossing(edge); });
    return way.push();
}

void Arcade::part_from_bodies(std::uint32_t index) {
    // In a dense clump, parting from a few at a time keeps the work from growing with the cube of its size.
    int pushes_left = most_pushes;
    const auto found = neighbours(index, bounds_of(bodies_[index]));
    pushed_.assign(found.begin(), found.end());
    for (const std::uint32_t other : pushed_) {
        // If only one of them can move, that one does.
        const std::uint32_t mover = blocked(bodies_[index]) ? index : other;
        const std::uint32_t solid = mover == index ? other : index;
        if (!blocked(bodies_[mover]) || !can_block(bodies_[other])) continue;
        auto push = way_out_of(bodies_[mover], bodies_[solid]);
        if (!push) continue;

        wake(mover);
        if (bodies_[solid].dynamic()) {
            const Rect size = bounds_of(bodies_[mover]);
            push = limited(*push, std::min(size.width, size.height) * parting_speed * seconds_);
            movers_[mover].placed = true;
            // Neither is pushed on by the other, for that would only carry the overlap along.
            shove(mover, *push, {.body = solid}, longest_chain);
            if (--pushes_left == 0) return;
        } else {
            shove(mover, *push, {.body = solid}, 0);
        }
    }
}

void Arcade::find_touches(std::uint32_t index) {
    const Body& body = bodies_[index];
    const bool listens = body.listening.has_any(Touches::kinds);
    const bool meets_map = body.dynamic() || body.flags.has(BodyFlag::sensor);
    if (listens && meets_map && is_convex(body.kind) && body.meets_scenery() && !scene_.scenery.empty())
        touch_scenery(index);
    if (!plans_[index].status.crowded) return;

    for (const std::uint32_t other : neighbours(index, swept(bounds_of(body), -travelled(index)))) {
        const Body& found = bodies_[other];
        if ((other < index && is_awake(other)) || !(listens || found.listening.has_any(Touches::kinds)))
            continue;
        const bool sensing = (body.flags | found.flags).has(BodyFlag::sensor);
        if (!sensing && !body.dynamic() && !found.dynamic()) continue;
        // The first of the two is convex and, if there is a choice, not one-way.
        const bool reverse =
            !is_convex(body.kind) || (is_convex(found.kind) && body.flags.has(BodyFlag::one_way));
        if (!reverse || is_convex(found.kind)) touch_body(reverse ? other : index, reverse ? index : other);
    }
}

void Arcade::touch_scenery(std::uint32_t index) {
    const Body& body = bodies_[index];
    const bool sensor = body.flags.has(BodyFlag::sensor);
    const double near = 4 * slop_of(body, bodies_);
    const Convex shape = convex_of(body);
    // One report for each way that the surfaces face is enough.
    Vec2 reported;
    scene_.scenery.parts()->each_edge(shape.bounds().grown(near), [&](const Edge& edge) {
        const Convex line(edge);
        const Separation apart = separation(shape, line);
        if (apart.gap > near || edge.normal == reported) return;
        if (edge.one_way && (apart.gap < -near || body.flags.has(BodyFlag::drop_through))) return;
        if (!sensor && dot(apart.normal, edge.normal) <= 0) return;
        if (!sensor &&
            is_about_to_strike(travelled(index), body.motion.velocity * seconds_, apart.normal, near))
            return;
        reported = edge.normal;
        const Vec2 normal = sensor ? edge.normal : apart.normal;
        touches_.add(Touches::Report{.a = index,
                                     .point = contact_point(shape, {}, line, normal),
                                     .normal = normal,
                                     .part = edge.part});
    });
    if (!sensor || reported != Vec2{}) return;

    const Vec2 path = travelled(index);
    const Convex from = convex_of(body, -path);
    std::optional<Touches::Report> crossed;
    scene_.scenery.parts()->each_stretch(from.bounds(), path, [&](const Rect& area, double) {
        scene_.scenery.parts()->each_edge(area, [&](const Edge& edge) {
            const auto strike = sweep(from, path, edge, near);
            if (!strike || strike->depth > near || (crossed && crossed->fraction <= strike->fraction)) return;
            crossed = {.a = index,
                       .point = contact_point(from, path * strike->fraction, Convex(edge), strike->normal),
                       .normal = edge.normal,
                       .fraction = strike->fraction,
                       .part = edge.part};
        });
        return !crossed;
    });
    if (MapPart part; !crossed && scene_.scenery.contains(shape.middle(), &part))
        crossed = {.a = index, .point = shape.middle(), .normal = up_, .part = part};
    if (crossed) touches_.add(*crossed);
}

void Arcade::touch_body(std::uint32_t index, std::uint32_t other) {
    const Body& body = bodies_[index];
    const Body& found = bodies_[other];
    const bool sensing = (body.flags | found.flags).has(BodyFlag::sensor);
    const double slop = slop_of(body, bodies_);
    // Solids touch without overlapping; a sensor has to be entered.
    const double near = sensing ? -slop : 4 * std::max(slop, slop_of(found, bodies_));
    const Convex shape = convex_of(body);

    std::optional<Touches::Report> touch;
    const auto test = [&](const Convex& solid) {
        const Separation apart = separation(shape, solid);
        if (touch || apart.gap > near) return;
        const bool passing = !lands_on({.normal = apart.normal, .depth = -apart.gap}, up_, slop);
        if (!sensing && found.flags.has(BodyFlag::one_way) && passing) return;
        touch = {.a = index,
                 .b = other,
                 .point = contact_point(shape, {}, solid, apart.normal),
                 .normal = apart.normal};
    };
    if (is_convex(found.kind)) {
        test(convex_of(found));
    } else {
        const ShapeView outline = bodies_.shape(found);
        const Vec2 origin = found.origin(found.motion);
        each_edge(outline, origin, found.motion.angle, shape.bounds().grown(std::abs(near)),
                  [&](const Edge& edge) { test(Convex(edge)); });
        const bool inside = !touch && found.kind == ShapeKind::outline &&
                            encloses(outline.points, rotated(shape.middle() - origin, -found.motion.angle));
        if (inside) touch = {.a = index, .b = other, .point = shape.middle(), .normal = up_};
    }

    const Vec2 path = travelled(index) - travelled(other);
    const Vec2 next_move = (body.motion.velocity - found.motion.velocity) * seconds_;
    if (touch && !sensing && is_about_to_strike(path, next_move, touch->normal, near)) return;
    if (sensing && path != Vec2{}) {
        const Convex from = convex_of(body, -path);
        const auto entry = sweep_body(body, from, path, slop, other);
        if (entry && entry->strike.depth <= slop) {
            const Vec2 point = touch ? touch->point : from.middle() + path * entry->strike.fraction;
            touch = {.a = index,
                     .b = other,
                     .point = point,
                     .normal = entry->strike.normal,
                     .fraction = entry->strike.fraction};
        }
    }
    if (touch) touches_.add(*touch);
}

}  // namespace tw::detail
