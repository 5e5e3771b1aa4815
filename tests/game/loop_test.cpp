#include <tickwork/game/loop.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>

#include "fixture.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

constexpr Color red = Color::rgb(0xff0000);
constexpr Color green = Color::rgb(0x00ff00);

std::unique_ptr<Renderer> renderer_for(const Game& game) {
    return must(CpuRenderer::create({.size = game.size()}));
}

/// The leftmost pixel of a colour in a row, or -1.
int find_in_row(ImageView frame, int y, Color color) {
    const Pixel* const found = std::find(frame.row(y), frame.row(y) + frame.width, premultiply(color));
    return found == frame.row(y) + frame.width ? -1 : static_cast<int>(found - frame.row(y));
}

TEST(Loop, GivesTheSameStateAtAnyFrameRate) {
    std::optional<std::uint64_t> first;
    for (const double rate : {24.0, 59.94, 60.0, 144.0}) {
        const auto game = make_sample();
        must(game->mapper().inject("move", Vec2{1, 0.5}));
        HeadlessDevice device(renderer_for(*game), rate);
        must(run_loop(*game, device, {.ticks = 120}));
        EXPECT_EQ(game->ticks(), 120);
        EXPECT_NEAR(device.now(), 2, 0.1);
        EXPECT_NEAR(game->frame_stats().frames_per_second, rate, 0.1);
        EXPECT_NEAR(game->frame_stats().ticks_per_second, 60, 2.5);
        EXPECT_EQ(game->hash(), first.value_or(game->hash()));
        first = game->hash();
    }
}

TEST(Loop, CatchesUpWithOnlyAQuarterOfASecond) {
    const auto game = make_sample();
    EXPECT_EQ(must(game->advance(10)), 15);
    EXPECT_DOUBLE_EQ(game->frame_stats().dropped_seconds, 9.75);
    EXPECT_EQ(must(game->advance(1.0 / 60)), 1);
    EXPECT_TRUE(fails(game->advance(std::nan("")), ErrorCode::invalid_argument));
    game->set_paused(true);
    EXPECT_EQ(must(game->advance(0.1)), 0);
}

TEST(Loop, DrawsBetweenTicks) {
    const auto game = must(Game::make({.size = {64, 8}}));
    must(game->world().spawn({.position = {2, 4}, .shape = Box{4, 8}, .velocity = {1200, 0}, .color = red}));
    must(game->advance(1.25 / 60));
    EXPECT_EQ(find_in_row(must(game->picture()), 4, red), 5);
    must(game->advance(0.5 / 60));
    EXPECT_EQ(find_in_row(must(game->picture()), 4, red), 15);
}

TEST(Loop, KeepsATapShorterThanATickAndBeatsSlowly) {
    const auto game = must(Game::make());
    int jumps = 0;
    int beats = 0;
    game->on_tick([&] { jumps += game->input().pressed("jump") ? 1 : 0; });
    game->on_interval(0.5, [&] { ++beats; });
    game->mapper().feed(KeyEvent{Key::space, true});
    game->mapper().feed(KeyEvent{Key::space, false});
    for (int frame = 0; frame < 220; ++frame) must(game->advance(0.01));
    EXPECT_EQ(jumps, 1);
    EXPECT_EQ(beats, 4);
}

TEST(Hooks, FailuresEndTheStepAndLeaveTheGameUsable) {
    const auto game = must(Game::make());
    game->on_tick([](Game& ticking) -> Result<> {
        if (ticking.ticks() == 1) throw std::runtime_error("oops");
        if (ticking.ticks() == 2) return ticking.step();
        if (ticking.ticks() == 3) return ticking.save_bytes().transform([](const auto&) {});
        if (ticking.ticks() == 4) std::ignore = ticking.input().held("jmup");
        return {};
    });
    EXPECT_TRUE(fails(game->step(9), ErrorCode::callback, {"oops"}));
    EXPECT_TRUE(fails(game->step(9), ErrorCode::invalid_state, {"cannot step during a tick"}));
    EXPECT_TRUE(fails(game->step(9), ErrorCode::invalid_state, {"cannot save"}));
    EXPECT_TRUE(fails(game->step(9), ErrorCode::not_found, {"did you mean 'jump'"}));
    must(game->step(9));
    EXPECT_EQ(game->ticks(), 13);
}

