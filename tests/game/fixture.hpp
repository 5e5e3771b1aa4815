#pragma once

#include <tickwork/game/game.hpp>
#include <tickwork/input/mapper.hpp>

#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {

struct Counter {
    std::int32_t hits = 0;
    double charge = 0;

    static constexpr std::string_view component_name = "counter";
    static Description describe();
};

/// A little game that uses everything that has to rewind. `move` steers the hero, `jump` fires a shot at a
/// random speed, `action` fades to the other level, and `pause` pushes or pops a menu.
[[nodiscard]] std::unique_ptr<Game> make_sample(GameSettings settings = {});

/// Changes what is held at random. `scenes` lets it press the buttons that change scene.
void mash(Game& game, Random& random, bool scenes = true);
/// Steps with `mash` before each tick.
void play_randomly(Game& game, int ticks, std::uint64_t seed = 1);
/// Holds a button for one tick, and lets go for the next.
void tap(Game& game, std::string_view action);

[[nodiscard]] Color color_at(Game& game, int x, int y);
/// An empty Tiled map of 16-pixel cells, with `inside` as its content.
[[nodiscard]] std::string map_text(Vec2i cells, std::string_view inside = {});

}  // namespace tw::test
