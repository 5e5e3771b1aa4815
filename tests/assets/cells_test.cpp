#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/core/random.hpp>

#include <map>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw::test {
namespace {

const std::array<MapGrid, 8> grids{{
    {.tile_size = {12, 7}},
    {.orientation = Orientation::isometric, .tile_size = {32, 14}, .origin_x = 80},
    {.orientation = Orientation::oblique, .tile_size = {12, 9}, .skew = {-5, 2}},
    {.orientation = Orientation::staggered, .tile_size = {32, 16}},
    {.orientation = Orientation::staggered,
     .tile_size = {20, 12},
     .stagger_columns = true,
     .stagger_even = true},
    {.orientation = Orientation::hexagonal, .tile_size = {14, 12}, .stagger_even = true, .hex_side = 6},
    {.orientation = Orientation::hexagonal, .tile_size = {30, 22}, .stagger_columns = true, .hex_side = 10},
    {.orientation = Orientation::hexagonal, .tile_size = {15, 13}, .hex_side = 5},
}};

TEST(MapGrid, ACellHoldsItsCentreAndAsMuchAreaAsAnyOther) {
    for (const MapGrid& grid : grids) {
        std::map<std::pair<int, int>, int> areas;
        for (int y = -90; y < 90; ++y) {
            for (int x = -90; x < 170; ++x) {
                const Vec2i cell = grid.cell_at({x + 0.3, y + 0.41});
                ++areas[{cell.x, cell.y}];
            }
        }
        for (const Vec2i cell : {Vec2i{0, 0}, Vec2i{-1, 0}, Vec2i{1, -2}, Vec2i{-2, -1}, Vec2i{1, 1}}) {
            EXPECT_EQ(grid.cell_at(grid.cell_center(cell)), cell);
            EXPECT_EQ((areas[{cell.x, cell.y}]), (areas[{0, 0}]));
        }
    }
}

TEST(MapGrid, FollowsTheSlantedEdges) {
    EXPECT_EQ(grids[1].cell_at({80, 0.5}), (Vec2i{0, 0}));
    EXPECT_EQ(grids[1].cell_at({90, 1}), (Vec2i{0, -1}));
    // The top right edge of this hexagon runs from (20, 0) to (30, 11).
    EXPECT_EQ(grids[6].cell_at({24.8, 5.5}), (Vec2i{0, 0}));
    EXPECT_EQ(grids[6].cell_at({25.2, 5.5}), (Vec2i{1, -1}));
    EXPECT_EQ(grids[0].cell_at({-12, 7}), (Vec2i{-1, 1}));
}

TEST(MapGrid, FindsEveryCellNearAnArea) {
    const Rect area{-17.5, 9, 41, 23.25};
    for (const MapGrid& grid : grids) {
        const Recti near = grid.cells_near(area);
        for (int y = -20; y < 20; ++y) {
            for (int x = -20; x < 20; ++x)
                EXPECT_TRUE(near.contains({x, y}) || !grid.cell_box({x, y}).overlaps(area));
        }
        EXPECT_FALSE(near.contains(grid.cell_at({std::nan(""), 1e300})));
    }
}

Map plain_map() {
    Map map{.cells = {0, 0, 5, 4}};
    map.tiles.resize(4);
    map.layers.resize(2);
    map.layers[1].cells = CellGrid(CellBlock{map.cells, std::vector<Cell>(20, Cell{1})});
    return map;
}

TEST(TileEdits, AgreeWithAPlainArrayAndRewind) {
    const Map map = plain_map();
    State state;
    TileEdits edits(state, 40);
    StateSnapshot start;
    state.snapshot(start);

    std::array<Cell, 40> expected{};
    std::fill(expected.begin() + 20, expected.end(), Cell{1});
    Random random(7);
    const AllocationCounter allocations;
    for (int step = 0; step < 500; ++step) {
        const auto at = static_cast<int>(random.integer(0, 39));
        expected[at] = {static_cast<std::uint32_t>(random.integer(0, 2))};
        must(edits.set(map, at / 20, {at % 5, at % 20 / 5}, expected[at]));
        for (int each = 0; each < 40; ++each)
            ASSERT_EQ(edits.get(map, each / 20, {each % 5, each % 20 / 5}), expected[each]);
    }
    EXPECT_EQ(allocations.count(), 0U);

    // Another way to the same cells gives the same fingerprint.
    State other_state;
    TileEdits direct(other_state, 40);
    for (int at = 0; at < 40; ++at) must(direct.set(map, at / 20, {at % 5, at % 20 / 5}, expected[at]));
    EXPECT_EQ(direct.fingerprint(), edits.fingerprint());
    EXPECT_NE(edits.fingerprint(), 0U);

    must(state.restore(start));
    EXPECT_TRUE(edits.empty());
    EXPECT_EQ(edits.fingerprint(), 0U);
}

TEST(TileEdits, AreBoundedAndChecked) {
    const Map map = plain_map();
    State state;
    TileEdits edits(state, 1);
    must(edits.set(map, 1, {0, 0}, Cell{}));
    EXPECT_TRUE(fails(edits.set(map, 1, {1, 0}, Cell{}), ErrorCode::limit, {"limits.tile_edits"}));
    must(edits.set(map, 1, {0, 0}, Cell{1}));
    must(edits.set(map, 1, {1, 2}, Cell{}));
    EXPECT_EQ(edits.in_rows(1, 2, 3).size(), 1U);
    EXPECT_EQ(edits.in_rows(1, 0, 2).size(), 0U);
    EXPECT_TRUE(fails(edits.set(map, 1, {5, 0}, Cell{}), ErrorCode::invalid_argument, {"outside"}));
    EXPECT_TRUE(fails(edits.set(map, 1, {0, 0}, Cell{4}), ErrorCode::invalid_argument, {"gid 4"}));
    EXPECT_TRUE(fails(edits.set(map, 2, {0, 0}, Cell{}), ErrorCode::invalid_argument, {"layer 2"}));
}

}  // namespace
}  // namespace tw::test
