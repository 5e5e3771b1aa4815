#pragma once

#include <tickwork/core/color.hpp>
#include <tickwork/core/name.hpp>
#include <tickwork/world/state_machine.hpp>
#include <tickwork/world/world_options.hpp>

#include <optional>
#include <string>
#include <vector>

namespace tw {

class DrawList;
class Game;
class World;

/// How many scenes can be on the stack.
inline constexpr int max_scene_depth = 8;

/// One screen of a game: a level, a title, a menu. Each time it is entered it gets a new world.
struct Scene {
    std::string map;
    /// Recipes to spawn after the map's objects.
    std::vector<std::string> spawn;
    /// Replaces the map's music; empty is silence. With neither, the scene under it or the game decides.
    std::optional<std::string> music;
    /// The scene under it is still drawn, though it does not tick.
    bool overlay = false;
    /// By default the map's colour or else the game's; for an overlay, none. An overlay's may be translucent.
    std::optional<Color> background;
    /// Replaces the game's options, apart from the tick rate.
    std::optional<WorldOptions> world;
    /// In each hook `game.world()` is this scene's. `execute` runs just before the world's tick.
    StateHooks<Game> hooks;
    /// Draws over the scene's world, in the screen's pixels.
    std::function<void(const World&, DrawList&)> draw;
};

/// A registered scene's name or a map's, as text or as a `Name` from a field.
struct SceneName {
    Name name;
    std::string_view text;

    constexpr SceneName(Name id) : name(id) {}
    template <std::convertible_to<std::string_view> Source>
    constexpr SceneName(const Source& source) : name(source), text(source) {}
};

/// How one scene gives way to another.
struct Transition {
    /// Seconds to fade out, during which the old scene stands still, and in again.
    double fade = 0;
    Color color = Color::rgb(0x000000);
    /// Any name, which the new scene reads as `Game::entrance`: which door the player came through.
    Name entrance;
    /// Leaves every scene on the stack, not just the top one. Only for `go_to`.
    bool whole_stack = false;
};

}  // namespace tw
