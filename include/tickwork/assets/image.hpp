#pragma once

#include <tickwork/core/color.hpp>
#include <tickwork/core/geometry.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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

/// Which pixels of an image show and which hide what is under them, so that a renderer can skip work.
class ImageMasks {
public:
    /// The pixels of one row that a word describes, the leftmost in its lowest bit.
    static constexpr int strip_width = 32;
    /// Words that may be read before the first row or after the last.
    static constexpr int overrun = 16;

    explicit ImageMasks(ImageView image);

    /// A word for each row of a strip, with a bit set for each pixel that is not clear. One more strip may
    /// be read past the image's right edge.
    [[nodiscard]] const std::uint32_t* ink(int strip) const { return words_.get() + offset(2 * strip); }
    /// The same for the pixels that are opaque.
    [[nodiscard]] const std::uint32_t* solid(int strip) const { return words_.get() + offset(2 * strip + 1); }
    /// A bit for each of the 64 rows from `first` on, set if any pixel of the row is not clear.
    [[nodiscard]] std::uint64_t inked_rows(int first) const { return row_bits(inked_rows_, first); }
    /// The same for rows that are opaque throughout.
    [[nodiscard]] std::uint64_t solid_rows(int first) const { return row_bits(solid_rows_, first); }
    /// The fraction of the pixels that are opaque.
    [[nodiscard]] float solid_share() const { return solid_share_; }
    /// True if every pixel is opaque.
    [[nodiscard]] bool opaque() const { return opaque_; }

private:
    [[nodiscard]] std::ptrdiff_t offset(int plane) const { return overrun + std::ptrdiff_t{plane} * height_; }

    [[nodiscard]] static std::uint64_t row_bits(const std::vector<std::uint64_t>& rows, int first) {
        // Two shifts, because one by the whole width is undefined.
        return rows[first / 64] >> first % 64 | rows[first / 64 + 1] << 1 << (63 - first % 64);
    }

    std::unique_ptr<std::uint32_t[]> words_;
    std::vector<std::uint64_t> inked_rows_;
    std::vector<std::uint64_t> solid_rows_;
    int height_ = 0;
    float solid_share_ = 0;
    bool opaque_ = false;
};

/// Owned pixels, with no gap between rows. Fill one, then `share` it: from there on it never changes.
class Image {
public:
    static constexpr int max_side = 32768;
    static constexpr std::int64_t max_pixels = std::int64_t{1} << 27;
    /// Bytes that may be read past the last pixel, so that a vector load needs no special last step.
    static constexpr std::size_t overrun = 64;

    Image() = default;
    /// A transparent image. The size must pass `check_size`.
    explicit Image(Vec2i size);
    explicit Image(ImageView source);

    /// Fails unless an image can have this size.
    [[nodiscard]] static Result<> check_size(std::int64_t width, std::int64_t height);

    [[nodiscard]] int width() const { return size_.x; }
    [[nodiscard]] int height() const { return size_.y; }
    [[nodiscard]] Vec2i size() const { return size_; }
    [[nodiscard]] ImageView view() const { return {pixels_.get(), size_.x, size_.y, size_.x}; }

    [[nodiscard]] std::span<const Pixel> pixels() const { return {pixels_.get(), pixel_count()}; }
    [[nodiscard]] std::span<Pixel> pixels() {
        ++revision_;
        return {pixels_.get(), pixel_count()};
    }
    [[nodiscard]] Pixel* row(int y) { return pixels().data() + static_cast<std::ptrdiff_t>(y) * size_.x; }

    /// A hash of the size and pixels, for caches to key on. Zero until the image is shared.
    [[nodiscard]] std::uint64_t id() const { return id_; }
    /// Null until the image is shared.
    [[nodiscard]] const ImageMasks* masks() const { return masks_ ? &*masks_ : nullptr; }
    /// Grows whenever the pixels are taken for writing, so that a copy of them knows when it is out of date.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Tells this image from every other, even one later made at the same address, and expires with it.
    [[nodiscard]] const std::shared_ptr<const void>& identity() const { return identity_; }

private:
    friend std::shared_ptr<const Image> share(Image image);

    struct FreePixels {
        void operator()(Pixel* pixels) const;
    };

    [[nodiscard]] std::size_t pixel_count() const {
        return pixels_ ? static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y) : 0;
    }

    std::unique_ptr<Pixel[], FreePixels> pixels_;
    Vec2i size_;
    std::optional<ImageMasks> masks_;
    std::uint64_t id_ = 0;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const void> identity_;
};

/// Freezes `image` and gives it its `id` and `masks`.
[[nodiscard]] std::shared_ptr<const Image> share(Image image);

}  // namespace tw
