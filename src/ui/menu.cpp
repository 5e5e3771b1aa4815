#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

/// A held direction repeats after the first of these, in seconds, and then with the second as its period.
constexpr double repeat_delay = 0.4;
constexpr double repeat_period = 0.1;
constexpr double menu_padding = 5;
constexpr double disabled_opacity = 0.4;
constexpr double selection_opacity = 0.18;
constexpr std::size_t max_buttons = 256;

/// A menu's buttons, in order.
class Buttons {
public:
    Buttons(const World& world, Entity menu) : world_(world) {
        const Node* const node = world.find<Node>(menu);
        for (Entity child = node ? node->first_child : Entity(); child && std::cmp_less(count_, max_buttons);
             child = world.find<Node>(child)->next_sibling) {
            if (world.has<Button>(child)) entities_[static_cast<std::size_t>(count_++)] = child;
        }
    }

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] Entity entity(int row) const { return entities_[static_cast<std::size_t>(row)]; }
    [[nodiscard]] const Button& operator[](int row) const { return *world_.find<Button>(entity(row)); }

    /// The next enabled row in a direction, going round; `row` itself if there is no other.
    [[nodiscard]] int next(int row, int direction) const {
        for (int tried = 1; tried < count_; ++tried) {
            const int other = (row + count_ + tried * direction) % count_;
            if ((*this)[other].enabled) return other;
        }
        return row;
    }

    /// The row that `selected` stands for, now that buttons may have gone or been disabled.
    [[nodiscard]] int settle(int selected) const {
        const int row = std::clamp(selected, 0, count_ - 1);
        return (*this)[row].enabled ? row : next(row, 1);
    }

private:
    const World& world_;
    std::array<Entity, max_buttons> entities_;
    int count_ = 0;
};

/// The rows that show.
struct Window {
    int first = 0;
    int count = 0;
};

Window window_of(const Menu& menu, int buttons, int selected) {
    const int count = std::clamp(menu.rows, 1, buttons);
    const int first = std::clamp(menu.first_row, selected - count + 1, selected);
    return {std::clamp(first, 0, buttons - count), count};
}

Rect row_area(const Menu& menu, int shown_row) {
    return {-std::floor(menu.width / 2), shown_row * menu.row_height, menu.width, menu.row_height};
}

/// The direction that was pressed in this tick, or that has been held long enough to repeat.
Vec2i steer(const Game& game, Menu& menu) {
    const Input& input = game.input();
    const auto direction = [&](bool (Input::*test)(ActionName, int) const) {
        const auto on = [&](std::string_view action) { return (input.*test)(action, 0) ? 1 : 0; };
        return Vec2i{on("right") - on("left"), on("down") - on("up")};
    };
    const Vec2i pressed = direction(&Input::pressed);
    const Vec2i held = direction(&Input::held);
    if (pressed != Vec2i{} || held == Vec2i{}) {
        menu.held_ticks = 0;
        return pressed;
    }
    const auto ticks = [&](double seconds) {
        return std::max(1, static_cast<int>(std::lround(seconds * game.world().options().tick_rate)));
    };
    if (++menu.held_ticks < ticks(repeat_delay)) return {};
    menu.held_ticks -= ticks(repeat_period);
    return held;
}

std::optional<int> row_under_pointer(const Game& game, Entity entity, const Menu& menu,
                                     const Buttons& buttons) {
    const Affine pose = game.world().world_pose(entity);
    if (pose.determinant() == 0) return std::nullopt;
    const Vec2 point = pose.inverse().point(game.input().pointer());
    const Window window = window_of(menu, buttons.count(), menu.selected);
    for (int shown = 0; shown < window.count; ++shown) {
        const int row = window.first + shown;
        if (row_area(menu, shown).contains(point) && buttons[row].enabled) return row;
    }
    return std::nullopt;
}

/// Steps the button's variable. Past its end it stays there or, if `wraps`, starts again.
Result<> adjust(Variables& variables, const Button& button, int direction, bool wraps) {
    const Variables::Content* const content = variables.find(button.variable);
    if (const bool* const flag = std::get_if<bool>(content)) return variables.set(button.variable, !*flag);
    const double before = variables.number(button.variable);
    const double stepped = wraps && before >= button.max ? button.min : before + direction * button.step;
    const double after = std::max(button.min, std::min(button.max, stepped));
    // A sum of steps may miss an end by a rounding error, so a fraction is set and not added.
    const bool whole = before == std::floor(before) && after == std::floor(after);
    return whole ? variables.add(button.variable, after - before) : variables.set(button.variable, after);
}

