#pragma once

#include <tickwork/core/handle.hpp>

namespace tw {

class Game;

/// The overlay that shows what a game is doing. It is outside the simulation, and the keys and clicks that it
/// takes never reach the game.
struct Inspector {
    /// If false, its keys do nothing.
    bool enabled = true;
    /// F3 toggles this. While it shows, F5 pauses, F6 runs one tick, and a click picks an entity.
    bool visible = false;
    /// The entity of the top world whose fields are listed.
    Entity picked;
};

/// The game's inspector; null unless `add_ui` was one of its parts.
[[nodiscard]] Inspector* inspector_of(const Game& game);

}  // namespace tw
