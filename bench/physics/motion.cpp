#include <tickwork/core/random.hpp>
#include <tickwork/physics/physics.hpp>

#include "harness.hpp"

namespace tw::bench {
namespace {

/// Bodies that fall, with drag and a terminal velocity, and meet nothing.
const Row motion("budget/arcade_motion", [](std::string_view row) {
    constexpr int count = 1000;
    constexpr double ceiling_ms = 25e-6;
    State state;
    const auto physics = must(Physics::make(state, {.gravity = {0, 980}}));
    Random random(seed());
    for (int index = 0; index < count; ++index) {
        const BodyDef def{.position = {random.uniform(0, 4000), random.uniform(0, 4000)},
                          .velocity = {random.uniform(-90, 90), random.uniform(-90, 90)},
                          .mask = CollisionLayer::scenery,
                          .drag = 0.1,
                          .terminal_velocity = 600};
        must(physics->create(def, Box{16, 16}));
    }
    budget(row, {"arcade", [&] { physics->step(1.0 / 60); }}, ceiling_ms, count);
});

}  // namespace
}  // namespace tw::bench
