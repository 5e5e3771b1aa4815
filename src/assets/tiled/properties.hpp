#pragma once

#include <tickwork/core/color.hpp>

#include "node.hpp"

namespace tw::detail {

/// A colour as Tiled writes it, `#AARRGGBB` or `#RRGGBB`, or nothing if it is missing or empty.
[[nodiscard]] std::optional<Color> read_tiled_color(const Node& node);

/// A "properties" member as an object of plain values, or null if there are none.
[[nodiscard]] Value read_properties(const Node& properties);

/// Adds the members of `base` that `properties` lacks.
void inherit_properties(Value& properties, const Value& base);

/// About how many bytes a copy of `value` takes.
[[nodiscard]] std::size_t weight_of(const Value& value);

}  // namespace tw::detail
