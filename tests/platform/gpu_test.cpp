#include <SDL3/SDL.h>
#include <tickwork/assets/assets.hpp>
#include <tickwork/input/mapper.hpp>
#include <tickwork/platform/gpu_renderer.hpp>
#include <tickwork/platform/window.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_commands.hpp>
#include <tickwork/render/map_drawing.hpp>

#include "render/random_scene.hpp"
#include "support/results.hpp"

#include <filesystem>

namespace tw::test {
namespace {

/// The most that a channel may differ between the backends, from rounding in blends.
constexpr int channel_tolerance = 4;
/// Where an image is scaled or turned, this share of the pixels may take a neighbouring texel.
constexpr double resampling_tolerance = 0.01;

double share_different(ImageView a, ImageView b) {
    int count = 0;
    for (int y = 0; y < a.height; ++y) {
        const auto* left = reinterpret_cast<const std::uint8_t*>(a.row(y));
        const auto* right = reinterpret_cast<const std::uint8_t*>(b.row(y));
        if (std::equal(a.row(y), a.row(y) + a.width, b.row(y))) continue;
        for (int x = 0; x < a.width; ++x) {
            bool differs = false;
            for (int at = 4 * x; at < 4 * x + 4; ++at)
                differs |= std::abs(left[at] - right[at]) > channel_tolerance;
            count += differs ? 1 : 0;
        }
    }
    return count / static_cast<double>(a.width * a.height);
}

bool resamples(const DrawFrame& frame) {
    return std::ranges::any_of(frame.passes[0].commands,
                               [](const DrawCommand& command) { return command.kind == DrawKind::mapped; });
}

/// OpenGL with no display: the machine's GPU if it has one, and otherwise Mesa's llvmpipe.
class Gpu : public testing::Test {
protected:
    void SetUp() override {
        const char* driver = SDL_getenv("TICKWORK_TEST_VIDEO_DRIVER");
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, driver ? driver : "offscreen", SDL_HINT_OVERRIDE);
        ASSERT_TRUE(SDL_Init(SDL_INIT_VIDEO)) << SDL_GetError();
        window = SDL_CreateWindow("", 64, 48, SDL_WINDOW_HIDDEN);
        host = SDL_CreateRenderer(window, "opengl,opengles2");
        if (!host) GTEST_SKIP() << "there is no OpenGL: " << SDL_GetError();
        gpu = must(GpuRenderer::create(host));
    }

    void TearDown() override {
        gpu.reset();
        SDL_DestroyRenderer(host);
        SDL_DestroyWindow(window);
        SDL_Quit();
    }

    /// The share of the pixels on which the backends disagree.
    double disagreement() {
        must(cpu->render(list));
        must(gpu->render(list));
        return share_different(must(gpu->read_frame()), cpu->frame());
    }

    SDL_Window* window = nullptr;
    SDL_Renderer* host = nullptr;
    std::unique_ptr<GpuRenderer> gpu;
    std::unique_ptr<CpuRenderer> cpu = must(CpuRenderer::create({}));
    DrawList list;
};

TEST_F(Gpu, DrawsEveryTiledCaseAndExampleMapAsTheCpuDoes) {
    int maps = 0;
    for (const char* folder : {"tests/render/fixtures/tiled", "examples"}) {
        for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
            if (file.path().extension() != ".tmx" && file.path().extension() != ".tmj") continue;
            const MapPainter painter(
                must(Assets(file.path().parent_path()).load_map(file.path().filename().string())));
            const Recti region = painter.map().picture_bounds();
            list.begin({std::min(region.width, 640), std::min(region.height, 480)});
            list.set_view(Affine::from(-region.position().as<double>()));
            painter.draw(list, {.parallax = false});
            EXPECT_LE(disagreement(), resamples(list.finish()) ? resampling_tolerance : 0) << file.path();
            ++maps;
        }
    }
    EXPECT_GE(maps, 70);
}

TEST_F(Gpu, DrawsEveryCallAndOptionAsTheCpuDoes) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        RandomScene scene(seed);
        scene.opaque_background = true;
        scene.draw_everything(list, 4);
        EXPECT_LE(disagreement(), 2 * resampling_tolerance) << "seed " << seed;
    }
}

