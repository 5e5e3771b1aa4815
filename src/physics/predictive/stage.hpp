#pragma once

#include "event_queue.hpp"
#include "grid.hpp"
#include "impulse.hpp"
#include "pieces.hpp"
#include "tolerance.hpp"

namespace tw::detail::predictive {

/// The longest step of the solver.
inline constexpr double longest_step = 1.0 / 60;
/// Searches of bodies that nothing will ever move on end this many seconds ahead.
inline constexpr double farthest_look = 1e12;

/// A pair at least this elastic bounces even while it touches, as in a Newton's cradle.
inline constexpr double lively = 0.5;

/// How far the tick has got.
struct Progress {
    /// Resting bodies have paths up to this time.
    double step_end = 0;
    double step_length = longest_step;
    /// The next time at which a spring snaps or passes its trigger length, unless it is stale.
    double spring_due = never;
    std::uint64_t events = 0;
    std::uint64_t sensings = 0;
    std::uint32_t sensors = 0;
    std::uint32_t steps = 0;
    bool spring_due_stale = false;
    bool any_halted = false;
    bool overloaded = false;
};

/// What all parts of the backend share, and the changes of a body's mode, which keep it consistent.
class Stage {
public:
    explicit Stage(PhysicsScene& shared);

    [[nodiscard]] double now() const { return scene.clock.now; }
    [[nodiscard]] Body& body(std::uint32_t index) const { return scene.bodies[index]; }
    [[nodiscard]] Vec2 pull(std::uint32_t index) const { return body(index).pull(scene.gravity); }

    // Pairs. `other` may be `the_map`.

    /// Whether their layers and flags let two bodies block each other.
    [[nodiscard]] bool collide(std::uint32_t index, std::uint32_t other) const;
    [[nodiscard]] bool is_wall(std::uint32_t other) const {
        return other == the_map || !tracks[other].dynamic();
    }
    [[nodiscard]] double size(Couple couple) const {
        const float own = tracks[couple.body].size;
        return couple.other == the_map ? own : std::min(own, tracks[couple.other].size);
    }
    [[nodiscard]] Surface surface(Couple couple) const;
    /// Whether the solver holds the couple apart, so that only its harder meetings are impacts.
    [[nodiscard]] bool settled(Couple couple) const;
    [[nodiscard]] bool in_crowd(Couple couple) const {
        return ledgers[couple.body].company >= crowd ||
               (couple.other != the_map && ledgers[couple.other].company >= crowd);
    }
    /// The speed up to which a settled couple meets without an impact. `touching` says that it already does.
    [[nodiscard]] double quiet_speed(Couple couple, double elasticity, bool touching) const;

    // Paths

    [[nodiscard]] Motion motion(std::uint32_t index) const;
    /// The body now, as an impact finds it.
    [[nodiscard]] Party party(std::uint32_t index) const;
    /// Gives a body a new path, which starts now. The caller sees to it that the body looks ahead again.
    void launch(std::uint32_t index, const Path& path);
    /// The same with a new velocity and spin where it is.
    void redirect(std::uint32_t index, Vec2 velocity, double spin);
    /// Stops a body until the next step. It keeps its momentum.
    void halt(std::uint32_t index);
    void resume_halted();

    // Modes

    /// Hands a dynamic body to the solver, waking it.
    void rest(std::uint32_t index);
    void wake(std::uint32_t index);
    void put_to_sleep(std::uint32_t index);
    /// Wakes the bodies in `area`, and has them look ahead again.
    void disturb(const Rect& area);

    // Events

    /// Has the body look ahead before time moves on.
    void alert(std::uint32_t index) { expect(index, now(), nobody); }
    void expect(std::uint32_t index, double time, std::uint32_t partner);
    void expect_sensor(std::uint32_t index, double time);
    [[nodiscard]] bool listens(Couple couple, PhysicsEventKinds kinds) const {
        return body(couple.body).listening.has_any(kinds) ||
               (couple.other != the_map && body(couple.other).listening.has_any(kinds));
    }
    /// An event of now, between the couple.
    [[nodiscard]] PhysicsEvent event(PhysicsEventKind kind, Couple couple) const;
    void report(const PhysicsEvent& event);
    /// Counts this tick as one that ran out of budget or of room.
    void note_overload();

