#pragma once

#include <tickwork/core/error.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace tw {

/// An sRGB colour with straight alpha. The default is opaque white, which tints nothing.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    /// An opaque colour from `0xRRGGBB`.
    [[nodiscard]] static constexpr Color rgb(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex)};
    }

    /// Reads a CSS colour name, `#RGB`, `#RRGGBB` or `#RRGGBBAA`.
    [[nodiscard]] static Result<Color> parse(std::string_view text);

    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color transparent{0, 0, 0, 0};

/// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
[[nodiscard]] std::string to_string(Color color);

/// `a * b / 255`, rounded to nearest.
[[nodiscard]] constexpr std::uint8_t multiply_channel(std::uint8_t a, std::uint8_t b) {
    const unsigned product = unsigned{a} * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

/// One colour tinted by another.
[[nodiscard]] constexpr Color operator*(Color a, Color b) {
    return {multiply_channel(a.r, b.r), multiply_channel(a.g, b.g), multiply_channel(a.b, b.b),
            multiply_channel(a.a, b.a)};
}

}  // namespace tw
