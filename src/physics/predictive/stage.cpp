#include "stage.hpp"

namespace tw::detail::predictive {
namespace {

constexpr std::uint32_t fewest_waiting_events = 256;

}  // namespace

Stage::Stage(PhysicsScene& shared)
    : scene(shared),
      tracks(scene.state.array<Track>("tracks", scene.settings.max_bodies)),
      ledgers(scene.state.array<Ledger>("ledgers", scene.settings.max_bodies)),
      grid(scene.state, tracks),
      queue(scene.state, scene.settings.max_bodies),
      pieces(scene, tracks),
      resting(scene.state.array<std::uint32_t>("resting bodies", scene.settings.max_bodies)),
      outbox(scene.state.array<PhysicsEvent>(
          "waiting events", std::max(scene.settings.max_contacts / 8, fewest_waiting_events))),
      progress(scene.state.value<Progress>("tick progress")) {}

bool Stage::settled(Couple couple) const {
    const Mode a = tracks[couple.body].mode;
    const Mode b = couple.other == the_map ? Mode::fixed : tracks[couple.other].mode;
    return (a == Mode::resting || b == Mode::resting) && a != Mode::flying && b != Mode::flying;
}

void Stage::redirect(std::uint32_t index, Vec2 velocity, double spin) {
    const Track& track = tracks[index];
    Path path = track.path.from(now());
    if (track.mode == Mode::resting && !track.swinging) {
        // Its support cancelled its weight. If it is thrown off that, rising must cost it energy.
        const Vec2 weight = pull(index);
        if (dot(velocity - path.velocity, weight) < -dot(weight, weight) * progress.step_length) {
            path.acceleration = weight;
        }
    }
    path.velocity = velocity;
    path.spin = spin;
    const bool swinging = track.swinging;
    launch(index, path);
    tracks[index].swinging = swinging;
}

void Stage::halt(std::uint32_t index) {
    if (index == the_map || !tracks[index].moving() || tracks[index].halted) return;
    Track& track = tracks[index];
    const Party now_is = party(index);
    body(index).motion.velocity = now_is.velocity;
    body(index).motion.spin = now_is.spin;
    launch(index, {.position = now_is.center, .start = now(), .angle = track.path.angle_at(now())});
    track.held = true;
    track.halted = true;
    progress.any_halted = true;
    alert(index);
}

void Stage::resume_halted() {
    if (!std::exchange(progress.any_halted, false)) return;
    for (const std::uint32_t index : scene.bodies.live()) {
        const Track& track = tracks[index];
        if (track.mode == Mode::resting) continue;
        ledgers[index].strain = 0;
        if (!track.halted) continue;
        const Motion& kept = body(index).motion;
        launch(index, {track.path.position, kept.velocity, pull(index), now(), track.path.angle, kept.spin});
        alert(index);
    }
}

void Stage::rest(std::uint32_t index) {
    if (is_wall(index)) return;
    Track& track = tracks[index];
    if (track.mode == Mode::resting) return;
    track.mode = Mode::resting;
    ledgers[index].seconds_still = 0;
    ledgers[index].idle_steps = 0;
    body(index).flags.set(BodyFlag::asleep, false);
    body(index).flags.set(BodyFlag::in_flight);
    if (!track.listed) resting.push_back(index);
    track.listed = true;
}

void Stage::wake(std::uint32_t index) {
    if (index != the_map && tracks[index].mode == Mode::asleep) rest(index);
}

void Stage::put_to_sleep(std::uint32_t index) {
    Track& track = tracks[index];
    launch(index,
           {.position = track.path.position_at(now()), .start = now(), .angle = track.path.angle_at(now())});
    track.mode = Mode::asleep;
    Body& stored = body(index);
    stored.motion = motion(index);
    stored.flags.set(BodyFlag::asleep);
    stored.flags.set(BodyFlag::in_flight, false);
    scene.bodies.mark_moved(index);
}

void Stage::disturb(const Rect& area) {
    for (const std::uint32_t index : grid.near(area)) {
        const Track& track = tracks[index];
        if (!track.dynamic() || !track.solid) continue;
        if (meet(track.swept(now(), now()).grown(tolerance::margin * track.size), area)) {
            wake(index);
            ledgers[index].seconds_still = 0;
        }
        if (track.moving()) alert(index);
    }
}

void Stage::expect_sensor(std::uint32_t index, double time) {
    ledgers[index].sense_due = time;
    enqueue(index);
}

PhysicsEvent Stage::event(PhysicsEventKind kind, Couple couple) const {
    PhysicsEvent result{
        .kind = kind, .a = scene.bodies.id(couple.body), .tag_a = body(couple.body).tag, .time = now()};
    if (couple.other != the_map) {
        result.b = scene.bodies.id(couple.other);
        result.tag_b = body(couple.other).tag;
    }
    return result;
}

void Stage::report(const PhysicsEvent& event) {
    if (outbox.full()) return note_overload();
    outbox.push_back(event);
}

void Stage::note_overload() {
    if (!std::exchange(progress.overloaded, true)) ++scene.overloaded_ticks;
}

}  // namespace tw::detail::predictive
