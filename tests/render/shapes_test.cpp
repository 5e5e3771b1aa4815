#include <tickwork/core/random.hpp>
#include <tickwork/render/canvas.hpp>

#include "pictures.hpp"

#include <map>

namespace tw::test {
namespace {

class Shapes : public Drawing {
protected:
    /// How many pixels have each alpha other than zero.
    std::map<int, int> alphas() {
        std::map<int, int> counts;
        const Image frame(pixels());
        for (const Pixel pixel : frame.pixels()) {
            if (pixel != 0) ++counts[static_cast<int>(pixel >> 24)];
        }
        return counts;
    }

    const ShapeOptions filled{.color = ink('#')};
    const ShapeOptions outlined{.color = ink('#'), .stroke = 1};
};

TEST_F(Shapes, ThinLinesHoldBothEndsAndOnePixelAStep) {
    list.begin({7, 4});
    list.line({6, 0}, {0, 2}, filled);
    list.point({5.5, 2.5}, filled);
    EXPECT_EQ(seen(), (Rows{".....##", "..###..", "##.....", "......#"}));

    Random random(1);
    for (int round = 0; round < 50; ++round) {
        const Vec2i from{random.integer(0, 19), random.integer(0, 19)};
        const Vec2i to{random.integer(0, 19), random.integer(0, 19)};
        list.begin({20, 20});
        list.set_view(Affine::from({}, 0, {4, 4}));
        list.line(from.as<double>() / 4, to.as<double>() / 4, filled);
        EXPECT_EQ(alphas()[255], std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) + 1);
        EXPECT_EQ(seen()[from.y][from.x], '#');
        EXPECT_EQ(seen()[to.y][to.x], '#');
    }
}

TEST_F(Shapes, RectanglesAreOutlinedInside) {
    list.begin({8, 4});
    list.rectangle({0, 0, 5, 4}, outlined);
    list.rectangle({5.5, 1, 2, 1.4}, filled);
    EXPECT_EQ(seen(), (Rows{"#####...", "#...#.##", "#...#...", "#####..."}));
}

TEST_F(Shapes, CirclesAreRound) {
    list.begin({12, 6});
    list.circle({3, 3}, 3, filled);
    list.circle({9, 3}, 3, outlined);
    EXPECT_EQ(seen(), (Rows{".####..####.", "########..##", "#######....#", "#######....#", "########..##",
                            ".####..####."}));
    list.begin({200, 200});
    list.set_view(Affine::from({100, 100}, 0.7, {2, 1}));
    list.circle({}, 40);
    EXPECT_NEAR(alphas()[255], pi * 80 * 40, 20);
}

TEST_F(Shapes, PolygonsMayBeConcave) {
    list.begin({5, 3});
    list.polygon(std::array<Vec2, 8>{{{0, 0}, {1, 0}, {1, 2}, {3, 2}, {3, 1}, {5, 1}, {5, 3}, {0, 3}}},
                 filled);
    EXPECT_EQ(seen(), (Rows{"#....", "#..##", "#####"}));
}

TEST_F(Shapes, ThickOutlinesHaveSharpCornersAndBlendOnce) {
    std::array<Vec2, 4> square{{{10, 10}, {40, 10}, {40, 30}, {10, 30}}};
    for (int direction = 0; direction < 2; ++direction) {
        list.begin({50, 40});
        list.polygon(square, {.stroke = 6, .opacity = 0.4});
        EXPECT_EQ(alphas(), (std::map<int, int>{{102, 36 * 26 - 24 * 14}}));
        std::ranges::reverse(square);
    }
}

TEST_F(Shapes, TrianglesThatShareEdgesCoverEachPixelOnce) {
    Random random(3);
    const std::array<std::uint32_t, 12> fan{0, 1, 4, 1, 2, 4, 4, 3, 2, 3, 0, 4};
    for (int round = 0; round < 20; ++round) {
        const Vec2 middle =
            round == 0 ? Vec2{20.5, 20.5} : Vec2{random.uniform(1, 89), random.uniform(1, 69)};
        const std::array<MeshVertex, 5> corners{{{{0, 0}}, {{90, 0}}, {{90, 70}}, {{0, 70}}, {middle}}};
        list.begin({90, 70});
        list.mesh(nullptr, corners, fan, {.opacity = 0.4});
        EXPECT_EQ(alphas(), (std::map<int, int>{{102, 90 * 70}}));
    }
}

TEST_F(Shapes, MeshesSpreadTexelsAndColours) {
    const auto image = picture({"abc", "def"});
    const std::array<MeshVertex, 4> quad{
        {{{0, 0}, {3, 0}}, {{6, 0}, {0, 0}}, {{6, 2}, {0, 2}}, {{0, 2}, {3, 2}}}};
    list.begin({6, 2});
    list.mesh(image.get(), quad, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
    EXPECT_EQ(seen(), (Rows{"ccbbaa", "ffeedd"}));

    list.begin({100, 100});
    list.mesh(nullptr,
              std::array<MeshVertex, 3>{
                  {{{0, 0}, {}, {0, 0, 0}}, {{100, 0}, {}, {200, 0, 0}}, {{0, 100}, {}, {0, 200, 0}}}});
    EXPECT_EQ(unpremultiply(pixels().at(30, 10)), (Color{61, 21, 0}));

    list.mesh(nullptr, quad, std::array<std::uint32_t, 3>{0, 1, 4});
    EXPECT_TRUE(fails(list.status(), ErrorCode::invalid_argument, {"no vertex 4"}));
}

class Canvases : public Drawing {
protected:
    static Canvas canvas_of(const Rows& rows) { return must(Canvas::from(picture(rows)->view())); }
};

TEST_F(Canvases, FloodFillGoesRoundCornersButNotAcrossThem) {
    Canvas canvas = canvas_of({"..#...", ".#.##.", ".##.#.", "......"});
    canvas.flood_fill({0, 0}, ink('o'));
    canvas.flood_fill({0, 0}, ink('o'));
    canvas.flood_fill({-1, 9}, ink('x'));
    EXPECT_EQ(text_of(canvas.view()), (Rows{"oo#ooo", "o#.##o", "o##o#o", "oooooo"}));
}

TEST_F(Canvases, CopyAndPasteAreCroppedAndMayOverlap) {
    Canvas canvas = canvas_of({"abc", "def", "ghi"});
    EXPECT_EQ(text_of(must(canvas.copy({1, -1, 3, 2})).view()), (Rows{"...", "bc."}));
    canvas.paste(canvas.view(), {1, 1});
    EXPECT_EQ(text_of(canvas.view()), (Rows{"abc", "dab", "gde"}));
    canvas.paste(canvas.view(), {0, -1});
    canvas.fill({2, 1, 2'147'483'647, 1}, transparent);
    EXPECT_EQ(text_of(canvas.view()), (Rows{"dab", "gd.", "gde"}));
    EXPECT_EQ(canvas.get({1, 0}), ink('a'));
    EXPECT_EQ(canvas.get({3, 0}), transparent);
    EXPECT_TRUE(fails(canvas.copy({0, 0, 0, 2}), ErrorCode::invalid_argument));
}

TEST_F(Canvases, AreOffscreenTargetsThatKeepTheirPixels) {
    Canvas canvas = canvas_of({"ab", "cd"});
    const std::uint64_t revision = canvas.image().revision();
    list.begin({5, 2});
    list.sprite(canvas.image());
    list.set_target(&canvas);
    list.line({1, 0}, {9, 0}, {.color = ink('x')});
    list.set_target(nullptr);
    list.sprite(canvas.image(), {.position = {3, 0}});
    EXPECT_EQ(seen(), (Rows{"ab.ax", "cd.cd"}));
    EXPECT_GT(canvas.image().revision(), revision);

    list.set_target(&canvas, transparent);
    list.sprite(canvas.image());
    EXPECT_TRUE(fails(renderer->render(list), ErrorCode::invalid_argument, {"onto itself"}));
    EXPECT_EQ(text_of(canvas.view()), (Rows{"..", ".."}));
}

TEST_F(Canvases, CanBeDrawnOnAtOnce) {
    Canvas canvas = canvas_of({"abc"});
    list.begin(canvas.size());
    list.sprite(canvas.image(), {.position = {2, 0}});
    must(canvas.draw(list));
    EXPECT_EQ(text_of(canvas.view()), Rows{"aba"});
    list.begin({1, 1});
    EXPECT_TRUE(fails(canvas.draw(list), ErrorCode::invalid_argument, {"1x1", "3x1"}));
}

}  // namespace
}  // namespace tw::test