TEST_F(Gpu, ZoomedTilesShowNoSeamsAndNoNeighbours) {
    Canvas sheet = must(Canvas::create({24, 24}, Color::rgb(0xff0000)));
    sheet.fill({8, 8, 8, 8}, Color::rgb(0x0000ff));
    const std::array palette{GridTile{}, GridTile(sheet.image(), {8, 8, 8, 8})};
    Random random(1);
    for (int round = 0; round < 40; ++round) {
        const double zoom = round < 12 ? 0.5 * (round + 1) : random.uniform(0.5, 6);
        list.begin({120, 90});
        list.set_view(
            Affine::from({round * 0.25, 0.5}, round > 30 ? random.uniform(-pi, pi) : 0, {zoom, zoom}));
        list.tiles({.palette = palette, .tile_size = {8, 8}, .cells = {-99, -99, 199, 199}, .opacity = 0.5},
                   [](Vec2i, std::span<GridCell> row) { std::ranges::fill(row, 1); });
        EXPECT_EQ(disagreement(), 0) << "round " << round;
    }
}

TEST_F(Gpu, ALevelWithFiveHundredSpritesTakesFewCallsAndNoNewTextures) {
    const MapPainter level(must(Assets("examples/platformer").load_map("levels/meadow.tmx")));
    std::vector<Canvas> sprites;
    for (int index = 0; index < 16; ++index) sprites.push_back(must(Canvas::create({20 + index, 32}, {})));
    const auto draw = [&](int frame) {
        Random random(frame);
        list.begin({1280, 720});
        list.set_view(Affine::from({-3.0 * frame, 0}));
        level.draw(list);
        for (int index = 0; index < 500; ++index) {
            const Vec2 position{random.uniform(0, 1280), random.uniform(0, 720)};
            list.sprite(sprites[index % 16].image(), {.position = position, .angle = index % 3 * 0.4});
            if (index % 50 == 0) list.circle(position, 9);
        }
        must(gpu->render(list));
    };
    draw(0);
    const GpuCounts before = gpu->counts();
    draw(1);
    const GpuCounts after = gpu->counts();
    EXPECT_GE(after.draw_calls - before.draw_calls, 1);
    EXPECT_LE(after.draw_calls - before.draw_calls, 10);
    EXPECT_EQ(after.uploads, before.uploads);
    EXPECT_EQ(after.textures_made, before.textures_made);
    EXPECT_EQ(after.textures_destroyed, before.textures_destroyed);
}

TEST_F(Gpu, ACanvasShowsAsItWasInEachPassAndIsUploadedOnlyWhenChanged) {
    Canvas canvas = must(Canvas::create({3, 2}));
    list.begin({9, 2});
    for (const int step : {0, 1}) {
        list.set_target(&canvas, Color::rgb(step == 0 ? 0xff0000 : 0x00ff00));
        list.set_target(nullptr);
        list.sprite(canvas.image(), {.position = {step * 4.0, 0}});
    }
    EXPECT_EQ(disagreement(), 0);

    list.begin({9, 2});
    list.sprite(canvas.image());
    const GpuCounts before = gpu->counts();
    EXPECT_EQ(disagreement(), 0);
    EXPECT_EQ(gpu->counts().uploads, before.uploads);
    canvas.set({1, 1}, Color::rgb(0x0000ff));
    EXPECT_EQ(disagreement(), 0);
    EXPECT_EQ(gpu->counts().uploads, before.uploads + 1);
    EXPECT_EQ(gpu->counts().textures_made, before.textures_made);
}

TEST_F(Gpu, ImagesThatComeAndGoDoNotPileUp) {
    for (int frame = 0; frame < 40; ++frame) {
        Canvas packed = must(Canvas::create({1024, 1024}));
        packed.set({}, Color::rgb(frame * 6));
        const Canvas alone = must(Canvas::create({1500, 1}, Color::rgb(frame * 1536)));
        list.begin({4, 2});
        list.sprite(packed.image());
        list.sprite(alone.image(), {.position = {0, 1}});
        ASSERT_EQ(disagreement(), 0) << frame;
    }
    EXPECT_LE(gpu->counts().textures_made - gpu->counts().textures_destroyed, 10);
}

