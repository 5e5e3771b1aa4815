// libjpeg reports errors by longjmp, so each function that calls setjmp holds nothing with a destructor.
#include <array>
#include <csetjmp>
#include <cstdio>

#include "images/codecs.hpp"

// These need <cstdio> before them, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace tw {
namespace {

/// Each scan of a progressive image is a pass over all of it. Real ones have about ten.
constexpr int max_scans = 100;

class JpegReader {
public:
    JpegReader() {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&info_); }

    bool read_header(std::string_view bytes) {
        if (setjmp(escape_)) return false;
        jpeg_create_decompress(&info_);
        info_.progress = &progress_;
        jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_read_header(&info_, TRUE);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(escape_)) return false;
        info_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&info_);
        for (int y = 0; y < image.height(); ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(image.row(y));
            jpeg_read_scanlines(&info_, &row, 1);
        }
        return true;
    }

    [[nodiscard]] const jpeg_decompress_struct& info() const { return info_; }
    [[nodiscard]] std::unexpected<Error> failure() const {
        if (info_.input_scan_number > max_scans) {
            return fail(ErrorCode::limit, "the JPEG has more than the limit of {} scans", max_scans);
        }
        return fail(ErrorCode::bad_data, "the JPEG is damaged: {}", message_.data());
    }

private:
    static JpegReader& of(j_common_ptr common) { return *static_cast<JpegReader*>(common->client_data); }

    [[noreturn]] static void on_error(j_common_ptr common) {
        common->err->format_message(common, of(common).message_.data());
        std::longjmp(of(common).escape_, 1);
    }

    /// After these warnings the library would fill the rest of the picture with grey.
    static void on_message(j_common_ptr common, int) {
        const int code = common->err->msg_code;
        if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) on_error(common);
    }

    static void on_progress(j_common_ptr common) {
        if (of(common).info_.input_scan_number > max_scans) std::longjmp(of(common).escape_, 1);
    }

    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> message_{};
};

}  // namespace

Result<Image> detail::decode_jpeg(std::string_view bytes) {
    JpegReader reader;
    if (!reader.read_header(bytes)) return reader.failure();
    const jpeg_decompress_struct& info = reader.info();
    if (info.jpeg_color_space == JCS_CMYK || info.jpeg_color_space == JCS_YCCK) {
        return fail(ErrorCode::unsupported, "the JPEG is in CMYK; save it in RGB");
    }
    TW_TRY(check_claimed_size(info.image_width, info.image_height, bytes.size()));
    Image image(Vec2i{static_cast<int>(info.image_width), static_cast<int>(info.image_height)});
    if (!reader.read_pixels(image)) return reader.failure();
    return image;
}

}  // namespace tw
