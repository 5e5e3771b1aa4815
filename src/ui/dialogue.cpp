#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

constexpr double margin = 6;
constexpr double dialogue_padding = 7;
/// Room at the right for the arrow that asks for the next page.
constexpr double arrow_room = 8;

/// The page with this number; empty past the last.
std::string_view page_of(std::string_view text, int page) {
    for (;; --page) {
        text.remove_prefix(std::min(text.size(), text.find_first_not_of("\r\n")));
        const std::string_view found = text.substr(0, std::min(text.find("\n\n"), text.find("\r\n\r\n")));
        if (page <= 0 || found.empty()) return found;
        text.remove_prefix(found.size());
    }
}

std::string_view shown_page(const Game& game, const World& world, const Dialogue& dialogue,
                            TextBuffer& buffer) {
    return expand_variables(game, world, page_of(dialogue.text.view(), dialogue.page), buffer);
}

bool is_typed_out(const Dialogue& dialogue, std::string_view page) {
    return !(dialogue.speed > 0 && dialogue.revealed >= 0 && dialogue.revealed < count_characters(page));
}

}  // namespace

void operate(Game& game, Entity entity, Dialogue& dialogue) {
    World& world = game.world();
    const bool pressed = game.input().pressed("confirm") || game.input().pressed("click");
    TextBuffer buffer;
    if (const std::string_view page = shown_page(game, world, dialogue, buffer);
        !is_typed_out(dialogue, page)) {
        const double whole = count_characters(page);
        const double typed = dialogue.revealed + dialogue.speed / world.options().tick_rate;
        dialogue.revealed = pressed ? whole : std::min(whole, typed);
        return;
    }
    if (!pressed) return;
    if (!page_of(dialogue.text.view(), dialogue.page + 1).empty()) {
        ++dialogue.page;
        dialogue.revealed = 0;
        return;
    }
    world.send({.topic = topics::dismissed, .target = entity});
    fire_widget_rule(game, entity);
    world.destroy(entity);
}

void draw(const Easel& easel, const Dialogue& dialogue) {
    DrawList& list = easel.list;
    TextBuffer buffer;
    const std::string_view page = shown_page(easel.game, easel.world, dialogue, buffer);
    const SpriteClip* const portrait = easel.world.context().assets.find_sprite(dialogue.portrait);
    const Vec2 portrait_size = portrait ? portrait->frame_at(0).size.as<double>() : Vec2{};
    const double indent = portrait ? portrait_size.x + dialogue_padding : 0;
    const Vec2 screen = easel.game.size().as<double>();

    TextOptions options = text_style(easel.world, dialogue.style);
    options.wrap = std::max(1.0, screen.x - 2 * (margin + dialogue_padding) - indent - arrow_room);
    const double line = list.measure_text({}, options).y;
    const double heading = dialogue.speaker.view().empty() ? 0 : line;
    const double body = std::max(list.measure_text(page, options).y, line * dialogue.lines);
    const double height = std::max(heading + body, portrait_size.y) + 2 * dialogue_padding;
    const Rect box{margin, screen.y - margin - height, screen.x - 2 * margin, height};
    const Rect inside = box.grown(-dialogue_padding);

    draw_box(easel.world, list, box, dialogue.style.box);
    if (portrait) {
        draw_sprite(easel.world, list, dialogue.portrait, inside.position() + portrait->frame_at(0).pivot,
                    {});
    }
    options.position = inside.position() + Vec2{indent, 0};
    TextOptions name = options;
    name.color = dialogue.style.highlight;
    list.text(dialogue.speaker.view(), name);

    const bool finished = is_typed_out(dialogue, page);
    options.position.y += heading;
    options.reveal = finished ? -1 : static_cast<int>(dialogue.revealed);
    list.text(page, options);
    if (finished && easel.focused && blinks_on(dialogue.style.age, easel.world)) {
        list.text("▼", {.position = {inside.right(), inside.bottom() + 2},
                        .align = TextAlign::right,
                        .vertical_align = VerticalAlign::bottom,
                        .color = dialogue.style.highlight});
    }
}

}  // namespace detail

Result<Entity> spawn_dialogue(World& world, std::string_view text, Dialogue dialogue) {
    TW_TRY(detail::set_text(dialogue.text, text, Dialogue::component_name));
    return world.spawn({}, dialogue);
}

}  // namespace tw
