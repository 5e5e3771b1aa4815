#include "text/typesetter.hpp"

#include <tickwork/core/hasher.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace tw::detail {
namespace {

constexpr std::size_t block_slots = 4096;
constexpr std::size_t max_blocks = block_slots / 2;
constexpr double max_line_spacing = 100;
/// Outlines and shadows of outline fonts are one pixel thick for each this many of size.
constexpr double size_per_stroke = 16;

constexpr std::array<Vec2, 8> around{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
constexpr std::array<Vec2, 3> under_outline{{{-1, 2}, {0, 2}, {1, 2}}};

const Font& font_of(const TextOptions& options) {
    return options.font ? *options.font : Font::standard();
}

Result<TextStyle> style_of(std::string_view text, const Font& font, const TextOptions& options) {
    if (text.size() > max_text_size) {
        return fail(ErrorCode::limit, "a text of {} bytes is past the limit of {}", text.size(),
                    max_text_size);
    }
    const bool sensible = options.size >= 0 && options.size <= max_font_size && options.wrap >= 0 &&
                          options.line_spacing >= 0 && options.line_spacing <= max_line_spacing;
    if (!sensible) {
        return fail(ErrorCode::invalid_argument,
                    "text cannot have size {}, wrap {} and line_spacing {}: none can be negative, size is at "
                    "most {} and line_spacing {}",
                    options.size, options.wrap, options.line_spacing, max_font_size, max_line_spacing);
    }
    const double size = options.size > 0 ? options.size : font.size();
    return TextStyle{.font = font.id(),
                     .size = std::max(1.0, std::round(size)),
                     .wrap = options.wrap,
                     .line_spacing = options.line_spacing,
                     .align = options.align};
}

double aligned_top(VerticalAlign align, double height) {
    if (align == VerticalAlign::top) return 0;
    return align == VerticalAlign::middle ? -std::floor(height / 2) : -height;
}

double stroke_of(const FontFace& face, double size) {
    if (face.bitmap && !face.smooth) return bitmap_scale(face, size);
    return std::max(1.0, std::round(size / size_per_stroke));
}

}  // namespace

Typesetter::Typesetter() : blocks_(block_slots) {
    texts_.reserve(max_text_size);
    runs_.reserve(max_text_size);
    positions_.reserve(max_text_size);
    sources_.reserve(max_text_size);
    letters_.reserve(max_text_size);
}

Result<Vec2> Typesetter::measure(std::string_view text, const TextOptions& options) {
    const Font& font = font_of(options);
    TW_LET(style, style_of(text, font, options));
    if (text.empty()) return layout_.set(text, font, style);
    if (const Block& known = slot_for(text, style); !known.text.empty()) return known.size;
    return remember(text, style, layout_.set(text, font, style)).size;
}

Result<> Typesetter::draw(DrawList& list, std::string_view text, const TextOptions& options) {
    const Font& font = font_of(options);
    TW_LET(style, style_of(text, font, options));
    if (text.empty()) return {};
    style.transformed = list.view().x_axis != Vec2{1, 0} || list.view().y_axis != Vec2{0, 1};
    TW_LET(block, prepare(text, font, style));

    const Vec2 origin = options.position + Vec2{0, aligned_top(options.vertical_align, block->size.y)};
    const double stroke = stroke_of(font.faces().front(), style.size);
    const auto draw_copy = [&](Vec2 shift, Color color) {
        if (color.a == 0) return;
        draw_runs(list, *block, font,
                  {.position = origin + shift * stroke,
                   .tint = color,
                   .opacity = options.opacity,
                   .layer = options.layer,
                   .sort_y = options.sort_y},
                  options.reveal);
    };
    if (options.outline.a > 0) {
        for (const Vec2 shift : under_outline) draw_copy(shift, options.shadow);
        for (const Vec2 shift : around) draw_copy(shift, options.outline);
    } else {
        draw_copy({1, 1}, options.shadow);
    }
    draw_copy({}, options.color);
    return {};
}

Typesetter::Block& Typesetter::slot_for(std::string_view text, const TextStyle& style) {
    const std::uint64_t seed = style.font + std::bit_cast<std::uint64_t>(style.size) +
                               std::rotl(std::bit_cast<std::uint64_t>(style.wrap), 32);
    for (std::uint64_t at = hash_bytes(std::as_bytes(std::span(text)), seed);; ++at) {
        Block& block = blocks_[at % block_slots];
        if (block.text.empty() || (block.style == style && block.text == text)) return block;
    }
}

Typesetter::Block& Typesetter::remember(std::string_view text, const TextStyle& style, Vec2 size) {
    if (block_count_ == max_blocks || texts_.size() + text.size() > max_text_size) forget_all();
    Block& block = slot_for(text, style);
    if (!block.text.empty()) return block;
    texts_.append(text);
    ++block_count_;
    block = {
        .style = style, .text = std::string_view(texts_).substr(texts_.size() - text.size()), .size = size};
    return block;
}

void Typesetter::forget_all() {
    for (Block& block : blocks_) block.text = {};
    block_count_ = 0;
    texts_.clear();
    runs_.clear();
    positions_.clear();
    sources_.clear();
    letters_.clear();
    evictions_seen_ = atlas_.evictions();
}

Result<const Typesetter::Block*> Typesetter::prepare(std::string_view text, const Font& font,
                                                     const TextStyle& style) {
    if (atlas_.evictions() != evictions_seen_) forget_all();
    if (const Block& known = slot_for(text, style); !known.text.empty() && known.drawn) return &known;

    const Vec2 size = layout_.set(text, font, style);
    if (positions_.size() + layout_.glyphs().size() > max_text_size) forget_all();
    Block& block = remember(text, style, size);
    block.first_run = static_cast<std::uint32_t>(runs_.size());
    block.run_count = 0;
    for (const SetGlyph& glyph : layout_.glyphs()) TW_TRY(add_sprite(glyph, block));
    block.drawn = true;
    return &block;
}

Result<> Typesetter::add_sprite(const SetGlyph& glyph, Block& block) {
    const std::size_t face_index = layout_.face_of(glyph);
    const SizedFace& face = layout_.face(face_index);
    AtlasGlyph picture;
    double scale = face.scale;
    if (face.bitmap) {
        const BitmapGlyph& cut = face.bitmap->glyphs[glyph.glyph];
        picture = {.source = cut.source, .offset = cut.offset};
    } else {
        const int drawn_size = std::min(static_cast<int>(block.style.size), GlyphAtlas::max_size);
        TW_LET(cached, atlas_.obtain(*face.outline, glyph.glyph, drawn_size));
        picture = cached;
        scale = block.style.size / drawn_size;
    }
    if (picture.source.empty()) return {};
    if (face.outline && (block.style.transformed || scale != 1)) {
        // With its clear border, a resampled glyph's edges fade.
        picture.source = picture.source.grown(GlyphAtlas::margin);
        picture.offset -= Vec2i{GlyphAtlas::margin, GlyphAtlas::margin};
    }

    if (block.run_count == 0 || runs_.back().face != face_index || runs_.back().page != picture.page) {
        runs_.push_back({.first = static_cast<std::uint32_t>(positions_.size()),
                         .face = static_cast<std::uint32_t>(face_index),
                         .page = picture.page,
                         .scale = scale});
        ++block.run_count;
    }
    ++runs_.back().count;
    positions_.push_back(glyph.position + picture.offset.as<double>() * scale);
    sources_.push_back(picture.source);
    letters_.push_back(glyph.letter);
    return {};
}

void Typesetter::draw_runs(DrawList& list, const Block& block, const Font& font, SpriteOptions shared,
                           int reveal) {
    for (const Run& run : std::span(runs_).subspan(block.first_run, block.run_count)) {
        const FontFace& face = font.faces()[run.face];
        const Image& image = face.bitmap ? *face.bitmap->image : atlas_.use(run.page);
        const bool resampled = block.style.transformed || run.scale != 1;
        shared.scale = {run.scale, run.scale};
        shared.sampling = face.smooth && resampled ? Sampling::smooth : Sampling::nearest;
        const auto draw_part = [&](std::size_t first, std::size_t count) {
            list.sprites(image,
                         {.positions = std::span(positions_).subspan(first, count),
                          .sources = std::span(sources_).subspan(first, count)},
                         shared);
        };
        if (reveal < 0) {
            draw_part(run.first, run.count);
            continue;
        }
        for (std::size_t index = run.first; index < run.first + run.count; ++index) {
            if (letters_[index] < static_cast<std::uint32_t>(reveal)) draw_part(index, 1);
        }
    }
}

}  // namespace tw::detail

tw::Result<tw::Vec2> tw::measure_text(std::string_view text, const TextOptions& options) {
    const Font& font = detail::font_of(options);
    TW_LET(style, detail::style_of(text, font, options));
    return detail::TextLayout().set(text, font, style);
}
