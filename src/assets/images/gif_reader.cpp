#include <gif_lib.h>

#include <array>
#include <vector>

#include "images/codecs.hpp"

namespace tw {
namespace {

using Palette = std::array<Pixel, 256>;

int take(GifFileType* gif, GifByteType* out, int count) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t taken = rest.copy(reinterpret_cast<char*>(out), count);
    rest.remove_prefix(taken);
    return static_cast<int>(taken);
}

std::unexpected<Error> damaged(int code) {
    const char* const cause = GifErrorString(code);
    return fail(ErrorCode::bad_data, "the GIF is damaged: {}", cause ? cause : "it holds no picture");
}

/// Reads up to the first frame's pixels, and gives its transparent index.
Result<int> seek_first_frame(GifFileType& gif) {
    GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(&gif, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE) {
        int code = 0;
        GifByteType* block = nullptr;
        if (DGifGetExtension(&gif, &code, &block) != GIF_OK) return damaged(gif.Error);
        if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &control);
        while (block) {
            if (DGifGetExtensionNext(&gif, &block) != GIF_OK) return damaged(gif.Error);
        }
    }
    if (record != IMAGE_DESC_RECORD_TYPE || DGifGetImageDesc(&gif) != GIF_OK) return damaged(gif.Error);
    return control.TransparentColor;
}

Result<Palette> palette_of(const GifFileType& gif, int transparent_index) {
    const ColorMapObject* const colors = gif.Image.ColorMap ? gif.Image.ColorMap : gif.SColorMap;
    if (colors == nullptr) return damaged(D_GIF_ERR_NO_COLOR_MAP);
    Palette palette{};
    for (int index = 0; index < colors->ColorCount; ++index) {
        const GifColorType color = colors->Colors[index];
        if (index != transparent_index) palette[index] = premultiply({color.Red, color.Green, color.Blue});
    }
    return palette;
}

Result<> read_rows(GifFileType& gif, const Palette& palette, Image& image) {
    struct Pass {
        int first;
        int step;
    };
    static constexpr std::array<Pass, 4> interlaced{{{0, 8}, {4, 8}, {2, 4}, {1, 2}}};
    static constexpr std::array<Pass, 1> plain{{{0, 1}}};

    const GifImageDesc& frame = gif.Image;
    std::vector<GifPixelType> indices(frame.Width);
    for (const Pass pass : frame.Interlace ? std::span<const Pass>(interlaced) : plain) {
        for (int y = pass.first; y < frame.Height; y += pass.step) {
            if (DGifGetLine(&gif, indices.data(), frame.Width) != GIF_OK) return damaged(gif.Error);
            std::ranges::transform(indices, image.row(frame.Top + y) + frame.Left,
                                   [&](GifPixelType index) { return palette[index]; });
        }
    }
    return {};
}

}  // namespace

Result<Image> detail::decode_gif(std::string_view bytes) {
    std::string_view rest = bytes;
    int code = 0;
    const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&rest, take, &code));
    if (!gif) return damaged(code);

    TW_LET(transparent_index, seek_first_frame(*gif));
    TW_LET(palette, palette_of(*gif, transparent_index));
    const GifImageDesc& frame = gif->Image;
    if (frame.Width < 1 || frame.Height < 1) return damaged(D_GIF_ERR_IMAGE_DEFECT);
    const Vec2i size{std::max(gif->SWidth, frame.Left + frame.Width),
                     std::max(gif->SHeight, frame.Top + frame.Height)};
    TW_TRY(check_claimed_size(size.x, size.y, bytes.size()));
    Image image(size);
    TW_TRY(read_rows(*gif, palette, image));
    return image;
}

}  // namespace tw
