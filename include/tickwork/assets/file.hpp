#pragma once

#include <tickwork/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace tw {

inline constexpr std::size_t max_file_size = std::size_t{256} << 20;

/// The bytes of a regular file. One larger than `limit` is refused unread.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::size_t limit = max_file_size);

/// Replaces a file in one step: after a failure or a power cut it holds the old bytes or the new ones.
/// Its folder must exist.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// A number that differs between files and changes when one is saved. Zero if there is no such file.
[[nodiscard]] std::uint64_t file_version(const std::filesystem::path& path);

}  // namespace tw
