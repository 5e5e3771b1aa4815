#pragma once

// What the files of the module offer each other.

#include <tickwork/game/game.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw::detail {

/// Room for any component's text with its variables filled in.
using TextBuffer = std::array<char, 2048>;

/// The game, for code that a context keeps and that may so outlive it.
using WeakGame = std::weak_ptr<Game>;

/// The game's variable, or else the world's; or null.
[[nodiscard]] const Variables::Content* find_variable(const Game& game, const World& world, Name name);
/// The same as a number, which is zero if it is anything else.
[[nodiscard]] double variable_number(const Game& game, const World& world, Name name);

/// Sets a component's text, or fails with its limit.
template <std::size_t Capacity>
[[nodiscard]] Result<> set_text(Text<Capacity>& field, std::string_view text, std::string_view owner) {
    if (field.assign(text)) return {};
    return fail(ErrorCode::limit, "a {} holds {} bytes of text, not {}", owner, Capacity, text.size());
}

[[nodiscard]] int count_characters(std::string_view text);
/// The first `count` characters of UTF-8 text.
[[nodiscard]] std::string_view first_characters(std::string_view text, int count);

/// What a widget is drawn with. The list's view has the widget's position at its origin.
struct Easel {
    const Game& game;
    const World& world;
    DrawList& list;
    Entity entity;
    /// Whether the widget takes input now.
    bool focused = false;
};

/// How a widget's text is drawn.
[[nodiscard]] TextOptions text_style(const World& world, const Widget& style);
void draw_box(const World& world, DrawList& list, const Rect& area, const BoxStyle& box, int layer = 0);
/// Draws a sprite's present frame with its pivot at `position`.
void draw_sprite(const World& world, DrawList& list, Name sprite, Vec2 position, Color tint, int layer = 0);
/// Alternates a few times a second.
[[nodiscard]] bool blinks_on(std::int64_t age, const World& world);

void draw(const Easel& easel, const Label& label);
void draw(const Easel& easel, const Icon& icon);
void draw(const Easel& easel, const Panel& panel);
void draw(const Easel& easel, const Menu& menu);
void draw(const Easel& easel, const Dialogue& dialogue);
void draw(const Easel& easel, const TextField& field);

/// Gives this tick's input to the widget that has the focus.
void operate(Game& game, Entity entity, Menu& menu);
void operate(Game& game, Entity entity, Dialogue& dialogue);
void operate(Game& game, Entity entity, TextField& field);

/// Fails unless the rule names a scene just when its command needs one.
[[nodiscard]] Result<> check_rule(const Rule& rule);
/// Fires the entity's rule if it has one with no trigger of its own.
void fire_widget_rule(Game& game, Entity entity);

[[nodiscard]] Result<> add_rules(Game& game);
void add_inspector(Game& game);

}  // namespace tw::detail
