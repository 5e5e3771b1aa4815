#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tw {

/// Where `text` stops being UTF-8, or its size if it does not.
[[nodiscard]] std::size_t valid_utf8_size(std::string_view text);
/// The characters of `text`; none unless all of it is UTF-8.
[[nodiscard]] std::u32string decode_utf8(std::string_view text);

}  // namespace tw
