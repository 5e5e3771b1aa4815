#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>

#include "harness.hpp"
#include "painters.hpp"

#include <format>

namespace tw::bench {
namespace {

/// The mean difference per colour channel that rounding explains.
constexpr double rounding_tolerance = 2;
/// SDL puts the corners of turned sprites on whole pixels, which moves their edges.
constexpr double turning_tolerance = 8;

double mean_difference(ImageView a, ImageView b) {
    double sum = 0;
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x) {
            for (const int shift : {0, 8, 16}) {
                sum += std::abs(static_cast<int>(a.at(x, y) >> shift & 255) -
                                static_cast<int>(b.at(x, y) >> shift & 255));
            }
        }
    }
    return sum / (3.0 * a.width * a.height);
}

Contender contender(Painter& painter) {
    return {painter.name(), [&painter, frame = 0]() mutable { painter.draw(frame++); }};
}

void require_same_picture(Painter& ours, Painter& peer, double tolerance) {
    constexpr int frame = 77;
    ours.draw(frame);
    peer.draw(frame);
    const double difference = mean_difference(ours.pixels(), peer.pixels());
    require(difference <= tolerance,
            std::format("{} draws another picture, {} apart", peer.name(), difference));
}

void compare_with_peers(std::string_view row, const Scene& scene, double target) {
    const std::unique_ptr<Painter> ours = tickwork_painter(scene, 1);
    std::vector<std::unique_ptr<Painter>> peers = sdl_painters(scene);
    const bool coloured = std::ranges::any_of(
        scene.sprites, [](const SceneSprite& sprite) { return sprite.tint != Color{.a = sprite.tint.a}; });
    if (!coloured) peers.push_back(pixman_painter(scene));

    const bool turned = std::ranges::any_of(scene.sprites, &SceneSprite::turned);
    std::vector<Contender> contenders;
    for (const std::unique_ptr<Painter>& peer : peers) {
        require_same_picture(*ours, *peer,
                             turned && peer->name() != "pixman" ? turning_tolerance : rounding_tolerance);
        contenders.push_back(contender(*peer));
    }
    compare(row, contender(*ours), contenders, {.target = target});
}

Scene level(Vec2i size, int sprites, int zoom = 1) {
    Random random(seed());
    Scene scene{.size = size, .zoom = zoom};
    add_tiles(scene, random);
    add_sprites(scene, sprites, Look::cut_out, random);
    return scene;
}

Scene crowd(int count, Look look = Look::cut_out) {
    Random random(seed());
    Scene scene;
    add_sprites(scene, count, look, random);
    return scene;
}

/// A crowd in which `change` has altered each sprite.
Scene varied_crowd(int count, void (*change)(SceneSprite&, Random&)) {
    Random random(seed() + 1);
    Scene scene = crowd(count);
    for (SceneSprite& sprite : scene.sprites) change(sprite, random);
    return scene;
}

void turn(SceneSprite& sprite, Random& random) {
    sprite.position += {16, 16};
    sprite.turned = true;
    sprite.angle = random.uniform(-pi, pi);
    sprite.scale = random.uniform(0.5, 2);
}

void colour(SceneSprite& sprite, Random& random) {
    sprite.tint = Color::rgb(random.integer(0, 0xfffffe));
}

void fade(SceneSprite& sprite, Random& random) {
    sprite.tint.a = static_cast<std::uint8_t>(random.integer(64, 254));
}

void mirror(SceneSprite& sprite, Random& random) {
    sprite.mirrored = random.chance(0.5);
}

Scene odd_sizes() {
    Random random(seed());
    Scene scene;
    for (int image = 0; image < 64; ++image) {
        scene.images.push_back(
            make_image({random.integer(3, 71), random.integer(3, 71)}, Look::cut_out, random));
    }
    add_sprites(scene, 2000, Look::cut_out, random);
    return scene;
}

Row scene_row(std::string name, double target, Scene (*make)()) {
    return {std::move(name), [=](std::string_view row) { compare_with_peers(row, make(), target); }};
}

constexpr Vec2i full_size{1280, 720};

