#pragma once

namespace tw {
class Game;
}

namespace tw::detail {

/// Makes a running game pick up its files as they are saved.
void watch_files(Game& game);

}  // namespace tw::detail
