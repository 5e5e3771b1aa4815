#pragma once

#include <tickwork/core/fields.hpp>

#include <cstring>

namespace tw::detail {

template <class T>
T load_field(const Field& field, const void* object) {
    T value;
    std::memcpy(&value, static_cast<const std::byte*>(object) + field.offset, sizeof value);
    return value;
}

inline std::string_view load_text_field(const Field& field, const void* object) {
    const std::string_view padded(static_cast<const char*>(object) + field.offset, field.size);
    return padded.substr(0, padded.find('\0'));
}

/// False for NaN too.
inline bool in_range(const Field& field, double number) {
    return number >= field.options.min && number <= field.options.max;
}

/// The failure, which names the field, for a number that is not `in_range`.
[[nodiscard, gnu::cold]] std::unexpected<Error> out_of_range(const Field& field, double number);

}  // namespace tw::detail
