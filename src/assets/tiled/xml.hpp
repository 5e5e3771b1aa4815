#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/value.hpp>

#include <string_view>

namespace tw::detail {

/// A map, tileset or template in XML, in the shape that Tiled gives it in JSON, so that one reader serves
/// both. Attributes stay text. Beyond that shape, "data" may be CSV text, an embedded image is "imagedata",
/// and a class property's members are its own "properties".
[[nodiscard]] Result<Value> parse_tiled_xml(std::string_view text, std::string_view file);

}  // namespace tw::detail
