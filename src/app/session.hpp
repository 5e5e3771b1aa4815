#pragma once

#include <tickwork/app/run_options.hpp>
#include <tickwork/game/device.hpp>

namespace tw {
class Game;
}

namespace tw::detail {

/// A window for the game; null if the options want none or there is no display, which is logged.
[[nodiscard]] Result<std::unique_ptr<Device>> open_window_if_any(Game& game, const RunOptions& options);

/// Runs a game that has started, in `window` unless that is null, and writes the files that the options name.
[[nodiscard]] Result<> run_session(Game& game, const RunOptions& options, Device* window);

}  // namespace tw::detail
