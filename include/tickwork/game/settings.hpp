#pragma once

#include <tickwork/core/fields.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/input/screen_fit.hpp>
#include <tickwork/render/draw_options.hpp>
#include <tickwork/world/world_options.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace tw {

class Problems;

/// What `game.json` holds. A game in code can fill it in instead.
struct GameSettings {
    /// Names the window, and the folder of the game's saves.
    std::string title = "Tickwork";
    /// In logical pixels.
    Vec2i size{320, 180};
    /// Behind scenes that have no colour of their own.
    Color background = Color::rgb(0x000000);
    /// For every scene that does not say otherwise. The tick rate is the whole game's.
    WorldOptions world;
    /// The first scene or map. Without one, the game stays in the world it was made with.
    std::string start;
    /// Seconds of the past to keep, for the `rewind` action and `Game::rollback`.
    double rewind = 0;
    /// The memory for that. When it is full, fewer seconds are kept.
    int rewind_megabytes = 32;
    /// The replay that `tickwork demo` plays where there is no display.
    std::string demo;

    ScreenScaling scaling = ScreenScaling::integer;
    bool fullscreen = false;
    bool vsync = true;
    /// How many threads the CPU renderer uses.
    int threads = 1;
    DrawLimits draw_limits;
    std::uint32_t max_variables = 256;

    /// The sound that loops in scenes that choose none.
    std::string music;
    int sample_rate = 48000;
    /// How many sounds play at once.
    int max_voices = 64;

    /// The game's own state flags and collision layers.
    std::vector<std::string> flags;
    std::vector<std::string> layers;
    /// These three are objects, as in `game.json`, or null.
    Value variables;
    Value controls;
    Value scenes;

    /// Files are named from here.
    std::filesystem::path folder = ".";
    /// The `game.json` that these came from, if any. Such a game loads every spec in its folder.
    std::string file;
    /// Where saves and crash reports go; by default a folder named for the title among the user's own data.
    std::filesystem::path data_folder;

    /// The settings of a game's folder, or of its `game.json`. It reports every mistake.
    [[nodiscard]] static Result<GameSettings> read(const std::filesystem::path& path);
    /// The same for a check that must go on: the mistakes go to `problems`, and the rest is kept.
    [[nodiscard]] static GameSettings read_leniently(const std::filesystem::path& path, Problems& problems);
    /// Sets what an object in the format of `game.json` names. It reports every mistake, and keeps the rest.
    [[nodiscard]] Result<> write(const Value& values);
    /// Fails, naming the setting, if one is out of range.
    [[nodiscard]] Result<> validate() const;
    /// The keys of `game.json` that hold neither an object nor a list of names.
    [[nodiscard]] static Description describe();
};

}  // namespace tw
