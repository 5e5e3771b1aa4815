#include <gif_lib.h>
#include <tickwork/assets/gif_writer.hpp>

#include <array>
#include <bit>
#include <cerrno>
#include <fstream>

#include "images/palette.hpp"

namespace tw {
namespace {

/// Delays are in hundredths of a second.
constexpr double delays_per_second = 100;
constexpr std::int64_t shortest_delay = 2;
constexpr std::int64_t longest_delay = 0xffff;
constexpr int palette_size = 256;

bool same_pixels(ImageView a, ImageView b) {
    for (int y = 0; y < a.height; ++y) {
        if (!std::equal(a.row(y), a.row(y) + a.width, b.row(y))) return false;
    }
    return true;
}

}  // namespace

/// A frame's delay is written before its pixels, so each is held until the next one arrives.
class GifWriter::Encoder {
public:
    Encoder(const std::filesystem::path& path, Vec2i size)
        : name_(path.string()), file_(path, std::ios::binary), size_(size) {}
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { std::ignore = finish(); }

    Result<> start() {
        if (!file_) return failure();
        gif_ = EGifOpen(&file_, put, nullptr);
        if (gif_ == nullptr) return failure();
        constexpr std::string_view looping = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
        constexpr int color_bits = 8;
        EGifSetGifVersion(gif_, true);
        const bool written = EGifPutScreenDesc(gif_, size_.x, size_.y, color_bits, 0, nullptr) &&
                             EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE) &&
                             EGifPutExtensionBlock(gif_, looping.size(), looping.data()) &&
                             EGifPutExtensionBlock(gif_, for_ever.size(), for_ever.data()) &&
                             EGifPutExtensionTrailer(gif_);
        return written ? Result<>() : failure();
    }

    Result<> add(ImageView frame, double seconds) {
        if (gif_ == nullptr) return fail(ErrorCode::invalid_state, "the GIF '{}' is finished", name_);
        if (Vec2i{frame.width, frame.height} != size_) {
            return fail(ErrorCode::invalid_argument, "a frame is {}x{}, but the GIF is {}x{}", frame.width,
                        frame.height, size_.x, size_.y);
        }
        if (!(seconds > 0 && seconds * delays_per_second <= longest_delay)) {
            return fail(ErrorCode::invalid_argument, "a GIF's frame cannot last {} seconds", seconds);
        }
        if (held_.pixels().empty()) {
            held_ = Image(frame);
        } else if (held_delay() >= shortest_delay && !same_pixels(frame, held_.view())) {
            TW_TRY(write_held());
            held_ = Image(frame);
        }
        elapsed_ += seconds;
        return {};
    }

    Result<> finish() {
        if (gif_ == nullptr) return {};
        const Result<> last = held_.pixels().empty() ? Result<>() : write_held();
        EGifCloseFile(std::exchange(gif_, nullptr), nullptr);
        file_.close();
        return file_ ? last : failure();
    }

private:
    static int put(GifFileType* gif, const GifByteType* bytes, int count) {
        auto& file = *static_cast<std::ofstream*>(gif->UserData);
        return file.write(reinterpret_cast<const char*>(bytes), count) ? count : 0;
    }

    [[nodiscard]] std::unexpected<Error> failure() const {
        const std::string cause = std::generic_category().message(errno);
        return fail(ErrorCode::io, "cannot write '{}': {}", name_, cause);
    }

    [[nodiscard]] std::int64_t held_delay() const {
        return std::llround(elapsed_ * delays_per_second) - written_;
    }

    [[nodiscard]] bool changed(int x, int y) const {
        return shown_.pixels().empty() || shown_.view().at(x, y) != held_.view().at(x, y);
    }

    Result<> write_held() {
        std::vector<Pixel> changes;
        Recti area{0, 0, 1, 1};
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                if (!changed(x, y)) continue;
                area = changes.empty() ? Recti{x, y, 1, 1} : area.merged({x, y, 1, 1});
                changes.push_back(held_.view().at(x, y));
            }
        }
        // The entry after the last colour is transparent, and leaves what the frame before showed.
        const detail::IndexedPixels indexed = detail::reduce_colors(changes, palette_size - 1);
        const auto unchanged = static_cast<GifPixelType>(indexed.palette.size());
        const std::int64_t delay = std::max(held_delay(), shortest_delay);
        if (!write_frame_header(area, indexed.palette, std::min(delay, longest_delay))) return failure();

        std::vector<GifPixelType> row(area.width);
        auto next = indexed.indices.begin();
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = 0; x < area.width; ++x) row[x] = changed(area.x + x, y) ? *next++ : unchanged;
            if (!EGifPutLine(gif_, row.data(), area.width)) return failure();
        }
        written_ += delay;
        shown_ = std::move(held_);
        return {};
    }

    bool write_frame_header(Recti area, std::span<const Color> palette, std::int64_t delay) {
        const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                           .DelayTime = static_cast<int>(delay),
                                           .TransparentColor = static_cast<int>(palette.size())};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());

        std::array<GifColorType, palette_size> colors{};
        std::ranges::transform(palette, colors.begin(),
                               [](Color color) { return GifColorType{color.r, color.g, color.b}; });
        const int bits = std::max(1, static_cast<int>(std::bit_width(palette.size())));
        const ColorMapObject map{.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors.data()};
        return EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) &&
               EGifPutImageDesc(gif_, area.x, area.y, area.width, area.height, false, &map);
    }

    std::string name_;
    std::ofstream file_;
    Vec2i size_;
    GifFileType* gif_ = nullptr;
    Image shown_;
    Image held_;
    double elapsed_ = 0;
    std::int64_t written_ = 0;
};

GifWriter::GifWriter(std::unique_ptr<Encoder> encoder) : encoder_(std::move(encoder)) {}
GifWriter::GifWriter(GifWriter&&) noexcept = default;
GifWriter& GifWriter::operator=(GifWriter&&) noexcept = default;
GifWriter::~GifWriter() = default;

Result<GifWriter> GifWriter::open(const std::filesystem::path& path, Vec2i size) {
    TW_TRY(Image::check_size(size.x, size.y));
    auto encoder = std::make_unique<Encoder>(path, size);
    TW_TRY(encoder->start());
    return GifWriter(std::move(encoder));
}

Result<> GifWriter::add(ImageView frame, double seconds) {
    return encoder_->add(frame, seconds);
}

Result<> GifWriter::finish() {
    return encoder_->finish();
}

}  // namespace tw
