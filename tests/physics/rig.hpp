#pragma once

#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/physics/physics.hpp>

#include <memory>
#include <string_view>
#include <vector>

#include "support/drawn_map.hpp"
#include "support/results.hpp"

namespace tw::test {

using enum PhysicsEventKind;

inline constexpr double tick = 1.0 / 60;
inline constexpr Vec2 earth{0, 900};

/// A physics world that keeps the events it reports.
struct Rig {
    explicit Rig(const PhysicsSettings& settings = {}, const PhysicsFactories& factories = {});

    /// See `drawn_map`.
    void use_map(const std::vector<std::string_view>& rows);
    void adopt_map(Map source);

    BodyId add(const BodyDef& def, const Shape& shape);
    /// A body that listens for everything.
    BodyId listener(const BodyDef& def, const Shape& shape);
    /// A walker 10 wide and 14 tall with its feet at `feet`.
    BodyId walker(Vec2 feet);
    /// Sets the speed across and keeps the rest.
    void drive(BodyId body, double speed);
    void run(int ticks = 1, double seconds = tick);

    [[nodiscard]] std::vector<PhysicsEvent> heard(PhysicsEventKind kind) const;
    [[nodiscard]] std::uint64_t hash() const;
    Physics* operator->() const { return physics.get(); }

    State state;
    Map map;
    TileEdits edits{state, 64};
    std::unique_ptr<Physics> physics;
    std::vector<PhysicsEvent> events;
};

}  // namespace tw::test

#define EXPECT_AT(actual, x_expected, y_expected, tolerance) \
    do {                                                     \
        const ::tw::Vec2 tw_at = (actual);                   \
        EXPECT_NEAR(tw_at.x, x_expected, tolerance);         \
        EXPECT_NEAR(tw_at.y, y_expected, tolerance);         \
    } while (false)
