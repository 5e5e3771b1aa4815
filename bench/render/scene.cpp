#include "scene.hpp"

#include <algorithm>
#include <numeric>

namespace tw::bench {
namespace {

constexpr int sprite_images = 16;
constexpr int tiles_of_each_look = 64;

/// For each pixel, the fraction of the pixels that are nearer the middle of a lumpy blob.
std::vector<double> blob_ranks(Vec2i size, Random& random) {
    const int lobes = random.integer(2, 5);
    const double phase = random.uniform(-pi, pi);
    std::vector<double> distances;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Vec2 offset{(x + 0.5) / size.x - 0.5, (y + 0.5) / size.y - 0.5};
            distances.push_back(length(offset) * (1 + 0.15 * sin(lobes * atan2(offset.y, offset.x) + phase)));
        }
    }
    std::vector<std::size_t> order(distances.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return distances[index]; });
    std::vector<double> ranks(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank]] = static_cast<double>(rank) / static_cast<double>(order.size());
    }
    return ranks;
}

int alpha_at(double rank, Look look, Random& random) {
    if (look == Look::soft) return 4 + static_cast<int>(160 * (1 - rank));
    if (look == Look::opaque || rank < 0.55) return 255;
    return rank < 0.6 ? random.integer(32, 224) : 0;
}

}  // namespace

Image make_image(Vec2i size, Look look, Random& random) {
    const std::vector<double> ranks = blob_ranks(size, random);
    const std::array base{random.integer(0, 200), random.integer(0, 200), random.integer(0, 200)};
    Image image(size);
    for (int index = 0; index < size.x * size.y; ++index) {
        // Shading differs along each axis, so that a wrong flip or turn shows.
        image.pixels()[index] =
            premultiply({static_cast<std::uint8_t>(base[0] + 55 * (index % size.x) / size.x),
                         static_cast<std::uint8_t>(base[1] + 55 * (index / size.x) / size.y),
                         static_cast<std::uint8_t>(base[2] + random.integer(0, 7)),
                         static_cast<std::uint8_t>(alpha_at(ranks[index], look, random))});
    }
    return image;
}

void add_tiles(Scene& scene, Random& random) {
    for (int tile = 0; tile <= 2 * tiles_of_each_look; ++tile) {
        const Look look = tile <= tiles_of_each_look ? Look::opaque : Look::cut_out;
        scene.tiles.push_back(make_image({tile_side, tile_side}, look, random));
    }
    for (int layer = 0; layer < 4; ++layer) {
        for (std::uint32_t& cell : scene.layers.emplace_back(map_side * map_side)) {
            const int tile = random.integer(1, tiles_of_each_look);
            cell = layer == 0 ? tile : (random.chance(0.3) ? tiles_of_each_look + tile : 0);
        }
    }
}

void add_sprites(Scene& scene, int count, Look look, Random& random) {
    while (scene.images.size() < sprite_images) scene.images.push_back(make_image({32, 32}, look, random));
    const Vec2i room = scene.size / scene.zoom;
    for (int index = 0; index < count; ++index) {
        const int image = random.integer(0, static_cast<int>(scene.images.size()) - 1);
        const Vec2i center{random.integer(0, room.x - 1), random.integer(0, room.y - 1)};
        scene.sprites.push_back({.image = image, .position = center - scene.images[image].size() / 2});
    }
}

std::vector<Image> with_mirror_images(const Scene& scene) {
    std::vector<Image> images;
    for (const Image& image : scene.images) images.emplace_back(image.view());
    for (const Image& image : scene.images) {
        Image& mirror = images.emplace_back(image.view());
        for (int y = 0; y < mirror.height(); ++y) std::reverse(mirror.row(y), mirror.row(y) + mirror.width());
    }
    return images;
}

}  // namespace tw::bench