TEST(Hooks, OnTickRunsOnceATickEvenWithTheLogicPaused) {
    const auto game = must(Game::make());
    int calls = 0;
    game->on_tick([&] { game->world().set_paused(Clock::logic, ++calls == 2); });
    must(game->step(5));
    must(game->world().step(5));
    EXPECT_EQ(calls, 5);
}

TEST(Loop, AllocatesNothingInAThousandTicksWithDrawingAndRewinding) {
    const auto game = make_sample({.rewind = 2});
    DrawList list;
    const auto renderer = renderer_for(*game);
    GameSnapshot snapshot;
    snapshot.state.bytes.reserve(1 << 16);
    snapshot.worlds[0].state.bytes.reserve(1 << 20);
    Random random(3);
    const auto frame = [&](int number) {
        mash(*game, random, false);
        must(game->mapper().inject("rewind", number % 100 >= 80));
        must(game->advance(1.0 / 60));
        if (number % 100 == 50) must(game->rollback(8, [](std::int64_t, InputFrame&) {}));
        if (number % 400 == 0) must(game->snapshot(snapshot));
        if (number % 400 == 10) must(game->restore(snapshot));
        must(game->draw(list));
        must(renderer->render(list));
        std::ignore = game->hash();
    };
    frame(0);
    const AllocationCounter allocations;
    for (int number = 1; number <= 1000; ++number) frame(number);
    game->go_to("two", {.fade = 1});
    frame(1);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_GT(game->variables().number("shots"), 30);
}

// The camera

/// A display whose frames are each seen up to 2 ms early or late.
class NoisyDevice : public HeadlessDevice {
public:
    using HeadlessDevice::HeadlessDevice;
    double now() override { return HeadlessDevice::now() + noise_.uniform(0, 0.002); }

private:
    Random noise_{5};
};

struct JitterCase {
    double refresh_rate = 60;
    double speed = 0;
    Camera camera;
};

/// Follows a sprite past posts, and checks that neither ever takes a step back on the screen.
void expect_no_jitter(const JitterCase& given) {
    SCOPED_TRACE(
        std::format("{} Hz, {} px/s, smoothing {}", given.refresh_rate, given.speed, given.camera.smoothing));
    const auto game = must(Game::make({.size = {640, 16}}));
    World& world = game->world();
    Image picture({5, 4});
    std::ranges::fill(picture.pixels(), premultiply(red));
    must(game->context().assets.add_image("odd", share(std::move(picture))));
    must(world.spawn({.position = {0.3, 0}, .velocity = {given.speed, 0}, .sprite = "odd"}, given.camera));
    game->on_draw([](DrawList& list) { list.rectangle({100, -4, 2, 1}, {.color = green}); },
                  DrawStage::world);

    std::vector<int> hero;
    std::vector<int> post;
    const auto look = [&](Renderer& renderer, double /*seconds*/) {
        const ImageView frame = must(renderer.read_frame());
        hero.push_back(find_in_row(frame, 7, red));
        post.push_back(find_in_row(frame, 8 - static_cast<int>(4 * given.camera.zoom), green));
        return Result<>();
    };
    NoisyDevice device(renderer_for(*game), given.refresh_rate);
    must(run_loop(*game, device, {.ticks = 120, .after_render = look}));

    EXPECT_GT(hero.front(), 0);
    EXPECT_TRUE(std::ranges::is_sorted(hero));
    EXPECT_EQ(hero[hero.size() / 2], hero.back());
    EXPECT_TRUE(std::ranges::is_sorted(post, std::greater()));
    EXPECT_LT(post.back(), post.front() - given.speed);
}

