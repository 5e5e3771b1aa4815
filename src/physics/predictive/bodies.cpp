#include "bodies.hpp"

#include "tolerance.hpp"

namespace tw::detail::predictive {
namespace {

Mode first_mode(const Body& body) {
    if (body.dynamic()) return Mode::flying;
    return body.motion.velocity == Vec2{} && body.motion.spin == 0 ? Mode::fixed : Mode::driven;
}

}  // namespace

Rect Bodies::present_bounds(std::uint32_t body) const {
    return stage_.tracks[body].swept(stage_.now(), stage_.now());
}

/// Makes the track of a body from what the store says of it.
void Bodies::enter(std::uint32_t body) {
    Track& track = stage_.tracks[body];
    Body& stored = stage_.body(body);
    const Motion& motion = stored.motion;
    const Vec2 local_center = stage_.scene.bodies.local_center(stored);
    const Vec2 center = motion.position + rotated(local_center, motion.angle);
    stage_.launch(body,
                  {center, motion.velocity, stage_.pull(body), stage_.now(), motion.angle, motion.spin});
    track.mode = first_mode(stored);
    track.as_written = true;
    track.centered = local_center == Vec2{};
    track.filed = stored.kind != ShapeKind::none;
    track.solid = track.filed && !stored.flags.has(BodyFlag::sensor);
    stage_.pieces.measure(body);
    stored.flags.set(BodyFlag::in_flight, track.moving());
    stored.flags.set(BodyFlag::asleep, false);

    const double inertia = stored.mass * unit_inertia(stage_.scene.bodies.shape(stored));
    const bool turns = inertia > 0 && !stored.flags.has(BodyFlag::upright);
    stage_.ledgers[body] = {.inverse_inertia = turns ? 1 / inertia : 0,
                            .pull = static_cast<float>(length(track.path.acceleration))};
    springs_.weigh(body);
    if (track.sprung) stage_.rest(body);
    // A fixed body has no events of its own: it would search all along its length after each one.
    stage_.alert(body);
    if (track.mode == Mode::fixed) stage_.expect(body, never, the_solver);
    if (!track.filed) return;

    stage_.grid.insert(body, stage_.now());
    if (!track.solid) ++stage_.progress.sensors;
    if (track.mode == Mode::fixed) touches_.rouse(present_bounds(body));
    if (track.solid && !track.dynamic()) stage_.disturb(present_bounds(body));
}

void Bodies::leave(std::uint32_t body) {
    Track& track = stage_.tracks[body];
    springs_.tug(body);
    contacts_.forget(body);
    if (!track.filed) return;

    stage_.grid.remove(body);
    track.filed = false;
    if (!track.solid) --stage_.progress.sensors;
    if (track.solid && track.mode != Mode::flying) {
        stage_.disturb(
            present_bounds(body).grown(tolerance::graze * std::min<double>(track.size, track.reach)));
    }
}

void Bodies::add(std::uint32_t body) {
    if (body == stage_.tracks.size()) {
        stage_.tracks.push_back({});
        stage_.ledgers.push_back({});
        stage_.queue.admit(body);
    }
    enter(body);
    if (stage_.grid.outgrown()) tune_grid();
}

void Bodies::remove(std::uint32_t body) {
    leave(body);
    stage_.launch(body, {});
    stage_.tracks[body].mode = Mode::absent;
    stage_.ledgers[body] = {};
    stage_.expect(body, never, the_solver);
}

void Bodies::change_forces(std::uint32_t body) {
    const Track& track = stage_.tracks[body];
    const Vec2 pull = stage_.pull(body);
    stage_.ledgers[body].pull = static_cast<float>(length(pull));
    stage_.ledgers[body].seconds_still = 0;
    stage_.wake(body);
    // The others take up their new forces at the next step.
    if (track.mode != Mode::flying || track.halted || track.path.acceleration == pull) return;
    Path path = track.path.from(stage_.now());
    path.acceleration = pull;
    stage_.launch(body, path);
    stage_.alert(body);
}

void Bodies::change(std::uint32_t body, BodyChanges changes) {
    const Track& track = stage_.tracks[body];
    const bool is_remade = changes.has_any({BodyChange::pose, BodyChange::shape, BodyChange::properties}) ||
                           (changes.has(BodyChange::velocity) && (!track.dynamic() || track.halted));
    if (is_remade) {
        leave(body);
        enter(body);
        return;
    }
    if (changes.has(BodyChange::velocity)) {
        const Motion& motion = stage_.body(body).motion;
        const bool as_written = track.as_written && track.path.start == stage_.now();
        stage_.wake(body);
        stage_.redirect(body, motion.velocity, motion.spin);
        stage_.tracks[body].as_written = as_written;
        stage_.alert(body);
    }
    if (changes.has(BodyChange::forces)) change_forces(body);
    if (changes.has(BodyChange::springs)) {
        springs_.refresh(body);
        stage_.rest(body);
        stage_.ledgers[body].seconds_still = 0;
    }
    if (changes.has(BodyChange::listening) && track.filed) touches_.rouse(present_bounds(body));
}

void Bodies::change_gravity() {
    for (const std::uint32_t body : stage_.scene.bodies.live()) change_forces(body);
}

void Bodies::tune_grid() {
    if (!stage_.grid.tune(stage_.now())) return;
    for (const std::uint32_t body : stage_.scene.bodies.live()) {
        if (stage_.tracks[body].moving()) stage_.alert(body);
    }
}

Footing Bodies::footing(std::uint32_t body) const {
    constexpr double steepest_ground = 0.7;  // The cosine of about 45 degrees.
    const Track& track = stage_.tracks[body];
    Footing footing;
    if (!track.dynamic() || !track.solid) return footing;

    const double now = stage_.now();
    const double near = tolerance::graze * track.size;
    const Vec2 up = stage_.pieces.up();
    const auto feel = [&](std::uint32_t other) {
        stage_.pieces.each({body, other}, now, now, near, [&](const Piece& first, const Piece& second) {
            const Placed a = first.at(now);
            const Placed b = second.at(now);
            const Axis axis = separating_axis(a, b);
            if (axis.gap > near) return;
            const Manifold manifold = find_manifold(a, b, axis);
            if (manifold.count == 0 || manifold.glancing) return;

            const Vec2 normal = -manifold.normal;
            if (dot(normal, up) < -steepest_ground) {
                footing.ceiling = true;
            } else if (dot(normal, up) < steepest_ground) {
                (cross(up, normal) > 0 ? footing.wall_left : footing.wall_right) = true;
            } else if (dot(normal, up) > dot(footing.ground_normal, up)) {
                footing.grounded = true;
                footing.on_one_way = b.hull.blocks_from != Vec2{};
                footing.ground_normal = normal;
                footing.ground = other == the_map ? BodyId{} : stage_.scene.bodies.id(other);
            }
        });
    };
    for (const std::uint32_t other : stage_.grid.neighbours(body)) {
        if (stage_.tracks[other].solid && stage_.collide(body, other)) feel(other);
    }
    if (!stage_.scene.scenery.empty() && stage_.body(body).meets_scenery()) feel(the_map);
    return footing;
}

}  // namespace tw::detail::predictive
