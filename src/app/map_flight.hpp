#pragma once

#include <tickwork/game/game.hpp>

namespace tw::detail {

/// A game that only flies over a map, or over all the maps of a `.world` file.
[[nodiscard]] Result<std::unique_ptr<Game>> open_map_flight(const std::filesystem::path& path);

}  // namespace tw::detail
