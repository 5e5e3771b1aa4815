// Copies frames into NumPy arrays.
#include <cstring>

#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX2 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "pixels.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::python::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void drop_alpha(ImageView image, std::uint8_t* out) {
    const hn::ScalableTag<std::uint8_t> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto width = static_cast<std::size_t>(image.width);
    for (int y = 0; y < image.height; ++y, out += 3 * width) {
        const auto* const in = reinterpret_cast<const std::uint8_t*>(image.row(y));
        std::size_t x = 0;
        for (; x + lanes <= width; x += lanes) {
            hn::Vec<decltype(tag)> red;
            hn::Vec<decltype(tag)> green;
            hn::Vec<decltype(tag)> blue;
            hn::Vec<decltype(tag)> alpha;
            hn::LoadInterleaved4(tag, in + 4 * x, red, green, blue, alpha);
            hn::StoreInterleaved3(red, green, blue, tag, out + 3 * x);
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
