#include "forecast.hpp"

#include "tolerance.hpp"

namespace tw::detail::predictive {
namespace {

/// Whether `time_to_meet` is finite.
bool on_course(Vec2 offset, Vec2 velocity, double radii) {
    const double miss = cross(offset, velocity);
    return std::min(-dot(offset, velocity), radii * radii * dot(velocity, velocity) - miss * miss) > 0;
}

bool can_collide(const Track& a, const Track& b) {
    const auto active = [](const Track& track) { return track.moving() && !track.halted; };
    return (a.dynamic() || b.dynamic()) && (active(a) || active(b));
}

}  // namespace

std::size_t Forecast::look_ahead(std::uint32_t body) {
    const Track& track = stage_.tracks[body];
    const double now = stage_.now();
    Next next;
    std::size_t neighbours = 0;
    if (track.filed && track.mode != Mode::fixed) {
        next = {stage_.grid.exit_time(track, now), lookout};
        // The solver renews a resting body's path at the end of the step.
        if (track.mode == Mode::resting && next.time > stage_.progress.step_end) {
            next = {std::max(stage_.progress.step_end, now), the_solver};
        }
        if (track.solid) neighbours = search_bodies(body, next);
        if (track.solid && track.dynamic() && !stage_.scene.scenery.empty()) search_map(body, next);
    }
    if (next.partner != lookout && next.partner != the_solver) stage_.ledgers[body].piece = next.piece;
    stage_.expect(body, next.time, next.partner);
    return neighbours;
}

// Most neighbours are flying past. They are sifted out first, with no branch to guess wrong.
std::size_t Forecast::search_bodies(std::uint32_t body, Next& next) {
    const Track* const tracks = stage_.tracks.data();
    const Track& track = tracks[body];
    const double now = stage_.now();
    const Path path = track.path.from(now);
    // Equal accelerations cancel, which leaves two discs on a straight line.
    const auto in_line = [&](const Track& other) {
        return track.disc && other.disc && other.path.acceleration == path.acceleration;
    };

    const std::span<std::uint32_t> found = stage_.grid.neighbours(body);
    std::size_t solids = 0;
    std::size_t kept = 0;
    for (const std::uint32_t index : found) {
        const Track& other = tracks[index];
        if (!other.solid) continue;
        ++solids;
        found[kept] = index;
        const Vec2 offset = other.path.position_at(now) - path.position;
        const Vec2 velocity = other.path.velocity_at(now) - path.velocity;
        const double radii = track.reach + other.reach;
        const double nearest = radii - tolerance::overlap * std::min(track.size, other.size);
        kept += int{!in_line(other)} | int{on_course(offset, velocity, radii)} |
                int{dot(offset, offset) < nearest * nearest};
    }
    stage_.grid.note_search(solids);

    for (const std::uint32_t index : found.first(kept)) {
        const Track& other = tracks[index];
        const Vec2 offset = other.path.position_at(now) - path.position;
        const Vec2 velocity = other.path.velocity_at(now) - path.velocity;
        const double radii = track.reach + other.reach;
        const bool touching = dot(offset, offset) <= radii * radii * (1 + tolerance::exact);
        if (!in_line(other) || (touching && !stage_.settled({body, index}))) {
            search_body(body, index, next);
        } else if (track.mode != Mode::flying || other.mode != Mode::flying) {
            search_discs(body, index, offset, velocity, next);
        } else if (const double time = now + time_to_meet(offset, velocity, radii);
                   time < next.time && time <= other.due && stage_.collide(body, index)) {
            next = {time, index};
        }
    }
    return solids;
}

// Discs on straight lines close fastest at first. So if they will not touch, or touch quietly and cannot get
// deep, the sweep has nothing to find.
void Forecast::search_discs(std::uint32_t body, std::uint32_t other, Vec2 offset, Vec2 velocity, Next& next) {
    const double radii = stage_.tracks[body].reach + stage_.tracks[other].reach;
    const Couple couple{body, other};
    const double duration = next.time - stage_.now();
    if (!stage_.settled(couple)) {
        if (time_to_meet(offset, velocity, radii) <= duration) search_body(body, other, next);
        return;
    }
    if (stage_.tracks[other].due <= stage_.now() || time_to_meet(offset, velocity, radii) > duration) return;

    const Watch watch = watch_for(couple, 0);
    const double closing = -dot(normalized(offset), velocity);
    const double core = std::max(radii - watch.depth, 0.0);
    if (closing > watch.speed || time_to_meet(offset, velocity, core) <= duration)
        search_body(body, other, next);
}

void Forecast::search_body(std::uint32_t body, std::uint32_t other, Next& next) {
    const Track& a = stage_.tracks[body];
    const Track& b = stage_.tracks[other];
    const double now = stage_.now();
    if (b.due <= now || next.time <= now || !can_collide(a, b)) return;
    const double end = std::min({next.time, b.due, now + farthest_look});
    if (meet(a.swept(now, end), b.swept(now, end)) && stage_.collide(body, other))
        sweep(body, other, end, next);
}

void Forecast::search_map(std::uint32_t body, Next& next) {
    const Track& track = stage_.tracks[body];
    const double now = stage_.now();
    const double wanted = std::min(next.time, now + farthest_look);
    if (!track.moving() || track.halted || !stage_.pieces.near_map(body, track.swept(now, wanted))) return;
    const double end = stage_.pieces.map_horizon(track, now, wanted);
    if (end < wanted) next = {end, lookout};
    sweep(body, the_map, end, next);
}

void Forecast::sweep(std::uint32_t body, std::uint32_t other, double end, Next& next) {
    const Couple couple = stage_.pieces.couple(body, other);
    const double now = stage_.now();
    stage_.pieces.each(couple, now, end, 0, [&](const Piece& a, const Piece& b) {
        const Touch touch = first_touch(a, b, now, std::min(end, next.time), watch_for(couple, b.key));
        if (touch.time == never || (touch.time >= next.time && next.partner != the_solver)) return;
        next = {touch.time, touch.found ? other : lookout, b.key};
    });
}

Watch Forecast::watch_for(Couple couple, std::uint32_t piece) const {
    if (!stage_.settled(couple)) return {};
    const Contacts::Memory memory = contacts_.recall(couple, piece);
    const double elasticity = stage_.surface(couple).elasticity;
    const auto as_solved = [&](std::uint32_t body) {
        return stage_.is_wall(body) || stage_.tracks[body].held;
    };
    const bool wall = stage_.is_wall(couple.body) || stage_.is_wall(couple.other);
    const bool embedded =
        !wall && (stage_.ledgers[couple.body].embedded || stage_.ledgers[couple.other].embedded);
    // An impact would undo the solver's work for the sake of one contact that it had seen to.
    const bool has_one_point =
        stage_.tracks[couple.body].disc || (couple.other != the_map && stage_.tracks[couple.other].disc);
    const bool seen_to = memory.points[0] && (has_one_point || memory.points[1]);
    const bool held = as_solved(couple.body) && as_solved(couple.other);
    const bool solved = held && (seen_to || embedded);

    double depth = tolerance::deep(wall) * stage_.size(couple);
    // Only the centres must not pass. Stopping such a pair sooner squeezes its neighbours, and the jam
    // spreads.
    if (solved && !wall) depth = stage_.tracks[couple.body].size + stage_.tracks[couple.other].size - depth;
    if (embedded) depth = never;
    return {.kind = Watch::Kind::resting,
            .speed = solved ? never : stage_.quiet_speed(couple, elasticity, memory.touching),
            .depth = depth,
            .against_wall = wall};
}

}  // namespace tw::detail::predictive
