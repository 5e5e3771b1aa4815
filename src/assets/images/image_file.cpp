#include <tickwork/assets/file.hpp>
#include <tickwork/assets/image_file.hpp>

#include "images/codecs.hpp"

namespace tw {
namespace {

constexpr Pixel alpha_mask = 0xff000000;

Result<Image> decode_straight(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return detail::decode_png(bytes);
    if (bytes.starts_with("\xff\xd8")) return detail::decode_jpeg(bytes);
    if (bytes.starts_with("GIF8")) return detail::decode_gif(bytes);
    if (bytes.empty()) return fail(ErrorCode::bad_data, "it is empty, but should be an image");
    if (bytes.starts_with("version https://git-lfs")) {
        return fail(ErrorCode::bad_data, "this is a Git LFS pointer, not the image; run: git lfs pull");
    }
    return fail(ErrorCode::unsupported, "this is not a PNG, JPEG or GIF image; save it as PNG");
}

/// `multiply_channel` on two channels at once, in a form that compilers vectorise.
void premultiply_row(std::span<Pixel> row) {
    constexpr Pixel lanes = 0x00ff00ff;
    const auto scale = [](Pixel pair, Pixel alpha) {
        const Pixel product = pair * alpha + 0x00800080;
        return (product + (product >> 8 & lanes)) >> 8 & lanes;
    };
    for (Pixel& pixel : row) {
        const Pixel alpha = pixel >> 24;
        pixel = scale(pixel & lanes, alpha) | scale(pixel >> 8 & 0xff, alpha) << 8 | (pixel & alpha_mask);
    }
}

/// Most rows of pixel art have only opaque and clear pixels, which need no multiplying.
bool has_translucent(std::span<const Pixel> row) {
    constexpr Pixel one = 1 << 24;
    Pixel others = 0;
    for (const Pixel pixel : row) others |= (pixel + one) & (alpha_mask - one);
    return others != 0;
}

void blacken_clear(std::span<Pixel> row) {
    for (Pixel& pixel : row) pixel &= static_cast<Pixel>(static_cast<std::int32_t>(pixel) >> 31);
}

}  // namespace

Result<> detail::check_claimed_size(std::int64_t width, std::int64_t height, std::size_t file_size) {
    // Deflate packs at most 1032 bytes into one, each of at most 8 pixels. JPEG and GIF pack less.
    constexpr std::int64_t most_per_byte = 1032 * 8;
    if (width < 1 || height < 1) return fail(ErrorCode::bad_data, "the image has no pixels");
    TW_TRY(Image::check_size(width, height));
    if (width * height / most_per_byte > static_cast<std::int64_t>(file_size)) {
        return fail(ErrorCode::bad_data, "the image is cut short: {} bytes cannot hold {}x{} pixels",
                    file_size, width, height);
    }
    return {};
}

Result<Image> decode_image(std::string_view bytes, std::optional<Color> key) {
    TW_LET(image, decode_straight(bytes));
    if (key) std::ranges::replace(image.pixels(), premultiply({key->r, key->g, key->b}), Pixel{0});
    for (int y = 0; y < image.height(); ++y) {
        const std::span<Pixel> row(image.row(y), image.width());
        if (has_translucent(row)) {
            premultiply_row(row);
        } else {
            blacken_clear(row);
        }
    }
    return std::move(image);
}

Result<Image> read_image(const std::filesystem::path& path) {
    TW_LET(bytes, read_file(path));
    auto image = decode_image(bytes);
    if (!image) return fail(std::move(image.error()).at("{}", path.string()));
    return image;
}

Result<> write_png(const std::filesystem::path& path, ImageView image) {
    TW_LET(bytes, encode_png(image));
    return write_file(path, bytes);
}

}  // namespace tw
