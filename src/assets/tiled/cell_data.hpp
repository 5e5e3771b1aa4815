#pragma once

#include <tickwork/assets/cells.hpp>
#include <tickwork/core/error.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace tw::detail {

enum class Compression : std::uint8_t { none, zlib, gzip, zstd };

/// Each fails unless the text holds exactly `count` cells, and first checks that it could.
[[nodiscard]] Result<std::vector<Cell>> cells_from_csv(std::string_view text, std::size_t count);
[[nodiscard]] Result<std::vector<Cell>> cells_from_base64(std::string_view text, Compression compression,
                                                          std::size_t count);
[[nodiscard]] Error wrong_cell_count(std::size_t found, std::size_t count);

[[nodiscard]] Result<std::string> decode_base64(std::string_view text);

}  // namespace tw::detail
