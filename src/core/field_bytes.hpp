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

/// Fails, naming the field, if `number` is outside its range.
[[nodiscard]] Result<> check_range(const Field& field, double number);

}  // namespace tw::detail
