#pragma once

#include <tickwork/assets/image.hpp>
#include <tickwork/core/random.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace tw::bench {

inline constexpr int tile_side = 16;
inline constexpr int map_side = 256;
inline constexpr Color background{20, 30, 50};

struct SceneSprite {
    int image = 0;
    Vec2i position;  ///< Of its top left, or of its centre if it is turned.
    bool turned = false;
    double angle = 0;
    double scale = 1;
    bool mirrored = false;
    Color tint;
};

/// What every contender draws: scrolling tile layers, if any, and then sprites.
struct Scene {
    Vec2i size{1280, 720};
    int zoom = 1;
    std::vector<Image> images;
    /// Indexed by cell; the first is never shown.
    std::vector<Image> tiles;
    /// Each is `map_side` cells square, and the first is opaque.
    std::vector<std::vector<std::uint32_t>> layers;
    std::vector<SceneSprite> sprites;

    /// The map pixel at the top left of a frame.
    [[nodiscard]] static Vec2i scroll(int frame) { return {frame * 3 % 2000, frame * 2 % 1500}; }

    /// Calls `visit(layer, tile, position)` for each tile that shows in a frame, from the back.
    template <class Visit>
    void for_each_tile(int frame, Visit visit) const {
        const Vec2i corner = scroll(frame);
        const Vec2i first = corner / tile_side;
        const Vec2i last = (corner + (size - Vec2i{1, 1}) / zoom) / tile_side;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    const std::uint32_t tile = layers[layer][y * map_side + x];
                    if (tile != 0) visit(layer, tile, (Vec2i{x, y} * tile_side - corner) * zoom);
                }
            }
        }
    }
};

enum class Look {
    opaque,
    cut_out,  ///< A blob: 40% clear, 55% opaque, and 5% partly clear around its edge.
    soft,     ///< Partly clear throughout.
};

[[nodiscard]] Image make_image(Vec2i size, Look look, Random& random);

/// Four layers, of which the upper three are 30% filled with cut-out tiles.
void add_tiles(Scene& scene, Random& random);
/// Sixteen images of 32x32, unless the scene has images already, and `count` sprites of them.
void add_sprites(Scene& scene, int count, Look look, Random& random);

/// The scene's images and then each again, mirrored: the quickest way for a peer to flip a sprite.
[[nodiscard]] std::vector<Image> with_mirror_images(const Scene& scene);

/// A sprite's image among `with_mirror_images`.
[[nodiscard]] inline std::size_t image_number(const Scene& scene, const SceneSprite& sprite) {
    return sprite.image + (sprite.mirrored ? scene.images.size() : 0);
}

/// Maps the pixels of a turned sprite's image to the frame.
[[nodiscard]] inline Affine turned_placement(const SceneSprite& sprite, Vec2i size) {
    return Affine::from(sprite.position.as<double>(), sprite.angle, {sprite.scale, sprite.scale}) *
           Affine{.origin = size.as<double>() / -2};
}

}  // namespace tw::bench
