#include "text/text_layout.hpp"

#include <algorithm>
#include <cmath>

namespace tw::detail {
namespace {

constexpr std::size_t max_open_faces = 64;

bool has(const SizedFace& face, char32_t code) {
    return face.bitmap ? face.bitmap->find(code) != nullptr : face.outline->has(code);
}

/// The glyph for a letter, or what stands in for it; null if it is to be left out.
const BitmapGlyph* bitmap_glyph(const BitmapFace& face, const Letter& letter) {
    if (const BitmapGlyph* const glyph = face.find(letter.code)) return glyph;
    if (letter.kind == Letter::Kind::mark) return nullptr;
    const BitmapGlyph* const replacement = face.find(U'\uFFFD');
    return replacement ? replacement : face.find(U'?');
}

double aligned_left(TextAlign align, double width) {
    if (align == TextAlign::left) return 0;
    return align == TextAlign::center ? -std::floor(width / 2) : -width;
}

}  // namespace

double bitmap_scale(const FontFace& face, double size) {
    const double scale = size / face.bitmap->size;
    return face.smooth ? scale : std::max(1.0, std::round(scale));
}

TextLayout::TextLayout() : buffer_(hb_buffer_create()) {
    hb_buffer_pre_allocate(buffer_.get(), max_text_size);
    letters_.reserve(max_text_size);
    glyphs_.reserve(max_text_size);
}

Vec2 TextLayout::set(std::string_view text, const Font& font, const TextStyle& style) {
    size_faces(font, style.size);
    decode_letters(text, buffer_.get(), letters_);
    glyphs_.clear();

    const double pitch = std::round(line_height_ * style.line_spacing);
    double widest = 0;
    double top = -pitch;
    for (std::uint32_t begin = 0, end = 0; begin <= letters_.size(); begin = end + 1) {
        for (end = begin; end < letters_.size() && letters_[end].code != U'\n';) ++end;
        const std::size_t first_glyph = glyphs_.size();
        shape_paragraph(begin, end);

        std::span<SetGlyph> rest = std::span(glyphs_).subspan(first_glyph);
        do {
            const std::size_t length = line_length(rest, style.wrap);
            top += pitch;
            widest = std::max(widest, place_line(rest.first(length), style, top + ascent_));
            rest = rest.subspan(length);
        } while (!rest.empty());
    }
    return {widest, top + line_height_};
}

void TextLayout::size_faces(const Font& font, double size) {
    if (opened_.size() > max_open_faces) opened_.clear();
    face_count_ = 0;
    for (const FontFace& face : font.faces()) {
        SizedFace& sized = faces_[face_count_++];
        if (face.bitmap) {
            sized = {.bitmap = face.bitmap.get(), .scale = bitmap_scale(face, size)};
        } else {
            OutlineFace& outline = open(face);
            sized = {.outline = &outline, .scale = size / outline.units_per_em()};
        }
    }

    const SizedFace& first = faces_[0];
    if (first.bitmap) {
        ascent_ = std::round(first.bitmap->ascent * first.scale);
        line_height_ = std::round(first.bitmap->line_height * first.scale);
    } else {
        const hb_font_extents_t& extents = first.outline->extents();
        ascent_ = std::round(extents.ascender * first.scale);
        line_height_ = ascent_ + std::round((extents.line_gap - extents.descender) * first.scale);
    }
}

OutlineFace& TextLayout::open(const FontFace& face) {
    const auto known = std::ranges::find(opened_, face.id, &OutlineFace::id);
    return known != opened_.end() ? **known : *opened_.emplace_back(std::make_unique<OutlineFace>(face));
}

void TextLayout::choose_faces(std::span<Letter> letters) const {
    if (face_count_ == 1) return;
    const std::span faces = std::span(faces_).first(face_count_);
    std::uint8_t previous = 0;
    for (Letter& letter : letters) {
        if (letter.kind != Letter::Kind::mark) {
            const auto found =
                std::ranges::find_if(faces, [&](const SizedFace& face) { return has(face, letter.code); });
            previous = found == faces.end() ? 0 : static_cast<std::uint8_t>(found - faces.begin());
        }
        letter.face = previous;
    }
}

void TextLayout::shape_paragraph(std::uint32_t begin, std::uint32_t end) {
    const std::span letters = std::span(letters_).subspan(begin, end - begin);
    resolve_paragraph(letters);
    choose_faces(letters);

    while (begin < end) {
        const Letter& first = letters_[begin];
        const auto joins = [&](const Letter& letter) {
            return letter.face == first.face && letter.level == first.level && letter.script == first.script;
        };
        std::uint32_t run_end = begin + 1;
        while (run_end < end && joins(letters_[run_end])) ++run_end;
        if (faces_[first.face].bitmap) {
            shape_bitmap_run(begin, run_end);
        } else {
            shape_outline_run(begin, run_end);
        }
        begin = run_end;
    }
}

void TextLayout::shape_bitmap_run(std::uint32_t begin, std::uint32_t end) {
    const SizedFace& face = faces_[letters_[begin].face];
    for (std::uint32_t index = begin; index < end; ++index) {
        const BitmapGlyph* const glyph = bitmap_glyph(*face.bitmap, letters_[index]);
        if (!glyph) continue;
        const int kerning =
            index + 1 < end ? face.bitmap->kern(glyph->character, letters_[index + 1].code) : 0;
        glyphs_.push_back({.advance = (static_cast<double>(glyph->advance) + kerning) * face.scale,
                           .glyph = static_cast<std::uint32_t>(glyph - face.bitmap->glyphs.data()),
                           .letter = index});
    }
}

void TextLayout::shape_outline_run(std::uint32_t begin, std::uint32_t end) {
    const Letter& first = letters_[begin];
    const SizedFace& face = faces_[first.face];
    const bool backwards = first.level % 2 == 1;
    hb_buffer_t* const buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    for (std::uint32_t index = begin; index < end; ++index)
        hb_buffer_add(buffer, letters_[index].code, index);
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, first.script);
    hb_shape(face.outline->shaper(), buffer, nullptr, 0);
    // Lines are broken in reading order; `reorder` turns the run back.
    if (backwards) hb_buffer_reverse(buffer);

