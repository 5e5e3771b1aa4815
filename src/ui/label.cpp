// Draws labels, icons and panels, and the pieces that widgets share with them.

#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

constexpr double most_icons = 1000;
constexpr double blinks_per_second = 2;

/// The edges around the centre of the sheet's first nine-slice, or else a third of the frame each.
SliceBorder border_of(const SpriteSheet& sheet, const SpriteFrame& frame) {
    for (const SpriteSlice& slice : sheet.slices) {
        const SpriteSlice::Key* const key = slice.at(0);
        if (!key || !key->center) continue;
        const Vec2i corner = key->bounds.position() + key->center->position() - frame.offset;
        const Vec2i rest = frame.source.size() - corner - key->center->size();
        return {corner.x, corner.y, rest.x, rest.y};
    }
    const Vec2i third = frame.source.size() / 3;
    return {third.x, third.y, third.x, third.y};
}

/// Null for the built-in font. Code names a font by a literal, which has no text to load it by.
const Font* font_named(const World& world, Name name) {
    if (!name) return nullptr;
    const Font* const font = world.context().assets.find_font(name);
    if (!font && name != Name("default")) {
        world.report(
            {ErrorCode::not_found,
             "a component's 'font' names one that is not loaded; give its name to Assets::load_font first"});
    }
    return font;
}

/// Null for no sprite.
const SpriteClip* sprite_named(const World& world, Name name) {
    const SpriteClip* const clip = world.context().assets.find_sprite(name);
    if (name && !clip) {
        world.report({ErrorCode::not_found,
                      "an icon, portrait or frame names a sprite that is not loaded; give its name to "
                      "Assets::load_sprite first"});
    }
    return clip;
}

}  // namespace

TextOptions text_style(const World& world, const Widget& style) {
    return {.font = font_named(world, style.font), .size = style.size, .color = style.color};
}

bool blinks_on(std::int64_t age, const World& world) {
    return std::fmod(static_cast<double>(age) / world.options().tick_rate * blinks_per_second, 1.0) < 0.6;
}

void draw_box(const World& world, DrawList& list, const Rect& area, const BoxStyle& box, int layer) {
    if (const SpriteClip* const clip = sprite_named(world, box.frame)) {
        const SpriteFrame& frame = clip->frame_at(world.time(Clock::animation));
        list.nine_slice(clip->image(), area,
                        {.source = frame.source, .border = border_of(*clip->sheet, frame), .layer = layer});
        return;
    }
    list.rectangle(area, {.color = box.background, .layer = layer});
    list.rectangle(area.grown(-1), {.color = box.border, .stroke = 1, .layer = layer});
}

void draw_sprite(const World& world, DrawList& list, Name sprite, Vec2 position, Color tint, int layer) {
    const SpriteClip* const clip = sprite_named(world, sprite);
    if (!clip) return;
    const SpriteFrame& frame = clip->frame_at(world.time(Clock::animation));
    if (frame.source.empty()) return;
    list.sprite(clip->image(), {.position = position,
                                .source = frame.source,
                                .pivot = frame.source_pivot(),
                                .tint = tint,
                                .layer = layer});
}

void draw(const Easel& easel, const Label& label) {
    if (!label.visible) return;
    TextBuffer buffer;
    // In the world, a label is over the sprites of its layer, however those are sorted.
    const double sort_y = label.in_world ? std::numeric_limits<double>::max() : 0;
    easel.list.text(expand_variables(easel.game, easel.world, label.text.view(), buffer),
                    {.font = font_named(easel.world, label.font),
                     .size = label.size,
                     .wrap = label.wrap,
                     .align = label.align,
                     .vertical_align = label.vertical_align,
                     .line_spacing = label.line_spacing,
                     .color = label.color,
                     .outline = label.outline,
                     .shadow = label.shadow,
                     .opacity = label.opacity,
                     .layer = label.layer,
                     .sort_y = sort_y});
}

void draw(const Easel& easel, const Icon& icon) {
    const double count = icon.count ? variable_number(easel.game, easel.world, icon.count) : 1;
    const double places = std::min(most_icons, std::max<double>(count, icon.slots));
    for (int place = 0; place < places; ++place) {
        draw_sprite(easel.world, easel.list, icon.sprite, icon.spacing * place,
                    place < count ? icon.color : icon.empty_color, icon.layer);
    }
}

void draw(const Easel& easel, const Panel& panel) {
    draw_box(easel.world, easel.list, Rect::around({}, panel.size), panel.box, panel.layer);
}

}  // namespace detail

Result<Entity> spawn_text(World& world, std::string_view text, Vec2 position, Label style) {
    TW_TRY(detail::set_text(style.text, text, Label::component_name));
    return world.spawn({.position = position}, style);
}

}  // namespace tw
