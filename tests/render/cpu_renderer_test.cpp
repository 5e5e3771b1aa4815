#include <tickwork/render/cpu_renderer.hpp>

#include "pictures.hpp"
#include "random_scene.hpp"
#include "reference.hpp"
#include "support/allocations.hpp"

#include <limits>

namespace tw::test {
namespace {

testing::AssertionResult same_pixels(ImageView actual, ImageView expected) {
    for (int y = 0; y < expected.height; ++y) {
        const auto [found, wanted] =
            std::mismatch(actual.row(y), actual.row(y) + actual.width, expected.row(y));
        if (found == actual.row(y) + actual.width) continue;
        return testing::AssertionFailure()
               << std::format("({}, {}) is {:08x}, not {:08x}", found - actual.row(y), y, *found, *wanted);
    }
    return testing::AssertionSuccess();
}

/// A renderer for each instruction set, with one thread and with several.
class EveryRenderer : public testing::Test {
protected:
    EveryRenderer() {
        for (const std::string_view set : CpuRenderer::instruction_sets()) {
            for (const int threads : {1, 2, 5}) {
                renderers_.emplace_back(std::format("{} on {} threads", set, threads),
                                        must(CpuRenderer::create({.threads = threads}, set)));
            }
        }
    }

    void expect_reference_pixels(std::uint64_t seed) {
        const Image expected = draw_reference(list.finish());
        for (const auto& [name, each] : renderers_) {
            must(each->render(list));
            ASSERT_TRUE(same_pixels(each->frame(), expected.view())) << name << ", seed " << seed;
        }
    }

    DrawList list;

private:
    std::vector<std::pair<std::string, std::unique_ptr<CpuRenderer>>> renderers_;
};

TEST_F(EveryRenderer, MatchesTheReferenceWithEveryOption) {
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
        RandomScene scene(seed);
        scene.draw_everything(list, seed % 10 == 0 ? 120 : 16);
        expect_reference_pixels(seed);
    }
}

TEST_F(EveryRenderer, MatchesTheReferenceWhenMostSpritesAreHidden) {
    for (std::uint64_t seed = 0; seed < 8 && !HasFailure(); ++seed) {
        RandomScene scene(seed);
        scene.draw_crowd(list, 500);
        expect_reference_pixels(seed);
    }
}

TEST_F(EveryRenderer, MatchesTheReferenceForLayersOfBackdrops) {
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
        RandomScene scene(seed);
        scene.draw_backdrops(list);
        expect_reference_pixels(seed);
    }
}

TEST_F(EveryRenderer, MatchesTheReferenceForAbsurdNumbers) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    constexpr std::array numbers{0.0, 1.0,  -1.0, 7.5,  20.0,  1e-300, 1e-9,     1e-4,      1e4,
                                 3e9, -3e9, 1e14, 1e30, 1e300, -1e300, infinity, -infinity, not_a_number};
    const auto image = picture({"ab.", "cde"});
    const std::array palette{GridTile{}, GridTile(*image, {0, 0, 2, 2})};
    Random random(1);
    const auto any = [&] { return numbers[random.integer(0, random.chance(0.6) ? 4 : numbers.size() - 1)]; };
    const auto point = [&] { return Vec2{any(), any()}; };

    const auto renderer = must(CpuRenderer::create({}));
    for (std::uint64_t round = 0; round < 9000 && !HasFailure(); ++round) {
        list.begin({19, 5});
        if (random.chance(0.5)) list.set_view({point(), point(), point()});
        const auto sampling = static_cast<Sampling>(random.integer(0, 1));
        const ShapeOptions shape{.stroke = any(), .opacity = any() / 2, .sort_y = any()};
        const Rect area{any(), any(), any(), any()};
        const std::array points{point(), point(), point(), point()};
        const std::array<MeshVertex, 3> corners{{{point(), point()}, {point(), point()}, {point(), point()}}};
        const TileGrid grid{
            .palette = palette, .tile_size = {2, 2}, .cells = {-9, -9, 30, 30}, .position = point()};
        switch (round % 10) {
            case 0: list.sprite(*image, {.pivot = point(), .scale = point(), .sampling = sampling}); break;
            case 1: list.sprite(*image, {.position = point(), .angle = any(), .opacity = any()}); break;
            case 2: list.nine_slice(*image, area, {.border = {1, 1, 1, 0}}); break;
            case 3: list.point(point(), shape); break;
            case 4: list.rectangle(area, shape); break;
            case 5: list.polygon(points, shape); break;
            case 6: list.mesh(image.get(), corners, {}, {.sampling = sampling}); break;
            case 7:
                list.scanlines(*image, {0, 0, 19, 1}, std::array{Scanline{point(), point()}},
                               {.wrap = random.chance(0.5), .sampling = sampling});
                break;
            case 8:
                list.tiles(grid, [](Vec2i, std::span<GridCell> row) { std::ranges::fill(row, 1); });
                break;
            default:
                // An ellipse this thin or wide has no exact answer; it must only be harmless.
                list.circle(point(), any(), shape);
                EXPECT_TRUE(renderer->render(list));
                continue;
        }
        expect_reference_pixels(round);
    }
}

TEST(CpuRenderer, AllocatesNothingInAFrame) {
    DrawList list;
    const auto renderer = must(CpuRenderer::create({.size = RandomScene::size, .threads = 2}));
    RandomScene scene(3);
    Canvas canvas = must(Canvas::create({40, 30}));
    const AllocationCounter allocations;
    for (int frame = 0; frame < 20; ++frame) {
        scene.draw_everything(list, 200);
        list.set_target(&canvas, transparent);
        list.circle({9, 9}, 8);
        must(renderer->render(list));
        scene.draw_crowd(list, 300);
        must(renderer->render(list));
    }
    EXPECT_EQ(allocations.count(), 0U);
}

TEST(CpuRenderer, RefusesSenselessOptions) {
    EXPECT_TRUE(fails(CpuRenderer::create({.size = {0, 9}}), ErrorCode::invalid_argument, {"0x9"}));
    EXPECT_TRUE(fails(CpuRenderer::create({.size = {40000, 9}}), ErrorCode::limit, {"32768"}));
    EXPECT_TRUE(fails(CpuRenderer::create({.threads = 0}), ErrorCode::invalid_argument, {"threads"}));
    EXPECT_TRUE(fails(CpuRenderer::create({}, "MMX"), ErrorCode::not_found, {"MMX"}));
}

TEST(Renderers, AreMadeByNameAndCanBeAddedTo) {
    RendererRegistry registry = stock_renderers();
    must(registry.add("threaded", [](RendererOptions options) -> Result<std::unique_ptr<Renderer>> {
        options.threads = 2;
        return CpuRenderer::create(options);
    }));
    DrawList list;
    list.begin({2, 1}, ink('a'));
    for (const char* name : {"cpu", "threaded"}) {
        const auto renderer = must(make_renderer(registry, name, {}));
        must(renderer->render(list));
        EXPECT_EQ(text_of(must(renderer->read_frame())), Rows{"aa"});
    }
    EXPECT_TRUE(must(make_renderer(registry, "null", {}))->render(list));
    EXPECT_TRUE(fails(make_renderer(registry, "cpuu", {}), ErrorCode::not_found, {"cpuu", "'cpu'"}));
}

}  // namespace
}  // namespace tw::test