    unsigned count = 0;
    const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned index = 0; index < count; ++index) {
        const hb_glyph_position_t& place = places[index];
        glyphs_.push_back({.position = {place.x_offset * face.scale, -place.y_offset * face.scale},
                           .advance = place.x_advance * face.scale,
                           .glyph = infos[index].codepoint,
                           .letter = infos[index].cluster});
    }
}

std::size_t TextLayout::line_length(std::span<const SetGlyph> glyphs, double wrap) const {
    if (wrap == 0) return glyphs.size();
    std::size_t word_start = 0;
    std::size_t cluster_start = 0;
    double width = 0;
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        const Letter& letter = letters_[glyphs[index].letter];
        width += glyphs[index].advance;
        if (is_breaking_space(letter.code)) continue;
        if (index > 0 && glyphs[index].letter != glyphs[index - 1].letter) {
            cluster_start = index;
            if (can_break_between(letters_[glyphs[index].letter - 1], letter)) word_start = index;
        }
        if (width > wrap && cluster_start > 0) return word_start > 0 ? word_start : cluster_start;
    }
    return glyphs.size();
}

void TextLayout::reorder(std::span<SetGlyph> line) const {
    for (const int level : {2, 1}) {
        const auto inside = [&](const SetGlyph& glyph) { return letters_[glyph.letter].level >= level; };
        for (auto begin = line.begin(); begin != line.end();) {
            begin = std::find_if(begin, line.end(), inside);
            const auto end = std::find_if_not(begin, line.end(), inside);
            std::reverse(begin, end);
            begin = end;
        }
    }
}

double TextLayout::place_line(std::span<SetGlyph> line, const TextStyle& style, double baseline) const {
    // The spaces that a wrapped line ends with take no room.
    for (auto last = line.rbegin(); style.wrap > 0 && last != line.rend(); ++last) {
        if (!is_breaking_space(letters_[last->letter].code)) break;
        last->advance = 0;
    }
    reorder(line);

    double width = 0;
    for (const SetGlyph& glyph : line) width += glyph.advance;
    width = std::ceil(width);
    double pen = aligned_left(style.align, width);
    for (SetGlyph& glyph : line) {
        glyph.position = {std::floor(pen + glyph.position.x + 0.5), std::round(baseline + glyph.position.y)};
        pen += glyph.advance;
    }
    return width;
}

}  // namespace tw::detail
