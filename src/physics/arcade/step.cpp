// The order of a step, and its planning and finishing.
#include <array>

#include "arcade.hpp"
#include "scenery_parts.hpp"

namespace tw::detail {
namespace {

constexpr float seconds_before_sleep = 0.5F;

Vec2 clamped(Vec2 value) {
    const auto clamp = [](double each) { return std::max(-max_quantity, std::min(max_quantity, each)); };
    return {clamp(value.x), clamp(value.y)};
}

Filed filed_around(const Rect& area) {
    // More than rounding to float can take away.
    const double margin = (std::abs(area.x) + std::abs(area.y) + area.width + area.height) * 0x1p-22;
    const auto narrowed = [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); };
    return {narrowed(area.x - margin), narrowed(area.y - margin), narrowed(area.right() + margin),
            narrowed(area.bottom() + margin)};
}

Rect area_of(const Filed& filed) {
    return Rect::between({filed.left, filed.top}, {filed.right, filed.bottom});
}

}  // namespace

void Arcade::begin_step() {
    forces_applied_ = false;
    if (awake_.empty()) return;
    up_ = up_from(scene_.gravity);
    check_supports();
}

void Arcade::move(double seconds) {
    touches_.begin_step();
    plan_all(seconds);
    for (const std::uint32_t index : awake_) {
        bodies_[index].motion.position += plans_[index].shift;
        movers_[index].placed = false;
    }
    header_->index_outdated = true;
    finish_all();
}

void Arcade::collide(double seconds) {
    touches_.begin_step();
    if (!scene_.scenery.empty()) scene_.scenery.parts()->refresh();
    plan_all(seconds);
    file_plans();

    // The list grows as bodies are struck, so these loops cannot hold iterators.
    const auto each_awake = [&](auto&& visit) {
        for (std::uint32_t place = 0; place < awake_.size(); ++place) visit(awake_[place]);
    };
    if (any_placed_) each_awake([&](std::uint32_t index) { separate(index); });
    if (any_platform_) move_platforms();
    if (bodies_can_meet()) each_awake([&](std::uint32_t index) { meet_in_flight(index); });
    travel_all();
    if (header_->leaning > 0 && bodies_can_meet())
        each_awake([&](std::uint32_t index) { withdraw_support(index); });
    if (header_->listening.has_any(Touches::kinds))
        each_awake([&](std::uint32_t index) { find_touches(index); });
    finish_all();
}

void Arcade::plan_all(double seconds) {
    seconds_ = seconds;
    BodyFlags any_flags;
    bool any_placed = false;
    for (std::uint32_t place = 0; place < awake_.size(); ++place) {
        look_ahead(place + lookahead);
        const std::uint32_t index = awake_[place];
        Body& body = bodies_[index];
        Mover& mover = movers_[index];
        Plan& plan = plans_[index];
        if (mover.placed) [[unlikely]]
            mover.footing = footing(index);
        if (body.motion.spin != 0) [[unlikely]]
            turn(index);
        if (!forces_applied_) plan.gain = {};
        if (!sensible(body.motion.velocity)) [[unlikely]] {
            body.motion.velocity = clamped(body.motion.velocity);
            plan.gain = {};
        }

        const bool on_body = mover.footing.grounded && bodies_.find(mover.footing.ground);
        plan.start = body.motion.position;
        plan.shift = (body.motion.velocity - plan.gain * 0.5) * seconds;
        plan.left = 1;
        plan.ground = on_body ? mover.footing.ground.index : no_body;
        plan.progress = Progress::waiting;
        plan.status = {.was_grounded = mover.footing.grounded};
        mover.footing = {};
        any_flags.set(body.flags);
        any_placed |= mover.placed;
    }
    any_platform_ = any_flags.has(BodyFlag::kinematic);
    any_placed_ = any_placed;
    planned_ = true;
}

void Arcade::plan_woken(std::uint32_t index) {
    const Body& body = bodies_[index];
    const Footing& footing = movers_[index].footing;
    plans_[index] = {
        .start = body.motion.position,
        .filed = filed_around(bounds_of(body)),
        .left = 1,
        .ground = footing.grounded && bodies_.find(footing.ground) ? footing.ground.index : no_body,
        .progress = Progress::waiting,
        .status = {.was_grounded = footing.grounded, .crowded = true}};
}

void Arcade::turn(std::uint32_t index) {
    Body& body = bodies_[index];
    Motion& motion = body.motion;
    const Vec2 center = bodies_.local_center(body);
    const double before = motion.angle;
    motion.angle += motion.spin * seconds_;
    if (!sensible(motion.angle)) motion.angle = 0;
    if (center != Vec2{}) motion.position += rotated(center, before) - rotated(center, motion.angle);
    if (body.kind != ShapeKind::circle && body.kind != ShapeKind::none) movers_[index].placed = true;
}

