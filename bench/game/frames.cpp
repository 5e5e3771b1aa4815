#include <tickwork/assets/map.hpp>
#include <tickwork/game/game.hpp>
#include <tickwork/render/draw_commands.hpp>
#include <tickwork/render/draw_list.hpp>

#include "harness.hpp"

namespace tw::bench {
namespace {

constexpr int tile = 16;
/// 1,200 tiles, all in view.
constexpr Vec2i cells{40, 30};
constexpr Vec2i screen = cells * tile;
constexpr int frames_per_run = 60;

std::shared_ptr<const Image> make_image(Vec2i size) {
    Image image(size);
    std::ranges::fill(image.pixels(), premultiply(Color::rgb(0x808080)));
    return share(std::move(image));
}

std::shared_ptr<const Map> make_floor(Random& random) {
    constexpr int kinds = 8;
    auto map = std::make_shared<Map>();
    map->grid.tile_size = {tile, tile};
    map->cells = {0, 0, cells.x, cells.y};
    map->images.push_back(make_image({kinds * tile, tile}));
    map->tilesets.push_back({.name = "floor", .gid_count = kinds, .tile_size = {tile, tile}});
    map->tiles.emplace_back();
    for (int kind = 0; kind < kinds; ++kind)
        map->tiles.push_back({map->images[0].get(), {kind * tile, 0, tile, tile}});
    std::vector<Cell> floor(static_cast<std::size_t>(cells.x) * cells.y);
    for (Cell& cell : floor) cell.bits = random.integer(1, kinds);
    map->layers.push_back({.name = "floor", .cells = CellGrid(CellBlock{map->cells, std::move(floor)})});
    return map;
}

/// Actors that wander under a behaviour, bump into each other, and pick their sprites from a character.
std::unique_ptr<Game> make_crowd(int actors, double rewind) {
    Random random(seed());
    auto game = must(Game::make({.size = screen, .start = "room", .rewind = rewind}));
    Assets& assets = game->context().assets;
    must(assets.add_map("room", make_floor(random)));
    Character walker;
    walker.mirror_when = StateFlag::facing_left;
    for (const auto& [name, when] : {std::pair{"idle", StateFlags()}, {"run", StateFlag::moving}}) {
        must(assets.add_image(name, make_image({tile, tile})));
        walker.bind({when, name});
    }
    must(assets.add_character("walker", walker));
    const auto wander = [](World& world, Entity self, double /*seconds*/) {
        if (!world.random().chance(0.02)) return;
        world.check(world.set_velocity(self, rotated({60, 0}, world.random().uniform(-pi, pi))));
    };
    must(game->context().behaviours.add("wander", {.update = wander}));
    must(game->start());

    World& world = game->world();
    const Vec2 middle = screen.as<double>() / 2;
    must(world.spawn({.position = middle, .shape = KeepInside{screen.x, screen.y}}, Camera{}));
    const int side = static_cast<int>(std::ceil(std::sqrt(actors)));
    for (int number = 0; number < actors; ++number) {
        const Vec2 place = (Vec2i{number % side, number / side}.as<double>() + Vec2{0.5, 0.5}) / side;
        const Entity actor = must(world.spawn({.position = scaled(place, screen.as<double>()),
                                               .shape = Box{12, 12},
                                               .velocity = rotated({60, 0}, random.uniform(-pi, pi)),
                                               .character = "walker",
                                               .behaviour = "wander"}));
        world.find<Visual>(actor)->y_sort = true;
    }
    return game;
}

/// A tick and a sorted draw list: everything in a frame but its pixels.
void time_frames(std::string_view row, int actors, double rewind, double ceiling_ms) {
    const auto game = make_crowd(actors, rewind);
    DrawList list;
    const auto run = [&] {
        for (int frame = 0; frame < frames_per_run; ++frame) {
            must(game->advance(1.0 / 60));
            must(game->draw(list));
            keep(list.finish());
        }
    };
    budget(row, {"tickwork", run}, ceiling_ms, frames_per_run);
    require(list.usage().max_commands > actors && list.usage().max_tiles >= cells.x * cells.y,
            "everything is drawn");
}

const Row bookkeeping("game/bookkeeping", [](std::string_view row) { time_frames(row, 64, 0, 0.8); });
const Row crowd("game/actors256", [](std::string_view row) { time_frames(row, 256, 0, 1); });
const Row rewindable("game/actors256_rewind", [](std::string_view row) { time_frames(row, 256, 10, 1); });

}  // namespace
}  // namespace tw::bench
