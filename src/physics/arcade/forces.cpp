// Velocities over a tick. Each law is integrated exactly, so a path does not depend on the tick rate.
#include "arcade.hpp"

namespace tw::detail {
namespace {

/// A velocity at the end of a tick, and its mean over the tick.
template <class T>
struct Course {
    T end;
    T mean;
};

/// From `start` towards `target` at `rate`, or at once if that is zero.
Course<Vec2> driven(Vec2 start, Vec2 target, double rate, double seconds) {
    if (rate == 0) return {target, target};
    const double gap = length(target - start);
    const double step = rate * seconds;
    if (gap <= step) return {target, mix(target, start, gap / step / 2)};
    const Vec2 end = mix(start, target, step / gap);
    return {end, (start + end) / 2};
}

/// From `start` evenly towards `end`, which is past `limit`, stopping at the limit.
Course<double> capped(double start, double end, double limit) {
    if (start >= limit) return {limit, limit};
    return {limit, mix(limit, start, (limit - start) / (end - start) / 2)};
}

Vec2 center_of(const Body& body, const BodyStore& bodies) {
    return body.motion.position + rotated(bodies.local_center(body), body.motion.angle);
}

/// From the spring's second end to its first.
Vec2 span_of(const Spring& spring, const BodyStore& bodies) {
    const Vec2 far = spring.b ? center_of(bodies[spring.b.index], bodies) : spring.def.anchor;
    return center_of(bodies[spring.a.index], bodies) - far;
}

}  // namespace

void Arcade::apply_forces(double seconds) {
    scene_.springs.each([&](SpringId id, const Spring& spring) { pull_spring(id, spring, seconds); });
    const std::span<const std::uint32_t> awake = awake_.span();
    for (std::uint32_t place = 0; place < awake.size(); ++place) {
        if (awake.size() > fit_in_cache && place + lookahead < awake.size()) {
            const Body& later = bodies_[awake[place + lookahead]];
            __builtin_prefetch(&later.motion);
            __builtin_prefetch(&later.half);
            __builtin_prefetch(&later.acceleration);
        }
        accelerate(bodies_[awake[place]], plans_[awake[place]], seconds);
    }
    forces_applied_ = true;
}

[[gnu::always_inline]] inline void Arcade::accelerate(Body& body, Plan& plan, double seconds) {
    if (!body.dynamic()) {
        plan.gain = {};
        return;
    }
    const Vec2 gravity = scene_.gravity * body.gravity_scale;
    const bool forced = body.flags.has(BodyFlag::forced);
    const Vec2 gain = (forced ? body.pull(scene_.gravity) : gravity + body.acceleration) * seconds;
    const Vec2 start = body.motion.velocity;
    if (body.drag + body.top_speed + body.terminal_velocity == 0) {
        body.motion.velocity = start + gain;
        plan.gain = gain;
        return;
    }

    const bool falls = gravity != Vec2{};
    const Vec2 down = -up_for(body);
    Course<Vec2> course{start + gain, start + gain * 0.5};
    if (body.drag > 0) {
        const DragFactors& factors = drag_factors(body.drag, seconds);
        course = {start * factors.decay + gain * factors.first,
                  start * factors.first + gain * factors.second};
    }
    if (body.top_speed > 0) {
        const auto across = [&](Vec2 vector) { return falls ? vector - down * dot(vector, down) : vector; };
        const Vec2 target = limited(across(body.thrust), 1) * body.top_speed;
        const double rate = target == Vec2{} ? body.thrust_deceleration : body.thrust_acceleration;
        const Course<Vec2> thrust = driven(across(start), target, rate, seconds);
        course.end += thrust.end - across(start);
        course.mean += thrust.mean - across(start);
    }
    if (falls && body.terminal_velocity > 0 && dot(course.end, down) > body.terminal_velocity) {
        const Course<double> fall = capped(dot(start, down), dot(course.end, down), body.terminal_velocity);
        course.end += down * (fall.end - dot(course.end, down));
        course.mean += down * (fall.mean - dot(course.mean, down));
    }
    body.motion.velocity = course.end;
    plan.gain = (course.end - course.mean) * 2;
}

inline const Arcade::DragFactors& Arcade::drag_factors(double drag, double seconds) {
    // Below this the closed forms lose more to rounding than the series does to its missing terms.
    constexpr double slight = 1e-3;
    const double exponent = drag * seconds;
    if (exponent == drag_.exponent) return drag_;
    drag_.exponent = exponent;
    drag_.decay = tw::exp(-exponent);
    if (exponent < slight) {
        drag_.second = 0.5 - exponent / 6 + exponent * exponent / 24;
        drag_.first = 1 - exponent * drag_.second;
    } else {
        drag_.first = (1 - drag_.decay) / exponent;
        drag_.second = (1 - drag_.first) / exponent;
    }
    return drag_;
}

void Arcade::pull_spring(SpringId id, const Spring& spring, double seconds) {
    if (id.index >= spring_sides_.size()) spring_sides_.resize(id.index + 1);
    if (!is_awake(spring.a.index) && !(spring.b && is_awake(spring.b.index))) return;
    Body& a = bodies_[spring.a.index];
    Body* b = spring.b ? &bodies_[spring.b.index] : nullptr;
    const Vec2 span = span_of(spring, bodies_);
    const double distance = length(span);
    if (SpringSide& side = spring_sides_[id.index]; side.generation != id.generation)
        side = {id.generation, distance > spring.def.trigger_length};

    const double mobility = a.inverse_mass() + (b ? b->inverse_mass() : 0);
    if (mobility == 0 || distance == 0) return;
    // Neither term may do more than a tick can show: a stiffer spring acts as the stiffest that is stable,
    // even when a body has a few of them.
    const double stiffness = std::min(spring.def.stiffness, 0.5 / (mobility * seconds * seconds));
    const double damping = std::min(spring.def.damping, 0.5 / (mobility * seconds));
    const Vec2 direction = span / distance;
    const double rate = dot(a.motion.velocity - (b ? b->motion.velocity : Vec2{}), direction);
    const Vec2 impulse =
        direction * ((stiffness * (distance - spring.def.rest_length) + damping * rate) * seconds);
    if (impulse == Vec2{}) return;

    a.motion.velocity -= impulse * a.inverse_mass();
    if (b) b->motion.velocity += impulse * b->inverse_mass();
    if (a.dynamic()) wake(spring.a.index);
    if (b && b->dynamic()) wake(spring.b.index);
}

void Arcade::report_springs() {
    scene_.springs.each([&](SpringId id, const Spring& spring) {
        const SpringDef& def = spring.def;
        if ((def.trigger_length == 0 && def.snap_length == 0) || id.index >= spring_sides_.size()) return;
        const Body& a = bodies_[spring.a.index];
        const Body* b = spring.b ? &bodies_[spring.b.index] : nullptr;
        const Vec2 span = span_of(spring, bodies_);
        // With no room for the event, the change waits for the next tick.
        const auto report = [&](PhysicsEventKind kind) {
            if (!a.listening.has(kind) && !(b && b->listening.has(kind))) return true;
            return touches_.add(PhysicsEvent{.kind = kind,
                                             .a = spring.a,
                                             .b = spring.b,
                                             .tag_a = a.tag,
                                             .tag_b = b ? b->tag : 0,
                                             .point = center_of(a, bodies_) - span / 2,
                                             .normal = normalized(span),
                                             .time = scene_.clock.now,
                                             .spring = id});
        };

        SpringSide& side = spring_sides_[id.index];
        const bool longer = length(span) > def.trigger_length;
        const bool passed =
            def.trigger_length > 0 && side.generation == id.generation && longer != side.longer;
        if (passed && report(PhysicsEventKind::spring_reached)) side.longer = longer;
        if (def.snap_length > 0 && length(span) >= def.snap_length &&
            report(PhysicsEventKind::spring_snapped))
            scene_.springs.remove(id);
    });
}

}  // namespace tw::detail
