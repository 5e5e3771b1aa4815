#include "painters.hpp"

#include <pixman.h>

#include <map>

namespace tw::bench {
namespace {

using PixmanImage = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

/// Blending treats the three colours alike, so the pixels are passed off as the order pixman is fastest with.
PixmanImage wrap(Image& image) {
    return {pixman_image_create_bits(PIXMAN_a8r8g8b8, image.width(), image.height(), image.pixels().data(),
                                     image.width() * static_cast<int>(sizeof(Pixel))),
            pixman_image_unref};
}

void set_transform(pixman_image_t* image, const Affine& to_texels) {
    const auto fixed = [](double value) { return pixman_double_to_fixed(value); };
    const pixman_transform_t transform{
        {{fixed(to_texels.x_axis.x), fixed(to_texels.y_axis.x), fixed(to_texels.origin.x)},
         {fixed(to_texels.x_axis.y), fixed(to_texels.y_axis.y), fixed(to_texels.origin.y)},
         {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(image, &transform);
}

class PixmanPainter final : public Painter {
public:
    explicit PixmanPainter(const Scene& scene)
        : Painter("pixman"),
          scene_(scene),
          frame_(scene.size),
          target_(wrap(frame_)),
          sprite_pixels_(with_mirror_images(scene)) {
        for (const Image& tile : scene.tiles) tile_pixels_.emplace_back(tile.view());
        for (Image& image : sprite_pixels_) sprites_.push_back(zoomed(image));
        for (Image& image : tile_pixels_) tiles_.push_back(zoomed(image));
        for (const SceneSprite& sprite : scene.sprites) masks_.push_back(mask_for(sprite.tint));
    }

    void draw(int frame) override {
        if (scene_.layers.empty()) {
            pixman_fill(frame_.pixels().data(), frame_.width(), 32, 0, 0, frame_.width(), frame_.height(),
                        premultiply(background));
        }
        scene_.for_each_tile(frame, [&](std::size_t layer, std::uint32_t tile, Vec2i position) {
            composite(layer == 0 ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, tiles_[tile].get(), nullptr, position,
                      Vec2i{tile_side, tile_side} * scene_.zoom);
        });
        for (std::size_t index = 0; index < scene_.sprites.size(); ++index) {
            draw_sprite(scene_.sprites[index], masks_[index]);
        }
    }

    [[nodiscard]] ImageView pixels() const override { return frame_.view(); }

private:
    PixmanImage zoomed(Image& image) const {
        PixmanImage wrapped = wrap(image);
        pixman_image_set_filter(wrapped.get(), PIXMAN_FILTER_NEAREST, nullptr, 0);
        if (scene_.zoom != 1) set_transform(wrapped.get(), Affine::from({}, 0, Vec2{1, 1} / scene_.zoom));
        return wrapped;
    }

    /// Null for an opaque sprite.
    pixman_image_t* mask_for(Color tint) {
        if (tint.a == 255) return nullptr;
        const pixman_color_t color{.alpha = static_cast<std::uint16_t>(tint.a * 257)};
        if (!fades_.contains(tint.a)) {
            fades_.try_emplace(tint.a, pixman_image_create_solid_fill(&color), pixman_image_unref);
        }
        return fades_.at(tint.a).get();
    }

    void draw_sprite(const SceneSprite& sprite, pixman_image_t* mask) {
        pixman_image_t* image = sprites_[image_number(scene_, sprite)].get();
        const Vec2i size = scene_.images[sprite.image].size();
        if (!sprite.turned) {
            composite(PIXMAN_OP_OVER, image, mask, sprite.position * scene_.zoom, size * scene_.zoom);
            return;
        }
        const Affine placement = turned_placement(sprite, size);
        const Rect bounds = placement.bounds(Rect::between({}, size.as<double>()));
        const Vec2 corner{std::floor(bounds.x), std::floor(bounds.y)};
        const Vec2 end{std::ceil(bounds.right()), std::ceil(bounds.bottom())};
        set_transform(image, placement.inverse() * Affine{.origin = corner});
        composite(PIXMAN_OP_OVER, image, mask, corner.as<int>(), (end - corner).as<int>());
    }

    void composite(pixman_op_t operation, pixman_image_t* image, pixman_image_t* mask, Vec2i position,
                   Vec2i size) {
        pixman_image_composite32(operation, image, mask, target_.get(), 0, 0, 0, 0, position.x, position.y,
                                 size.x, size.y);
    }

    const Scene& scene_;
    Image frame_;
    PixmanImage target_;
    std::vector<Image> sprite_pixels_;
    std::vector<Image> tile_pixels_;
    std::vector<PixmanImage> sprites_;
    std::vector<PixmanImage> tiles_;
    std::map<int, PixmanImage> fades_;
    std::vector<pixman_image_t*> masks_;
};

}  // namespace

std::unique_ptr<Painter> pixman_painter(const Scene& scene) {
    return std::make_unique<PixmanPainter>(scene);
}

}  // namespace tw::bench
