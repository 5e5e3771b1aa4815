// libpng reports errors by longjmp, so each function that calls setjmp holds nothing with a destructor.
#include <png.h>
#include <tickwork/assets/image_file.hpp>

#include <cstring>
#include <vector>

#include "images/codecs.hpp"

namespace tw {
namespace {

constexpr int channel_bits = 8;

[[noreturn]] void on_error(png_structp png, png_const_charp message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
}

void on_warning(png_structp, png_const_charp) {}

class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &message_, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    bool read_header() {
        if (info_ == nullptr) return false;
        if (setjmp(png_jmpbuf(png_))) return false;
        png_set_read_fn(png_, &rest_, take);
        // Editors show the stored values, so gamma, profiles and text are skipped unread.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(png_jmpbuf(png_))) return false;
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < image.height(); ++y) {
                png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y)), nullptr);
            }
        }
        return true;
    }

    [[nodiscard]] std::int64_t width() const { return png_get_image_width(png_, info_); }
    [[nodiscard]] std::int64_t height() const { return png_get_image_height(png_, info_); }
    [[nodiscard]] std::unexpected<Error> failure() const {
        return fail(ErrorCode::bad_data, "the PNG is damaged: {}", message_);
    }

private:
    static void take(png_structp png, png_bytep out, std::size_t count) {
        auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
        if (count > rest.size()) png_error(png, "it is cut short");
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), count));
    }

    std::string_view rest_;
    std::string message_;
    png_structp png_;
    png_infop info_;
};

void append_output(png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), count);
}

bool write_rows(png_structp png, png_infop info, ImageView image, std::span<Color> row, std::string& out) {
    constexpr int quick_compression = 3;
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_write_fn(png, &out, append_output, [](png_structp) {});
    png_set_IHDR(png, info, image.width, image.height, channel_bits, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Tiles repeat exactly, which deflate finds best, and soonest, in unfiltered rows.
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_compression_level(png, quick_compression);
    png_write_info(png, info);
    for (int y = 0; y < image.height; ++y) {
        std::ranges::transform(std::span(image.row(y), row.size()), row.begin(), [](Pixel pixel) {
            return pixel >> 24 == 0xff ? std::bit_cast<Color>(pixel) : unpremultiply(pixel);
        });
        png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
    }
    png_write_end(png, info);
    return true;
}

}  // namespace

Result<Image> detail::decode_png(std::string_view bytes) {
    PngReader reader(bytes);
    if (!reader.read_header()) return reader.failure();
    TW_TRY(check_claimed_size(reader.width(), reader.height(), bytes.size()));
    Image image(Vec2i{static_cast<int>(reader.width()), static_cast<int>(reader.height())});
    if (!reader.read_pixels(image)) return reader.failure();
    return image;
}

Result<std::string> encode_png(ImageView image) {
    TW_TRY(Image::check_size(image.width, image.height));
    std::string message;
    std::string out;
    std::vector<Color> row(image.width);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &message, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const bool written = info != nullptr && write_rows(png, info, image, row, out);
    png_destroy_write_struct(&png, &info);
    if (!written) return fail(ErrorCode::io, "cannot make a PNG: {}", message);
    return out;
}

}  // namespace tw
