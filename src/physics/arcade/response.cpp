// What a strike does to velocities and to the rest of a move.
#include "arcade.hpp"
#include "scenery_parts.hpp"

namespace tw::detail {
namespace {

using Cause = Touches::Cause;

/// `vector` without any part that goes against `normal`.
Vec2 clipped(Vec2 vector, Vec2 normal) {
    return vector - normal * std::min(dot(vector, normal), 0.0);
}

/// The change, of at most `grip`, that brings sliding along a surface nearest to a stop.
Vec2 rubbed(Vec2 relative, Vec2 normal, double grip) {
    const Vec2 tangent = perpendicular(normal);
    return tangent * -std::clamp(dot(relative, tangent), -grip, grip);
}

/// A walker's speed is its controller's business, so it never rubs.
double friction_between(const Body& a, const Body* b) {
    if (a.max_slope > 0) return 0;
    return std::sqrt(a.friction * (b ? b->friction : Scenery::friction));
}

double elasticity_between(const Body& a, const Body* b) {
    return std::max(a.elasticity, b ? b->elasticity : Scenery::elasticity);
}

}  // namespace

bool Arcade::respond(std::uint32_t index, const Obstacle& obstacle) {
    const std::uint32_t other = obstacle.body;
    if (other == no_body || !bodies_[other].dynamic()) return rebound(index, obstacle);
    // What stands on something passes weight straight down, so a stack is as firm as the floor.
    const bool unmoved = is_awake(other) && plans_[other].progress != Progress::done;
    const bool standing = movers_[other].footing.grounded || (unmoved && plans_[other].status.was_grounded);
    const bool weighed_down = bodies_[other].pull(scene_.gravity) != Vec2{};
    if (standing && weighed_down && can_stand_on(index, obstacle.strike.normal))
        return rebound(index, obstacle);
    return exchange(index, obstacle);
}

bool Arcade::rebound(std::uint32_t index, const Obstacle& obstacle) {
    Body& body = bodies_[index];
    Plan& plan = plans_[index];
    Vec2& velocity = body.motion.velocity;
    const Body* other = obstacle.body == no_body ? nullptr : &bodies_[obstacle.body];
    const Vec2 normal = obstacle.strike.normal;
    const bool ground = can_stand_on(index, normal);
    const bool riding = plan.status.carried && ground;
    Vec2 surface = other && !riding ? other->motion.velocity : Vec2{};
    if (other && other->dynamic()) surface = flattened(surface, normal);

    const Vec2 before = velocity;
    const Vec2 arriving = velocity - plan.gain * plan.left - surface;
    const double speed = -dot(arriving, normal);
    // A bounce that forces would undo within a tick is a rest.
    const double pressing = std::max(-dot(plan.gain, normal), 0.0);
    const double leaving = speed * elasticity_between(body, other);
    const double seconds = plan.left * seconds_;
    const double friction = friction_between(body, other);
    if (leaving > pressing) {
        const Vec2 change =
            normal * (speed + leaving) + rubbed(arriving, normal, friction * (speed + leaving));
        velocity += change;
        plan.shift = (velocity - plan.gain * (plan.left / 2)) * seconds;
        plan.shift = clipped(plan.shift, normal);
        plan.status.walking = false;
        report(index, obstacle, Cause::bounce, (speed + leaving) * body.mass);
        return true;
    }

    // Whatever stands on a platform is carried, so from now on its velocity is relative to that.
    if (ground && other && !other->dynamic()) surface = {};
    if (body.max_slope > 0) {
        settle_walker(index, normal);
    } else {
        const double stopped = std::max(-dot(velocity - surface, normal), 0.0);
        const Vec2 rub = rubbed(velocity - surface, normal, friction * stopped);
        velocity += normal * stopped + rub;
        plan.shift = clipped(plan.shift, normal) + rub * (seconds / 2);
        plan.gain = clipped(plan.gain, normal);
    }
    const bool passing = ground && body.max_slope > 0 && !plan.status.walking;
    if (!passing) note_footing(index, obstacle, movers_[index].footing);
    const bool blow =
        speed > pressing && speed * seconds_ > 16 * slop_of(body, bodies_) && velocity != before;
    report(index, obstacle, blow ? Cause::blow : Cause::presence,
           std::max(dot(velocity - before, normal) - (blow ? pressing * plan.left : 0), 0.0) * body.mass);
    return false;
}

void Arcade::settle_walker(std::uint32_t index, Vec2 normal) {
    Body& body = bodies_[index];
    Plan& plan = plans_[index];
    Vec2& velocity = body.motion.velocity;
    const Vec2 up = up_for(body);
    const double rise = dot(normal, up);

    if (can_stand_on(index, normal)) {
        // It covers the same distance across, whatever the slope. One that is still jumping goes on doing so.
        const Vec2 across = flattened(plan.shift, up);
        plan.shift = across - up * (dot(across, normal) / rise);
        if (dot(velocity, up) > 0 && !plan.status.walking) return;
        velocity = flattened(velocity, up);
        plan.gain = flattened(plan.gain, up);
        plan.status.walking = true;
        return;
    }
    // Running at a steep slope must not climb it, nor running under a low roof push into the floor.
    const Vec2 wall = normalized(flattened(normal, up));
    if (rise > 0 || plan.status.walking) {
        velocity = clipped(velocity, wall);
        plan.shift = plan.status.walking ? Vec2{} : clipped(plan.shift, wall);
    }
    velocity = clipped(velocity, normal);
    plan.shift = clipped(plan.shift, normal);
}

bool Arcade::exchange(std::uint32_t index, const Obstacle& obstacle) {
    Body& a = bodies_[index];
    Body& b = bodies_[obstacle.body];
    Plan& plan = plans_[index];
    const Vec2 normal = obstacle.strike.normal;
    const Vec2 relative = a.motion.velocity - b.motion.velocity;
    const double speed = -dot(relative, normal);
    const bool noticeable = speed * seconds_ > 16 * slop_of(a, bodies_);
    if (!noticeable) {
        if (speed > 0) a.motion.velocity += normal * speed;
        plan.shift = clipped(plan.shift, normal);
        note_footing(index, obstacle, movers_[index].footing);
        report(index, obstacle, Cause::presence, 0);
        return false;
    }

    if (!is_awake(obstacle.body)) wake(obstacle.body);
    Plan& other = plans_[obstacle.body];
    const double pressing = std::abs(dot(plan.gain - other.gain, normal));
    const bool bounce = speed * elasticity_between(a, &b) > pressing;
    const double closing = speed * (1 + (bounce ? elasticity_between(a, &b) : 0));
    const double friction = b.max_slope > 0 ? 0 : friction_between(a, &b);
    const double mobility = a.inverse_mass() + b.inverse_mass();
    const Vec2 impulse = (normal * closing + rubbed(relative, normal, friction * closing)) / mobility;

    a.motion.velocity += impulse / a.mass;
    b.motion.velocity -= impulse / b.mass;
    plan.shift += impulse * (plan.left * seconds_ / a.mass);
    if (other.progress != Progress::done)
        other.shift -= impulse * (std::min(plan.left, other.left) * seconds_ / b.mass);
    if (!bounce) note_footing(index, obstacle, movers_[index].footing);
    const Cause cause = speed > 2 * pressing ? Cause::blow : Cause::presence;
    report(index, obstacle, bounce ? Cause::bounce : cause, closing / mobility);
    return bounce;
}

bool Arcade::can_stand_on(std::uint32_t index, Vec2 normal) const {
    return dot(normal, up_for(bodies_[index])) >= movers_[index].least_rise;
}

void Arcade::note_footing(std::uint32_t index, const Obstacle& obstacle, Footing& footing) const {
    constexpr double overhead = -0.5;
    const Vec2 normal = obstacle.strike.normal;
    const Vec2 up = up_for(bodies_[index]);
    if (can_stand_on(index, normal)) {
        footing.grounded = true;
        footing.on_one_way = obstacle.one_way;
        footing.ground_normal = normal;
        footing.ground = obstacle.body == no_body ? BodyId() : bodies_.id(obstacle.body);
    } else if (dot(normal, up) < overhead) {
        footing.ceiling = true;
    } else {
        (cross(up_, normal) > 0 ? footing.wall_left : footing.wall_right) = true;
    }
}

void Arcade::report(std::uint32_t index, const Obstacle& obstacle, Cause cause, double impulse) {
    const Body& body = bodies_[index];
    const bool heard = body.listening.has_any(Touches::kinds) ||
                       (obstacle.body != no_body && bodies_[obstacle.body].listening.has_any(Touches::kinds));
    if (!heard) return;
    touches_.add(Touches::Report{
        .a = index,
        .b = obstacle.body,
        .cause = cause,
        .point = point_of(body, obstacle),
        .normal = obstacle.strike.normal,
        .impulse = impulse,
        .fraction = 1 - plans_[index].left,
        .part = obstacle.rest ? scene_.scenery.parts()->block_part(obstacle.part.cell) : obstacle.part});
}

}  // namespace tw::detail
