#pragma once

#include <tickwork/game/game.hpp>

namespace crates {

[[nodiscard]] tw::GameSettings settings();
/// Adds the puzzle's components, actions and scenes.
[[nodiscard]] tw::Result<> set_up(tw::Game& game);

}  // namespace crates
