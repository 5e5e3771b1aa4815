#include <tickwork/assets/image.hpp>

#include <array>
#include <bit>

namespace tw {
namespace {

constexpr Pixel least_opaque = 0xff000000;

using StripFlags = std::array<std::uint8_t, ImageMasks::strip_width>;

struct StripRow {
    std::uint32_t ink = 0;
    std::uint32_t solid = 0;
};

/// One bit from each byte. The product gathers the low bits of eight bytes in its top byte.
std::uint32_t pack(const StripFlags& flags) {
    std::uint32_t bits = 0;
    int shift = 0;
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 4>>(flags)) {
        bits |= static_cast<std::uint32_t>(eight * 0x0102040810204080 >> 56) << shift;
        shift += 8;
    }
    return bits;
}

/// The loop has a fixed length and writes bytes, so any vector unit can do it.
StripRow classify(const Pixel* pixels, int count) {
    std::array<Pixel, ImageMasks::strip_width> padded;
    if (count < ImageMasks::strip_width) {
        std::fill(std::copy_n(pixels, count, padded.begin()), padded.end(), 0);
        pixels = padded.data();
    }
    StripFlags ink;
    StripFlags solid;
    for (int x = 0; x < ImageMasks::strip_width; ++x) {
        ink[x] = pixels[x] != 0 ? 1 : 0;
        solid[x] = pixels[x] >= least_opaque ? 1 : 0;
    }
    return {pack(ink), pack(solid)};
}

}  // namespace

ImageMasks::ImageMasks(ImageView image)
    : inked_rows_(image.height / 64 + 2), solid_rows_(inked_rows_), height_(image.height) {
    const int strips = (image.width + strip_width - 1) / strip_width;
    words_ = std::make_unique<std::uint32_t[]>(offset(2 * (strips + 1)) + overrun);

    std::int64_t solid_count = 0;
    for (int y = 0; y < image.height; ++y) {
        std::uint32_t ink = 0;
        int solids = 0;
        for (int strip = 0; strip < strips; ++strip) {
            const int left = strip * strip_width;
            const StripRow row = classify(image.row(y) + left, std::min(strip_width, image.width - left));
            words_[offset(2 * strip) + y] = row.ink;
            words_[offset(2 * strip + 1) + y] = row.solid;
            ink |= row.ink;
            solids += std::popcount(row.solid);
        }
        inked_rows_[y / 64] |= std::uint64_t{ink != 0} << y % 64;
        solid_rows_[y / 64] |= std::uint64_t{solids == image.width} << y % 64;
        solid_count += solids;
    }
    const std::int64_t count = std::int64_t{image.width} * image.height;
    opaque_ = solid_count == count;
    solid_share_ = opaque_ ? 1 : static_cast<float>(solid_count) / static_cast<float>(count);
}

}  // namespace tw
