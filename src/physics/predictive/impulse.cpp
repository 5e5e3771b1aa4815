#include "impulse.hpp"

namespace tw::detail::predictive {
namespace {

/// Friction turns a body, which can press it in again, which allows more friction.
constexpr int max_friction_rounds = 8;
/// Below this part of its diagonal's product, the determinant says that two points act as one.
constexpr double least_determinant = 1e-9;

/// How much a unit impulse along `direction` at `pushed` slows the closing along it at `watched`.
double response(const Party& a, const Party& b, Vec2 direction, Vec2 pushed, Vec2 watched) {
    const auto of = [&](const Party& party) {
        const double arms =
            cross(pushed - party.center, direction) * cross(watched - party.center, direction);
        return party.inverse_mass + party.inverse_inertia * arms;
    };
    return of(a) + of(b);
}

void apply(Party& a, Party& b, Vec2 impulse, Vec2 point) {
    a.velocity -= impulse * a.inverse_mass;
    a.spin -= cross(point - a.center, impulse) * a.inverse_inertia;
    b.velocity += impulse * b.inverse_mass;
    b.spin += cross(point - b.center, impulse) * b.inverse_inertia;
}

Blow stopping_blow(const Party& a, const Party& b, Vec2 normal, Vec2 point) {
    const double closing = std::max(closing_speed(a, b, normal, point), 0.0);
    return {closing / response(a, b, normal, point, point), point};
}

/// The one impulse that stops both points closing; or the faster alone, if the other would have to pull.
Blow stopping_blow(const Party& a, const Party& b, Vec2 normal, std::span<const Vec2> points) {
    const Vec2 first = points.front();
    if (points.size() == 1) return stopping_blow(a, b, normal, first);

    const Vec2 second = points.back();
    const double first_closing = closing_speed(a, b, normal, first);
    const double second_closing = closing_speed(a, b, normal, second);
    const double first_response = response(a, b, normal, first, first);
    const double second_response = response(a, b, normal, second, second);
    const double coupling = response(a, b, normal, first, second);
    const double determinant = first_response * second_response - coupling * coupling;
    if (determinant > least_determinant * first_response * second_response) {
        const double at_first = (second_response * first_closing - coupling * second_closing) / determinant;
        const double at_second = (first_response * second_closing - coupling * first_closing) / determinant;
        const double total = at_first + at_second;
        if (at_first > 0 && at_second > 0) return {total, mix(first, second, at_second / total)};
    }
    if (first_closing == second_closing) return stopping_blow(a, b, normal, (first + second) * 0.5);
    return stopping_blow(a, b, normal, first_closing > second_closing ? first : second);
}

}  // namespace

Blow collide(Party& a, Party& b, Vec2 normal, std::span<const Vec2> points, Surface surface) {
    Blow blow = stopping_blow(a, b, normal, points);
    blow.impulse *= 1 + surface.elasticity;
    apply(a, b, normal * blow.impulse, blow.point);
    if (surface.friction == 0) return blow;

    const Vec2 tangent = perpendicular(normal);
    double rubbed = 0;
    for (int round = 0; round < max_friction_rounds; ++round) {
        const double grip = surface.friction * blow.impulse;
        const double slip = closing_speed(a, b, tangent, blow.point);
        const double wanted = rubbed + slip / response(a, b, tangent, blow.point, blow.point);
        const double total = std::clamp(wanted, -grip, grip);
        apply(a, b, tangent * (total - rubbed), blow.point);
        rubbed = total;

        const Blow more = stopping_blow(a, b, normal, points);
        if (more.impulse == 0) break;
        apply(a, b, normal * more.impulse, more.point);
        blow.impulse += more.impulse;
    }
    return blow;
}

}  // namespace tw::detail::predictive
