#include <ft2build.h>
#include <tickwork/assets/font.hpp>
#include <tickwork/core/hasher.hpp>
#include FT_FREETYPE_H
#include <tickwork/core/utf8.hpp>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

namespace tw {
namespace {

constexpr double default_outline_size = 16;
constexpr int max_metric = 32767;

std::pair<char32_t, char32_t> characters_of(const KerningPair& pair) {
    return {pair.first, pair.second};
}

bool is_metric(int value) {
    return value >= -max_metric && value <= max_metric;
}

Result<> check_outlines(std::string_view bytes) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return fail(ErrorCode::limit, "FreeType could not start");
    FT_Face face = nullptr;
    const bool opened = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                                           static_cast<FT_Long>(bytes.size()), 0, &face) == 0;
    const bool usable = opened && FT_IS_SFNT(face) && FT_IS_SCALABLE(face);
    FT_Done_FreeType(library);

    if (bytes.starts_with("wOF")) {
        return fail(ErrorCode::unsupported, "this is a WOFF web font; use its .ttf or .otf version");
    }
    if (!opened) return fail(ErrorCode::bad_data, "this is not a TrueType or OpenType font, or is damaged");
    if (!usable) return fail(ErrorCode::unsupported, "this font has no TrueType or OpenType outlines");
    return {};
}

Result<> check_glyph(const BitmapGlyph& glyph, Vec2i image) {
    const Recti& source = glyph.source;
    const auto code = static_cast<std::uint32_t>(glyph.character);
    const bool inside = source.x >= 0 && source.y >= 0 && source.width >= 0 && source.height >= 0 &&
                        source.width <= image.x - source.x && source.height <= image.y - source.y;
    if (!inside) {
        return fail(ErrorCode::bad_data, "the glyph for U+{:04X} is outside the image of {}x{}", code,
                    image.x, image.y);
    }
    if (!is_metric(glyph.offset.x) || !is_metric(glyph.offset.y) || !is_metric(glyph.advance)) {
        return fail(ErrorCode::bad_data, "the glyph for U+{:04X} has an offset or advance past {}", code,
                    max_metric);
    }
    return {};
}

Result<> check_bitmap(const BitmapFace& face) {
    if (!face.image || face.glyphs.empty()) {
        return fail(ErrorCode::bad_data, "a bitmap font needs an image and at least one glyph");
    }
    if (face.size < 1 || face.size > max_font_size || face.line_height < 1 || !is_metric(face.line_height) ||
        !is_metric(face.ascent)) {
        return fail(ErrorCode::bad_data, "a font cannot have size {}, line height {} and ascent {}",
                    face.size, face.line_height, face.ascent);
    }
    for (const BitmapGlyph& glyph : face.glyphs) TW_TRY(check_glyph(glyph, face.image->size()));
    return {};
}

std::uint64_t hash_of(const BitmapFace& face, bool smooth) {
    Hasher hasher;
    hasher.add(face.image->id());
    for (const int value : {face.size, face.ascent, face.line_height, smooth ? 1 : 0}) hasher.add(value);
    for (const auto& [character, source, offset, advance] : face.glyphs) {
        hasher.add(character);
        for (const int value :
             {source.x, source.y, source.width, source.height, offset.x, offset.y, advance}) {
            hasher.add(value);
        }
    }
    for (const KerningPair& pair : face.kerning) {
        hasher.add(pair.first);
        hasher.add(pair.second);
        hasher.add(pair.amount);
    }
    return hasher.digest();
}

/// The columns of `cell` from its first ink to its last; none if it is blank.
Recti inked_columns(ImageView image, Recti cell) {
    int left = cell.right();
    int right = cell.x;
    for (int y = cell.y; y < cell.bottom(); ++y) {
        for (int x = cell.x; x < cell.right(); ++x) {
            if (image.at(x, y) == 0) continue;
            left = std::min(left, x);
            right = std::max(right, x + 1);
        }
    }
    return left < right ? Recti{left, cell.y, right - left, cell.height} : Recti{};
}

Result<std::u32string> characters_of(const FontGrid& grid, std::size_t cells) {
    std::u32string characters;
    if (grid.characters.empty()) {
        for (char32_t code = U' '; code <= U'~' && characters.size() < cells; ++code) characters += code;
        return characters;
    }
    characters = decode_utf8(grid.characters);
    if (characters.empty()) return fail(ErrorCode::bad_data, "the characters are not UTF-8");
    if (characters.size() > cells) {
        return fail(ErrorCode::bad_data, "there are {} characters, but the image has {} cells",
                    characters.size(), cells);
    }
    return characters;
}

}  // namespace

