#pragma once

#include <tickwork/core/color.hpp>
#include <tickwork/core/geometry.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace tw {

/// A premultiplied pixel. In memory its bytes are red, green, blue, alpha.
using Pixel = std::uint32_t;

[[nodiscard]] constexpr Pixel premultiply(Color color) {
    return Pixel{multiply_channel(color.r, color.a)} | Pixel{multiply_channel(color.g, color.a)} << 8 |
           Pixel{multiply_channel(color.b, color.a)} << 16 | Pixel{color.a} << 24;
}

[[nodiscard]] constexpr Color unpremultiply(Pixel pixel) {
    const Pixel alpha = pixel >> 24;
    if (alpha == 0) return transparent;
    const auto channel = [&](int shift) {
        return static_cast<std::uint8_t>(
            std::min<Pixel>(255, ((pixel >> shift & 255) * 255 + alpha / 2) / alpha));
    };
    return {channel(0), channel(8), channel(16), static_cast<std::uint8_t>(alpha)};
}

/// Borrowed pixels, row by row from the top.
struct ImageView {
    const Pixel* pixels = nullptr;
    int width = 0;
    int height = 0;
    int stride = 0;  ///< Pixels from one row to the next.

    [[nodiscard]] const Pixel* row(int y) const { return pixels + static_cast<std::ptrdiff_t>(y) * stride; }
    [[nodiscard]] Pixel at(int x, int y) const { return row(y)[x]; }
};

}  // namespace tw
