#include "gather.hpp"

#include "tolerance.hpp"

namespace tw::detail::predictive {
namespace {

/// A heap spawned on one spot has contacts by the square of its number. A few each are enough to part it.
constexpr int most_buried_contacts = 3;

/// Fills in the geometry of a row, given the point's place relative to each centre.
void shape_row(Row& row, const Mover& a, const Mover& b, Vec2 normal, Vec2 arm_a, Vec2 arm_b) {
    const auto mass = [&](double lever_a, double lever_b) {
        const double turning = a.inverse_inertia * lever_a * lever_a + b.inverse_inertia * lever_b * lever_b;
        return static_cast<float>(1 / (a.inverse_mass + b.inverse_mass + turning));
    };
    row.normal = normal.as<float>();
    row.normal_arm_a = static_cast<float>(cross(arm_a, normal));
    row.normal_arm_b = static_cast<float>(cross(arm_b, normal));
    row.tangent_arm_a = static_cast<float>(dot(arm_a, normal));
    row.tangent_arm_b = static_cast<float>(dot(arm_b, normal));
    row.normal_mass = mass(cross(arm_a, normal), cross(arm_b, normal));
    row.tangent_mass = mass(dot(arm_a, normal), dot(arm_b, normal));
}

/// Discs on one spot have no direction to part in. Each couple gets its own, so that a heap spreads.
Vec2 scattered(Couple couple) {
    constexpr double golden_angle = 2.399963229728653;
    return rotated(Vec2{1, 0}, golden_angle * (couple.body + 2.0 * couple.other));
}

}  // namespace

// From here to the end of the step, a resting body's path is the one it would have in free flight.
void Gather::prepare(std::uint32_t body) {
    if (marks_[body].prepared) return;
    Track& track = stage_.tracks[body];
    const Party party = stage_.party(body);
    marks_[body].prepared = true;
    marks_[body].jammed = track.halted;
    const double now = stage_.now();
    stage_.launch(
        body, {party.center, party.velocity, stage_.pull(body), now, track.path.angle_at(now), party.spin});
    solver_.add_body(body, party);
}

void Gather::prepare_all() {
    for (const std::uint32_t body : stage_.resting) prepare(body);
}

void Gather::watch(Couple couple) {
    marks_[couple.body].watchful = true;
}

/// Whether the solver is to have the couple, whose other body it is then given.
bool Gather::admit(Couple couple, const Manifold& manifold, bool touching, double margin) {
    const double gap = manifold.gap();
    const double size = stage_.size(couple);
    const bool wall = stage_.is_wall(couple.other);
    if (gap - margin < -tolerance::deep(wall) * size) watch(couple);
    if (!wall) {
        if (gap < -size && ++buried_in_ > most_buried_contacts) return false;
        if (marks_[couple.other].prepared) return true;
        stage_.wake(couple.other);
        prepare(couple.other);
        return true;
    }

    // An open contact is a whole plane to the solver, which at a wall's corner would trip a body sliding
    // past.
    if (manifold.count == 1 && !touching && gap > tolerance::overlap * size) {
        watch(couple);
        return false;
    }
    if (couple.other != the_map) solver_.add_body(couple.other, stage_.party(couple.other));
    return true;
}

bool Gather::is_impact(Couple couple, double closing, double gap, double elasticity, bool touching) const {
    if (elasticity < lively && stage_.in_crowd(couple)) return false;
    const bool wall = stage_.is_wall(couple.other);
    return closing > stage_.quiet_speed(couple, elasticity, touching) && !marks_[couple.body].jammed &&
           (wall || !marks_[couple.other].jammed) && gap > -tolerance::deep(wall) * stage_.size(couple);
}

void Gather::consider(Couple couple, std::uint32_t piece, const Manifold& manifold, Vec2 other_center,
                      double margin) {
    const Contacts::Memory memory = contacts_.recall(couple, piece);
    if (!admit(couple, manifold, memory.touching, margin)) return;
    const Surface surface = stage_.surface(couple);
    if (surface.elasticity >= lively) watch(couple);

    const std::uint32_t other = couple.other == the_map ? solver_.ground() : couple.other;
    const Mover& a = solver_.mover(couple.body);
    const Mover& b = solver_.mover(other);
    const std::size_t rows_before = solver_.rows().size();
    for (std::size_t index = 0; index < manifold.count; ++index) {
        const Manifold::Point& point = manifold.points[index];
        const Vec2 arm_a = point.position - stage_.tracks[couple.body].path.position;
        const Vec2 arm_b = point.position - other_center;
        const double closing = dot(
            velocity_of(arm_a, a.velocity, a.spin) - velocity_of(arm_b, b.velocity, b.spin), manifold.normal);
        if (solver_.full()) stage_.note_overload();
        if (solver_.full() || is_impact(couple, closing, point.gap, surface.elasticity, memory.touching)) {
            watch(couple);
            continue;
        }
        if (point.gap > margin) continue;

        Row& row = solver_.add_row();
        shape_row(row, a, b, manifold.normal, arm_a, arm_b);
        row.a = couple.body;
        row.b = other;
        row.piece = piece;
        row.gap = static_cast<float>(point.gap);
        row.friction = static_cast<float>(surface.friction);
        // Seen from the other body, the points are in the opposite order.
        row.point =
            static_cast<std::uint8_t>(couple.body < couple.other ? index : manifold.count - 1 - index);
        row.touching = memory.touching;
        if (const Contact* last = memory.points[row.point]) {
            const auto substep = static_cast<float>(stage_.progress.step_length / substeps);
            row.normal_impulse = last->normal_force * substep;
            row.friction_impulse = last->friction_force * substep;
        }
    }
    if (solver_.rows().size() == rows_before + 2) solver_.pair_last_rows();
}

void Gather::gather_pieces(Couple couple, double margin) {
    const double now = stage_.now();
    stage_.pieces.each(couple, now, now, margin, [&](const Piece& first, const Piece& second) {
        const Placed a = first.at(now);
        const Placed b = second.at(now);
        const Axis axis = separating_axis(a, b);
        if (axis.gap > margin) return;
        const Manifold manifold = find_manifold(a, b, axis);
        if (manifold.count == 0 || manifold.glancing) return watch(couple);
        if (manifold.gap() <= margin) consider(couple, second.key, manifold, b.center, margin);
    });
}

// Which neighbours are near enough is a coin toss, so they are sifted without a branch.
std::span<const std::uint32_t> Gather::partners_of(std::uint32_t body) {
    const Track& track = stage_.tracks[body];
    const double now = stage_.now();
    const std::span<std::uint32_t> found = stage_.grid.neighbours(body);
    std::size_t kept = 0;
    bool watchful = false;
    for (const std::uint32_t index : found) {
        const Track& other = stage_.tracks[index];
        const Vec2 offset = other.path.position_at(now) - track.path.position;
        const double reaches = track.reach + other.reach + tolerance::margin * (track.size + other.size);
        const bool flying = other.mode == Mode::flying;
        watchful |= other.solid && (flying || other.mode == Mode::driven);
        found[kept] = index;
        kept += int{dot(offset, offset) <= reaches * reaches} & int{other.solid} & int{!flying} &
                int{!marks_[index].gathered};
    }
    marks_[body].watchful |= watchful;
    return found.first(kept);
}

void Gather::gather_bodies(std::uint32_t body) {
    const Track& track = stage_.tracks[body];
    const double now = stage_.now();
    const Vec2 center = track.path.position;
    buried_in_ = 0;
    for (const std::uint32_t index : partners_of(body)) {
        if (!stage_.collide(body, index)) continue;
        const Track& other = stage_.tracks[index];
        const double margin = tolerance::margin * (track.size + (other.dynamic() ? other.size : 0));
        if (track.disc && other.disc) {
            const Vec2 place = other.path.position_at(now);
            Manifold manifold = disc_manifold(center, track.reach, place, other.reach);
            if (place == center) manifold.normal = scattered({body, index});
            if (manifold.gap() <= margin) consider({body, index}, 0, manifold, place, margin);
        } else if (meet(track.swept(now, now).grown(margin), other.swept(now, now))) {
            gather_pieces({body, index}, margin);
        }
    }
}

void Gather::run() {
    solver_.clear();
    const double now = stage_.now();
    // The list grows as sleepers wake.
    for (std::uint32_t place = 0; place < stage_.resting.size(); ++place) {
        const std::uint32_t body = stage_.resting[place];
        const Track& track = stage_.tracks[body];
        prepare(body);
        marks_[body].gathered = true;
        if (track.sprung) springs_.add_coils(body, solver_);
        if (!track.solid) continue;

        gather_bodies(body);
        if (stage_.scene.scenery.empty()) continue;
        const double margin = tolerance::margin * track.size;
        if (stage_.pieces.near_map(body, track.swept(now, now).grown(margin)))
            gather_pieces({body, the_map}, margin);
    }
}

}  // namespace tw::detail::predictive
