// Copies frames into NumPy arrays.
#include <array>
#include <cstring>
#include <utility>

#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX3 | HWY_AVX2 | HWY_SSSE3 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "pixels.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::python::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void drop_alpha(ImageView image, std::uint8_t* out) {
    const hn::CappedTag<std::uint32_t, 16> words;
    const hn::Repartition<std::uint8_t, decltype(words)> bytes;
    const std::size_t lanes = hn::Lanes(words);
    // Each four pixels are packed into three words, and then those words are moved together.
    const auto colors = hn::Dup128VecFromValues(bytes, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    std::array<std::uint32_t, 16> order{};
    for (std::uint32_t word = 0; word < lanes * 3 / 4; ++word) order[word] = word + word / 3;
    const auto together = hn::SetTableIndices(words, order.data());

    const auto width = static_cast<std::size_t>(image.width);
    const std::uint8_t* const end = out + 3 * width * image.height;
    for (int y = 0; y < image.height; ++y, out += 3 * width) {
        const auto* const in = reinterpret_cast<const std::uint8_t*>(image.row(y));
        std::size_t x = 0;
        // The last quarter of each store is written over by the next.
        for (; x + lanes <= width && std::cmp_greater_equal(end - (out + 3 * x), 4 * lanes); x += lanes) {
            const auto packed =
                hn::BitCast(words, hn::TableLookupBytes(hn::LoadU(bytes, in + 4 * x), colors));
            hn::StoreU(hn::BitCast(bytes, hn::TableLookupLanes(packed, together)), bytes, out + 3 * x);
        }
        for (; x < width; ++x) std::memcpy(out + 3 * x, in + 4 * x, 3);
    }
}

}  // namespace tw::python::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::python {

HWY_EXPORT(drop_alpha);

void copy_rgb(ImageView image, std::uint8_t* out) {
    HWY_DYNAMIC_DISPATCH(drop_alpha)(image, out);
}

void copy_rgba(ImageView image, std::uint8_t* out) {
    constexpr Pixel opaque = 0xff000000;
    for (int y = 0; y < image.height; ++y) {
        const std::span row(image.row(y), static_cast<std::size_t>(image.width));
        Pixel common = opaque;
        for (const Pixel pixel : row) common &= pixel;
        if (common == opaque) {
            std::memcpy(out, row.data(), row.size_bytes());
        } else {
            std::ranges::transform(row, reinterpret_cast<Color*>(out), unpremultiply);
        }
        out += row.size_bytes();
    }
}

}  // namespace tw::python
#endif
