#include "resting.hpp"

#include "tolerance.hpp"

namespace tw::detail::predictive {
namespace {

/// However long a tick is, it has no more steps.
constexpr double most_steps_per_tick = 4096;
constexpr std::uint32_t steps_between_sorts = 8;
/// A body flies again after this many steps in which no contact pushed it.
constexpr std::uint8_t steps_before_flight = 3;
/// A change to a step's travel, in sizes, that is no push.
constexpr double faintest_push = 1e-7;

constexpr float seconds_before_sleep = 0.5F;
// A body is still below this many sizes a second, and below what it gains in this long a fall.
constexpr double still_speed = 0.2;
constexpr double still_fall = 0.002;
/// Nothing stops a swing but its damping, so it must have died down further.
constexpr double still_swing = 0.025;

}  // namespace

Resting::Resting(Stage& stage, Contacts& contacts, Springs& springs, Forecast& forecast, Touches& touches)
    : stage_(stage),
      contacts_(contacts),
      springs_(springs),
      forecast_(forecast),
      touches_(touches),
      marks_(stage.tracks.capacity() + 1),
      island_parents_(stage.tracks.capacity()),
      solver_(stage, contacts.capacity()),
      gather_(stage, contacts, springs, solver_, marks_) {}

void Resting::drop_departed() {
    const auto departed = std::ranges::remove_if(stage_.resting, [&](std::uint32_t body) {
        Track& track = stage_.tracks[body];
        track.listed = track.mode == Mode::resting;
        return !track.listed;
    });
    stage_.resting.resize(stage_.resting.size() - departed.size());
}

// The solver goes through contacts in this order, and from the bottom up one pass reaches the top of a stack.
void Resting::sort_upward() {
    const Vec2 gravity = stage_.scene.gravity;
    if (gravity == Vec2{} || stage_.progress.steps++ % steps_between_sorts != 0) return;
    std::ranges::sort(stage_.resting, {}, [&](std::uint32_t body) {
        return std::pair{-dot(stage_.tracks[body].path.position, gravity), body};
    });
}

// Steps divide the tick evenly, so that at its end every velocity is the solver's own.
void Resting::plan_step() {
    constexpr double clock_rounding = 1e-3;
    const PhysicsClock& clock = stage_.scene.clock;
    const double left = clock.tick_end - clock.now;
    const double longest =
        std::max(springs_.longest_accurate_step(), (clock.tick_end - clock.tick_start) / most_steps_per_tick);
    const double steps = std::ceil(left / longest - clock_rounding);
    const double end = clock.now + left / std::max(steps, 1.0);
    Progress& progress = stage_.progress;
    progress.step_end = steps > 1 && end > clock.now ? end : clock.tick_end;
    progress.step_length = progress.step_end - clock.now;
    progress.spring_due_stale |= stage_.scene.springs.size() > 0;
}

void Resting::mark_swinging() {
    if (solver_.coils().empty()) return;
    for (const std::uint32_t body : stage_.resting) stage_.tracks[body].swinging = stage_.tracks[body].sprung;
    for (const Row& row : solver_.rows()) {
        if (!row.touching) continue;
        stage_.tracks[row.a].swinging = false;
        if (row.b != solver_.ground()) stage_.tracks[row.b].swinging = false;
    }
    for (const Coil& coil : solver_.coils()) {
        const auto driven = [&](std::uint32_t end) {
            return end != solver_.ground() && stage_.tracks[end].mode == Mode::driven;
        };
        for (const std::uint32_t end : {coil.a, coil.b}) {
            if (stage_.is_wall(end == solver_.ground() ? the_map : end)) continue;
            if (driven(coil.a) || driven(coil.b)) marks_[end].restless = true;
            if (coil.damping == 0 && stage_.tracks[end].swinging) marks_[end].restless = true;
        }
    }
}

// Bodies that meet too slowly for an impact of their own are reported with the step in which they do.
void Resting::tell_meeting(const Row& row, Couple couple, bool is_new) {
    const std::optional<Meeting> meeting = stage_.pieces.meeting(couple, row.piece, stage_.size(couple));
    if (!meeting) return;
    touches_.begin(couple, *meeting);
    if (!is_new || !stage_.listens(couple, PhysicsEventKind::impact)) return;

    const Manifold& manifold = meeting->manifold;
    const Vec2 point = std::ranges::min(manifold.span(), {}, &Manifold::Point::gap).position;
    const double closing =
        closing_speed(stage_.party(couple.body), stage_.party(couple.other), manifold.normal, point);
    if (closing < tolerance::overlap * stage_.size(couple) / longest_step) return;
    PhysicsEvent event = stage_.event(PhysicsEventKind::impact, couple);
    event.point = point;
    event.normal = -manifold.normal;
    event.impulse = closing * row.normal_mass;
    event.part = meeting->part;
    stage_.report(event);
}

void Resting::store_contacts() {
    contacts_.keep_sleeping();
    const double step = stage_.progress.step_length;
    const auto rate = static_cast<float>(substeps / step);
    const Row* told = nullptr;
    for (const Row& row : solver_.rows()) {
        const Couple couple{row.a, row.b == solver_.ground() ? the_map : row.b};
        const double size = stage_.size(couple);
        const bool loaded = row.normal_impulse * step > faintest_push * size * row.normal_mass;
        const double near = size * (row.touching ? tolerance::graze : tolerance::hop);
        const bool touching = loaded || solver_.gap(row) < near;
        contacts_.add({couple.body, couple.other, row.piece, row.normal_impulse * rate,
                       row.friction_impulse * rate, row.point, touching});

        const bool wall = stage_.is_wall(couple.other);
        for (const std::uint32_t end : {row.a, wall ? row.a : row.b}) {
            marks_[end].has_rows = true;
            marks_[end].loaded |= loaded;
            if (touching && !wall && row.point == 0 && marks_[end].company < crowd) ++marks_[end].company;
            marks_[end].overlapping |= row.gap < -tolerance::margin * size;
        }
        if (wall && couple.other != the_map && stage_.tracks[row.b].moving()) marks_[row.a].restless = true;

        if (!touching || !stage_.listens(couple, PhysicsEventKinds::all())) continue;
        if (told && told->a == row.a && told->b == row.b && told->piece == row.piece) continue;
        if (!row.touching || touches_.awaits(couple)) tell_meeting(row, couple, !row.touching);
        told = &row;
    }
}

// The body's path is still that of free flight. If the solver made no difference, that exact one stays.
void Resting::take_result(std::uint32_t body) {
    Track& track = stage_.tracks[body];
    Ledger& ledger = stage_.ledgers[body];
    Marks& marks = marks_[body];
    const Mover& mover = solver_.mover(body);
    Path& path = track.path;
    const double step = stage_.progress.step_length;
    ledger.strain = 0;
    ledger.landed_on = 0;
    ledger.company = marks.company;
    ledger.embedded = ledger.embedded && marks.overlapping;

    constexpr double mean_kicks = (substeps + 1) / (2.0 * substeps);
    const Vec2 free_shift = (path.velocity + path.acceleration * (step * mean_kicks)) * step;
    const double pushed =
        length(mover.shift - free_shift) + std::abs(mover.turn - path.spin * step) * track.reach;
    const bool idle =
        !track.sprung && (!marks.has_rows || (!marks.loaded && pushed < faintest_push * track.size));
    // Forces past what a double holds leave the body as it was.
    if (idle || !std::isfinite(pushed + dot(mover.velocity, mover.velocity) + mover.spin)) {
        track.swinging = false;
        marks.watchful = true;
        ledger.seconds_still = 0;
        if (idle && (!marks.has_rows || ++ledger.idle_steps >= steps_before_flight))
            track.mode = Mode::flying;
        return;
    }

    ledger.idle_steps = 0;
    path.spin = mover.turn / step;
    const double rim = std::abs(path.spin) * track.reach;
    const double speed = std::max(length(mover.shift) / step, length(mover.velocity)) + rim;
    double still = still_speed * track.size * (track.swinging ? still_swing : 1);
    if (ledger.pull > 0) still = std::min(still, still_fall * ledger.pull);
    ledger.seconds_still =
        speed < still && !marks.restless ? ledger.seconds_still + static_cast<float>(step) : 0;

    track.swinging = track.swinging && ledger.frequency * step < substeps / 2.0;
    if (track.swinging) {
        path.acceleration = (mover.shift - path.velocity * step) * (2 / (step * step));
    } else {
        path.acceleration = {};
        path.velocity = mover.shift / step;
    }
    track.held = true;
    stage_.body(body).motion.velocity = mover.velocity;
    stage_.body(body).motion.spin = mover.spin;

    // Within its margin a body can reach nothing but what the solver knew of.
    const double travel =
        (length(path.velocity) + length(path.acceleration) * step + (track.disc ? 0 : rim)) * step;
    if (travel > tolerance::margin * track.size) marks.watchful = true;
}

std::uint32_t Resting::island_of(std::uint32_t body) {
    while (island_parents_[body] != body)
        body = island_parents_[body] = island_parents_[island_parents_[body]];
    return body;
}

void Resting::sleep_still_islands() {
    const auto sleepy = [&](std::uint32_t body) {
        return stage_.ledgers[body].seconds_still >= seconds_before_sleep;
    };
    if (std::ranges::none_of(stage_.resting, sleepy)) return;

    for (const std::uint32_t body : stage_.resting) island_parents_[body] = body;
    const auto join = [&](std::uint32_t a, std::uint32_t b) {
        if (b == solver_.ground() || stage_.is_wall(a) || stage_.is_wall(b)) return;
        const std::uint32_t root = island_of(a);
        island_parents_[island_of(b)] = root;
    };
    for (const Row& row : solver_.rows()) join(row.a, row.b);
    for (const Coil& coil : solver_.coils()) join(coil.a, coil.b);

    for (const std::uint32_t body : stage_.resting) {
        if (!sleepy(body)) marks_[island_of(body)].restless = true;
    }
    for (const std::uint32_t body : stage_.resting) {
        if (marks_[island_of(body)].restless) continue;
        stage_.put_to_sleep(body);
        marks_[body].watchful = true;
    }
}

void Resting::look_ahead() {
    const double now = stage_.now();
    const double end = stage_.progress.step_end;
    for (const std::uint32_t body : stage_.resting) {
        Track& track = stage_.tracks[body];
        if (track.filed && !stage_.grid.holds(track, track.path.position_at(end)))
            marks_[body].watchful = true;
        // Searches skip a body that is due now, knowing that it will make its own.
        if (marks_[body].watchful || track.swinging) {
            track.due = now;
        } else {
            stage_.expect(body, end, the_solver);
        }
    }
    for (const std::uint32_t body : stage_.resting) {
        if (stage_.tracks[body].due == now) forecast_.look_ahead(body);
        marks_[body] = {};
    }
    if (stage_.progress.sensors == 0) return;
    for (const std::uint32_t body : stage_.resting) stage_.expect_sensor(body, now);
}

void Resting::step() {
    drop_departed();
    const bool any = !stage_.resting.empty();
    // A body's velocity at the end of the last step is read before that end moves on.
    if (any) gather_.prepare_all();
    plan_step();
    stage_.resume_halted();
    if (!any) return;

    sort_upward();
    gather_.run();
    mark_swinging();
    solver_.solve(stage_.progress.step_length);
    store_contacts();
    solver_.part_overlaps(stage_.progress.step_length);
    for (const std::uint32_t body : stage_.resting) take_result(body);
    sleep_still_islands();
    look_ahead();
}

}  // namespace tw::detail::predictive