[[maybe_unused]] const std::array scene_rows{
    scene_row("render/frame", 2.5, [] { return level(full_size, 500); }),
    scene_row("render/tiles", 2.5, [] { return level(full_size, 0); }),
    scene_row("render/sprites10k", 4, [] { return crowd(10'000); }),
    scene_row("render/sprites1k", 1.8, [] { return crowd(1000); }),
    scene_row("render/smoke", 2, [] { return crowd(10'000, Look::soft); }),
    scene_row("render/rotated", 5, [] { return varied_crowd(2000, turn); }),
    // These guard against a cliff just beside the rows above.
    scene_row("render/odd_sizes", 1.5, odd_sizes),
    scene_row("render/tinted", 1.5, [] { return varied_crowd(2000, colour); }),
    scene_row("render/faded", 1.5, [] { return varied_crowd(2000, fade); }),
    scene_row("render/flipped", 1.5, [] { return varied_crowd(2000, mirror); }),
    scene_row("render/zoomed", 1.5, [] { return level(full_size, 125, 2); }),
    scene_row("render/frame160x210", 1.5, [] { return level({160, 210}, 16); }),
    scene_row("render/frame320x180", 1.5, [] { return level({320, 180}, 32); }),
};

/// It reports nothing on a machine with no GPU.
Row gpu_row(std::string name, Scene (*make)()) {
    return {std::move(name), [=](std::string_view row) {
                const Scene scene = make();
                const std::unique_ptr<Painter> gpu = gpu_painter(scene);
                if (!gpu) return;
                const std::unique_ptr<Painter> cpu = tickwork_painter(scene, 1);
                require_same_picture(*gpu, *cpu, rounding_tolerance);
                compare(row, contender(*gpu), {contender(*cpu)}, {.wall_time = true});
            }};
}

[[maybe_unused]] const std::array gpu_rows{
    gpu_row("gpu/frame", [] { return level(full_size, 500); }),
    gpu_row("gpu/smoke", [] { return crowd(10'000, Look::soft); }),
    gpu_row("gpu/rotated", [] { return varied_crowd(2000, turn); }),
};

const Row threads_row("render/threads", [](std::string_view row) {
    const Scene scene = crowd(10'000, Look::soft);
    const std::unique_ptr<Painter> two = tickwork_painter(scene, 2);
    const std::unique_ptr<Painter> one = tickwork_painter(scene, 1);
    require_same_picture(*two, *one, 0);
    compare(row, contender(*two), {contender(*one)}, {.target = 1.6, .wall_time = true});
});

// With images of one pixel, nearly all that is left of a frame is submitting, culling, sorting and binning.
struct Bookkeeping {
    static constexpr Vec2i size{160, 90};

    Random random{seed()};
    std::shared_ptr<const Image> dot = share(make_image({1, 1}, Look::soft, random));
    DrawList list;
    std::unique_ptr<CpuRenderer> renderer = must(CpuRenderer::create({.size = size}));
};

const Row sprite_budget("render/per_sprite", [](std::string_view row) {
    constexpr int count = 10'000;
    Bookkeeping frame;
    std::vector<Vec2> positions(count);
    for (Vec2& position : positions) {
        position = {frame.random.uniform(0, Bookkeeping::size.x - 1),
                    frame.random.uniform(0, Bookkeeping::size.y - 1)};
    }
    const auto draw = [&] {
        frame.list.begin(Bookkeeping::size);
        for (const Vec2 position : positions)
            frame.list.sprite(*frame.dot, {.position = position, .sort_y = position.y});
        must(frame.renderer->render(frame.list));
    };
    budget(row, {"ours", draw}, 500e-6, count);
    require(frame.list.usage().max_commands == count, "every sprite is drawn");
});

const Row tile_budget("render/per_tile", [](std::string_view row) {
    constexpr int count = Bookkeeping::size.x * Bookkeeping::size.y;
    Bookkeeping frame;
    const std::array palette{GridTile{}, GridTile(*frame.dot, {0, 0, 1, 1})};
    const std::vector<GridCell> cells(count, 1);
    const auto draw = [&] {
        frame.list.begin(Bookkeeping::size);
        frame.list.tiles(
            {.palette = palette, .tile_size = {1, 1}, .cells = Recti::between({}, Bookkeeping::size)}, cells);
        must(frame.renderer->render(frame.list));
    };
    budget(row, {"ours", draw}, 100e-6, count);
    require(frame.renderer->frame().at(7, 7) == frame.dot->pixels()[0], "the tiles are drawn");
});

}  // namespace
}  // namespace tw::bench
