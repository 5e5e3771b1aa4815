#pragma once

#include <tickwork/kit/controllers.hpp>
#include <tickwork/kit/movers.hpp>
#include <tickwork/kit/path_finder.hpp>
#include <tickwork/kit/rules.hpp>

namespace tw {

class Context;
class Game;

/// Adds the controllers and stock behaviours to a game. `make_game` does this.
[[nodiscard]] Result<> add_kit(Game& game);

/// The same for worlds without a game. They have no input and no scenes, and count in their own variables.
[[nodiscard]] Result<> add_kit_to_worlds(Context& context);

}  // namespace tw
