// Tiled's maps, tilesets, templates and worlds, in XML and JSON. Each input is tried as all four.
#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/map.hpp>

#include "playground.hpp"

namespace tw::test {
namespace {

void use_cell(const Map& map, Cell cell, Vec2i place) {
    if (cell.empty()) return;
    const Tile& tile = *map.tile(map.animated(cell, 0.3));
    require(!tile.source.empty() && tile.source.right() <= tile.image->width() &&
            tile.source.bottom() <= tile.image->height());
    require(is_finite(map.tile_transform(cell, place).origin));
}

/// Whatever loads must be safe to use.
void use(const Map& map) {
    constexpr int most_visited = 32;
    const Recti near = map.grid.cells_near(map.picture_bounds().as<double>());
    require(is_finite(map.grid.cell_center(map.grid.cell_at(near.center().as<double>()))));
    for (const MapLayer& layer : map.layers) {
        const Recti cells = layer.cells.bounds();
        for (int y = cells.y; y < std::min(cells.bottom(), cells.y + most_visited); ++y) {
            for (int x = cells.x; x < std::min(cells.right(), cells.x + most_visited); ++x) {
                use_cell(map, layer.cells.at({x, y}), {x, y});
            }
        }
        for (const MapObject& object : map.objects_in(layer)) {
            use_cell(map, object.tile, {});
            require(std::ranges::all_of(object.outline(), is_finite<double>));
        }
    }
}

void fuzz(std::string_view input) {
    static const Playground folder;
    static const auto user =
        folder.write("user.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="6">
        <tileset firstgid="1" source="input"/></map>)");
    static const auto instance = folder.write("instance.tmx", R"(<map width="1" height="1" tilewidth="8"
        tileheight="6"><objectgroup><object template="input"/></objectgroup></map>)");
    folder.write("input", input);

    Assets assets(folder.path());
    for (const std::string_view name : {"input", "user.tmx", "instance.tmx"}) {
        if (const auto map = assets.load_map(name)) return use(**map);
    }
    if (const auto world = assets.load_map_world("input")) {
        for (const MapWorld::Entry& entry : world->maps) use(*entry.map);
    }
}

}  // namespace
}  // namespace tw::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tw::test::fuzz(tw::test::as_text(data, size));
    return 0;
}