void choose(Game& game, Entity entity, const Menu& menu, const Buttons& buttons) {
    World& world = game.world();
    const Entity chosen = buttons.entity(menu.selected);
    const Button& button = buttons[menu.selected];
    if (button.variable) game.check(adjust(game.variables(), button, 1, true));
    world.play(menu.choose_sound);
    world.send({.topic = topics::chosen,
                .target = entity,
                .sender = chosen,
                .value = static_cast<double>(menu.selected),
                .word = button.text.view()});
    fire_widget_rule(game, chosen);
}

void draw_row(const Easel& easel, const Menu& menu, const Button& button, const Rect& area, bool selected) {
    TextOptions options = text_style(easel.world, menu.style);
    options.position = {0, area.y + std::floor(area.height / 2)};
    options.align = TextAlign::center;
    options.vertical_align = VerticalAlign::middle;
    options.opacity = button.enabled ? 1 : disabled_opacity;
    if (selected) {
        options.color = menu.style.highlight;
        easel.list.rectangle(area, {.color = menu.style.highlight, .opacity = selection_opacity});
        // The arrows are the built-in font's, whatever the menu's own has.
        TextOptions arrow{.position = {area.x + menu_padding, options.position.y},
                          .align = TextAlign::center,
                          .vertical_align = VerticalAlign::middle,
                          .color = menu.style.highlight};
        easel.list.text(button.variable ? "◀" : "▶", arrow);
        arrow.position.x = area.right() - menu_padding;
        if (button.variable) easel.list.text("▶", arrow);
    }
    TextBuffer buffer;
    easel.list.text(expand_variables(easel.game, easel.world, button.text.view(), buffer), options);
}

}  // namespace

void operate(Game& game, Entity entity, Menu& menu) {
    World& world = game.world();
    const Input& input = game.input();
    if (input.pressed("cancel")) {
        world.send({.topic = topics::cancelled, .target = entity});
        fire_widget_rule(game, entity);
        return;
    }
    const Buttons buttons(world, entity);
    if (buttons.count() == 0) return;
    const int before = menu.selected = buttons.settle(menu.selected);

    // A mouse that lies still does not fight the keys.
    const std::optional<int> pointed = row_under_pointer(game, entity, menu, buttons);
    const bool clicked = pointed && input.pressed("click");
    if (pointed && (clicked || input.pointer() != menu.pointer)) menu.selected = *pointed;
    const Vec2i direction = steer(game, menu);
    if (const int down = direction.y - input.wheel().y; down != 0 && !clicked) {
        menu.selected = buttons.next(menu.selected, down > 0 ? 1 : -1);
    }
    menu.first_row = window_of(menu, buttons.count(), menu.selected).first;

    const Button& button = buttons[menu.selected];
    if (!button.enabled) return;
    const bool adjusts = direction.x != 0 && button.variable;
    if (adjusts) game.check(adjust(game.variables(), button, direction.x, false));
    if (clicked || input.pressed("confirm")) {
        choose(game, entity, menu, buttons);
    } else if (adjusts || menu.selected != before) {
        world.play(menu.move_sound);
    }
}

void draw(const Easel& easel, const Menu& menu) {
    const Buttons buttons(easel.world, easel.entity);
    if (buttons.count() == 0) return;
    const int selected = buttons.settle(menu.selected);
    const Window window = window_of(menu, buttons.count(), selected);
    const Rect box = row_area(menu, 0).merged(row_area(menu, window.count - 1)).grown(menu_padding);
    draw_box(easel.world, easel.list, box, menu.style.box);
    for (int shown = 0; shown < window.count; ++shown) {
        const int row = window.first + shown;
        const bool lit = row == selected && menu.style.active && buttons[row].enabled;
        draw_row(easel, menu, buttons[row], row_area(menu, shown), lit);
    }

    const auto hint = [&](std::string_view arrow, double y) {
        easel.list.text(arrow, {.position = {0, y},
                                .align = TextAlign::center,
                                .vertical_align = VerticalAlign::middle,
                                .color = menu.style.color});
    };
    if (window.first > 0) hint("▲", box.y);
    if (window.first + window.count < buttons.count()) hint("▼", box.bottom() - 2);
}

}  // namespace detail

Result<Entity> spawn_menu(World& world, std::span<const std::string_view> buttons, Vec2 position,
                          const Menu& menu) {
    if (buttons.size() > detail::max_buttons) {
        return fail(ErrorCode::limit, "a menu has at most {} buttons, not {}", detail::max_buttons,
                    buttons.size());
    }
    TW_LET(entity, world.spawn({.position = position}, menu));
    for (const std::string_view text : buttons) {
        Button button;
        Result<Entity> added = detail::set_text(button.text, text, Button::component_name).and_then([&] {
            return world.spawn({.parent = entity}, button);
        });
        if (added) continue;
        world.destroy(entity);
        return added;
    }
    return entity;
}

}  // namespace tw