void Arcade::file_plans() {
    if (!bodies_can_meet()) {
        header_->index_outdated = true;
        return;
    }
    std::array<Partitioner::Item, 32> batch;
    std::size_t count = 0;
    for (const std::uint32_t index : awake_) {
        const Body& body = bodies_[index];
        Plan& plan = plans_[index];
        // Room for a slow body to bounce or follow a slope without being filed again.
        const Rect now = bounds_of(body);
        const double pace = std::abs(plan.shift.x) + std::abs(plan.shift.y);
        const double spare = std::min(pace, std::min(now.width, now.height) / 4);
        plan.filed = filed_around(swept(now, plan.shift).grown(spare + 32 * slop_of(body, bodies_)));
        batch[count++] = {index, area_of(plan.filed)};
        if (count == batch.size()) index_->move({batch.data(), std::exchange(count, 0)});
    }
    index_->move({batch.data(), count});
    header_->index_outdated = false;

    // Among many bodies at rest, it costs less for the few awake to look around than to list all pairs.
    constexpr std::size_t cost_of_a_query = 6;
    const bool few = awake_.size() * cost_of_a_query < bodies_.live().size();
    if (few) {
        for (const std::uint32_t index : awake_) plans_[index].status.crowded = true;
        return;
    }
    index_->each_pair([&](std::span<const Partitioner::Pair> pairs) {
        for (const auto [a, b] : pairs) {
            if (!bodies_[a].meets(bodies_[b])) continue;
            plans_[a].status.crowded = true;
            plans_[b].status.crowded = true;
        }
    });
}

void Arcade::cover(std::uint32_t index, const Rect& area) {
    Plan& plan = plans_[index];
    const Filed& filed = plan.filed;
    const Rect needed = area.grown(16 * slop_of(bodies_[index], bodies_));
    if (needed.x >= filed.left && needed.y >= filed.top && needed.right() <= filed.right &&
        needed.bottom() <= filed.bottom)
        return;

    plan.filed = filed_around(area_of(filed).merged(needed));
    plan.status.crowded = true;
    index_->move(index, area_of(plan.filed));
    index_->query(area_of(plan.filed), [&](std::uint32_t other) { plans_[other].status.crowded = true; });
}

void Arcade::withdraw_support(std::uint32_t index) {
    const Body& body = bodies_[index];
    if (!plans_[index].status.crowded || is_still(index) || body.flags.has(BodyFlag::sensor)) return;
    wake_leaning(index, swept(bounds_of(body), -travelled(index)));
}

bool Arcade::is_still(std::uint32_t index) const {
    const Vec2 moved = travelled(index);
    return std::abs(moved.x) + std::abs(moved.y) <= 16 * slop_of(bodies_[index], bodies_);
}

void Arcade::finish_all() {
    report_springs();
    touches_.end_step([&](std::uint32_t index) { return is_awake(index); });
    if (std::exchange(overloaded_, false)) ++scene_.overloaded_ticks;

    // From the back, because a body that falls asleep gives its place to the last.
    for (std::uint32_t place = awake_.size(); place-- > 0;) {
        look_ahead(place - lookahead);
        const std::uint32_t index = awake_[place];
        Body& body = bodies_[index];
        if (!sensible(body.motion.position) || !sensible(body.motion.velocity)) [[unlikely]] {
            body.motion.position = clamped(body.motion.position);
            body.motion.velocity = clamped(body.motion.velocity);
            header_->index_outdated = true;
        }
        if (body.motion.position != plans_[index].start || body.motion.spin != 0) bodies_.mark_moved(index);
        if (!comes_to_rest(index)) continue;

        body.motion.velocity = {};
        movers_[index].leaning = body.pull(scene_.gravity) != Vec2{};
        if (movers_[index].leaning) ++header_->leaning;
        // A sleeper is filed by its bounds alone, as it is after a load.
        index_->move(index, bounds_of(body));
        put_to_sleep(index);
    }
    planned_ = false;
}

inline bool Arcade::comes_to_rest(std::uint32_t index) {
    const Body& body = bodies_[index];
    const Plan& plan = plans_[index];
    Mover& mover = movers_[index];
    const bool halted = body.motion.velocity == Vec2{};
    // A body wedged among others keeps a velocity that takes it nowhere.
    const bool held = halted || (mover.footing.grounded && plan.status.crowded);
    if (!held || body.motion.spin != 0 || !is_still(index) || mover.placed || body.first_spring) {
        mover.still_seconds = 0;
        return false;
    }
    if (!body.dynamic()) return true;
    const bool driven = body.flags.has(BodyFlag::forced) || (body.top_speed > 0 && body.thrust != Vec2{});
    mover.still_seconds = driven ? 0 : mover.still_seconds + static_cast<float>(seconds_);
    return mover.still_seconds >= seconds_before_sleep;
}

}  // namespace tw::detail
