#pragma once

// Emberkeep: find the key to each room's door, and open the chest in the vault. The rooms, the creatures'
// numbers and the pickups are data; how the hero fights, how monsters think and the menus are here.

#include <tickwork/tickwork.hpp>

namespace dungeon {

/// Adds all of the below to a game made from this folder.
[[nodiscard]] tw::Result<> set_up(tw::Game& game);

[[nodiscard]] tw::Result<> add_hero(tw::Game& game);
[[nodiscard]] tw::Result<> add_monsters(tw::Game& game);
[[nodiscard]] tw::Result<> add_screens(tw::Game& game);

/// Shows a line of text for a moment.
void tell(tw::World& world, std::string_view text);

}  // namespace dungeon
