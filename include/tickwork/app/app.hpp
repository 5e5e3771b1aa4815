#pragma once

#include <tickwork/app/command.hpp>
#include <tickwork/app/run_options.hpp>
#include <tickwork/game/game.hpp>

#include <filesystem>
#include <string>

namespace tw {

/// A game with the stock parts. Add your own components and code to it before it starts.
[[nodiscard]] Result<std::unique_ptr<Game>> make_game(GameSettings settings = {});
/// The same for a game's folder or its `game.json`, for one map to fly over, or for a sprite or character
/// to preview. Given `problems`, mistakes in `game.json` go there, and the game is made from the rest.
[[nodiscard]] Result<std::unique_ptr<Game>> open_game(const std::filesystem::path& path,
                                                      Problems* problems = nullptr);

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

}  // namespace tw
