#pragma once

#include <tickwork/assets/image.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace tw::detail {

struct IndexedPixels {
    std::vector<Color> palette;
    std::vector<std::uint8_t> indices;
};

/// Picks at most `max_colors` opaque colours for `pixels`, exactly if they have no more. Alpha is ignored.
[[nodiscard]] IndexedPixels reduce_colors(std::span<const Pixel> pixels, std::size_t max_colors);

}  // namespace tw::detail
