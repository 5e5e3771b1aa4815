#include <tickwork/assets/image.hpp>

#include <array>

namespace tw {
namespace {

constexpr Pixel least_opaque = 0xff000000;

// Masking with a table, rather than shifting by the index, lets any vector unit do the loop below.
constexpr auto bit_of = [] {
    std::array<std::uint32_t, ImageMasks::strip_width> bits{};
    for (std::size_t index = 0; index < bits.size(); ++index) bits[index] = 1U << index;
    return bits;
}();

struct StripRow {
    std::uint32_t ink = 0;
    std::uint32_t solid = 0;
    std::uint32_t solid_count = 0;
};

StripRow classify(const Pixel* pixels, int count) {
    StripRow row;
    for (int x = 0; x < count; ++x) {
        const std::uint32_t shows = pixels[x] != 0 ? ~0U : 0U;
        const std::uint32_t hides = pixels[x] >= least_opaque ? ~0U : 0U;
        row.ink |= shows & bit_of[x];
        row.solid |= hides & bit_of[x];
        row.solid_count += hides & 1;
    }
    return row;
}

}  // namespace

ImageMasks::ImageMasks(ImageView image) : height_(image.height) {
    const int strips = (image.width + strip_width - 1) / strip_width;
    words_ = std::make_unique<std::uint32_t[]>(offset(2 * (strips + 1)) + overrun);

    std::int64_t solid_count = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int strip = 0; strip < strips; ++strip) {
            const int left = strip * strip_width;
            const StripRow row = classify(image.row(y) + left, std::min(strip_width, image.width - left));
            words_[offset(2 * strip) + y] = row.ink;
            words_[offset(2 * strip + 1) + y] = row.solid;
            solid_count += row.solid_count;
        }
    }
    const std::int64_t count = std::int64_t{image.width} * image.height;
    opaque_ = solid_count == count;
    solid_share_ = opaque_ ? 1 : static_cast<float>(solid_count) / static_cast<float>(count);
}

}  // namespace tw
