#pragma once

#include <tickwork/core/random.hpp>

#include <vector>

#include "physics/rig.hpp"

namespace tw::test {

inline constexpr double g = earth.y;

/// A rig with the predictive backend.
struct Scene : Rig {
    explicit Scene(Vec2 gravity = {}, PhysicsSettings settings = {});

    /// A fixed box whose top is at y = 0.
    BodyId floor(BodyDef def = {});
    /// Four fixed boxes around the rectangle from the origin to `size`.
    void room(Vec2 size, double thickness, BodyDef def = {});
    /// Discs on a grid of `columns` from the origin, each a little off its place and with a speed of its own.
    std::vector<BodyId> discs(int count, int columns, double spacing, double radius, double speed,
                              BodyDef def);

    void run_for(double seconds, int rate = 60);
    [[nodiscard]] std::vector<PhysicsEvent> impacts() const { return heard(PhysicsEventKind::impact); }

    // Totals over the dynamic bodies.

    /// Kinetic, and potential in gravity.
    [[nodiscard]] double energy() const;
    [[nodiscard]] Vec2 momentum() const;
    /// About the origin.
    [[nodiscard]] double angular_momentum() const;
    [[nodiscard]] bool all_asleep() const;
    [[nodiscard]] bool all_inside(const Rect& area) const;
    /// The deepest overlap among discs, as a part of the smaller radius.
    [[nodiscard]] double deepest_overlap(const std::vector<BodyId>& discs) const;

    Random random{7};

private:
    struct Mass {
        double mass;
        double inertia;
        Vec2 center;
        Motion motion;
        bool asleep;
    };

    [[nodiscard]] std::vector<Mass> masses() const;
};

}  // namespace tw::test

#define EXPECT_RELATIVE(actual, expected, tolerance) \
    EXPECT_NEAR(actual, expected, std::abs(expected) * (tolerance))
