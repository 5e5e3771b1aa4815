#include "map_flight.hpp"

#include <tickwork/input/mapper.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/render/map_drawing.hpp>

// The maps are only drawn, never made into a world, so that nothing in another game's properties can stop it.
namespace tw::detail {
namespace {

constexpr Vec2i screen{640, 360};
constexpr Color backdrop = Color::rgb(0x20222a);
constexpr DrawLimits roomy{.max_commands = 1 << 18, .max_tiles = 1 << 21};
constexpr double screen_pixels_per_second = 360;
constexpr double hurry = 4;
constexpr double least_zoom = 0.25;
constexpr double greatest_zoom = 8;

struct PlacedMap {
    MapPainter painter;
    Vec2 position;
    std::string name;
};

Result<MapWorld> load_maps(Assets& assets, const std::string& name) {
    if (name.ends_with(".world")) return assets.load_map_world(name);
    TW_LET(map, assets.load_map(name));
    return MapWorld{.maps = {{.name = name, .map = map}}};
}

Rect bounds_of(const MapWorld& world) {
    std::optional<Rect> all;
    for (const MapWorld::Entry& entry : world.maps) {
        Rect bounds = entry.map->picture_bounds().as<double>();
        bounds.x += entry.position.x;
        bounds.y += entry.position.y;
        all = all ? all->merged(bounds) : bounds;
    }
    return all.value_or(Rect());
}

Result<> fly(Game& game, Entity eye, const Rect& bounds) {
    World& world = game.world();
    const Input& input = game.input();
    TW_LET(camera, world.get<Camera>(eye));
    if (input.pressed("zoom_in") || input.wheel().y > 0)
        camera->zoom = std::min(camera->zoom * 2, greatest_zoom);
    if (input.pressed("zoom_out") || input.wheel().y < 0)
        camera->zoom = std::max(camera->zoom / 2, least_zoom);
    if (input.pressed("cancel")) game.quit();

    const double speed = screen_pixels_per_second * (input.held("jump") ? hurry : 1) / camera->zoom;
    const Vec2 next = world.position(eye) + input.vector("move") * (speed / world.options().tick_rate);
    return world.move_to(
        eye, {std::clamp(next.x, bounds.x, bounds.right()), std::clamp(next.y, bounds.y, bounds.bottom())});
}

void draw_maps(Game& game, const MapWorld& world) {
    auto maps = std::make_shared<std::vector<PlacedMap>>();
    for (const MapWorld::Entry& entry : world.maps)
        maps->emplace_back(MapPainter(entry.map), entry.position.as<double>(), entry.name);
    game.on_frame([&assets = game.context().assets, maps] {
        for (PlacedMap& placed : *maps) {
            const std::shared_ptr<const Map>& latest = *assets.maps().find(placed.name);
            if (latest.get() != &placed.painter.map()) placed.painter = MapPainter(latest);
        }
    });
    game.on_draw(
        [&game, maps](DrawList& list) {
            for (const auto& [painter, position, name] : *maps) {
                if (const auto color = painter.map().background) {
                    const Rect bounds = painter.map().bounds();
                    list.rectangle(Rect::around(bounds.center() + position, bounds.size()),
                                   {.color = *color});
                }
                painter.draw(list, {.position = position, .seconds = game.world().time()});
            }
        },
        DrawStage::world);
}

}  // namespace

Result<std::unique_ptr<Game>> open_map_flight(const std::filesystem::path& path) {
    const std::string name = path.filename().string();
    TW_LET(game, Game::make({.title = name,
                             .size = screen,
                             .background = backdrop,
                             .draw_limits = roomy,
                             .folder = path.parent_path()}));
    TW_TRY(game->mapper().controls().bind("zoom_in", {"e", "pad_right_shoulder"}));
    TW_TRY(game->mapper().controls().bind("zoom_out", {"q", "pad_left_shoulder"}));
    TW_LET(maps, load_maps(game->context().assets, name));

    const Rect bounds = bounds_of(maps);
    TW_LET(eye, game->world().spawn({.position = bounds.center()}, Camera{}));
    game->on_tick([eye, bounds](Game& flying) { return fly(flying, eye, bounds); });
    draw_maps(*game, maps);
    return std::move(game);
}

}  // namespace tw::detail
