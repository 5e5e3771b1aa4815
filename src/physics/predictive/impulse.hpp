#pragma once

#include <tickwork/core/geometry.hpp>

#include <span>

namespace tw::detail::predictive {

/// One side of an impact. The default cannot be moved.
struct Party {
    Vec2 center;
    Vec2 velocity;
    double spin = 0;
    double inverse_mass = 0;
    double inverse_inertia = 0;
};

/// How a pair bounces and rubs.
struct Surface {
    double elasticity = 0;
    double friction = 0;
};

/// What an impact did.
struct Blow {
    double impulse = 0;  ///< Along the normal.
    Vec2 point;          ///< The centre of pressure.
};

/// How fast `a` nears `b` at `point`. `normal` points from `a` to `b`.
[[nodiscard]] inline double closing_speed(const Party& a, const Party& b, Vec2 normal, Vec2 point) {
    return dot(a.velocity - b.velocity, normal) + a.spin * cross(point - a.center, normal) -
           b.spin * cross(point - b.center, normal);
}

/// Gives both parties the impulses of an impact at one point or two. The bounce and the friction are
/// separate impulses, neither of which can add energy unless the elasticity is above 1.
Blow collide(Party& a, Party& b, Vec2 normal, std::span<const Vec2> points, Surface surface);

}  // namespace tw::detail::predictive
