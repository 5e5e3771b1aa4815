#include <tickwork/assets/json.hpp>
#include <tickwork/assets/map.hpp>

#include "folder.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

testing::AssertionResult near(Vec2 a, Vec2 b) {
    if (length(a - b) < 1e-9) return testing::AssertionSuccess();
    return testing::AssertionFailure() << a.x << ", " << a.y << " is not " << b.x << ", " << b.y;
}

/// The same map, saved as XML and as JSON.
class RichMap : public testing::TestWithParam<const char*> {
protected:
    Folder folder;
    const Map& map = *must(folder.assets.load_map(GetParam()));
};
INSTANTIATE_TEST_SUITE_P(Formats, RichMap, testing::Values("rich.tmx", "rich.tmj"));

TEST_P(RichMap, HasItsSettingsAndTypedProperties) {
    EXPECT_EQ(map.class_name, "level");
    EXPECT_EQ(map.bounds(), (Rect{0, 0, 24, 12}));
    EXPECT_TRUE(map.draw_leftwards && map.draw_upwards);
    EXPECT_EQ(map.background, (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(map.parallax_origin, (Vec2{5, 7}));
    EXPECT_EQ(to_string(map.properties), to_string(must(parse_json(R"({
        "physics": "arcade", "gravity": {"y": 980.5, "glow": "#ff000080"}, "lives": 3, "dark": true,
        "next": "two.tmx", "exit": 2, "story": "Once\nupon a time", "waves": [10, "boss", [false]]})"))));
}

TEST_P(RichMap, CombinesGroupsIntoLayers) {
    ASSERT_EQ(map.layers.size(), 3U);
    const MapLayer& sky = map.layers[must(map.layer_index("sky"))];
    EXPECT_EQ(sky.offset, (Vec2{12, 1}));
    EXPECT_EQ(sky.parallax, (Vec2{0.25, 1}));
    EXPECT_EQ(sky.opacity, 0.25);
    EXPECT_EQ(sky.tint, Color::rgb(0xff8000));
    EXPECT_EQ(sky.blend, LayerBlend::screen);
    EXPECT_EQ(sky.properties["depth"], Value(4));
    EXPECT_TRUE(sky.is_within("back") && sky.repeat_x && !sky.repeat_y);
    EXPECT_EQ(map.images.size(), 1U);
    EXPECT_TRUE(fails(map.layer_index("grond"), ErrorCode::not_found, {"did you mean 'ground'"}));
}

TEST_P(RichMap, FlipsATilesShapesWithIt) {
    const Cell cell = map.layers[1].cells.at({2, 0});
    EXPECT_EQ(cell.gid(), must(map.cell_of("terrain", 1)).gid());
    EXPECT_EQ(map.tile_properties(cell)["solid"], Value(true));
    EXPECT_TRUE(map.tile_properties(Cell{}).is_null());
    const Vec2 summit = map.tile(cell)->details->shapes.at(0).outline().at(1);
    EXPECT_EQ(summit, (Vec2{8, 0}));
    EXPECT_EQ(map.tile_transform(cell, Vec2i{2, 0}).point(summit), (Vec2{16, 0}));
}

TEST_P(RichMap, AnimatesTilesAndKeepsTheirFlips) {
    const Cell cell{3 | Cell::flip_y};
    EXPECT_EQ(map.animated(cell, 0.099), cell);
    EXPECT_EQ(map.animated(cell, 6 * (1.0 / 60)), Cell{6 | Cell::flip_y});
    EXPECT_EQ(map.animated(cell, 0.4), cell);
    EXPECT_EQ(map.animated(cell, std::nan("")), cell);
}

TEST_P(RichMap, FitsACutTileToTheGridInProportion) {
    const Cell cell = map.layers[1].cells.at({1, 1});
    EXPECT_EQ(map.tile(cell)->source, (Recti{2, 1, 12, 3}));
    const Affine placed = map.tile_transform(cell, Vec2i{1, 1});
    EXPECT_TRUE(near(placed.point({0, 0}), {8, 8}));
    EXPECT_TRUE(near(placed.point({12, 3}), {16, 10}));
}

TEST_P(RichMap, HasEveryKindOfObject) {
    EXPECT_EQ(map.find_object("start")->shape, ObjectShape::point);
    EXPECT_EQ(map.find_object("start")->position(), (Vec2{104, 5}));
    const MapObject& door = *map.objects_of_class("door").at(0);
    EXPECT_TRUE(near(door.center(), {109, 22}));
    EXPECT_EQ(door.opacity, 0.25F);
    for (const Vec2 point : map.find_object(3)->outline()) {
        EXPECT_NEAR(length(point - Vec2{std::clamp(point.x, 102.0, 108.0), 2}), 2, 1e-9);
    }
    EXPECT_EQ(map.find_object(4)->outline().at(1), (Vec2{104.5, -1}));
    EXPECT_EQ(map.find_object(6)->text["text"], Value("Héllo & welcome"));
    EXPECT_EQ(map.find_object(6)->text["wrap"], Value(true));
    EXPECT_EQ(map.find_object(7)->shape, ObjectShape::ellipse);
    EXPECT_FALSE(map.find_object(7)->visible);
    EXPECT_EQ(map.find_object("nobody"), nullptr);
}

TEST_P(RichMap, AnObjectOverridesItsTemplateAndItsTile) {
    const MapObject& prize = *map.find_object("prize");
    EXPECT_EQ(prize.tile, Cell{2});
    EXPECT_EQ(prize.class_name, "coin");
    EXPECT_EQ(prize.bounds(), (Rect{108, 0, 16, 12}));
    EXPECT_EQ(prize.properties, (Value::Object{{"worth", 50}, {"shiny", true}, {"solid", true}}));
    EXPECT_EQ(prize.line, GetParam() == std::string("rich.tmx") ? 56U : 31U);
}

std::string small_map(std::string_view content, std::string_view attributes = R"(width="2" height="1")") {
    return std::format(
        "<map {} tilewidth='8' tileheight='6'>\n<tileset firstgid='1' source='set.tsx'/>\n{}</map>",
        attributes, content);
}

Result<std::shared_ptr<const Map>> load(Folder& folder, std::string_view text) {
    folder.assets.release("map.tmx");
    folder.save("map.tmx", text);
    return folder.assets.load_map("map.tmx");
}

TEST(MapFile, ListsEveryMistakeWithItsLine) {
    Folder folder;
    const auto map =
        load(folder, small_map(R"(<layer name="a" opacity="half"><data encoding="csv">1,99</data></layer>
        <layer name="b" mode="overlay"><data encoding="csv">1,2,3</data></layer>
        <objectgroup><object template="thang.tx"/></objectgroup>
        <imagelayer tintcolor="red"><image source="sheet.pgn"/></imagelayer>)"));
    EXPECT_TRUE(fails(
        map, ErrorCode::bad_data,
        {"map.tmx:3: 'opacity' must be a number", "map.tmx:3: cell (1, 0) of the layer 'a' holds the gid 99",
         "map.tmx:4: the blend mode 'overlay'", "map.tmx:4: the data holds 3 cells",
         "map.tmx:5: there is no file", "did you mean 'thing.tx'", "map.tmx:6: 'tintcolor'",
         "did you mean 'sheet.png'"}));
    EXPECT_EQ(folder.assets.maps().size(), 0U);
}

TEST(MapFile, ReadsCsvNumbersOfEveryLength) {
    Folder folder;
    const auto with_cells = [&](std::string_view cells) {
        return load(folder, small_map(std::format(R"(<tileset firstgid="123456" source="set.tsx"/>
            <layer width="7"><data encoding="csv">{}</data></layer>)",
                                                  cells)));
    };
    const auto map = must(with_cells("123459,0000012,00000009,1073741825, 0 ,\r\n10,7,"));
    EXPECT_TRUE(std::ranges::equal(map->layers[0].cells.row(0).cells,
                                   std::array{123459U, 12U, 9U, 1073741825U, 0U, 10U, 7U}, {}, &Cell::bits));
    for (const std::string_view bad :
         {"1,2:,3,4,5,6,7", "1,,3,4,5,6,7", "1,-2,3,4,5,6,7", "1,4294967296,3,4,5,6,7"}) {
        EXPECT_TRUE(fails(with_cells(bad), ErrorCode::bad_data, {"cell 2 of the data"})) << bad;
    }
}

TEST(MapFile, RefusesWhatIsNotAMap) {
    Folder folder;
    EXPECT_TRUE(
        fails(folder.assets.load_map("set.tsx"), ErrorCode::bad_data, {"not a Tiled map, but a 'tileset'"}));
    EXPECT_TRUE(fails(folder.assets.load_map("knight.json"), ErrorCode::bad_data, {"knight.json"}));
    EXPECT_TRUE(fails(load(folder, ""), ErrorCode::bad_data, {"map.tmx: it is empty"}));
    EXPECT_TRUE(
        fails(load(folder, "<map>\n<layer>\n</map>"), ErrorCode::bad_data, {"map.tmx:3: invalid XML"}));
    EXPECT_TRUE(fails(load(folder, small_map("", "width='1' height='1' orientation='isometrik'")),
                      ErrorCode::not_found, {"did you mean 'isometric'"}));
}

TEST(MapFile, RefusesClaimsWithoutAllocatingThem) {
    Folder folder;
    const AllocationCounter allocations;
    const std::string big = R"(width="10000" height="10000")";
    EXPECT_TRUE(fails(load(folder, small_map("<layer><data encoding='csv'>1,2</data></layer>", big)),
                      ErrorCode::bad_data, {"holds 2 cells"}));
    for (const std::string compression : {"zlib", "zstd"}) {
        const auto layer =
            std::format("<layer><data encoding='base64' compression='{}'>AAAA</data></layer>", compression);
        EXPECT_TRUE(fails(load(folder, small_map(layer, big)), ErrorCode::bad_data, {"too short"}));
        EXPECT_TRUE(fails(load(folder, small_map(layer)), ErrorCode::bad_data, {"damaged"}));
        EXPECT_TRUE(
            fails(load(folder, small_map(layer, "width='99999' height='99999'")), ErrorCode::limit, {"MiB"}));
    }
    EXPECT_LT(allocations.bytes(), 4'000'000U);
}

TEST(MapFile, RefusesCyclesAndDeepNesting) {
    Folder folder;
    std::string groups;
    for (int depth = 0; depth < 5000; ++depth) groups.insert(0, "<group>").append("</group>");
    EXPECT_TRUE(fails(load(folder, small_map(groups)), ErrorCode::limit, {"nested deeper"}));

    folder.edit("thing.tx", "<object ", "<object template='thing.tx' ");
    EXPECT_TRUE(fails(folder.assets.load_map("rich.tmx"), ErrorCode::bad_data,
                      {"thing.tx:4", "instance of a template"}));
    folder.edit("set.tsx", "<object ", "<object template='thing.tx' ");
    EXPECT_TRUE(
        fails(folder.assets.load_map("rich.tmx"), ErrorCode::bad_data, {"set.tsx:10", "tile template"}));
}

TEST(MapFile, FarApartChunksCostOnlyTheirRows) {
    Folder folder;
    const AllocationCounter allocations;
    const auto map = must(load(folder, small_map(R"(<layer><data encoding="csv">
        <chunk x="-20000" y="-3" width="2" height="1">1,2</chunk>
        <chunk x="20000" y="9000" width="1" height="2">0,3</chunk></data></layer>
        <layer width="30" height="20"><data encoding="csv"/></layer>)",
                                                 "width='30' height='20' infinite='1'")));
    EXPECT_LT(allocations.bytes(), 1'000'000U);
    EXPECT_EQ(map->layers[0].cells.at({-19999, -3}), Cell{2});
    EXPECT_EQ(map->layers[0].cells.at({20000, 9001}), Cell{3});
    EXPECT_TRUE(map->layers[0].cells.at({20000, -3}).empty());
    EXPECT_EQ(map->cells, Recti::between({-20000, -16}, {20016, 9008}));
}

TEST(MapFile, AnObliqueMapSlantsCellsAndShapesButNotTiles) {
    Folder folder;
    const auto map =
        must(load(folder, small_map(R"(<objectgroup><object x="8" y="6" width="8" height="6"/>
        <object gid="1" x="8" y="6"/></objectgroup>)",
                                    "width='4' height='3' orientation='oblique' skewx='-2' skewy='1'")));
    EXPECT_EQ(map->bounds(), (Rect{-6, 0, 38, 22}));
    EXPECT_EQ(map->grid.cell_box({1, 1}), (Rect{4, 7, 8, 6}));
    EXPECT_TRUE(near(map->objects[0].outline()[2], {12, 14}));
    EXPECT_EQ(map->objects[1].bounds(), (Rect{6, 1, 8, 6}));
}

TEST(MapFile, ATemplateBringsATilesetThatTheMapLacks) {
    Folder folder;
    folder.write("sets é/other set.tsx",
                 R"(<tileset tilewidth="4" tileheight="4"><image source="..\sheet.png"/></tileset>)");
    folder.write("t/a.tj",
                 R"({"type": "template", "tileset": {"firstgid": 1, "source": "../sets é/other set.tsx"},
                               "object": {"gid": 2}})");
    const auto map = must(load(folder, small_map("<objectgroup><object template='t/a.tj'/></objectgroup>")));
    EXPECT_EQ(map->tile(map->objects.at(0).tile)->source, (Recti{4, 0, 4, 4}));
}

TEST(MapFile, ReadsTheJsonOfEarlyVersions) {
    Folder folder;
    const auto map = must(load(folder, R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 6,
        "properties": {"music": "cave"}, "layers": [{"type": "tilelayer", "data": [2]}],
        "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 6,
                      "tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": true}}}]})"));
    EXPECT_EQ(map->properties["music"], Value("cave"));
    EXPECT_EQ(map->tile(Cell{2})->details->class_name, "wall");
    EXPECT_EQ(map->tile_properties(Cell{2})["solid"], Value(true));
}

TEST(MapWorld, PlacesListedAndMatchingMaps) {
    Folder folder;
    folder.write("room_2_01.tmx", small_map(""));
    const MapWorld world = must(folder.assets.load_map_world("rooms.world"));
    ASSERT_EQ(world.maps.size(), 2U);
    EXPECT_EQ(world.maps[1].position, (Vec2i{48, 13}));
    EXPECT_EQ(world.map_at({-1, 3})->name, "rich.tmx");
    EXPECT_EQ(world.map_at({50, 14})->map->cells.width, 2);
    EXPECT_EQ(world.map_at({1, 3}), nullptr);

    folder.edit("rooms.world", "room_(", "room_((");
    EXPECT_TRUE(fails(folder.assets.load_map_world("rooms.world"), ErrorCode::bad_data, {"rooms.world:3"}));
}

}  // namespace
}  // namespace tw::test
