#include <tickwork/core/random.hpp>
#include <tickwork/render/canvas.hpp>
#include <tickwork/render/draw_commands.hpp>

#include "pictures.hpp"
#include "support/allocations.hpp"

#include <numeric>

namespace tw::test {
namespace {

class Sprites : public Drawing {
protected:
    Rows draw(Vec2i size, const SpriteOptions& options) {
        list.begin(size);
        list.sprite(*image, options);
        return seen();
    }

    std::shared_ptr<const Image> image = picture({"abc", "de."});
};

TEST_F(Sprites, HalvesRoundUp) {
    EXPECT_EQ(draw({4, 3}, {.position = {0.5, 0.49}}), (Rows{".abc", ".de.", "...."}));
    EXPECT_EQ(draw({4, 3}, {.position = {-0.5, -0.51}}), (Rows{"de..", "....", "...."}));
    EXPECT_EQ(draw({7, 1}, {.position = {0.5, 0}, .scale = {2, 1}}), Rows{".aabbcc"});
}

TEST_F(Sprites, TakeASourceAndFlipInPlace) {
    EXPECT_EQ(draw({3, 2}, {.source = {1, 0, 2, 1}}), (Rows{"bc.", "..."}));
    EXPECT_EQ(draw({3, 2}, {.flip_x = true}), (Rows{"cba", ".ed"}));
    EXPECT_EQ(draw({3, 2}, {.position = {-1, 1}, .flip_x = true, .flip_y = true}), (Rows{"...", "ed."}));
}

TEST_F(Sprites, ScaleAndTurnAboutThePivot) {
    EXPECT_EQ(draw({6, 2}, {.position = {2, 0}, .pivot = {1, 0}, .scale = {2, 1}}),
              (Rows{"aabbcc", "ddee.."}));
    EXPECT_EQ(draw({4, 2}, {.position = {3, 0}, .scale = {-1, 1}}), (Rows{"cba.", ".ed."}));
    EXPECT_EQ(draw({2, 3}, {.position = {1, 1}, .pivot = {1, 1}, .angle = pi / 2}), (Rows{"da", "eb", ".c"}));
}

TEST_F(Sprites, TakeAnyTransform) {
    list.begin({2, 3});
    list.sprite(*image, Affine{{0, 1}, {1, 0}, {}}, {});
    EXPECT_EQ(seen(), (Rows{"ad", "be", "c."}));
}

TEST_F(Sprites, StretchFarWithoutDrifting) {
    const Rows rows = draw({3001, 1}, {.scale = {1000, 1}});
    EXPECT_EQ(rows[0], std::string(1000, 'a') + std::string(1000, 'b') + std::string(1000, 'c') + ".");
}

TEST_F(Sprites, ShowTheTexelUnderEachPixelCentre) {
    Random random(5);
    int compared = 0;
    for (int round = 0; round < 40; ++round) {
        const SpriteOptions options{.position = {random.uniform(10, 30), random.uniform(10, 20)},
                                    .scale = {random.uniform(-9, 9), random.uniform(2, 9)},
                                    .angle = round % 2 == 0 ? 0 : random.uniform(-pi, pi)};
        const Rows rows = draw({40, 30}, options);
        const Affine to_texels = Affine::from(options.position, options.angle, options.scale).inverse();
        for (int index = 0; index < 40 * 30; ++index) {
            const Vec2i pixel{index % 40, index / 40};
            const Vec2 texel = to_texels.point(pixel.as<double>() + Vec2{0.5, 0.5});
            const double to_edge =
                std::min(std::abs(texel.x - std::round(texel.x)), std::abs(texel.y - std::round(texel.y)));
            if (to_edge < 0.01) continue;
            const bool inside = Rect{0, 0, 3, 2}.contains(texel);
            compared += inside ? 1 : 0;
            const char expected =
                inside ? "abcde."[static_cast<int>(texel.y) * 3 + static_cast<int>(texel.x)] : '.';
            ASSERT_EQ(rows[pixel.y][pixel.x], expected) << "round " << round << ", pixel " << index;
        }
    }
    EXPECT_GT(compared, 2000);
}

TEST_F(Sprites, GoThroughTheViewAndClip) {
    list.begin({6, 3});
    {
        const ViewScope scope(list);
        list.set_clip({1, 0, 4, 2});
        list.set_view(Affine::from({-20, 0}, 0, {2, 2}));
        EXPECT_EQ(list.visible_area(), (Rect{10.5, 0, 2, 1}));
        list.sprite(*image, {.position = {10, 0}});
    }
    list.sprite(*image, {.position = {0, 2}});
    EXPECT_EQ(seen(), (Rows{".abbc.", ".abbc.", "abc..."}));
}

TEST_F(Sprites, OutOfSightTakeNoRoom) {
    list.begin({8, 8});
    for (const Vec2 position : {Vec2{-3, 0}, Vec2{8, 0}, Vec2{0, 1e12}, Vec2{std::nan(""), 0}}) {
        list.sprite(*image, {.position = position});
        list.sprite(*image, {.position = position * 3, .angle = 1});
    }
    list.sprite(*image, {.opacity = 0});
    EXPECT_EQ(list.usage().max_commands, 0);
}

TEST_F(Sprites, ComeInArrays) {
    const std::array positions{Vec2{0, 0}, Vec2{1, 0}, Vec2{3, 0}};
    const std::array sources{Recti{0, 0, 3, 1}, Recti{0, 1, 1, 1}, Recti{1, 1, 1, 1}};
    list.begin({5, 1});
    list.sprites(*image, {.positions = positions, .sources = sources}, {.position = {1, 0}});
    EXPECT_EQ(seen(), Rows{".adce"});

    list.sprites(*image, {.positions = positions, .sources = std::span(sources).first(2)});
    EXPECT_TRUE(fails(list.status(), ErrorCode::invalid_argument, {"2 values", "3 positions"}));
}

TEST_F(Sprites, RefuseASourceOutsideTheImage) {
    list.begin({4, 4});
    list.sprite(*image, {.source = {2, 0, 2, 2}});
    EXPECT_TRUE(fails(list.status(), ErrorCode::invalid_argument, {"2x2 at (2, 0)", "3x2"}));
}

TEST_F(Sprites, SmoothSamplingMixesNeighboursButNotBeyondTheSource) {
    Canvas ramp = must(Canvas::create({3, 1}, Color::rgb(0x00ff00)));
    ramp.set({0, 0}, Color::rgb(0));
    ramp.set({1, 0}, Color::rgb(0xc80000));
    list.begin({4, 1});
    list.sprite(ramp.image(), {.source = {0, 0, 2, 1}, .scale = {2, 1}, .sampling = Sampling::smooth});
    const ImageView row = pixels();
    for (const auto& [x, red] : {std::pair{0, 0}, {1, 50}, {2, 150}, {3, 200}}) {
        EXPECT_EQ(unpremultiply(row.at(x, 0)), Color::rgb(red << 16)) << x;
    }
}

TEST_F(Drawing, BlendsAreRightOnOpaqueAndTransparentBackgrounds) {
    const Canvas source = must(Canvas::create({1, 1}, {200, 100, 0}));
    const auto result = [&](Color background, const SpriteOptions& options) {
        list.begin({1, 1}, background);
        list.sprite(source.image(), options);
        return unpremultiply(pixels().at(0, 0));
    };
    const Color under{102, 51, 255};
    EXPECT_EQ(result(under, {.opacity = 0.2}), (Color{122, 61, 204}));
    EXPECT_EQ(result(under, {.tint = {51, 255, 255}}), (Color{40, 100, 0}));
    EXPECT_EQ(result(under, {.blend = Blend::add}), (Color{255, 151, 255}));
    EXPECT_EQ(result(under, {.blend = Blend::multiply}), (Color{80, 20, 0}));
    EXPECT_EQ(result(under, {.blend = Blend::screen}), (Color{222, 131, 255}));
    for (const Blend blend : {Blend::alpha, Blend::add, Blend::multiply, Blend::screen}) {
        EXPECT_EQ(result(transparent, {.opacity = 0.2, .blend = blend}), (Color{200, 100, 0, 51}));
    }
}

TEST_F(Drawing, OrdersByLayerThenYThenArrival) {
    struct Added {
        int layer;
        double y;
        int arrival;
        auto operator<=>(const Added&) const = default;
    };
    Random random(2);
    for (const int count : {20, 2000}) {
        list.begin({count, 1});
        std::vector<Added> added;
        for (int index = 0; index < count; ++index) {
            added.push_back({random.integer(-2, 1) * 70000, random.integer(-9, 9) * 13.25, index});
            list.point({index * 1.0, 0}, {.layer = added.back().layer, .sort_y = added.back().y});
            if (index == count / 2) std::ignore = list.finish();
        }
        std::ranges::sort(added);
        const auto commands = list.finish().passes[0].commands;
        EXPECT_TRUE(
            std::ranges::equal(commands, added, [](const DrawCommand& command, const Added& expected) {
                return command.box.left == expected.arrival;
            }));
    }
}

TEST_F(Drawing, ABarrierOutranksLayers) {
    list.begin({2, 1});
    list.rectangle({0, 0, 2, 1}, {.color = ink('a'), .layer = 9});
    list.point({0, 0}, {.color = ink('b')});
    list.barrier();
    list.point({1, 0}, {.color = ink('c'), .layer = -9});
    EXPECT_EQ(seen(), Rows{"ac"});
}

TEST_F(Drawing, ChannelsKeepTwoEyesApart) {
    list.begin({1, 1}, Color::rgb(0));
    list.set_channels({.green = false, .blue = false});
    list.point({}, {.color = {10, 20, 30}});
    list.set_channels({.red = false});
    list.point({}, {.color = {40, 50, 60}});
    EXPECT_EQ(unpremultiply(pixels().at(0, 0)), (Color{10, 50, 60}));
}

TEST_F(Drawing, AFullListNamesItsLimitDrawsWhatFitsAndRecovers) {
    list = DrawList({.max_commands = 2, .max_tiles = 3, .max_vertices = 3, .max_passes = 2});
    const AllocationCounter allocations;
    list.begin({3, 1});
    for (const double x : {0, 1, 2}) list.point({x, 0}, {.color = ink('a')});
    const Result<> rendered = renderer->render(list);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_TRUE(fails(rendered, ErrorCode::limit, {"max_commands", "2"}));
    EXPECT_EQ(text_of(renderer->frame()), Rows{"aa."});

    list.begin({9, 9});
    EXPECT_TRUE(list.status());
    list.tiles({.tile_size = {1, 1}, .cells = {0, 0, 2, 2}}, std::array<GridCell, 4>{});
    EXPECT_TRUE(fails(list.status(), ErrorCode::limit, {"max_tiles"}));

    list.begin({9, 9});
    list.polygon(std::array{Vec2{4, 0}, Vec2{8, 4}, Vec2{4, 8}, Vec2{0, 4}});
    EXPECT_TRUE(fails(list.status(), ErrorCode::limit, {"max_vertices"}));
    EXPECT_EQ(list.usage().max_vertices, 0);

    list.begin({9, 9});
    list.barrier();
    list.barrier();
    EXPECT_TRUE(fails(list.status(), ErrorCode::limit, {"max_passes"}));
}

TEST_F(Drawing, MisuseIsReported) {
    list.point({});
    EXPECT_TRUE(fails(renderer->render(list), ErrorCode::invalid_state, {"begin"}));
    list.begin({-1, 5});
    list.barrier();
    EXPECT_TRUE(fails(renderer->render(list), ErrorCode::invalid_argument, {"-1x5"}));
    list = DrawList({.max_tiles = -4});
    list.begin({4, 4});
    list.point({});
    EXPECT_TRUE(fails(renderer->render(list), ErrorCode::invalid_argument, {"max_tiles", "-4"}));
}

class Tiles : public Drawing {
protected:
    std::shared_ptr<const Image> sheet = picture({"abe.", "cd.f"});
    std::array<GridTile, 3> palette{GridTile{}, GridTile(*sheet, {0, 0, 2, 2}),
                                    GridTile(*sheet, {2, 0, 2, 2})};
};

TEST_F(Tiles, TransposeFirstAndThenMirror) {
    const std::array<GridCell, 8> cells{
        1, 1 | cell_flip_x, 1 | cell_flip_y, 1 | cell_transpose, 1 | cell_transpose | cell_flip_x, 2, 0, 99};
    list.begin({17, 2});
    list.tiles({.palette = palette, .tile_size = {2, 2}, .cells = {-1, 3, 8, 1}, .position = {2.5, -6}},
               cells);
    EXPECT_EQ(seen(), (Rows{".abbacdaccae.....", ".cddcabbddb.f...."}));
}

TEST_F(Tiles, ReadOnlyTheVisibleCells) {
    list.begin({5, 3});
    list.set_view({.origin = {-2'000'001, 4}});
    std::vector<Recti> asked;
    list.tiles({.palette = palette, .tile_size = {2, 2}, .cells = {0, -9, 5'000'000, 99}},
               [&](Vec2i first, std::span<GridCell> row) {
                   asked.push_back({first.x, first.y, static_cast<int>(row.size()), 1});
                   std::ranges::fill(row, 1);
               });
    EXPECT_EQ(asked, (std::vector<Recti>{{1'000'000, -2, 3, 1}, {1'000'000, -1, 3, 1}}));
    EXPECT_EQ(seen(), (Rows{"babab", "dcdcd", "babab"}));
}

TEST_F(Tiles, FromAnArrayStartAtTheFirstVisibleCell) {
    list.begin({4, 2});
    list.set_view({.origin = {-2, -2}});
    const std::array<GridCell, 6> cells{1, 1, 1, 1, 0, 1};
    list.tiles({.palette = palette, .tile_size = {2, 2}, .cells = {0, 0, 3, 2}}, cells);
    EXPECT_EQ(seen(), (Rows{"..ab", "..cd"}));
}

TEST_F(Tiles, RefuseMoreTexelsThanFloatsCanCount) {
    list.begin({100, 1});
    list.set_view(Affine::from({}, 0, {1e-6, 1e-6}));
    list.tiles({.tile_size = {30000, 30000}, .cells = {0, 0, 900, 99}},
               [](Vec2i, std::span<GridCell>) { FAIL(); });
    EXPECT_TRUE(fails(list.status(), ErrorCode::invalid_argument, {"8388608"}));
}

TEST_F(Tiles, HaveNoGapsOrOverlapsUnderAnyView) {
    Random random(4);
    for (int round = 0; round < 30; ++round) {
        const double zoom = random.uniform(0.6, 9);
        list.begin({97, 70});
        list.set_view(Affine::from({random.uniform(), random.uniform()}, round % 2 * random.uniform(-pi, pi),
                                   {zoom, zoom}));
        list.tiles(
            {.palette = palette, .tile_size = {2, 2}, .cells = {-999, -999, 1999, 1999}, .opacity = 0.4},
            [](Vec2i, std::span<GridCell> row) { std::ranges::fill(row, 1); });
        const Image frame(pixels());
        EXPECT_TRUE(std::ranges::all_of(frame.pixels(), [](Pixel pixel) { return pixel >> 24 == 102; }))
            << round;
    }
}

TEST_F(Drawing, NineSlicesKeepTheirCorners) {
    const auto panel = picture({"abc", "def", "ghi", "jkl"});
    list.begin({6, 5});
    list.nine_slice(*panel, {1, 0, 5, 5}, {.border = {1, 1, 1, 2}});
    EXPECT_EQ(seen(), (Rows{".abbbc", ".deeef", ".deeef", ".ghhhi", ".jkkkl"}));

    list.nine_slice(*panel, {0, 0, 5, 5}, {.border = {2, 0, 2, 0}});
    EXPECT_TRUE(fails(list.status(), ErrorCode::invalid_argument, {"border", "3x4"}));
}

TEST_F(Drawing, ScanlinesShiftStretchAndWrapEachRow) {
    const auto image = picture({"abc", "def"});
    const std::array<Scanline, 3> rows{{{{-1, 0.5}}, {{0, 1.5}, {0.5, 0}}, {{3e9 + 0.5, 0}, {0, 1}}}};
    list.begin({6, 3});
    list.scanlines(*image, {1, 0, 5, 3}, rows);
    EXPECT_EQ(seen(), (Rows{".cabca", ".ddeef", ".adada"}));
    list.begin({6, 3});
    list.scanlines(*image, {1, 0, 5, 3}, rows, {.wrap = false});
    EXPECT_EQ(seen(), (Rows{"..abc.", ".ddeef", "......"}));
}

}  // namespace
}  // namespace tw::test
