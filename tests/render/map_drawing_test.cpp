#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/render/map_drawing.hpp>

#include <sstream>

#include "support/allocations.hpp"
#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

/// Generated maps, each beside the picture that Tiled 1.8.2's rasterizer drew of it.
const std::filesystem::path cases_folder = "tests/render/fixtures/tiled";

struct TiledCase {
    std::string name;
    std::string map;
    std::string match;
    Recti region;
};

std::vector<TiledCase> tiled_cases() {
    std::istringstream table(must(read_file(cases_folder / "cases.tsv")));
    std::vector<TiledCase> cases;
    std::string rest;
    for (TiledCase row; std::getline(table, rest) && table >> row.name >> row.map >> row.match >>
                                                         row.region.x >> row.region.y >> row.region.width >>
                                                         row.region.height;) {
        cases.push_back(row);
    }
    return cases;
}

std::shared_ptr<const Map> load_case(const TiledCase& which) {
    return must(Assets(cases_folder / which.name).load_map(which.map));
}

int count_different(ImageView a, ImageView b, int tolerance = 0) {
    int count = 0;
    for (int y = 0; y < a.height; ++y) {
        if (std::equal(a.row(y), a.row(y) + a.width, b.row(y))) continue;
        for (int x = 0; x < a.width; ++x) {
            const auto gap = [&](int shift) {
                return std::abs(int(a.at(x, y) >> shift & 255) - int(b.at(x, y) >> shift & 255));
            };
            count += std::max({gap(0), gap(8), gap(16), gap(24)}) > tolerance ? 1 : 0;
        }
    }
    return count;
}

TEST(TiledCases, MatchTiledsOwnPictures) {
    const std::vector<TiledCase> cases = tiled_cases();
    ASSERT_EQ(cases.size(), 67U);
    for (const TiledCase& each : cases) {
        SCOPED_TRACE(each.name);
        const auto map = load_case(each);
        EXPECT_EQ(map->picture_bounds(), each.region);
        const Image drawn = must(render_map(map));
        const Image expected = must(read_image(cases_folder / each.name / "expected.png"));
        ASSERT_EQ(drawn.size(), expected.size());
        const int allowed = each.match == "resampled" ? drawn.width() * drawn.height() / 100 : 0;
        EXPECT_LE(count_different(drawn.view(), expected.view(), each.match == "blended" ? 4 : 0), allowed);
    }
}

TEST(TiledCases, AWindowShowsAllThatReachesIntoIt) {
    constexpr Vec2i window{23, 17};
    const auto renderer = must(CpuRenderer::create({.size = window}));
    DrawList list;
    for (const TiledCase& each : tiled_cases()) {
        if (each.match == "resampled") continue;
        const MapPainter painter(load_case(each));
        const Image whole = must(render_map(load_case(each)));
        int different = 0;
        for (int y = 0; y + window.y <= whole.height(); y += 13) {
            for (int x = 0; x + window.x <= whole.width(); x += 19) {
                list.begin(window);
                list.set_view(Affine::from(-(each.region.position() + Vec2i{x, y}).as<double>()));
                painter.draw(list, {.parallax = false});
                must(renderer->render(list));
                different += count_different(renderer->frame(),
                                             {whole.view().row(y) + x, window.x, window.y, whole.width()});
            }
        }
        EXPECT_EQ(different, 0) << each.name;
    }
}

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};

/// Draws maps whose tile 1 is red, 2 green, 3 blinks between them, and 4 is a red one twice as tall.
class MapDrawing : public testing::Test {
protected:
    static constexpr Vec2i frame_size{64, 48};

    MapDrawing() {
        write_image("sheet.png", {24, 6}, [](int x, int) { return x < 8 ? red : green; });
        write_image("tall.png", {8, 12}, [](int, int) { return red; });
        // Diamonds that cover the plane exactly once.
        write_image("diamond.png", {16, 8}, [](int x, int y) {
            return std::abs(x - 7.5) + 2 * std::abs(y - 3.5) < 8 ? red : transparent;
        });
    }

