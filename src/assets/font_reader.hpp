#pragma once

#include <tickwork/assets/font.hpp>

#include "node.hpp"
#include "sources.hpp"

namespace tw::detail {

/// What files call the built-in font.
inline constexpr std::string_view standard_font_name = "default";

/// A TrueType, OpenType or BMFont file. Unless told, outlines are smooth and bitmaps are not.
[[nodiscard]] Result<Font> read_font_file(Sources& sources, const std::string& path,
                                          std::optional<bool> smooth = {});

/// A font spec. It records its problems in the node's file; what it returns means nothing if it did.
[[nodiscard]] Font read_font(const Node& root, Sources& sources);

}  // namespace tw::detail
