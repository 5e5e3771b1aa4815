#pragma once

#include <tickwork/core/color.hpp>
#include <tickwork/core/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tw {

class Font;

/// The most bytes that one call draws or measures.
inline constexpr std::size_t max_text_size = 65536;

/// Which part of each line stands at the text's position.
enum class TextAlign : std::uint8_t { left, center, right };
/// Which part of the whole block of lines stands at the text's position.
enum class VerticalAlign : std::uint8_t { top, middle, bottom };

/// How to set and draw text.
struct TextOptions {
    Vec2 position;
    /// The built-in font if left out. Like an image, it is borrowed until the frame has been rendered.
    const Font* font = nullptr;
    /// In pixels; the font's own if left out.
    double size = 0;
    /// If above zero, lines break so as to be no wider than this.
    double wrap = 0;
    TextAlign align = TextAlign::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    /// Multiplies the distance between lines.
    double line_spacing = 1;
    Color color;
    /// A border round the letters, and a copy of them a little lower.
    Color outline = transparent;
    Color shadow = transparent;
    double opacity = 1;
    /// Draws only this many characters, where they stand in the whole text. Negative draws all.
    int reveal = -1;
    int layer = 0;
    double sort_y = 0;
};

/// The size of the block of lines that `DrawList::text` would draw. It allocates; within a frame, use
/// `DrawList::measure_text`.
[[nodiscard]] Result<Vec2> measure_text(std::string_view text, const TextOptions& options = {});

}  // namespace tw