TEST_F(Gpu, LeavesAHostsStateAsItWasAndIgnoresIt) {
    SDL_Texture* target = SDL_CreateTexture(host, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, 40, 30);
    const SDL_Rect viewport{1, 2, 15, 9};
    const SDL_Rect clip{3, 1, 5, 6};
    SDL_SetRenderTarget(host, target);
    SDL_SetRenderScale(host, 2, 3);
    SDL_SetRenderViewport(host, &viewport);
    SDL_SetRenderClipRect(host, &clip);
    SDL_SetRenderDrawColor(host, 1, 2, 3, 4);
    SDL_SetRenderDrawBlendMode(host, SDL_BLENDMODE_MOD);
    SDL_SetRenderColorScale(host, 0.5F);

    list.begin({50, 40}, Color::rgb(0x804020));
    list.circle({20, 20}, 15);
    EXPECT_EQ(disagreement(), 0);

    SDL_Rect area{};
    Color color;
    SDL_BlendMode blend = 0;
    Vec2f scale;
    float color_scale = 0;
    EXPECT_EQ(SDL_GetRenderTarget(host), target);
    EXPECT_TRUE(SDL_GetRenderViewport(host, &area) && SDL_RectsEqual(&area, &viewport));
    EXPECT_TRUE(SDL_GetRenderClipRect(host, &area) && SDL_RectsEqual(&area, &clip));
    EXPECT_TRUE(SDL_GetRenderScale(host, &scale.x, &scale.y) && scale == (Vec2f{2, 3}));
    EXPECT_TRUE(SDL_GetRenderDrawColor(host, &color.r, &color.g, &color.b, &color.a) &&
                color == (Color{1, 2, 3, 4}));
    EXPECT_TRUE(SDL_GetRenderDrawBlendMode(host, &blend) && blend == SDL_BLENDMODE_MOD);
    EXPECT_TRUE(SDL_GetRenderColorScale(host, &color_scale) && color_scale == 0.5F);
}

TEST_F(Gpu, MakesItsTexturesAgainAfterLosingThem) {
    RandomScene scene(2);
    scene.draw_everything(list, 30);
    must(gpu->render(list));
    const Image before(must(gpu->read_frame()));
    gpu->lose_textures();
    EXPECT_EQ(gpu->counts().textures_made, gpu->counts().textures_destroyed);
    EXPECT_TRUE(gpu->texture());
    must(gpu->render(list));
    EXPECT_TRUE(std::ranges::equal(Image(must(gpu->read_frame())).pixels(), before.pixels()));
}

TEST_F(Gpu, AWindowPicksItOnlyForARealGpuAndSurvivesALostDevice) {
    const bool real = has_real_gpu(host);
    RecordProperty("real_gpu", real ? "yes" : "no");
    const auto is_gpu = [](Device& device) {
        return dynamic_cast<GpuRenderer*>(&device.renderer()) != nullptr;
    };
    EXPECT_EQ(is_gpu(*must(open_window({.vsync = false}))), real);

    const auto device = must(open_window({.renderer = "gpu", .vsync = false}));
    InputMapper mapper;
    for (const Uint32 type : {SDL_EVENT_RENDER_DEVICE_RESET, SDL_EVENT_RENDER_DEVICE_LOST}) {
        SDL_Event event{.type = type};
        SDL_PushEvent(&event);
        EXPECT_TRUE(device->poll(mapper));
        list.begin({8, 8});
        list.point({2, 3}, {.color = Color::rgb(type)});
        must(device->renderer().render(list));
        must(device->present());
        EXPECT_TRUE(is_gpu(*device));
        EXPECT_EQ(must(device->renderer().read_frame()).at(2, 3), premultiply(Color::rgb(type)));
    }
}

TEST(GpuRenderer, RefusesSdlsSoftwareRenderer) {
    SDL_Surface* surface = SDL_CreateSurface(8, 8, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer* software = SDL_CreateSoftwareRenderer(surface);
    EXPECT_FALSE(has_real_gpu(software));
    EXPECT_TRUE(fails(GpuRenderer::create(software), ErrorCode::device, {"software", "cpu"}));
    SDL_DestroyRenderer(software);
    SDL_DestroySurface(surface);
}

}  // namespace
}  // namespace tw::test
