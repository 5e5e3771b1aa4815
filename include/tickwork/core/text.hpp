#pragma once

#include <algorithm>
#include <array>
#include <format>
#include <span>
#include <string_view>

namespace tw {

/// Formats into `buffer` without allocating. Text that does not fit is cut between UTF-8 characters and
/// ends in `...`.
std::string_view format_into(std::span<char> buffer, std::string_view format, std::format_args arguments);

/// UTF-8 text of up to `Capacity` bytes, held in place so that it can live in a component.
template <std::size_t Capacity>
struct Text {
    std::array<char, Capacity> bytes{};  ///< Padded with zeros.

    constexpr Text() = default;

    template <std::size_t Size>
        requires(Size <= Capacity + 1)
    constexpr Text(const char (&literal)[Size]) {
        std::copy_n(literal, Size - 1, bytes.begin());
    }

    /// Replaces the text. False, with nothing changed, if it does not fit.
    [[nodiscard]] constexpr bool assign(std::string_view text) {
        if (text.size() > Capacity) return false;
        std::fill(std::copy(text.begin(), text.end(), bytes.begin()), bytes.end(), '\0');
        return true;
    }

    [[nodiscard]] constexpr std::string_view view() const {
        return {bytes.begin(), std::find(bytes.begin(), bytes.end(), '\0')};
    }

    friend constexpr bool operator==(const Text&, const Text&) = default;
};

}  // namespace tw
