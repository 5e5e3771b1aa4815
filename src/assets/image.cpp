#include <tickwork/assets/image.hpp>
#include <tickwork/core/hasher.hpp>

#include <new>

namespace tw {
namespace {

/// On a cache line, so that a row of a tile or sprite in a sheet takes as few lines as it can.
constexpr std::align_val_t pixel_alignment{64};

}  // namespace

// The overrun is left clear, which the renderer relies on.
Image::Image(Vec2i size)
    : pixels_(new (pixel_alignment)
                  Pixel[static_cast<std::size_t>(size.x) * size.y + overrun / sizeof(Pixel)]()),
      size_(size),
      identity_(std::make_shared<char>()) {}

void Image::FreePixels::operator()(Pixel* pixels) const {
    ::operator delete[](pixels, pixel_alignment);
}

Image::Image(ImageView source) : Image(Vec2i{source.width, source.height}) {
    for (int y = 0; y < source.height; ++y) std::copy_n(source.row(y), source.width, row(y));
}

Result<> Image::check_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) {
        return fail(ErrorCode::invalid_argument, "an image cannot be {}x{} pixels", width, height);
    }
    if (width > max_side || height > max_side || width * height > max_pixels) {
        return fail(ErrorCode::limit, "an image of {}x{} is past the limit of {} pixels a side and {} in all",
                    width, height, max_side, max_pixels);
    }
    return {};
}

std::shared_ptr<const Image> share(Image image) {
    image.id_ = hash_bytes(std::as_bytes(image.pixels()), static_cast<std::uint64_t>(image.width()));
    image.masks_.emplace(image.view());
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace tw
