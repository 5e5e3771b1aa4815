#pragma once

#include <tickwork/core/color.hpp>
#include <tickwork/core/geometry.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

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
    [[nodiscard]] std::span<Pixel> pixels() { return {pixels_.get(), pixel_count()}; }
    [[nodiscard]] Pixel* row(int y) { return pixels_.get() + static_cast<std::ptrdiff_t>(y) * size_.x; }

    /// A hash of the size and pixels, for caches to key on. Zero until the image is shared.
    [[nodiscard]] std::uint64_t id() const { return id_; }

private:
    friend std::shared_ptr<const Image> share(Image image);

    [[nodiscard]] std::size_t pixel_count() const {
        return pixels_ ? static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y) : 0;
    }

    std::unique_ptr<Pixel[]> pixels_;
    Vec2i size_;
    std::uint64_t id_ = 0;
};

/// Freezes `image` and gives it its `id`.
[[nodiscard]] std::shared_ptr<const Image> share(Image image);

}  // namespace tw
