#include "solver.hpp"

#include "face.hpp"
#include "tolerance.hpp"

// Sequential impulses, warm-started, in substeps. Contacts are rigid, and one that is still open allows just
// the speed that closes it. Overlap is removed afterwards by moving bodies, so removing it adds no speed.
namespace tw::detail::predictive {
namespace {

/// The first pass of a substep overshoots by this factor, which carries a load through a pile sooner.
constexpr double eager = 1.3;
/// How much of the correction of a level contact goes to the upper body, whatever the masses.
constexpr double favour = 0.95;
constexpr int overlap_passes = 3;
/// The part of a shallow overlap that a step removes. More would jolt a stack.
constexpr double easing = 0.45;
/// How fast overlapping bodies part, in sizes a second.
constexpr double parting_speed = 4;

void push(Mover& a, Mover& b, Vec2 impulse, double torque_a, double torque_b) {
    a.velocity -= impulse * a.inverse_mass;
    a.spin -= torque_a * a.inverse_inertia;
    b.velocity += impulse * b.inverse_mass;
    b.spin += torque_b * b.inverse_inertia;
}

double closing_of(const Row& row, const Mover& a, const Mover& b) {
    return dot(a.velocity - b.velocity, row.normal.as<double>()) + a.spin * row.normal_arm_a -
           b.spin * row.normal_arm_b;
}

/// Stores new totals in the rows of a face. Returns what they add: the push, and its torque on each body.
std::array<double, 3> update_face(Row& one, Row& two, Vec2 totals) {
    const Vec2 added = totals - Vec2{one.normal_impulse, two.normal_impulse};
    one.normal_impulse = static_cast<float>(totals.x);
    two.normal_impulse = static_cast<float>(totals.y);
    return {added.x + added.y, added.x * one.normal_arm_a + added.y * two.normal_arm_a,
            added.x * one.normal_arm_b + added.y * two.normal_arm_b};
}

// One end after the other would tilt a level face, and a tower would soon fall.
void stop_face(Row& one, Row& two, Mover& a, Mover& b) {
    const Vec2 excess{closing_of(one, a, b) - one.goal, closing_of(two, a, b) - two.goal};
    const Vec2 totals = Face(one, two, a, b).pushes({one.normal_impulse, two.normal_impulse}, excess);
    const auto [along, torque_a, torque_b] = update_face(one, two, totals);
    push(a, b, one.normal.as<double>() * along, torque_a, torque_b);
}

/// Moves the bodies of a row apart, each by its share.
void shove(const Row& row, Mover& a, Mover& b, double along, double torque_a, double torque_b) {
    a.shift -= row.normal.as<double>() * (along * row.share_a * a.inverse_mass);
    a.turn -= torque_a * row.share_a * a.inverse_inertia;
    b.shift += row.normal.as<double>() * (along * row.share_b * b.inverse_mass);
    b.turn += torque_b * row.share_b * b.inverse_inertia;
}

/// The same for their velocities.
void nudge(const Row& row, Mover& a, Mover& b, double along, double torque_a, double torque_b) {
    a.velocity -= row.normal.as<double>() * (along * row.share_a * a.inverse_mass);
    a.spin -= torque_a * row.share_a * a.inverse_inertia;
    b.velocity += row.normal.as<double>() * (along * row.share_b * b.inverse_mass);
    b.spin += torque_b * row.share_b * b.inverse_inertia;
}

void steady_face(const Row& one, const Row& two, Mover& a, Mover& b) {
    const Vec2 excess{closing_of(one, a, b) - one.goal, closing_of(two, a, b) - two.goal};
    const Vec2 borne{one.normal_impulse / one.normal_mass, two.normal_impulse / two.normal_mass};
    const Vec2 added = Face(one, two, a, b, one.share_a, one.share_b).pushes(borne, excess) - borne;
    nudge(one, a, b, added.x + added.y, added.x * one.normal_arm_a + added.y * two.normal_arm_a,
          added.x * one.normal_arm_b + added.y * two.normal_arm_b);
}

void part_face(Row& one, Row& two, Mover& a, Mover& b) {
    const Vec2 excess{one.goal - gap_of(one, a, b), two.goal - gap_of(two, a, b)};
    const Face face(one, two, a, b, one.share_a, one.share_b);
    const auto [along, torque_a, torque_b] =
        update_face(one, two, face.pushes({one.normal_impulse, two.normal_impulse}, excess));
    shove(one, a, b, along, torque_a, torque_b);
}

}  // namespace

Solver::Solver(Stage& stage, std::uint32_t max_rows)
    : stage_(stage), max_rows_(max_rows), movers_(ground() + 1) {
    rows_.reserve(max_rows);
    coils_.reserve(stage.scene.springs.capacity());
    driven_.reserve(ground());
}

void Solver::clear() {
    rows_.clear();
    coils_.clear();
    driven_.clear();
    movers_[ground()] = {};
}

void Solver::add_body(std::uint32_t index, const Party& party) {
    movers_[index] = {party.velocity, party.spin, party.inverse_mass, party.inverse_inertia};
    if (stage_.tracks[index].mode != Mode::driven) return;
    const auto place = std::ranges::lower_bound(driven_, index);
    if (place == driven_.end() || *place != index) driven_.insert(place, index);
}

void Solver::pair_last_rows() {
    constexpr double least_independence = 1e-4;  // Below this, the two ends act as one point.
    Row& one = rows_[rows_.size() - 2];
    Row& two = rows_.back();
    const Face face(one, two, movers_[one.a], movers_[one.b]);
    one.leads = face.determinant() > least_independence * face.first * face.second;
    two.follows = one.leads;
}

// Neighbouring rows share a body, so each would wait for the last. Taking them from four distant parts in
// turn lets the processor work on several at once.
template <class Visitor>
void Solver::each_row(Visitor&& visit) {
    constexpr std::size_t lanes = 4;
    const std::size_t count = rows_.size();
    const std::size_t lane_length = (count + lanes - 1) / lanes;
    Row* const rows = rows_.data();
    Mover* const movers = movers_.data();
    for (std::size_t first = 0; first < lane_length; ++first) {
        for (std::size_t index = first; index < count; index += lane_length) {
            Row& row = rows[index];
            visit(row, movers[row.a], movers[row.b]);
        }
    }
}

// A body that only swings gets half of the first kick now and half after the last move. That is the leapfrog
// scheme, which keeps the amplitude, with a velocity that belongs to the same moment as the position.
void Solver::accelerate(double seconds, double swinging_seconds) {
    const auto seconds_of = [&](std::uint32_t index) {
        return index != ground() && stage_.tracks[index].swinging ? swinging_seconds : seconds;
    };
    for (const std::uint32_t index : stage_.resting) {
        movers_[index].velocity += stage_.tracks[index].path.acceleration * seconds_of(index);
    }
    for (const Coil& coil : coils_) {
        Mover& a = movers_[coil.a];
        Mover& b = movers_[coil.b];
        const Vec2 span = coil.span + b.shift - a.shift;
        const Vec2 tension = normalized(span) * (coil.stiffness * (length(span) - coil.rest_length));
        a.velocity += tension * (a.inverse_mass * seconds_of(coil.a));
        b.velocity -= tension * (b.inverse_mass * seconds_of(coil.b));
    }
}

// The trapezoid rule, which can stop a spring's stretching but never reverse it.
void Solver::damp(double seconds) {
    for (const Coil& coil : coils_) {
        if (coil.damping == 0) continue;
        Mover& a = movers_[coil.a];
        Mover& b = movers_[coil.b];
        const Vec2 along = normalized(coil.span + b.shift - a.shift);
        const double lightness = a.inverse_mass + b.inverse_mass;
        const double decay = coil.damping * lightness * seconds;
        const double lost = std::min(decay / (1 + decay / 2), 1.0);
        push(a, b, along * (dot(a.velocity - b.velocity, along) * lost / lightness), 0, 0);
    }
}

void Solver::warm_start(double substep) {
    const double rate = 1 / substep;
    each_row([rate](Row& row, Mover& a, Mover& b) {
        row.goal = static_cast<float>(std::max(gap_of(row, a, b), 0.0) * rate);
        const Vec2 normal = row.normal.as<double>();
        const double along = row.normal_impulse;
        const double across = row.friction_impulse;
        push(a, b, normal * along + perpendicular(normal) * across,
             row.normal_arm_a * along + row.tangent_arm_a * across,
             row.normal_arm_b * along + row.tangent_arm_b * across);
    });
}

void Solver::solve_velocities(double eagerness) {
    each_row([eagerness](Row& row, Mover& stored_a, Mover& stored_b) {
        if (row.leads) [[unlikely]]
            stop_face(row, *std::next(&row), stored_a, stored_b);
        Mover a = stored_a;
        Mover b = stored_b;
        const Vec2 normal = row.normal.as<double>();
        double load = row.normal_impulse;
        if (!row.leads && !row.follows) [[likely]] {
            load = std::max(load + (closing_of(row, a, b) - row.goal) * (row.normal_mass * eagerness), 0.0);
            const double along = load - row.normal_impulse;
            push(a, b, normal * along, row.normal_arm_a * along, row.normal_arm_b * along);
        }

        const Vec2 tangent = perpendicular(normal);
        const double slip =
            dot(a.velocity - b.velocity, tangent) + a.spin * row.tangent_arm_a - b.spin * row.tangent_arm_b;
        const double grip = row.friction * load;
        const double rub = std::max(std::min(row.friction_impulse + slip * row.tangent_mass, grip), -grip);
        const double across = rub - row.friction_impulse;
        push(a, b, tangent * across, row.tangent_arm_a * across, row.tangent_arm_b * across);

        row.normal_impulse = static_cast<float>(load);
        row.friction_impulse = static_cast<float>(rub);
        stored_a.velocity = a.velocity;
        stored_a.spin = a.spin;
        stored_b.velocity = b.velocity;
        stored_b.spin = b.spin;
    });
}

// Pushing the lower of two bodies down only passes the trouble on. So a correction goes to the upper one, as
// far as the contact is level, and otherwise by mass.
void Solver::share_out() {
    const Vec2 down = normalized(stage_.scene.gravity);
    for (Row& row : rows_) {
        const Mover& a = movers_[row.a];
        const Mover& b = movers_[row.b];
        const double ease_a = a.inverse_mass + a.inverse_inertia * row.normal_arm_a * row.normal_arm_a;
        const double ease_b = b.inverse_mass + b.inverse_inertia * row.normal_arm_b * row.normal_arm_b;
        const double b_below = dot(row.normal.as<double>(), down);
        const double by_height = b_below > 0 ? 1 : 0;
        const double of_a =
            ease_b > 0 ? mix(ease_a * row.normal_mass, by_height, favour * std::abs(b_below)) : 1;
        row.share_a = static_cast<float>(of_a / ease_a);
        row.share_b = static_cast<float>(ease_b > 0 ? (1 - of_a) / ease_b : 0);
    }
}

// Impulses take many steps to carry a weight down a tall pile, or through a light body, and meanwhile it
// would sink and spring back. This takes out the speed that they have left unresolved.
void Solver::steady() {
    each_row([](Row& row, Mover& a, Mover& b) {
        if (row.leads) [[unlikely]]
            steady_face(row, *std::next(&row), a, b);
        if (row.leads || row.follows) return;
        const double along =
            std::max<double>(closing_of(row, a, b) - row.goal, -row.normal_impulse / row.normal_mass);
        nudge(row, a, b, along, along * row.normal_arm_a, along * row.normal_arm_b);
    });
}

void Solver::move(double substep) {
    for (const std::span<const std::uint32_t> bodies :
         {std::span<const std::uint32_t>(driven_), {stage_.resting.span()}}) {
        for (const std::uint32_t index : bodies) {
            Mover& mover = movers_[index];
            mover.shift += mover.velocity * substep;
            mover.turn += mover.spin * substep;
        }
    }
}

void Solver::solve(double step) {
    const double substep = step / substeps;
    share_out();
    for (int done = 0; done < substeps; ++done) {
        // Damping goes half before the kick and half after, so that it does not shift where a load hangs.
        damp(done == 0 ? 0 : substep / 2);
        accelerate(substep, done == 0 ? substep / 2 : substep);
        warm_start(substep);
        damp(substep / 2);
        solve_velocities(eager);
        solve_velocities(1);
        steady();
        move(substep);
    }
    if (coils_.empty()) return;
    damp(substep / 2);
    accelerate(0, substep / 2);
}

/// Sets the gap that each row is to have. False if all have theirs.
bool Solver::aim_at_gaps(double step) {
    bool overlaps = false;
    for (Row& row : rows_) {
        const Mover& b = movers_[row.b];
        const double size = stage_.size({row.a, row.b == ground() ? the_map : row.b});
        // Correcting a loaded contact to the last would keep a pile creeping.
        const bool loaded = row.normal_impulse > 0 && b.inverse_mass > 0;
        const double allowed = -size * (loaded ? tolerance::slop : tolerance::overlap / 2);
        const double gap = gap_of(row, movers_[row.a], b);
        double goal = std::min(row.gap + parting_speed * size * step, allowed);
        if (gap < goal) goal = std::max(mix(gap, goal, easing), std::min(goal, -tolerance::margin * size));
        overlaps |= gap < goal - tolerance::overlap / 4 * size;
        row.goal = static_cast<float>(goal);
        row.normal_impulse = 0;
    }
    return overlaps;
}

void Solver::part_overlaps(double step) {
    if (!aim_at_gaps(step)) return;
    for (int pass = 0; pass < overlap_passes; ++pass) {
        each_row([](Row& row, Mover& a, Mover& b) {
            if (row.leads) part_face(row, *std::next(&row), a, b);
            if (row.leads || row.follows) return;
            const double total = std::max(row.normal_impulse + (row.goal - gap_of(row, a, b)), 0.0);
            const double along = total - row.normal_impulse;
            row.normal_impulse = static_cast<float>(total);
            shove(row, a, b, along, along * row.normal_arm_a, along * row.normal_arm_b);
        });
    }
}

}  // namespace tw::detail::predictive