TEST(Camera, NeverJitters) {
    for (const double rate : {59.94, 60.0, 144.0}) {
        for (const double speed : {37.3, 90.0}) {
            expect_no_jitter({rate, speed, {}});
            expect_no_jitter({rate, speed, {.dead_zone = {21, 0}, .smoothing = 0.08}});
            expect_no_jitter({rate, speed, {.smoothing = 0.05, .zoom = 2}});
        }
    }
}

class Cameras : public testing::Test {
protected:
    Vec2 center_after_moving_to(Vec2 position) {
        must(world.move_to(hero, position));
        must(game->step());
        return world.find<Camera>(hero)->center;
    }

    std::unique_ptr<Game> game = must(Game::make({.size = {100, 60}}));
    World& world = game->world();
    Entity hero =
        must(world.spawn({.name = "hero", .position = {500, 300}, .shape = Box{6, 6}, .color = red}));
};

TEST_F(Cameras, KeepToTheDeadZoneAndBounds) {
    must(world.add(hero, Camera{.dead_zone = {20, 10}, .bounds_min = {440, 290}, .bounds_max = {600, 330}}));
    EXPECT_EQ(center_after_moving_to({500, 300}), (Vec2{500, 310}));
    EXPECT_EQ(center_after_moving_to({509, 300}), (Vec2{500, 310}));
    EXPECT_EQ(center_after_moving_to({525, 300}), (Vec2{515, 310}));
    EXPECT_EQ(center_after_moving_to({590, 300}), (Vec2{550, 310}));
}

TEST_F(Cameras, SmoothExponentiallyAndCutAtALongTeleport) {
    must(world.add(hero, Camera{.smoothing = 0.5}));
    must(game->step());
    center_after_moving_to({540, 300});
    must(game->step(29));
    EXPECT_NEAR(world.find<Camera>(hero)->center.x, 540 - 40 / std::numbers::e, 1e-9);
    must(world.set_position(hero, {5000, 0}));
    must(game->step());
    EXPECT_EQ(world.find<Camera>(hero)->center, (Vec2{5000, 0}));
}

TEST_F(Cameras, SplitTheScreenWithZoomAndRotation) {
    must(world.spawn({.position = {510, 300}, .shape = Box{4, 4}, .color = green}));
    must(world.create(Camera{.follow = "hero", .zoom = 2, .viewport_size = {0.5, 1}}));
    must(world.create(
        Camera{.target = hero, .angle = pi / 2, .viewport_position = {0.5, 0}, .viewport_size = {0.5, 1}}));
    EXPECT_EQ(color_at(*game, 25, 30), red);
    EXPECT_EQ(color_at(*game, 45, 30), green);
    EXPECT_EQ(color_at(*game, 75, 30), red);
    EXPECT_EQ(color_at(*game, 75, 20), green);
    EXPECT_LT(length(screen_to_world(world, game->size(), {75, 20}) - Vec2{510, 300}), 0.01);
    game->mapper().feed(MouseMoveEvent{{45, 30}});
    must(game->step());
    EXPECT_LT(length(game->pointer() - Vec2{510, 300}), 0.01);
}

TEST_F(Cameras, ShakeDiesAwayAndLeavesTheGeneratorAlone) {
    const Camera& camera = *must(world.add(hero, Camera{}));
    const std::uint64_t before = world.random().state();
    world.send({.topic = topics::shake, .value = 5, .point = {0.5, 0}});
    must(game->step(2));
    EXPECT_GT(length(camera.shake_offset), 0);
    EXPECT_LE(std::abs(camera.shake_offset.x), 5);
    must(game->step(30));
    EXPECT_EQ(camera.shake_offset, Vec2());
    EXPECT_EQ(world.random().state(), before);
}

TEST_F(Cameras, SurviveSenselessFields) {
    const double nan = std::nan("");
    must(world.add(hero,
                   Camera{.offset = {nan, 1e300}, .zoom = nan, .angle = nan, .viewport_size = {1e300, 1}}));
    must(game->step(2));
    EXPECT_EQ(color_at(*game, 50, 30), Color::rgb(0x000000));
    *world.find<Camera>(hero) = {};
    EXPECT_EQ(color_at(*game, 50, 30), red);
}

}  // namespace
}  // namespace tw::test
