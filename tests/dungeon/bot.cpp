#include "bot.hpp"

#include "support/results.hpp"

namespace tw::test {
namespace {

constexpr double fighting_range = 26;

template <Component T>
std::optional<Vec2> nearest(const World& world, Vec2 from) {
    std::optional<Vec2> found;
    world.each<T>([&](Entity entity, const T& /*component*/) {
        const Vec2 place = world.position(entity);
        if (world.flags(entity).has(StateFlag::dead)) return;
        if (!found || length(place - from) < length(*found - from)) found = place;
    });
    return found;
}

}  // namespace

Vec2 Bot::way_to(const World& world, Vec2 from, Vec2 goal) {
    std::array<Vec2, 1> step{goal};
    if (length(goal - from) > fighting_range) std::ignore = paths_.find(world, from, goal, step);
    return normalized(step[0] - from);
}

void Bot::act(Game& game) {
    const World& world = game.world();
    InputMapper& controls = game.mapper();
    controls.clear_injected();
    const Entity hero = world.named("hero");
    if (!hero) return must(controls.inject("confirm", world.ticks() == 60));

    const Vec2 feet = world.physics().bounds(world.body(hero)).center();
    if (const auto foe = nearest<Hazard>(world, feet); foe && length(*foe - feet) < fighting_range) {
        must(controls.inject("move", normalized(*foe - world.position(hero))));
        return must(controls.inject("action", game.ticks() % 4 == 0));
    }
    const Vec2 below_door = nearest<Door>(world, feet).value_or(feet) + Vec2{0, 10};
    const auto pickup = nearest<Pickup>(world, feet);
    const bool at_door = !pickup && length(below_door - feet) < 8;
    must(controls.inject("move", at_door ? Vec2{0, -1} : way_to(world, feet, pickup.value_or(below_door))));
}

}  // namespace tw::test
