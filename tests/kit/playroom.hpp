#pragma once

#include <tickwork/game/game.hpp>
#include <tickwork/kit/kit.hpp>
#include <tickwork/world/world.hpp>

#include "support/drawn_map.hpp"
#include "support/results.hpp"

namespace tw::test {

/// A world with the kit and a drawn map, which counts the messages it hears.
struct Playroom {
    explicit Playroom(const std::vector<std::string_view>& rows, Vec2 gravity = {0, 900},
                      double tick_rate = 60)
        : Playroom(gravity, tick_rate, drawn_map(rows)) {}

    Playroom(Vec2 gravity, double tick_rate, Map map) {
        const auto context = std::make_shared<Context>();
        must(add_kit_to_worlds(*context));
        must(context->assets.add_map("room", std::make_shared<Map>(std::move(map))));
        world = must(World::make(
            context, {.map = "room", .gravity = gravity, .tick_rate = tick_rate, .max_entities = 256}));
    }

    /// A box 10 wide and 14 tall whose position is that of its feet.
    template <class... Components>
    Entity person(Vec2 feet, const Components&... components) {
        return must(world->spawn({.position = feet, .shape = Box{10, 14}, .body = BodyDef{.offset = {0, -7}}},
                                 components...));
    }
    template <class... Components>
    Entity trigger(Vec2 center, const Components&... components) {
        return must(world->spawn(
            {.position = center, .shape = Box{8, 8}, .body = BodyDef{.fixed = true, .sensor = true}},
            components...));
    }

    /// Counts a topic's messages from now on.
    const int& count(Name topic) {
        int& total = counts.emplace_back();
        must(world->listen(topic, [&total] { ++total; }));
        return total;
    }

    void run(int ticks = 1) const { must(world->step(ticks)); }
    World* operator->() const { return world.get(); }

    std::unique_ptr<World> world;
    std::deque<int> counts;
};

}  // namespace tw::test
