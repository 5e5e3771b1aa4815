#pragma once

#include <tickwork/assets/map.hpp>

#include <string_view>
#include <vector>

namespace tw::test {

/// A map of 16-pixel tiles from a drawing: `#` is solid, `-` one-way, `/` a slope up to the right and `\` the
/// same tile flipped, `a` and `b` the halves of a gentle slope, `|` a wall one pixel thick, `H` a ladder, `T`
/// its one-way top and `o` a tile that does not collide.
inline Map drawn_map(const std::vector<std::string_view>& rows) {
    constexpr std::string_view symbols = " #-/ab|HTo";
    const auto shaped = [](std::vector<Vec2> points) {
        return TileDetails{.shapes = {{.shape = ObjectShape::polygon, .points = std::move(points)}}};
    };
    const std::vector<TileDetails> details{
        {},
        {.properties = Value::Object{{"solid", true}}},
        {.properties = Value::Object{{"one_way", true}}},
        shaped({{0, 16}, {16, 0}, {16, 16}}),
        shaped({{0, 16}, {16, 8}, {16, 16}}),
        shaped({{0, 8}, {16, 0}, {16, 16}, {0, 16}}),
        shaped({{7, 0}, {8, 0}, {8, 16}, {7, 16}}),
        {.properties = Value::Object{{"ladder", true}}},
        {.properties = Value::Object{{"ladder", true}, {"one_way", true}}},
        {},
    };

    Map map;
    map.cells = {0, 0, static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
    for (const TileDetails& each : details)
        map.tiles.push_back({.details = std::make_shared<TileDetails>(each)});
    CellBlock block{map.cells};
    for (const std::string_view row : rows) {
        for (const char symbol : row) {
            const auto gid = static_cast<std::uint32_t>(symbols.find(symbol == '\\' ? '/' : symbol));
            block.cells.push_back({gid | (symbol == '\\' ? Cell::flip_x : 0)});
        }
    }
    map.layers.push_back({.name = "ground", .cells = CellGrid(std::move(block))});
    return map;
}

}  // namespace tw::test