    PhysicsScene& scene;
    Array<Track> tracks;
    Array<Ledger> ledgers;
    Grid grid;
    EventQueue queue;
    Pieces pieces;
    /// Every resting body, and some that have ceased to be since the last step.
    Array<std::uint32_t> resting;
    /// Events that are yet to be returned, oldest first.
    Array<PhysicsEvent> outbox;
    Progress& progress;

private:
    void enqueue(std::uint32_t index);
};

// These run for every contact or event.

inline bool Stage::collide(std::uint32_t index, std::uint32_t other) const {
    const Body& a = body(index);
    const Body& b = body(other);
    const auto falls_through = [](const Body& faller, const Body& platform) {
        return faller.flags.has(BodyFlag::drop_through) && platform.flags.has(BodyFlag::one_way);
    };
    return a.meets(b) && !falls_through(a, b) && !falls_through(b, a);
}

inline Surface Stage::surface(Couple couple) const {
    const Body& a = body(couple.body);
    const bool map = couple.other == the_map;
    return {std::max(a.elasticity, map ? Scenery::elasticity : body(couple.other).elasticity),
            std::sqrt(a.friction * (map ? Scenery::friction : body(couple.other).friction))};
}

inline double Stage::quiet_speed(Couple couple, double elasticity, bool touching) const {
    const double length = size(couple);
    const double step = progress.step_length;
    const double pull =
        std::max(ledgers[couple.body].pull, couple.other == the_map ? 0 : ledgers[couple.other].pull);
    const double creep = elasticity < 1 ? tolerance::overlap * length / longest_step : 0;
    const double apart = std::max(std::sqrt(2 * pull * tolerance::rebound * length), creep);
    if (!touching) return apart;

    // A body on a contact gains a step of gravity before the solver takes it away again.
    constexpr double steps_of_gravity = 1.5;
    const double sagging = std::max(apart, steps_of_gravity * pull * step);
    return elasticity < lively ? std::max(sagging, tolerance::give * length / longest_step) : sagging;
}

inline Motion Stage::motion(std::uint32_t index) const {
    const Track& track = tracks[index];
    const Motion& stored = body(index).motion;
    const Path path = track.path.from(now());
    Motion result{path.position, path.velocity, path.angle, path.spin};
    if (track.held) {
        result.velocity = stored.velocity;
        result.spin = stored.spin;
    }
    if (track.centered) return result;
    if (track.as_written && (now() == track.path.start || track.path.still())) {
        result.position = stored.position;
    } else {
        result.position -= rotated(scene.bodies.local_center(body(index)), path.angle);
    }
    return result;
}

inline Party Stage::party(std::uint32_t index) const {
    if (index == the_map) return {};
    const Track& track = tracks[index];
    const Body& stored = body(index);
    Party result{track.path.position_at(now()), track.path.velocity_at(now()), track.path.spin};
    if (track.held && !(track.swinging && now() < progress.step_end)) {
        result.velocity = stored.motion.velocity;
        result.spin = stored.motion.spin;
    }
    if (track.dynamic()) {
        result.inverse_mass = 1 / stored.mass;
        result.inverse_inertia = ledgers[index].inverse_inertia;
    }
    return result;
}

inline void Stage::launch(std::uint32_t index, const Path& path) {
    Track& track = tracks[index];
    track.path = path;
    ++track.version;
    track.held = false;
    track.halted = false;
    track.swinging = false;
    track.as_written = false;
    if (track.sprung) progress.spring_due_stale = true;
}

inline void Stage::enqueue(std::uint32_t index) {
    const Track& track = tracks[index];
    const double solid_due = track.partner == the_solver ? never : track.due;
    queue.set(index, progress.sensors > 0 ? std::min(solid_due, ledgers[index].sense_due) : solid_due);
}

inline void Stage::expect(std::uint32_t index, double time, std::uint32_t partner) {
    Track& track = tracks[index];
    track.due = time;
    track.partner = partner;
    if (partner < lookout) track.partner_version = tracks[partner].version;
    enqueue(index);
}

}  // namespace tw::detail::predictive
