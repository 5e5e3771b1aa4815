#pragma once

// Components that take the first player's input. Only the newest of them in the top scene does, from the tick
// after it appears. Each stands at its entity's position, in the screen's pixels.

#include <tickwork/ui/label.hpp>

#include <initializer_list>

namespace tw {

/// What widgets send to their own entity.
namespace topics {
/// A menu's button was chosen. `sender` is the button, `value` its number from 0, and `word` its text.
inline constexpr Name chosen = "chosen";
/// A menu was cancelled.
inline constexpr Name cancelled = "cancelled";
/// A dialogue's last page was dismissed. The entity is destroyed after this.
inline constexpr Name dismissed = "dismissed";
/// A text field was confirmed.
inline constexpr Name submitted = "submitted";
}  // namespace topics

/// What all widgets have.
struct Widget {
    BoxStyle box;
    Name font;
    /// In pixels; zero is the font's own.
    double size = 0;
    Color color = Color::rgb(0xf8f4ea);
    /// Of what is selected, a speaker's name and a caret.
    Color highlight = Color::rgb(0xf5c455);
    /// One that is not active is shown, but takes no input.
    bool active = true;
    /// Ticks since it became active.
    std::int64_t age = 0;
};

/// A column of its entity's children that have a `Button`. Its position is the middle of its first row's top.
struct Menu {
    Widget style;
    double width = 120;
    double row_height = 14;
    /// The most rows to show; more scroll.
    std::int32_t rows = 10;
    std::int32_t selected = 0;
    Name move_sound;
    Name choose_sound;

    // Running state

    std::int32_t first_row = 0;
    std::int32_t held_ticks = 0;
    Vec2 pointer;

    static constexpr std::string_view component_name = "menu";
    static Description describe();
};

/// A row of its parent's `Menu`. Choosing it fires its entity's `Rule`.
struct Button {
    /// It may show variables, as a label does.
    Text<64> text;
    /// A game's variable that left and right change, and that choosing steps round. One that is true or false
    /// is toggled.
    Name variable;
    double min = 0;
    double max = 10;
    double step = 1;
    bool enabled = true;

    static constexpr std::string_view component_name = "button";
    static Description describe();
};

/// A box across the foot of the screen that types its text out, page by page. Its position shifts it.
struct Dialogue {
    Widget style;
    /// A blank line starts a new page. It may show variables, as a label does.
    Text<512> text;
    Text<32> speaker;
    /// The sprite to show beside the text.
    Name portrait;
    /// Characters a second; zero shows a page at once.
    double speed = 40;
    /// The box is as high as this many lines, or as the page if that is more.
    std::int32_t lines = 2;

    // Running state

    std::int32_t page = 0;
    double revealed = 0;

    static constexpr std::string_view component_name = "dialogue";
    static Description describe();
};

/// One line to type in, centred on its position. Confirming it makes it inactive.
struct TextField {
    Widget style;
    Text<63> text;
    /// Shown while the text is empty.
    Text<48> placeholder;
    /// A game's variable that is set to the text when that is confirmed.
    Name variable;
    double width = 120;
    /// In characters.
    std::int32_t max_length = 20;
    /// Characters between the caret and the end.
    std::int32_t caret = 0;

    static constexpr std::string_view component_name = "text_field";
    static Description describe();
};

/// Spawns a menu with a button for each text. Listen on it for `topics::chosen`.
[[nodiscard]] Result<Entity> spawn_menu(World& world, std::span<const std::string_view> buttons,
                                        Vec2 position, const Menu& menu = {});
[[nodiscard]] inline Result<Entity> spawn_menu(World& world, std::initializer_list<std::string_view> buttons,
                                               Vec2 position, const Menu& menu = {}) {
    return spawn_menu(world, std::span(buttons.begin(), buttons.size()), position, menu);
}
[[nodiscard]] Result<Entity> spawn_dialogue(World& world, std::string_view text, Dialogue dialogue = {});

/// The widget that takes input, or null. A game can hold its hero still while there is one.
[[nodiscard]] Entity focused_widget(const World& world);

}  // namespace tw
