#include "parts.hpp"

namespace tw::detail {
namespace {

constexpr double field_padding = 4;
constexpr double placeholder_opacity = 0.4;

/// The characters before the caret.
int caret_place(const TextField& field) {
    const int length = count_characters(field.text.view());
    return length - std::clamp(field.caret, 0, length);
}

/// Puts `inserted` in place of the characters from `from` up to `to`, unless the result is too long.
void splice(TextField& field, int from, int to, std::string_view inserted) {
    const std::string_view text = field.text.view();
    const std::string_view before = first_characters(text, from);
    const std::string_view after = text.substr(first_characters(text, to).size());
    if (before.size() + inserted.size() + after.size() > field.text.bytes.size()) return;

    decltype(field.text) joined;
    char* end = joined.bytes.data();
    for (const std::string_view part : {before, inserted, after}) end = std::ranges::copy(part, end).out;
    if (!inserted.empty() && count_characters(joined.view()) > field.max_length) return;
    field.caret = count_characters(after);
    field.text = joined;
}

void edit(TextField& field, const Keystroke& stroke) {
    const int length = count_characters(field.text.view());
    const int place = caret_place(field);
    switch (stroke.key) {
        case Key::none: splice(field, place, place, stroke.text.view()); break;
        case Key::backspace: splice(field, place - 1, place, {}); break;
        case Key::del: splice(field, place, place + 1, {}); break;
        case Key::left: field.caret = length - std::max(0, place - 1); break;
        case Key::right: field.caret = length - std::min(length, place + 1); break;
        case Key::home: field.caret = length; break;
        case Key::end: field.caret = 0; break;
        default: break;
    }
}

}  // namespace

void operate(Game& game, Entity entity, TextField& field) {
    const Input& input = game.input();
    // A pad confirms too. Space and Z, which also do, type a character in the same tick.
    bool confirmed = input.pressed("confirm") && input.typed().empty();
    for (const Keystroke& stroke : input.typed()) {
        confirmed = stroke.key == Key::enter || stroke.key == Key::keypad_enter;
        if (confirmed) break;
        edit(field, stroke);
    }
    if (!confirmed) return;

    field.style.active = false;
    if (field.variable) game.check(game.variables().set_text(field.variable, field.text.view()));
    game.world().send({.topic = topics::submitted, .target = entity});
    fire_widget_rule(game, entity);
}

void draw(const Easel& easel, const TextField& field) {
    DrawList& list = easel.list;
    const std::string_view text = field.text.view();
    TextOptions options = text_style(easel.world, field.style);
    const Vec2 caret = list.measure_text(first_characters(text, caret_place(field)), options);
    const Rect inside{-std::floor(field.width / 2), -std::floor(caret.y / 2), field.width, caret.y};
    draw_box(easel.world, list, inside.grown(field_padding), field.style.box);

    const Rect shown = list.view().bounds(inside).intersection(list.clip().as<double>());
    if (shown.empty() || !is_finite(shown.position()) || !is_finite(shown.size())) return;
    list.set_clip(shown.as<int>());
    // Text that is too wide slides so that the caret shows.
    options.position = inside.position() - Vec2{std::max(0.0, caret.x + 1 - inside.width), 0};
    options.opacity = text.empty() ? placeholder_opacity : 1;
    list.text(text.empty() ? field.placeholder.view() : text, options);
    if (easel.focused && blinks_on(field.style.age, easel.world)) {
        list.rectangle({options.position.x + caret.x, inside.y + 1, 1, inside.height - 1},
                       {.color = field.style.highlight});
    }
}

}  // namespace tw::detail