    void write_image(const std::string& name, Vec2i size, const std::function<Color(int, int)>& color) {
        Image image(size);
        for (int at = 0; at < size.x * size.y; ++at)
            image.pixels()[at] = premultiply(color(at % size.x, at / size.x));
        folder.write(name, must(encode_png(image.view())));
    }

    static std::string filled(int gid, int side = 40, std::string_view attributes = "") {
        std::string cells;
        for (int at = 0; at < side * side; ++at) cells += std::format("{},", gid);
        return std::format("<layer {0} width='{1}' height='{1}'><data encoding='csv'>{2}</data></layer>",
                           attributes, side, cells);
    }

    std::shared_ptr<const Map> load(const std::string& layers,
                                    std::string_view grid = "tilewidth='8' tileheight='6'") {
        folder.write("map.tmx", std::format(R"(<map width="40" height="40" {}>
            <tileset firstgid="1" tilewidth="8" tileheight="6"><image source="sheet.png"/><tile id="2"><animation>
                <frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>
            <tileset firstgid="4"><tile id="0"><image source="tall.png"/></tile>
                <tile id="1"><image source="diamond.png"/></tile></tileset>{}</map>)",
                                            grid, layers));
        return must(Assets(folder.path()).load_map("map.tmx"));
    }

    void draw(const MapPainter& painter, const Affine& view = {}, const MapDrawOptions& options = {}) {
        list.begin(frame_size);
        list.set_view(view);
        painter.draw(list, options);
        must(renderer->render(list));
    }

    [[nodiscard]] Color at(int x, int y) const { return unpremultiply(renderer->frame().at(x, y)); }

    Scratch folder;
    DrawList list;
    std::unique_ptr<CpuRenderer> renderer = must(CpuRenderer::create({.size = frame_size}));
};

TEST_F(MapDrawing, NoZoomShowsASeam) {
    const std::array maps{
        load(filled(1)),
        load(filled(1), "tilewidth='8' tileheight='6' orientation='oblique' skewx='3'"),
        load(filled(5), "tilewidth='16' tileheight='8' orientation='isometric'"),
        load(filled(5), "tilewidth='16' tileheight='8' orientation='staggered'"),
        load("<imagelayer repeatx='1' repeaty='1'><image source='tall.png'/></imagelayer>"),
    };
    Image solid(frame_size);
    std::ranges::fill(solid.pixels(), premultiply(red));
    for (std::size_t index = 0; index < maps.size(); ++index) {
        const MapPainter painter(maps[index]);
        for (const double zoom :
             {0.6, 2.0 / 3, 0.75, 1.0, 1.1, 1.25, 4.0 / 3, 1.5, 1.7, 2.0, 2.5, 3.0, pi, 7.3}) {
            for (const double shift : {0.0, 0.1, 0.25, 1.0 / 3, 0.5}) {
                for (const double angle : {0.0, 0.4}) {
                    const Vec2 center = maps[index]->bounds().center() + Vec2{shift, -shift};
                    draw(painter, Affine::from(frame_size.as<double>() / 2, angle, {zoom, zoom}) *
                                      Affine::from(-center));
                    EXPECT_EQ(count_different(renderer->frame(), solid.view()), 0)
                        << "map " << index << ", zoom " << zoom << ", shift " << shift << ", angle " << angle;
                }
            }
        }
    }
}

TEST_F(MapDrawing, ShowsEditsAndAnimationsWithoutAllocating) {
    const MapPainter painter(load(filled(1) + "<layer/>"));
    State state;
    TileEdits edits(state, 8);
    must(edits.set(painter.map(), 0, {0, 0}, Cell{}));
    must(edits.set(painter.map(), 1, {2, 1}, Cell{3}));
    const AllocationCounter allocations;
    draw(painter, {}, {.seconds = 0.15, .edits = edits});
    EXPECT_EQ(list.usage().max_commands, 2);
    EXPECT_EQ(at(7, 5), transparent);
    EXPECT_EQ(at(16, 6), green);

    must(edits.set(painter.map(), 0, {0, 1}, Cell{4}));
    draw(painter, {}, {.seconds = 0.25, .edits = edits});
    EXPECT_EQ(at(7, 5), red);
    EXPECT_EQ(at(16, 6), red);
    EXPECT_EQ(allocations.count(), 0U);
}

