#pragma once

#include <tickwork/assets/image.hpp>
#include <tickwork/core/function_ref.hpp>

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// The largest size of a font, in pixels.
inline constexpr double max_font_size = 4096;

struct BitmapGlyph {
    char32_t character = 0;
    Recti source;     ///< In the face's image; empty for a blank.
    Vec2i offset;     ///< From the pen, on the baseline, to the top left of `source`.
    int advance = 0;  ///< How far the pen then moves.
};

/// An adjustment to the advance between two characters.
struct KerningPair {
    char32_t first = 0;
    char32_t second = 0;
    int amount = 0;
};

/// Glyphs that are parts of one image.
struct BitmapFace {
    std::shared_ptr<const Image> image;
    int size = 0;    ///< The size at which one texel is one pixel.
    int ascent = 0;  ///< From the top of a line to its baseline.
    int line_height = 0;
    std::vector<BitmapGlyph> glyphs;
    std::vector<KerningPair> kerning;

    /// These two need the order that `Font::from_bitmap` gives the lists.
    [[nodiscard]] const BitmapGlyph* find(char32_t character) const;
    [[nodiscard]] int kern(char32_t first, char32_t second) const;
};

/// One source of glyphs: the bytes of a TrueType or OpenType file, or else a bitmap.
struct FontFace {
    std::shared_ptr<const std::string> outlines;
    std::shared_ptr<const BitmapFace> bitmap;
    /// If false, outlines get hard edges, and a bitmap is only ever enlarged by a whole factor.
    bool smooth = true;
    /// A hash of all the above, for caches to key on.
    std::uint64_t id = 0;
};

/// Faces in the order they are searched for a character. A font never changes, and copies share their data.
class Font {
public:
    static constexpr std::size_t max_faces = 16;

    /// The pixel font that needs no file. Its size is 8 and its lines are 12 pixels apart.
    [[nodiscard]] static const Font& standard();
    /// From the bytes of a TrueType or OpenType file; of a collection, its first font. Its size is 16.
    [[nodiscard]] static Result<Font> from_outlines(std::string bytes, bool smooth = true);
    [[nodiscard]] static Result<Font> from_bitmap(BitmapFace face, bool smooth = false);

    /// The same font with another default size.
    [[nodiscard]] Result<Font> with_size(double size) const;
    /// A font that takes the characters this one lacks from `other`.
    [[nodiscard]] Result<Font> with_fallback(const Font& other) const;

    /// The size used when none is asked for.
    [[nodiscard]] double size() const { return size_; }
    /// Never empty.
    [[nodiscard]] std::span<const FontFace> faces() const { return faces_; }
    /// A hash of the faces.
    [[nodiscard]] std::uint64_t id() const { return id_; }

private:
    Font(FontFace face, double size);

    std::vector<FontFace> faces_;
    double size_;
    std::uint64_t id_;
};

/// An image of equal cells, each holding one character.
struct FontGrid {
    Vec2i cell;
    /// In UTF-8, row by row. By default, ASCII from the space on.
    std::string_view characters;
    /// Trims each glyph to its ink and leaves a pixel between glyphs.
    bool proportional = false;
    /// From the top of a cell; its whole height if left out.
    int baseline = 0;
};

[[nodiscard]] Result<BitmapFace> cut_font_grid(std::shared_ptr<const Image> image, const FontGrid& grid);

/// Gives the image at a path that a font's file names.
using FontPageLoader = FunctionRef<Result<std::shared_ptr<const Image>>(std::string_view)>;

/// Reads BMFont's text or XML format. Errors are placed in `file`.
[[nodiscard]] Result<BitmapFace> read_bmfont(std::string_view text, std::string_view file,
                                             FontPageLoader load_page);

}  // namespace tw
