#include <tickwork/assets/map.hpp>
#include <tickwork/world/drawing.hpp>

#include "parts.hpp"

namespace tw {
namespace {

using detail::GameParts;
using detail::LiveScene;

Color background_of(const LiveScene& live, const GameSettings& settings) {
    if (live.scene->background) return *live.scene->background;
    if (live.scene->overlay) return transparent;
    const Map* const map = live.world->map();
    return map && map->background ? *map->background : settings.background;
}

double alpha_of(const GameParts& parts, const LiveScene& live) {
    if (&live != &parts.top() || parts.motion == detail::Motion::still) return 1;
    return parts.motion == detail::Motion::forwards ? parts.alpha : 1 - parts.alpha;
}

/// Puts what follows over all that came before, in the screen's pixels.
void begin_screen_pass(DrawList& list) {
    list.barrier();
    list.set_view({});
    list.reset_clip();
}

void cover(DrawList& list, Recti area, Color color, double opacity = 1) {
    if (color.a == 0 || opacity == 0) return;
    begin_screen_pass(list);
    list.rectangle(area.as<double>(), {.color = color, .opacity = opacity});
}

void paint(GameParts& parts, DrawList& list, DrawStage stage) {
    const auto& painters = parts.painters[std::to_underlying(stage)];
    if (!painters.empty()) list.barrier();
    for (std::size_t index = 0, count = painters.size(); index < count; ++index) {
        const ViewScope scope(list);
        parts.game.check(detail::guarded([&] { painters[index](list); }));
    }
}

void draw_scene(GameParts& parts, const LiveScene& live, DrawList& list) {
    const World& world = *live.world;
    bool first_view = true;
    each_view(world, parts.settings.size, alpha_of(parts, live), [&](const CameraView& view) {
        // A later view may lie over an earlier one, as a minimap does.
        if (!std::exchange(first_view, false) && !live.scene->overlay) {
            cover(list, view.viewport, background_of(live, parts.settings));
        }
        list.barrier();
        parts.game.check(detail::guarded([&] { parts.view_painter(world, list, view); }));
        if (&live == &parts.top()) paint(parts, list, DrawStage::world);
    });
    if (live.scene->draw) {
        begin_screen_pass(list);
        parts.game.check(detail::guarded([&] { live.scene->draw(world, list); }));
    }
    for (std::size_t index = 0, count = parts.scene_painters.size(); index < count; ++index) {
        begin_screen_pass(list);
        parts.game.check(
            detail::guarded([&] { parts.scene_painters[index](world, list, alpha_of(parts, live)); }));
    }
    parts.game.check(world.take_error());
}

}  // namespace

void draw_view(const World& world, DrawList& list, const CameraView& view) {
    list.set_view(view.to_screen);
    list.set_clip(view.viewport);
    draw_world(world, list, {.alpha = view.alpha, .center = view.center});
}

Result<> Game::draw(DrawList& list) {
    GameParts& parts = *parts_;
    TW_TRY(parts.require_started("draw"));
    const detail::Raised drawing(parts.busy);
    const Recti screen{0, 0, size().x, size().y};

    int level = depth() - 1;
    while (level > 0 && parts.stack[level]->scene->overlay) --level;
    const LiveScene& bottom = *parts.stack[level];
    list.begin(size(), bottom.scene->overlay ? settings().background : background_of(bottom, settings()));
    for (; level < depth(); ++level) {
        const LiveScene& live = *parts.stack[level];
        if (live.scene->overlay) cover(list, screen, background_of(live, settings()));
        draw_scene(parts, live, list);
    }

    begin_screen_pass(list);
    paint(parts, list, DrawStage::screen);
    cover(list, screen, parts.status.fade.color, parts.status.fade.level);
    paint(parts, list, DrawStage::overlay);
    return parts.take_error();
}

Result<ImageView> Game::picture() {
    if (!parts_->picture_renderer) {
        TW_LET(renderer, CpuRenderer::create({size(), settings().threads, settings().draw_limits}));
        parts_->picture_renderer = std::move(renderer);
        parts_->picture_list = std::make_unique<DrawList>(settings().draw_limits);
    }
    TW_TRY(draw(*parts_->picture_list));
    TW_TRY(parts_->picture_renderer->render(*parts_->picture_list));
    return parts_->picture_renderer->frame();
}

}  // namespace tw
