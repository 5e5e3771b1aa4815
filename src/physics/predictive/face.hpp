#pragma once

#include "solver.hpp"

namespace tw::detail::predictive {

/// How much a push at each end of a face opens that end, and the other.
struct Face {
    double first = 0;
    double second = 0;
    double coupling = 0;

    /// The weights say how freely each body gives way.
    Face(const Row& one, const Row& two, const Mover& a, const Mover& b, double weight_a = 1,
         double weight_b = 1) {
        const auto response = [&](const Row& pushed, const Row& watched) {
            return weight_a *
                       (a.inverse_mass + a.inverse_inertia * pushed.normal_arm_a * watched.normal_arm_a) +
                   weight_b *
                       (b.inverse_mass + b.inverse_inertia * pushed.normal_arm_b * watched.normal_arm_b);
        };
        first = response(one, one);
        second = response(two, two);
        coupling = response(one, two);
    }

    [[nodiscard]] double determinant() const { return first * second - coupling * coupling; }

    /// The total pushes, neither of them a pull, that leave no `excess` at either end, given those so far.
    [[nodiscard]] Vec2 pushes(Vec2 so_far, Vec2 excess) const {
        const Vec2 unpushed =
            excess + Vec2{first * so_far.x + coupling * so_far.y, coupling * so_far.x + second * so_far.y};
        const Vec2 both =
            Vec2{second * unpushed.x - coupling * unpushed.y, first * unpushed.y - coupling * unpushed.x} /
            determinant();
        if (both.x >= 0 && both.y >= 0) return both;
        const double first_alone = std::max(unpushed.x / first, 0.0);
        if (coupling * first_alone >= unpushed.y) return {first_alone, 0};
        return {0, std::max(unpushed.y / second, 0.0)};
    }
};

}  // namespace tw::detail::predictive
