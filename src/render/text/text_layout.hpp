#pragma once

#include <tickwork/render/text_options.hpp>

#include <array>
#include <vector>

#include "text/letters.hpp"
#include "text/outline_face.hpp"

namespace tw::detail {

/// All that decides where a text's glyphs go.
struct TextStyle {
    std::uint64_t font = 0;
    double size = 0;
    double wrap = 0;
    double line_spacing = 1;
    TextAlign align = TextAlign::left;
    /// The view turns or scales it.
    bool transformed = false;

    friend bool operator==(const TextStyle&, const TextStyle&) = default;
};

/// A face at one size.
struct SizedFace {
    const BitmapFace* bitmap = nullptr;
    OutlineFace* outline = nullptr;
    /// Pixels per texel of the bitmap, or per unit of the outlines.
    double scale = 1;
};

struct SetGlyph {
    /// Of its pen, from the top of the block and the point that lines are aligned on.
    Vec2 position;
    double advance = 0;
    /// An outline face's glyph number, or an index in a bitmap face's `glyphs`.
    std::uint32_t glyph = 0;
    /// The first of the letters that it stands for.
    std::uint32_t letter = 0;
};

/// Shapes text, breaks it into lines and places its glyphs, in memory that it reserves once.
class TextLayout {
public:
    TextLayout();

    /// Sets `text` and returns the size of its block. The accessors hold until the next call.
    Vec2 set(std::string_view text, const Font& font, const TextStyle& style);

    /// From left to right, line by line.
    [[nodiscard]] std::span<const SetGlyph> glyphs() const { return glyphs_; }
    [[nodiscard]] std::size_t face_of(const SetGlyph& glyph) const { return letters_[glyph.letter].face; }
    [[nodiscard]] const SizedFace& face(std::size_t index) const { return faces_[index]; }

private:
    void size_faces(const Font& font, double size);
    [[nodiscard]] OutlineFace& open(const FontFace& face);
    void choose_faces(std::span<Letter> letters) const;
    void shape_paragraph(std::uint32_t begin, std::uint32_t end);
    void shape_bitmap_run(std::uint32_t begin, std::uint32_t end);
    void shape_outline_run(std::uint32_t begin, std::uint32_t end);
    [[nodiscard]] std::size_t line_length(std::span<const SetGlyph> glyphs, double wrap) const;
    void reorder(std::span<SetGlyph> line) const;
    /// Returns the line's width.
    double place_line(std::span<SetGlyph> line, const TextStyle& style, double baseline) const;

    ShapingBuffer buffer_;
    std::vector<std::unique_ptr<OutlineFace>> opened_;
    std::array<SizedFace, Font::max_faces> faces_;
    std::size_t face_count_ = 0;
    double ascent_ = 0;
    double line_height_ = 0;
    std::vector<Letter> letters_;
    std::vector<SetGlyph> glyphs_;
};

/// Pixels per texel of a bitmap face drawn at `size`.
[[nodiscard]] double bitmap_scale(const FontFace& face, double size);

}  // namespace tw::detail
