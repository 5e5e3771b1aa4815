// The order of a tick, and the clocks.
#include "world_parts.hpp"

namespace tw {
namespace detail {
namespace {

/// Timers that keep starting others within a tick are cut off after this many firings for each slot.
constexpr std::uint64_t firings_per_timer = 64;

}  // namespace

void WorldParts::tick() {
    const Entities::Deferral removals(world);
    const auto begin = [&](std::string_view phase) {
        if (world.phase_observer) world.phase_observer(phase);
    };
    const double tick_rate = world.options().tick_rate;
    for (ClockState& clock : timeline.clocks) clock.begin_tick(timeline.ticks, tick_rate);
    const double logic_step = timeline[Clock::logic].speed / tick_rate;
    const double animation_step = timeline[Clock::animation].speed / tick_rate;
    each_mutable<Transform>([](Entity, Transform& transform) { transform.hold(); });

    begin("messages");
    deliver_waiting_messages();

    begin("behaviours");
    if (logic_step > 0) {
        run_behaviours(&Behaviour::update, logic_step);
        execute_machines(logic_step);
        run_systems(Phase::logic, logic_step);
        world.send({.topic = topics::tick, .value = logic_step});
        run_behaviours(&Behaviour::move, logic_step);
        run_systems(Phase::movement, logic_step);
    }

    begin("physics");
    run_physics_and_timers();
    for (ClockState& clock : timeline.clocks) clock.now = clock.end;
    publish_bodies();
    if (logic_step > 0) run_systems(Phase::reaction, logic_step);

    begin("animation");
    if (animation_step > 0) {
        tweens.advance(animation_step);
        run_systems(Phase::animation, animation_step);
        animate_visuals(animation_step);
    }
    update_actors();

    begin("transforms");
    pin_child_bodies();

    begin("camera");
    run_systems(Phase::camera, 1 / tick_rate);

    begin("changes");
    change_machines();
    ++timeline.ticks;
    begin({});
}

void WorldParts::run_systems(Phase phase, double seconds) {
    const Registry<System>& systems = world.context().systems;
    for (std::size_t number = 0; number < systems.size(); ++number) {
        const System& system = systems[number];
        if (system.phase == phase && system.run) world.guard([&] { system.run(world, seconds); });
    }
}

void WorldParts::run_physics_and_timers() {
    ClockState& logic = timeline[Clock::logic];
    const ClockState& motion = timeline[Clock::physics];
    Physics& physics = world.physics();
    if (motion.running()) {
        listen_for_all();
        physics.begin_tick(motion.end);
    }

    std::uint64_t firings_left = logic.running() ? firings_per_timer * timers.pool.capacity() : 0;
    while (true) {
        const Timer timer = firings_left > 0 ? timers.first() : Timer();
        const bool due = timer && timers.pool[timer.index].due <= logic.end + logic.tolerance();
        const double until = due ? std::clamp(timers.pool[timer.index].due, logic.now, logic.end) : logic.end;
        if (motion.running()) {
            const auto events = physics.advance(motion.same_moment(until, logic));
            if (!events.empty()) {
                // Their handlers may start or cancel timers, so the next one is sought again.
                logic.now = std::clamp(logic.same_moment(physics.time(), motion), logic.now, until);
                for (const PhysicsEvent& event : events) dispatch(event);
                continue;
            }
        }
        if (!due) return;
        logic.now = until;
        --firings_left;
        fire(timer);
    }
}

}  // namespace detail

Result<> World::step(std::int64_t ticks) {
    if (ticks < 0)
        return fail(ErrorCode::invalid_argument, "cannot step {} ticks; restore a snapshot to go back",
                    ticks);
    TW_TRY(require_idle("step"));
    for (; ticks > 0 && !parts_->error; --ticks) parts_->tick();
    return take_error();
}

std::int64_t World::ticks() const {
    return parts_->timeline.ticks;
}

double World::time(Clock clock) const {
    return clock == Clock::physics ? physics_->time() : parts_->timeline[clock].now;
}

Result<> World::set_clock_scale(Clock clock, double scale) {
    constexpr double most = detail::ClockState::max_scale;
    if (!(scale >= 0 && scale <= most))
        return fail(ErrorCode::invalid_argument, "a clock's scale is from 0 to {}, not {}", most, scale);
    parts_->timeline[clock].scale = scale;
    return {};
}

double World::clock_scale(Clock clock) const {
    return parts_->timeline[clock].scale;
}

void World::set_paused(Clock clock, bool paused) {
    parts_->timeline[clock].paused = paused;
}

bool World::paused(Clock clock) const {
    return parts_->timeline[clock].paused;
}

}  // namespace tw
