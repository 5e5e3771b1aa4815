#include <tickwork/render/canvas.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>

#include "harness.hpp"
#include "painters.hpp"

namespace tw::bench {
namespace {

bool is_plain(const SceneSprite& sprite) {
    return !sprite.turned && !sprite.mirrored && sprite.tint == Color{};
}

class TickworkPainter final : public Painter {
public:
    TickworkPainter(const Scene& scene, std::unique_ptr<Renderer> renderer)
        : Painter("the CPU renderer on one thread"), scene_(scene), renderer_(std::move(renderer)) {
        for (const Image& image : scene.images) images_.push_back(share(Image(image.view())));
        make_tileset();
        if (std::ranges::all_of(scene.sprites, is_plain)) make_sprite_arrays();
    }

    void draw(int frame) override {
        list_.begin(scene_.size, background);
        list_.set_view(Affine::from({}, 0, Vec2{1, 1} * scene_.zoom));
        for (const std::vector<GridCell>& cells : scene_.layers) {
            list_.tiles({.palette = palette_,
                         .tile_size = {tile_side, tile_side},
                         .cells = {0, 0, map_side, map_side},
                         .position = -Scene::scroll(frame).as<double>()},
                        cells);
        }
        if (sprite_sheet_) {
            list_.sprites(*sprite_sheet_, {.positions = positions_, .sources = sources_});
        } else {
            for (const SceneSprite& sprite : scene_.sprites) draw_sprite(sprite);
        }
        must(renderer_->render(list_));
    }

    [[nodiscard]] ImageView pixels() const override { return must(renderer_->read_frame()); }

private:
    void draw_sprite(const SceneSprite& sprite) {
        const Image& image = *images_[sprite.image];
        list_.sprite(image, {.position = sprite.position.as<double>(),
                             .pivot = sprite.turned ? image.size().as<double>() / 2 : Vec2{},
                             .scale = {sprite.scale, sprite.scale},
                             .angle = sprite.angle,
                             .flip_x = sprite.mirrored,
                             .tint = sprite.tint});
    }

    /// Stacks the images in one sheet, so that a single call draws all the sprites.
    void make_sprite_arrays() {
        std::vector<Recti> frames;
        Vec2i size;
        for (const Image& image : scene_.images) {
            frames.push_back({0, size.y, image.width(), image.height()});
            size = {std::max(size.x, image.width()), size.y + image.height()};
        }
        Canvas sheet = must(Canvas::create(size));
        for (std::size_t image = 0; image < frames.size(); ++image) {
            sheet.paste(scene_.images[image].view(), frames[image].position());
        }
        sprite_sheet_ = share(Image(sheet.view()));
        for (const SceneSprite& sprite : scene_.sprites) {
            positions_.push_back(sprite.position.as<double>());
            sources_.push_back(frames[sprite.image]);
        }
    }

    /// Lays the tiles out in a sheet, as a map's tileset has them.
    void make_tileset() {
        constexpr int columns = 16;
        const int count = static_cast<int>(scene_.tiles.size());
        const auto place = [](int tile) { return Vec2i{tile % columns, tile / columns} * tile_side; };
        Canvas sheet = must(Canvas::create(Vec2i{columns, count / columns + 1} * tile_side));
        for (int tile = 0; tile < count; ++tile) sheet.paste(scene_.tiles[tile].view(), place(tile));
        tileset_ = share(Image(sheet.view()));
        for (int tile = 0; tile < count; ++tile) {
            palette_.emplace_back(*tileset_, Recti{place(tile).x, place(tile).y, tile_side, tile_side});
        }
    }

    const Scene& scene_;
    std::vector<std::shared_ptr<const Image>> images_;
    std::shared_ptr<const Image> sprite_sheet_;
    std::vector<Vec2> positions_;
    std::vector<Recti> sources_;
    std::shared_ptr<const Image> tileset_;
    std::vector<GridTile> palette_;
    DrawList list_;
    std::unique_ptr<Renderer> renderer_;
};

}  // namespace

std::unique_ptr<Painter> tickwork_painter(const Scene& scene, int threads) {
    return tickwork_painter(scene, must(CpuRenderer::create({.size = scene.size, .threads = threads})));
}

std::unique_ptr<Painter> tickwork_painter(const Scene& scene, std::unique_ptr<Renderer> renderer) {
    return std::make_unique<TickworkPainter>(scene, std::move(renderer));
}

}  // namespace tw::bench