const BitmapGlyph* BitmapFace::find(char32_t character) const {
    const auto found = std::ranges::lower_bound(glyphs, character, {}, &BitmapGlyph::character);
    return found != glyphs.end() && found->character == character ? &*found : nullptr;
}

int BitmapFace::kern(char32_t first, char32_t second) const {
    const std::pair wanted(first, second);
    const auto key = [](const KerningPair& pair) { return characters_of(pair); };
    const auto found = std::ranges::lower_bound(kerning, wanted, {}, key);
    return found != kerning.end() && key(*found) == wanted ? found->amount : 0;
}

Font::Font(FontFace face, double size) : size_(size), id_(face.id) {
    faces_.push_back(std::move(face));
}

Result<Font> Font::from_outlines(std::string bytes, bool smooth) {
    TW_TRY(check_outlines(bytes));
    const std::uint64_t id = hash_bytes(std::as_bytes(std::span(bytes)), smooth ? 1 : 0);
    return Font(
        {.outlines = std::make_shared<const std::string>(std::move(bytes)), .smooth = smooth, .id = id},
        default_outline_size);
}

Result<Font> Font::from_bitmap(BitmapFace face, bool smooth) {
    TW_TRY(check_bitmap(face));
    std::ranges::stable_sort(face.glyphs, {}, &BitmapGlyph::character);
    std::ranges::stable_sort(face.kerning, {}, [](const KerningPair& pair) { return characters_of(pair); });
    const std::uint64_t id = hash_of(face, smooth);
    const int size = face.size;
    return Font({.bitmap = std::make_shared<const BitmapFace>(std::move(face)), .smooth = smooth, .id = id},
                size);
}

Result<Font> Font::with_size(double size) const {
    const bool sensible = size >= 1 && size <= max_font_size;
    if (!sensible) {
        return fail(ErrorCode::invalid_argument, "a font's size is from 1 to {}, not {}", max_font_size,
                    size);
    }
    Font resized = *this;
    resized.size_ = size;
    return resized;
}

Result<Font> Font::with_fallback(const Font& other) const {
    if (faces_.size() + other.faces_.size() > max_faces) {
        return fail(ErrorCode::limit, "a font and its fallbacks can have {} faces in all", max_faces);
    }
    Font joined = *this;
    joined.faces_.insert(joined.faces_.end(), other.faces_.begin(), other.faces_.end());
    joined.id_ = hash_bytes(std::as_bytes(std::span(&other.id_, 1)), id_);
    return joined;
}

Result<BitmapFace> cut_font_grid(std::shared_ptr<const Image> image, const FontGrid& grid) {
    const Vec2i room = image ? image->size() : Vec2i{};
    const Vec2i cell = grid.cell;
    if (cell.x < 1 || cell.y < 1 || cell.x > room.x || cell.y > room.y) {
        return fail(ErrorCode::bad_data, "cells of {}x{} do not fit an image of {}x{}", cell.x, cell.y,
                    room.x, room.y);
    }
    if (grid.baseline < 0 || grid.baseline > cell.y) {
        return fail(ErrorCode::bad_data, "the baseline {} is outside a cell {} high", grid.baseline, cell.y);
    }
    const int columns = room.x / cell.x;
    const int cells = columns * (room.y / cell.y);
    TW_LET(characters, characters_of(grid, static_cast<std::size_t>(cells)));
    if (!characters.contains(U' ')) characters += U' ';

    BitmapFace face{.image = std::move(image),
                    .size = cell.y,
                    .ascent = grid.baseline > 0 ? grid.baseline : cell.y,
                    .line_height = cell.y};
    int index = 0;
    for (const char32_t character : characters) {
        const Recti whole{index % columns * cell.x, index / columns * cell.y, cell.x, cell.y};
        BitmapGlyph glyph{.character = character, .offset = {0, -face.ascent}, .advance = cell.x};
        if (character != U' ') glyph.source = whole;
        if (grid.proportional) {
            glyph.source = inked_columns(face.image->view(), glyph.source);
            glyph.advance = glyph.source.empty() ? (cell.x + 1) / 2 : glyph.source.width + 1;
        }
        face.glyphs.push_back(glyph);
        ++index;
    }
    return face;
}

}  // namespace tw
