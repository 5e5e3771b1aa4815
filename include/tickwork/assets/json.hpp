#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/value.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace tw {

/// How deep lists and objects may nest, and how many values one text may hold.
inline constexpr std::size_t max_json_depth = 128;
inline constexpr std::size_t max_json_values = std::size_t{1} << 24;

struct JsonOptions {
    std::string_view file;       ///< Errors are placed as `file:line`.
    bool repeated_keys = false;  ///< Keeps every member of an object that repeats a key, instead of failing.
    /// A list of nothing but unsigned whole numbers under this key is kept as the text between its brackets,
    /// which for a long one is many times faster and smaller.
    std::string_view bulk_key;
};

/// Reads UTF-8 JSON, which may have a byte order mark and comments. Each value knows its line.
[[nodiscard]] Result<Value> parse_json(std::string_view text, JsonOptions options = {});

/// Indented JSON that ends in a newline; `to_string` gives one line. Finite numbers read back exactly.
/// JSON cannot spell the others, so infinity becomes the largest number and NaN null.
[[nodiscard]] std::string to_json(const Value& value);

}  // namespace tw
