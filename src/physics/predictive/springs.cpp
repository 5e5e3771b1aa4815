#include "springs.hpp"

namespace tw::detail::predictive {
namespace {

// The radians of a spring's swing in one substep that keep its period within half a percent, and stable.
constexpr double accurate_swing = 0.25;
constexpr double stable_swing = 1.4;
// How many times shorter than the longest a step may get for each of those.
constexpr double shortening_for_accuracy = 8;
constexpr double shortening_for_stability = 32;

constexpr int length_samples = 4;

Couple ends_of(const Spring& spring) {
    return {spring.a.index, spring.b ? spring.b.index : the_map};
}

}  // namespace

Springs::Springs(Stage& stage)
    : stage_(stage), long_(stage.scene.state.array<bool>("spring sides", stage.scene.springs.capacity())) {}

Vec2 Springs::span_at(const Spring& spring, double time) const {
    const Vec2 far_end = spring.b ? stage_.tracks[spring.b.index].path.position_at(time) : spring.def.anchor;
    return far_end - stage_.tracks[spring.a.index].path.position_at(time);
}

void Springs::tug(std::uint32_t body) {
    stage_.scene.springs.each_of(body, [&](SpringId, const Spring& spring) {
        stage_.wake(ends_of(spring).body);
        stage_.wake(ends_of(spring).other);
    });
}

void Springs::weigh(std::uint32_t body) {
    double stiffness = 0;
    stage_.scene.springs.each_of(body, [&](SpringId, const Spring& spring) {
        // A free end swings the other way, which at worst doubles the stretch.
        stiffness += (spring.b ? 2 : 1) * spring.def.stiffness;
    });
    const Body& stored = stage_.body(body);
    stage_.tracks[body].sprung = static_cast<bool>(stored.first_spring);
    stage_.ledgers[body].frequency = static_cast<float>(std::sqrt(stiffness * stored.inverse_mass()));
}

void Springs::refresh(std::uint32_t body) {
    stage_.scene.springs.each_of(body, [&](SpringId id, const Spring& spring) {
        if (id.index >= long_.size()) long_.resize(id.index + 1);
        long_[id.index] = length(span_at(spring, stage_.now())) >= spring.def.trigger_length;
    });
    stage_.progress.spring_due_stale = true;
    weigh(body);
}

double Springs::longest_accurate_step() const {
    if (stage_.scene.springs.size() == 0) return longest_step;
    float frequency = 0;
    for (const std::uint32_t body : stage_.resting)
        frequency = std::max(frequency, stage_.ledgers[body].frequency);
    const double swing = frequency * longest_step / substeps;
    return longest_step / std::max({1.0, std::min(swing / accurate_swing, shortening_for_accuracy),
                                    std::min(swing / stable_swing, shortening_for_stability)});
}

void Springs::add_coils(std::uint32_t body, Solver& solver) {
    const double highest_frequency = stable_swing * substeps / stage_.progress.step_length;
    stage_.scene.springs.each_of(body, [&](SpringId, const Spring& spring) {
        const Couple ends = ends_of(spring);
        const std::uint32_t other = ends.body == body ? ends.other : ends.body;
        stage_.wake(other);
        if (ends.body != body && !stage_.is_wall(other)) return;
        if (other != the_map && stage_.is_wall(other)) solver.add_body(other, stage_.party(other));

        // A spring too stiff for the shortest step is softened, since it would explode.
        const float frequency =
            std::max(stage_.ledgers[body].frequency, other == the_map ? 0 : stage_.ledgers[other].frequency);
        const double slowing = frequency > highest_frequency ? highest_frequency / frequency : 1;
        solver.add_coil({.a = ends.body,
                         .b = ends.other == the_map ? solver.ground() : ends.other,
                         .span = span_at(spring, stage_.now()),
                         .stiffness = spring.def.stiffness * slowing * slowing,
                         .damping = spring.def.damping,
                         .rest_length = spring.def.rest_length});
    });
}

void Springs::follow(std::uint32_t body) {
    if (body == the_map || !stage_.tracks[body].swinging) return;
    const double midway = (stage_.now() + stage_.progress.step_end) / 2;
    const auto velocity = [&](std::uint32_t end) { return stage_.party(end).velocity; };
    Vec2 force;
    stage_.scene.springs.each_of(body, [&](SpringId, const Spring& spring) {
        const Couple ends = ends_of(spring);
        const Vec2 span = span_at(spring, midway);
        const Vec2 along = normalized(span);
        // Damping may stop the stretching by the end of the step, but not reverse it.
        const double damping =
            std::min(spring.def.damping, stage_.body(body).mass / (2 * stage_.progress.step_length));
        const double tension = spring.def.stiffness * (length(span) - spring.def.rest_length) +
                               damping * dot(velocity(ends.other) - velocity(ends.body), along);
        force += along * (ends.body == body ? tension : -tension);
    });
    stage_.tracks[body].path.acceleration = stage_.pull(body) + force / stage_.body(body).mass;
}

bool Springs::snaps_at(const Spring& spring, double time) const {
    return spring.def.snap_length > 0 && length(span_at(spring, time)) >= spring.def.snap_length;
}

bool Springs::triggers_at(SpringId id, const Spring& spring, double time) const {
    return spring.def.trigger_length > 0 &&
           (length(span_at(spring, time)) >= spring.def.trigger_length) != long_[id.index];
}

double Springs::first_event(SpringId id, const Spring& spring) const {
    const auto happens = [&](double time) { return snaps_at(spring, time) || triggers_at(id, spring, time); };
    const double now = stage_.now();
    if (happens(now)) return now;

    const double end = std::max(stage_.progress.step_end, now);
    double before = now;
    for (int sample = 1; sample <= length_samples; ++sample) {
        double after = sample == length_samples ? end : mix(now, end, double{1} * sample / length_samples);
        if (!happens(after)) {
            before = after;
            continue;
        }
        for (int bit = 0; bit < std::numeric_limits<double>::digits; ++bit) {
            const double middle = (before + after) / 2;
            (happens(middle) ? after : before) = middle;
        }
        return after;
    }
    return never;
}

void Springs::foresee() {
    double first = never;
    stage_.scene.springs.each([&](SpringId id, const Spring& spring) {
        const bool watched = spring.def.snap_length > 0 || spring.def.trigger_length > 0;
        if (watched) first = std::min(first, first_event(id, spring));
    });
    stage_.progress.spring_due = first;
    stage_.progress.spring_due_stale = false;
}

void Springs::tell(PhysicsEventKind kind, SpringId id, const Spring& spring) {
    const Couple ends = ends_of(spring);
    if (!stage_.listens(ends, kind)) return;
    const Vec2 span = span_at(spring, stage_.now());
    PhysicsEvent event = stage_.event(kind, ends);
    event.point = stage_.party(ends.body).center + span * 0.5;
    event.normal = -normalized(span);
    event.spring = id;
    stage_.report(event);
}

void Springs::fire() {
    const double now = stage_.now();
    stage_.progress.spring_due_stale = true;
    stage_.scene.springs.each([&](SpringId id, const Spring& spring) {
        // The rest are still due now once these have been returned.
        if (stage_.outbox.size() >= PhysicsScene::max_events) return;
        if (triggers_at(id, spring, now)) {
            long_[id.index] = !long_[id.index];
            tell(PhysicsEventKind::spring_reached, id, spring);
        }
        if (!snaps_at(spring, now)) return;
        tell(PhysicsEventKind::spring_snapped, id, spring);
        const Couple ends = ends_of(spring);
        stage_.scene.springs.remove(id);
        for (const std::uint32_t end : {ends.body, ends.other}) {
            if (end == the_map) continue;
            stage_.wake(end);
            weigh(end);
        }
    });
}

}  // namespace tw::detail::predictive
