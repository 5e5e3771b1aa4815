#include "impacts.hpp"

#include "tolerance.hpp"

namespace tw::detail::predictive {
namespace {

/// A resting body halts after this many inelastic impacts in one step. Such a jam would take impacts without
/// end, and is the solver's to undo.
constexpr std::uint8_t max_strain = 24;

/// The points of a manifold that touch, and the speed of the one that closes fastest.
struct Touching {
    std::array<Vec2, 2> points;
    std::size_t count = 0;
    double closing = -never;
};

Touching touching_points(const Manifold& manifold, const Party& a, const Party& b, double size, double now) {
    // The clock's last bit is a distance too, for a fast body late in a run.
    const double blink = 4 * std::numeric_limits<double>::epsilon() * std::abs(now);
    Touching touching;
    for (const Manifold::Point& point : manifold.span()) {
        const double closing = closing_speed(a, b, manifold.normal, point.position);
        const double near =
            std::max(manifold.gap(), 0.0) + tolerance::exact * size + std::abs(closing) * blink;
        if (point.gap > near) continue;
        touching.points[touching.count++] = point.position;
        touching.closing = std::max(touching.closing, closing);
    }
    return touching;
}

}  // namespace

std::optional<Meeting> Impacts::find_meeting(Couple couple, std::uint32_t piece) {
    const Track& a = stage_.tracks[couple.body];
    if (couple.other == the_map || !a.disc || !stage_.tracks[couple.other].disc) {
        return stage_.pieces.meeting(couple, piece, tolerance::margin * a.size);
    }
    const Track& b = stage_.tracks[couple.other];
    const double now = stage_.now();
    return Meeting{disc_manifold(a.path.position_at(now), a.reach, b.path.position_at(now), b.reach)};
}

Vec2 Impacts::acceleration_of(std::uint32_t body) const {
    return body == the_map ? Vec2{} : stage_.tracks[body].path.acceleration;
}

bool Impacts::jams(Couple couple) {
    const auto strained = [&](std::uint32_t body) {
        return !stage_.is_wall(body) && ++stage_.ledgers[body].strain > max_strain;
    };
    const bool first = strained(couple.body);
    if (!strained(couple.other) && !first) return false;

    // Only a driven body has the strength to crush.
    if (stage_.tracks[couple.body].mode == Mode::driven) std::swap(couple.body, couple.other);
    const bool crushed = couple.other != the_map && stage_.tracks[couple.other].mode == Mode::driven;
    if (crushed && stage_.listens(couple, PhysicsEventKind::crushed)) {
        PhysicsEvent event = stage_.event(PhysicsEventKind::crushed, couple);
        event.point = stage_.party(couple.body).center;
        event.normal = normalized(stage_.party(couple.other).velocity);
        stage_.report(event);
    }
    stage_.halt(couple.body);
    stage_.halt(couple.other);
    return true;
}

void Impacts::carry_on(std::uint32_t body, const Party& party) {
    if (stage_.is_wall(body)) return;
    stage_.wake(body);
    stage_.redirect(body, party.velocity, party.spin);
}

// Until the next step the contact bears whatever presses the two together.
void Impacts::come_to_rest(Couple couple, std::uint32_t piece, Vec2 normal) {
    contacts_.land(couple, piece);
    double pressing = dot(acceleration_of(couple.body) - acceleration_of(couple.other), normal);
    for (const auto& [body, toward] : {std::pair{couple.body, normal}, std::pair{couple.other, -normal}}) {
        if (stage_.is_wall(body)) continue;
        stage_.rest(body);
        Vec2& acceleration = stage_.tracks[body].path.acceleration;
        const double borne = std::max(std::min(pressing, dot(acceleration, toward)), 0.0);
        acceleration -= toward * borne;
        pressing -= borne;
    }
}

void Impacts::strike(Couple couple, std::uint32_t piece) {
    const std::optional<Meeting> meeting = find_meeting(couple, piece);
    if (!meeting) return;
    const Vec2 normal = meeting->manifold.normal;
    const double size = stage_.size(couple);
    Party a = stage_.party(couple.body);
    Party b = stage_.party(couple.other);
    const Touching touching = touching_points(meeting->manifold, a, b, size, stage_.now());

    Surface surface = stage_.surface(couple);
    const bool settled = stage_.settled(couple);
    const double quiet = settled ? stage_.quiet_speed(couple, surface.elasticity, false) : 0;
    const double pressing = dot(acceleration_of(couple.body) - acceleration_of(couple.other), normal);
    const double rebound = surface.elasticity * std::max(touching.closing, 0.0);
    const bool dies_out = rebound <= quiet || rebound * rebound < 2 * pressing * tolerance::rebound * size;
    const bool overlapping = meeting->manifold.gap() < -tolerance::overlap * size;
    if (settled && (dies_out || surface.elasticity < 1) && jams(couple)) return;

    // A cluster that loses energy at every impact would have them ever faster, so slow ones go to the solver.
    const bool creeps = surface.elasticity < 1 && rebound < tolerance::overlap * size / longest_step;
    if (dies_out) surface.elasticity = 0;
    const Blow blow = collide(a, b, normal, std::span(touching.points).first(touching.count), surface);
    carry_on(couple.body, a);
    carry_on(couple.other, b);
    if (stage_.scene.springs.size() > 0) {
        springs_.follow(couple.body);
        springs_.follow(couple.other);
    }
    if (dies_out || creeps || overlapping) come_to_rest(couple, piece, normal);

    for (const std::uint32_t body : {couple.body, couple.other}) {
        if (overlapping && !settled && !stage_.is_wall(body)) stage_.ledgers[body].embedded = true;
    }

    touches_.begin(couple, *meeting);
    const double unfelt = tolerance::exact * size / longest_step;
    if (touching.closing > std::max(quiet, unfelt) && stage_.listens(couple, PhysicsEventKind::impact)) {
        PhysicsEvent event = stage_.event(PhysicsEventKind::impact, couple);
        event.point = blow.point;
        event.normal = -normal;
        event.impulse = blow.impulse;
        event.part = meeting->part;
        stage_.report(event);
    }
}

}  // namespace tw::detail::predictive
