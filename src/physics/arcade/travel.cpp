// Takes one body through its move.
#include "arcade.hpp"
#include "scenery_parts.hpp"

namespace tw::detail {
namespace {

constexpr int most_slides = 8;
constexpr int most_bounces = 256;
/// How long a line of bodies may wait on each other.
constexpr int deepest_queue = 32;

}  // namespace

// Two fast bodies whose paths cross would miss each other if one went all the way first, so they are taken to
// their meeting together.
void Arcade::meet_in_flight(std::uint32_t index) {
    Plan& plan = plans_[index];
    Body& body = bodies_[index];
    if (!plan.status.crowded || plan.left < 1 || !blocked(body)) return;
    const Rect now = bounds_of(body);
    if (2 * std::abs(plan.shift.x) < now.width && 2 * std::abs(plan.shift.y) < now.height) return;

    const double slop = slop_of(body, bodies_);
    const Convex shape = convex_of(body);
    std::optional<Obstacle> first;
    for (const std::uint32_t other : neighbours(index, swept(now, plan.shift))) {
        if (!is_awake(other) || !blocked(bodies_[other]) || plans_[other].left < 1) continue;
        const auto met = sweep_body(body, shape, plan.shift - plans_[other].shift, slop, other);
        if (met && (!first || met->strike.fraction < first->strike.fraction)) first = met;
    }
    if (!first) return;

    const std::uint32_t other = first->body;
    const double closing = -dot(plan.shift - plans_[other].shift, first->strike.normal);
    const double fraction = first->strike.fraction - first->strike.depth / closing;
    if (fraction <= 0 || find_obstacle(index, plan.shift * fraction, {.body = other}) ||
        find_obstacle(other, plans_[other].shift * fraction, {.body = index}))
        return;
    for (const std::uint32_t each : {index, other}) {
        bodies_[each].motion.position += plans_[each].shift * fraction;
        plans_[each].shift *= 1 - fraction;
        plans_[each].left = 1 - fraction;
    }
    exchange(index, *first);
}

void Arcade::travel_all() {
    // The list grows as bodies are struck.
    for (std::uint32_t place = 0; place < awake_.size(); ++place) {
        look_ahead(place + lookahead);
        if (const std::uint32_t soon = place + lookahead / 3; !scene_.scenery.empty() && soon < awake_.size())
            scene_.scenery.parts()->look_ahead(bodies_[awake_[soon]].motion.position);
        travel(awake_[place], 0);
    }
}

[[gnu::always_inline]] inline void Arcade::travel(std::uint32_t index, int depth) {
    Plan& plan = plans_[index];
    Body& body = bodies_[index];
    if (plan.progress != Progress::waiting) return;
    if (!blocked(body) || (scene_.scenery.empty() && !plan.status.crowded && !plan.status.was_grounded)) {
        body.motion.position += plan.shift;
    } else {
        plan.progress = Progress::moving;
        travel_among_solids(index, depth);
    }
    plan.shift = {};
    plan.left = 0;
    plan.progress = Progress::done;
}

inline void Arcade::travel_among_solids(std::uint32_t index, int depth) {
    Plan& plan = plans_[index];
    Body& body = bodies_[index];
    if (body.max_slope > 0 && (plan.status.was_grounded || movers_[index].footing.grounded))
        start_walking(index);
    const Vec2 from = body.motion.position;
    if (way_is_open(index)) {
        body.motion.position += plan.shift;
    } else {
        slide(index, depth);
    }
    if (!plan.status.walking) return;
    if (stands_on_block(body)) {
        Footing& footing = movers_[index].footing;
        footing.grounded = true;
        footing.on_one_way = false;
        footing.ground_normal = {0, -1};
        footing.ground = {};
    } else {
        keep_to_ground(index, body.motion.position - from, depth);
    }
}

// Most moves are nowhere near anything, and this tells so for a small part of what a sweep costs.
inline bool Arcade::way_is_open(std::uint32_t index) {
    const Body& body = bodies_[index];
    const Rect area = swept(bounds_of(body), plans_[index].shift);
    if (bodies_can_meet()) {
        cover(index, area);
        if (plans_[index].status.crowded) return false;
    }
    if (scene_.scenery.empty() || !body.meets_scenery()) return true;
    return scene_.scenery.parts()->surely_open(area.grown(-slop_of(body, bodies_) / 2));
}

inline bool Arcade::stands_on_block(const Body& body) const {
    if (scene_.scenery.empty() || !body.meets_scenery() || body.kind != ShapeKind::box) return false;
    const Vec2 feet = body.motion.position + body.offset + Vec2{0, body.half.y};
    return body.motion.angle == 0 && up_for(body).y == -1 && scene_.scenery.parts()->on_block(feet);
}

inline void Arcade::start_walking(std::uint32_t index) {
    Body& body = bodies_[index];
    Plan& plan = plans_[index];
    const Vec2 up = up_for(body);
    const double pulled = dot(plan.gain, up);
    const double rising = dot(body.motion.velocity, up) - pulled;
    const bool jumping = rising > std::abs(pulled) * 1e-9;
    if (jumping || body.gravity_scale == 0 || scene_.gravity == Vec2{} || pulled > 0) return;
    body.motion.velocity = flattened(body.motion.velocity, up);
    plan.shift = flattened(plan.shift, up);
    plan.gain = flattened(plan.gain, up);
    plan.status.walking = true;
}

void Arcade::slide(std::uint32_t index, int depth) {
    Plan& plan = plans_[index];
    Body& body = bodies_[index];
    Vec2 last_normal;
    int bounces = 0;
    for (int slides = 0; slides < most_slides && plan.shift != Vec2{};) {
        const auto obstacle = find_obstacle(index, plan.shift);
        if (!obstacle) {
            body.motion.position += plan.shift;
            return;
        }
        if (let_pass(*obstacle, depth)) continue;

        const double fraction = approach(body, plan.shift, *obstacle);
        plan.shift *= 1 - fraction;
        plan.left *= 1 - fraction;
        if (respond(index, *obstacle)) {
            last_normal = {};
            overloaded_ |= ++bounces == most_bounces;
            if (bounces == most_bounces) return;
            continue;
        }

        ++slides;
        const Vec2 normal = obstacle->strike.normal;
        const bool wedged = fraction == 0 && dot(normal, last_normal) < 0.999 &&
                            dot(plan.shift, last_normal) < -1e-9 * length(plan.shift);
        if (wedged) {
            if (dot(body.motion.velocity, last_normal) < 0) body.motion.velocity = {};
            return;
        }
        last_normal = normal;
    }
}

// A body that is about to move out of the way goes first.
bool Arcade::let_pass(const Obstacle& obstacle, int depth) {
    const std::uint32_t other = obstacle.body;
    if (other == no_body || depth >= deepest_queue || !is_awake(other)) return false;
    if (plans_[other].progress != Progress::waiting || dot(plans_[other].shift, obstacle.strike.normal) >= 0)
        return false;
    travel(other, depth + 1);
    return true;
}

void Arcade::keep_to_ground(std::uint32_t index, Vec2 walked, int depth) {
    Body& body = bodies_[index];
    const Vec2 up = up_for(body);
    const double rise = movers_[index].least_rise;
    const double steepest = std::sqrt(1 - rise * rise) / rise;
    const Rect size = bounds_of(body);
    const double drop = std::min(std::abs(cross(walked, up)) * steepest, size.width + size.height);
    const Vec2 probe = up * -(drop + std::max(dot(walked, up), 0.0) + 8 * slop_of(body, bodies_));

    auto ground = find_obstacle(index, probe);
    if (ground && let_pass(*ground, depth)) ground = find_obstacle(index, probe);
    Footing& footing = movers_[index].footing;
    if (!ground || !can_stand_on(index, ground->strike.normal)) {
        footing.grounded = false;
        footing.ground = {};
        return;
    }
    approach(body, probe, *ground);
    note_footing(index, *ground, footing);
}

}  // namespace tw::detail
