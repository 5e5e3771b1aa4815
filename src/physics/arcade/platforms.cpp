// Kinematic bodies go where they are going whatever is there. They carry what stands on them and push the
// rest.
#include "arcade.hpp"

namespace tw::detail {
namespace {

constexpr int most_shove_slides = 4;

}  // namespace

void Arcade::move_platforms() {
    const auto is_platform = [&](std::uint32_t index) {
        return bodies_[index].flags.has(BodyFlag::kinematic);
    };
    // All move before any carries, so that a body on two at once is held back by neither.
    for (const std::uint32_t index : awake_) {
        if (!is_platform(index)) continue;
        bodies_[index].motion.position += std::exchange(plans_[index].shift, {});
        plans_[index].progress = Progress::done;
    }
    if (!bodies_can_meet()) return;

    const auto each_pusher = [&](auto&& visit) {
        for (std::uint32_t place = 0; place < awake_.size(); ++place) {
            const std::uint32_t index = awake_[place];
            const Body& body = bodies_[index];
            if (!is_platform(index) || body.flags.has(BodyFlag::sensor) || travelled(index) == Vec2{})
                continue;
            visit(index, swept(bounds_of(body), -travelled(index)));
        }
    };
    each_pusher([&](std::uint32_t platform, const Rect& area) { wake_leaning(platform, area); });
    for (std::uint32_t place = 0; place < awake_.size(); ++place) (void)carry(awake_[place], 0);
    each_pusher([&](std::uint32_t platform, const Rect& area) {
        if (!plans_[platform].status.crowded) return;
        // Pushing looks for neighbours too, so these are set aside.
        const auto found = neighbours(platform, area);
        pushed_.assign(found.begin(), found.end());
        for (const std::uint32_t index : pushed_) {
            if (blocked(bodies_[index])) push_aside(platform, index);
        }
    });
}

Vec2 Arcade::carry(std::uint32_t index, int depth) {
    if (index == no_body || !is_awake(index) || depth > longest_chain) return {};
    if (!bodies_[index].dynamic()) return travelled(index);
    Plan& plan = plans_[index];
    if (!plan.status.carry_known) {
        plan.status.carry_known = true;
        const Vec2 shift = carry(plan.ground, depth + 1);
        if (shift == Vec2{}) return {};
        plan.status.carried = true;
        shove(index, shift - travelled(index), {.moving_platforms = true}, 0);
        wake_leaning(index, swept(bounds_of(bodies_[index]), -travelled(index)));
    }
    return plan.status.carried ? travelled(index) : Vec2{};
}

void Arcade::push_aside(std::uint32_t platform, std::uint32_t index) {
    Body& body = bodies_[index];
    const double slop = slop_of(body, bodies_);
    // Seen from the platform, it is the body that has moved.
    const Vec2 relative = travelled(index) - travelled(platform);
    const auto obstacle = sweep_body(body, convex_of(body, -relative), relative, slop, platform);
    if (!obstacle) return;

    const Strike& strike = obstacle->strike;
    const double needed =
        -dot(relative, strike.normal) * (1 - strike.fraction) + std::min(strike.depth, 4 * slop);
    wake(index);
    const Vec2 from = body.motion.position;
    shove(index, strike.normal * needed, {.body = platform}, 0);
    rebound(index, *obstacle);

    const Body& pusher = bodies_[platform];
    const bool stuck = dot(body.motion.position - from, strike.normal) < needed - 16 * slop;
    if (!stuck || obstacle->one_way) return;
    if (is_convex(pusher.kind) && separation(convex_of(body), convex_of(pusher)).gap > -16 * slop &&
        needed < 2 * std::min(bounds_of(body).width, bounds_of(body).height))
        return;
    if (!(body.listening | pusher.listening).has(PhysicsEventKind::crushed)) return;
    overloaded_ |= !touches_.add(PhysicsEvent{.kind = PhysicsEventKind::crushed,
                                              .a = bodies_.id(index),
                                              .b = bodies_.id(platform),
                                              .tag_a = body.tag,
                                              .tag_b = pusher.tag,
                                              .point = point_of(body, *obstacle),
                                              .normal = strike.normal,
                                              .time = scene_.clock.now});
}

// Moves a body without changing its velocity, sliding along what is fixed and pushing what is not.
void Arcade::shove(std::uint32_t index, Vec2 shift, Ignoring ignoring, int depth) {
    Body& body = bodies_[index];
    // In a heap each push leads to several more, so their number is capped as well as their depth.
    if (depth == 0) shoves_left_ = 4 * longest_chain;
    std::uint32_t pushed = no_body;
    for (int slides = 0; slides < most_shove_slides && shift != Vec2{}; ++slides) {
        const auto obstacle = find_obstacle(index, shift, ignoring);
        if (!obstacle) {
            body.motion.position += shift;
            return;
        }
        shift *= 1 - approach(body, shift, *obstacle);
        const Vec2 into = obstacle->strike.normal * dot(shift, obstacle->strike.normal);
        const std::uint32_t other = obstacle->body;
        const bool movable = other != no_body && other != pushed && bodies_[other].dynamic();
        if (!movable || depth >= longest_chain || shoves_left_ == 0) {
            shift -= into;
            continue;
        }
        --shoves_left_;
        pushed = other;
        wake(other);
        shove(other, into, ignoring, depth + 1);
    }
}

}  // namespace tw::detail
