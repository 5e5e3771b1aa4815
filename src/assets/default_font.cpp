#include <tickwork/assets/font.hpp>

#include <algorithm>
#include <utility>

#include "default_font_art.hpp"

namespace tw {
namespace {

constexpr int font_size = 8;
constexpr int cap_height = 7;
/// Leaves room for an accent and a gap over a capital.
constexpr int ascent = 10;
constexpr int line_height = 12;
constexpr int space_width = 4;
constexpr Vec2i glyph_cell{12, line_height};
constexpr int art_columns = 16;
constexpr int rows = 16;

/// A glyph or a mark, as the positions of its dots.
struct Ink {
    std::vector<Vec2i> dots;
    int width = 0;
};

/// The glyphs of a picture, from left to right.
std::vector<Ink> read_picture(std::string_view picture) {
    std::vector<Ink> glyphs;
    Vec2i at{0, -1};
    std::size_t index = 0;
    for (const char mark : picture) {
        if (mark == '\n') {
            at = {0, at.y + 1};
            index = 0;
        } else if (mark == ' ') {
            if (at.x > 0) ++index;
            at.x = 0;
        } else {
            if (index == glyphs.size()) glyphs.emplace_back();
            if (mark == '#') glyphs[index].dots.push_back(at);
            glyphs[index].width = ++at.x;
        }
    }
    return glyphs;
}

Ink accented(Ink letter, const Ink& mark, bool below) {
    // Dots are in reading order, so the first is the highest and the last the lowest.
    const int gap = 1;
    const int above = letter.dots.front().y - gap - mark.dots.back().y - 1;
    const Vec2i corner{(letter.width - mark.width + 1) / 2, below ? cap_height : above};
    for (const Vec2i dot : mark.dots) letter.dots.push_back(corner + dot);
    return letter;
}

std::vector<std::pair<char32_t, Ink>> all_glyphs() {
    std::vector<std::pair<char32_t, Ink>> glyphs;
    for (const detail::GlyphStrip& strip : detail::glyph_strips) {
        std::vector<Ink> inks = read_picture(strip.picture);
        for (std::size_t index = 0; index < inks.size(); ++index) {
            glyphs.emplace_back(strip.characters[index], std::move(inks[index]));
        }
    }
    for (const detail::Accent& accent : detail::accents) {
        const Ink mark = read_picture(accent.picture).front();
        for (std::size_t index = 0; index < accent.bases.size(); ++index) {
            const auto base =
                std::ranges::find(glyphs, accent.bases[index], &std::pair<char32_t, Ink>::first);
            glyphs.emplace_back(accent.letters[index], accented(base->second, mark, accent.below));
        }
    }
    return glyphs;
}

BitmapFace make_face() {
    BitmapFace face{.size = font_size, .ascent = ascent, .line_height = line_height};
    Image image({art_columns * glyph_cell.x, rows * glyph_cell.y});
    int index = 0;
    for (const auto& [character, ink] : all_glyphs()) {
        const Vec2i cap_corner{index % art_columns * glyph_cell.x,
                               index / art_columns * glyph_cell.y + ascent - cap_height};
        for (const Vec2i dot : ink.dots)
            image.row(cap_corner.y + dot.y)[cap_corner.x + dot.x] = premultiply({});
        const auto [highest, lowest] = std::ranges::minmax(ink.dots, {}, &Vec2i::y);
        face.glyphs.push_back(
            {.character = character,
             .source = {cap_corner.x, cap_corner.y + highest.y, ink.width, lowest.y - highest.y + 1},
             .offset = {0, highest.y - cap_height},
             .advance = ink.width + 1});
        ++index;
    }
    for (const char32_t blank : {U' ', U'\u00A0'}) {
        face.glyphs.push_back({.character = blank, .advance = space_width});
    }
    face.image = share(std::move(image));
    return face;
}

}  // namespace

const Font& Font::standard() {
    static const Font font = *from_bitmap(make_face());
    return font;
}

}  // namespace tw
