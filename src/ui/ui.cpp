// Puts the module's components into a game, and decides which widget gets the input.

#include <tickwork/input/mapper.hpp>
#include <tickwork/world/drawing.hpp>

#include "parts.hpp"

namespace tw {
namespace {

using detail::Easel;

/// Few of any of these are alive at once, so the least room that a world gives is enough.
constexpr ComponentOptions few{.share = 1.0 / 64};

/// Calls `visit(entity, widget)` for menus, then text fields, then dialogues.
template <class AnyWorld, class Visit>
void each_widget(AnyWorld& world, Visit visit) {
    world.template each<Menu>(visit);
    world.template each<TextField>(visit);
    world.template each<Dialogue>(visit);
}

void run_widgets(Game& game) {
    World& world = game.world();
    const Entity focused = focused_widget(world);
    each_widget(world, [&](Entity entity, auto& widget) {
        Widget& style = widget.style;
        // The press that opened a widget is not also its first input.
        const bool settled = style.age > 0;
        style.age = style.active ? style.age + 1 : 0;
        if (entity == focused && settled) detail::operate(game, entity, widget);
        if constexpr (requires { widget.pointer; }) widget.pointer = game.input().pointer();
    });
}

template <class Shown>
void draw_at(const Easel& easel, double alpha, const Shown& shown) {
    const ViewScope scope(easel.list);
    easel.list.set_view(easel.list.view() * easel.world.drawn_pose(easel.entity, alpha));
    detail::draw(easel, shown);
}

void draw_labels(const Game& game, const World& world, DrawList& list, double alpha, bool in_world) {
    world.each<Label>([&](Entity entity, const Label& label) {
        if (label.in_world == in_world) draw_at({game, world, list, entity}, alpha, label);
    });
}

void draw_screen(const Game& game, const World& world, DrawList& list, double alpha) {
    const Entity focused = &world == &game.world() ? focused_widget(world) : Entity();
    const auto draw = [&](Entity entity, const auto& shown) {
        draw_at({game, world, list, entity, entity == focused}, alpha, shown);
    };
    world.each<Panel>(draw);
    world.each<Icon>(draw);
    draw_labels(game, world, list, alpha, false);
    for (const bool on_top : {false, true}) {
        each_widget(world, [&](Entity entity, const auto& widget) {
            if ((entity == focused) == on_top) draw(entity, widget);
        });
    }
}

void check_names_in_rules(Game& game) {
    const detail::WeakGame weak = game.weak();
    game.context().vocabulary().set_resolver("action", [weak](std::string_view action) -> Result<Name> {
        if (const auto alive = weak.lock()) TW_TRY(alive->mapper().actions().require(action));
        return Name(action);
    });
    game.context().vocabulary().set_resolver("scene", [weak](std::string_view scene) -> Result<Name> {
        if (const auto alive = weak.lock()) TW_TRY(alive->find_scene(scene));
        return Name(scene);
    });
}

/// Code names a font by a literal, which cannot load it.
Result<> load_fonts(Game& game) {
    Assets& assets = game.context().assets;
    Problems problems;
    for (const std::string& name : assets.documents("font").names()) problems.check(assets.load_font(name));
    return problems.result();
}

/// While a text field has the focus, letters type and do not drive actions.
void follow_typing(Game& game) {
    game.on_progress([&game, typing = false](Progress) mutable {
        const bool now = game.world().has<TextField>(focused_widget(game.world()));
        if (std::exchange(typing, now) != now) game.mapper().set_typing(now);
    });
}

}  // namespace

Entity focused_widget(const World& world) {
    Entity newest;
    std::int64_t least_age = std::numeric_limits<std::int64_t>::max();
    each_widget(world, [&](Entity entity, const auto& widget) {
        if (!widget.style.active || widget.style.age > least_age) return;
        least_age = widget.style.age;
        newest = entity;
    });
    return newest;
}

Result<> add_ui(Game& game) {
    TW_TRY(game.define<Label>({.share = 1.0 / 16}));
    TW_TRY(game.define<Icon>(few));
    TW_TRY(game.define<Panel>(few));
    TW_TRY(game.define<Menu>(few));
    TW_TRY(game.define<Button>(few));
    TW_TRY(game.define<Dialogue>(few));
    TW_TRY(game.define<TextField>(few));

    const detail::WeakGame weak = game.weak();
    check_names_in_rules(game);
    follow_typing(game);
    game.on_start(load_fonts);
    game.on_tick(run_widgets);
    TW_TRY(detail::add_rules(game));
    game.on_draw_scene(
        [&game](const World& world, DrawList& list, double alpha) { draw_screen(game, world, list, alpha); });
    detail::add_inspector(game);
    return game.context().painters.add("labels",
                                       [weak](const World& world, DrawList& list, const WorldView& view) {
                                           if (const auto alive = weak.lock())
                                               draw_labels(*alive, world, list, view.alpha, true);
                                       });
}

}  // namespace tw
