#pragma once

// Components that only show something. Each stands at its entity's position, in the screen's pixels.

#include <tickwork/core/fields.hpp>
#include <tickwork/render/text_options.hpp>

#include <span>
#include <string_view>

namespace tw {

class Game;
class World;

/// Text, in which `{name}` shows a variable. See `expand_variables`.
struct Label {
    Text<160> text;
    Name font;
    /// In pixels; zero is the font's own.
    double size = 0;
    /// If above zero, lines are no wider than this.
    double wrap = 0;
    float line_spacing = 1;
    float opacity = 1;
    Color color;
    Color outline = transparent;
    Color shadow = transparent;
    std::int32_t layer = 0;
    TextAlign align = TextAlign::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    /// It stands in the world, among the sprites, and moves with the camera.
    bool in_world = false;
    bool visible = true;

    static constexpr std::string_view component_name = "label";
    static Description describe();
};

/// A sprite, or a row of them that counts something, as hearts do.
struct Icon {
    Name sprite;
    /// The variable that says how many to show; one if left out.
    Name count;
    /// Places up to this many are drawn in `empty_color` when the count does not fill them.
    std::int32_t slots = 0;
    std::int32_t layer = 0;
    Vec2 spacing{12, 0};
    Color color;
    Color empty_color{40, 30, 60, 160};

    static constexpr std::string_view component_name = "icon";
    static Description describe();
};

/// How a box looks.
struct BoxStyle {
    /// A nine-slice to draw instead of the two colours. Its slice's centre stretches, or else its middle
    /// third.
    Name frame;
    Color background{24, 18, 40, 232};
    Color border = Color::rgb(0x8f86ab);
};

/// A box, centred on its entity, to put other things on.
struct Panel {
    BoxStyle box;
    Vec2 size{120, 60};
    std::int32_t layer = -1;

    static constexpr std::string_view component_name = "panel";
    static Description describe();
};

/// Spawns a label that shows `text`, looking as `style` does.
[[nodiscard]] Result<Entity> spawn_text(World& world, std::string_view text, Vec2 position = {},
                                        Label style = {});

/// Writes `text` to `buffer` with each `{name}` replaced by the game's variable of that name, or else the
/// world's. `{name:3}` pads a number with zeros to three digits, `{name:.2}` gives two decimals, and `{{` is
/// a brace. What names no variable stays as it is. What does not fit is cut between characters.
[[nodiscard]] std::string_view expand_variables(const Game& game, const World& world, std::string_view text,
                                                std::span<char> buffer);

}  // namespace tw