TEST_F(MapDrawing, ASortedTileHidesWhatStandsAboveItsFoot) {
    const MapPainter painter(load(filled(1, 1)));
    list.begin(frame_size);
    list.rectangle({0, 0, 4, 6}, {.color = green, .sort_y = 5.5});
    list.rectangle({4, 0, 4, 6}, {.color = green, .sort_y = 6.5});
    painter.draw(list, {.y_sort = true});
    must(renderer->render(list));
    EXPECT_EQ(at(1, 2), red);
    EXPECT_EQ(at(6, 2), green);
}

TEST_F(MapDrawing, AFrameOfAnotherSizeIsStretchedToItsTile) {
    write_image("dot.png", {2, 4}, [](int, int) { return green; });
    const MapPainter painter(load(R"(<tileset firstgid="9"><tile id="0"><image source="tall.png"/><animation>
        <frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
        <tile id="1"><image source="dot.png"/></tile></tileset>)" +
                                  filled(9, 1)));
    for (const auto& [seconds, color] : {std::pair{0.05, red}, std::pair{0.15, green}}) {
        draw(painter, Affine::from({0, 6}), {.seconds = seconds});
        EXPECT_EQ(at(0, 0), color);
        EXPECT_EQ(at(7, 11), color);
        EXPECT_EQ(at(8, 11), transparent);
        EXPECT_EQ(at(7, 12), transparent);
    }
}

TEST_F(MapDrawing, ParallaxIsMeasuredFromTheOriginToTheViewsCentre) {
    const MapPainter painter(load(filled(2, 1, "parallaxx='0.25' offsetx='5'"),
                                  "tilewidth='8' tileheight='6' parallaxoriginx='20'"));
    draw(painter, Affine::from({-8, 0}));
    EXPECT_EQ(at(11, 0), transparent);
    EXPECT_EQ(at(12, 0), green);
    draw(painter, Affine::from({-8, 0}), {.parallax = false});
    EXPECT_EQ(at(4, 0), green);
    EXPECT_EQ(at(5, 0), transparent);
}

TEST_F(MapDrawing, LeavesOutWhatItIsTold) {
    const auto map =
        load("<group name='back'>" + filled(1) +
             "</group><objectgroup><object gid='2' y='6'/><object gid='2' x='8' y='6'/></objectgroup>");
    const MapPainter painter(map);
    const std::vector<std::string> hidden{"back"};
    const auto first = [](std::uint32_t object) { return object == 0; };
    draw(painter, {}, {.hidden = hidden, .skip_object = first});
    EXPECT_EQ(at(0, 0), transparent);
    EXPECT_EQ(at(8, 0), green);
    EXPECT_TRUE(fails(render_map(map, {.hidden = {"bakc"}}), ErrorCode::not_found, {"did you mean 'back'"}));
    EXPECT_TRUE(fails(render_map(map, {.region = Recti{0, 0, 90000, 5}}), ErrorCode::limit, {"region"}));
}

TEST_F(MapDrawing, CostsOneDrawForEachTileInView) {
    const MapPainter painter(load(filled(4)));
    draw(painter, Affine::from({-80, -60}));
    EXPECT_EQ(list.usage().max_commands, 8 * 9);
    draw(painter, Affine::from({std::nan(""), 1e300}));
    EXPECT_EQ(list.usage().max_commands, 0);
}

TEST_F(MapDrawing, DrawsAWorldAndAMapOfMoreTilesThanAListHolds) {
    const auto map = load(filled(4, 1000));
    const Image big = must(render_map(map, {.region = Recti{0, 0, 8000, 300}}));
    EXPECT_EQ(unpremultiply(big.view().at(7999, 299)), red);

    const auto small = load(filled(2, 1));
    const Image world = must(render_map(MapWorld{{{"a", {-10, 0}, small}, {"b", {400, 7}, small}}}));
    EXPECT_EQ(world.size(), (Vec2i{730, 247}));
    EXPECT_EQ(unpremultiply(world.view().at(410, 7)), green);
}

}  // namespace
}  // namespace tw::test
