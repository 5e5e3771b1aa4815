#pragma once

#include <tickwork/game/game.hpp>

#include <expected>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace tw {

/// A game with the stock parts. Add your own components and code to it before it starts.
[[nodiscard]] Result<std::unique_ptr<Game>> make_game(GameSettings settings = {});
/// The same for a game's folder or its `game.json`, or for one map to fly over.
[[nodiscard]] Result<std::unique_ptr<Game>> open_game(const std::filesystem::path& path);

/// The options of `tickwork run`, which every game takes.
struct RunOptions {
    bool headless = false;
    /// Stops after this many ticks. A replay stops at its end.
    std::optional<std::int64_t> ticks;
    /// "cpu", "gpu" or, if empty, the best there is.
    std::string renderer;
    std::filesystem::path record;
    std::filesystem::path replay;
    /// Of the last frame.
    std::filesystem::path screenshot;
    std::filesystem::path gif;
    /// Ticks between a recording's hashes; zero for none.
    int hash_period = 1;
    /// Plays a replay's input without comparing its hashes.
    bool ignore_hashes = false;
    /// Picks up files as they are saved.
    bool watch = false;
    /// Does not run, but loads everything and reports every mistake.
    bool check = false;
};

/// Reads a game's own command line, whose first word is the program. After `--help` or a mistake it has
/// printed what there is to say, and gives the status to exit with.
[[nodiscard]] std::expected<RunOptions, int> parse_run_options(std::span<const std::string> arguments,
                                                               RunOptions defaults = {});

/// Runs a game in a window or, where there is none, without. If it stops on an error, the log and the input
/// so far are written to the game's data folder, and the error says where.
[[nodiscard]] Result<> run(Game& game, const RunOptions& options = {});
/// The line that a command prints after such a run: `ticks=N hash=HEX`, or what a check found.
[[nodiscard]] std::string run_summary(const Game& game, const RunOptions& options);

/// Starts the game and loads all else that its folder holds, reporting every mistake.
[[nodiscard]] Result<> check_game(Game& game);

/// The whole of a `main`: reads the command line, makes the game, gives it to `set_up`, runs it, and returns
/// the exit status.
[[nodiscard]] int run(int argc, const char* const* argv, GameSettings settings,
                      const Game::Part& set_up = {});
/// The same for a game with a `game.json` in `folder`.
[[nodiscard]] int run_folder(int argc, const char* const* argv, const std::filesystem::path& folder,
                             const Game::Part& set_up = {});

/// The whole `tickwork` command. The first word is the program.
[[nodiscard]] int run_command(std::span<const std::string> arguments);

}  // namespace tw
