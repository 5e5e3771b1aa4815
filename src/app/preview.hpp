#pragma once

#include <tickwork/game/game.hpp>

namespace tw::detail {

/// True for an image, a sprite or character spec, or an Aseprite file: anything but a map.
[[nodiscard]] bool is_previewed(const std::filesystem::path& path);

/// A game that shows each animation of a sprite, or each state of a character, side by side.
[[nodiscard]] Result<std::unique_ptr<Game>> open_preview(const std::filesystem::path& path);

}  // namespace tw::detail
