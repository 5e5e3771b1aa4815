#include "harness.hpp"
#include "painters.hpp"

#include <SDL3/SDL.h>

#include <bit>

namespace tw::bench {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)>;

// SDL's fastest blits take straight alpha in ARGB order. Our pixels are passed off as that, so each colour
// given to SDL has its red and blue swapped.

Surface make_surface(Vec2i size, SDL_PixelFormat format) {
    Surface surface(SDL_CreateSurface(size.x, size.y, format), SDL_DestroySurface);
    require(surface != nullptr, SDL_GetError());
    return surface;
}

Surface to_surface(const Image& image) {
    const bool opaque = std::ranges::all_of(image.pixels(), [](Pixel pixel) { return pixel >> 24 == 255; });
    Surface surface =
        make_surface(image.size(), opaque ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; y < image.height(); ++y) {
        Pixel* row =
            static_cast<Pixel*>(surface->pixels) + y * (surface->pitch / SDL_BYTESPERPIXEL(surface->format));
        for (int x = 0; x < image.width(); ++x)
            row[x] = std::bit_cast<Pixel>(unpremultiply(image.view().at(x, y)));
    }
    return surface;
}

/// What both of SDL's ways share: a surface to draw on, and one for each image.
class SdlPainter : public Painter {
public:
    SdlPainter(std::string name, const Scene& source)
        : Painter(std::move(name)),
          scene(source),
          target(make_surface(source.size, SDL_PIXELFORMAT_XRGB8888)) {
        for (const Image& image : with_mirror_images(scene)) sprites.push_back(to_surface(image));
        for (const Image& tile : scene.tiles) tiles.push_back(to_surface(tile));
    }

    [[nodiscard]] ImageView pixels() const override {
        return {static_cast<const Pixel*>(target->pixels), target->w, target->h,
                target->pitch / static_cast<int>(sizeof(Pixel))};
    }

protected:
    const Scene& scene;
    Surface target;
    std::vector<Surface> sprites;
    std::vector<Surface> tiles;
};

class BlitPainter final : public SdlPainter {
public:
    BlitPainter(const Scene& source, bool run_length)
        : SdlPainter(run_length ? "SDL_BlitSurface, RLE" : "SDL_BlitSurface", source) {
        for (const auto* surfaces : {&sprites, &tiles}) {
            for (const Surface& surface : *surfaces) {
                SDL_SetSurfaceRLE(surface.get(), run_length && SDL_ISPIXELFORMAT_ALPHA(surface->format));
            }
        }
    }

    void draw(int frame) override {
        if (scene.layers.empty()) SDL_FillSurfaceRect(target.get(), nullptr, premultiply(background));
        scene.for_each_tile(frame, [&](std::size_t, std::uint32_t tile, Vec2i position) {
            blit(tiles[tile].get(), position);
        });
        for (const SceneSprite& sprite : scene.sprites) {
            SDL_Surface* surface = sprites[image_number(scene, sprite)].get();
            if (sprite.tint != Color{}) {
                SDL_SetSurfaceColorMod(surface, sprite.tint.b, sprite.tint.g, sprite.tint.r);
                SDL_SetSurfaceAlphaMod(surface, sprite.tint.a);
            }
            blit(surface, sprite.position * scene.zoom);
        }
    }

private:
    void blit(SDL_Surface* surface, Vec2i position) {
        const SDL_Rect area{position.x, position.y, surface->w * scene.zoom, surface->h * scene.zoom};
        if (scene.zoom == 1) {
            SDL_BlitSurface(surface, nullptr, target.get(), &area);
        } else {
            SDL_BlitSurfaceScaled(surface, nullptr, target.get(), &area, SDL_SCALEMODE_NEAREST);
        }
    }
};

class RendererPainter final : public SdlPainter {
public:
    RendererPainter(const Scene& source, bool turn_with_geometry)
        : SdlPainter(turn_with_geometry ? "SDL software geometry" : "SDL software renderer", source),
          renderer_(SDL_CreateSoftwareRenderer(target.get()), SDL_DestroyRenderer),
          turn_with_geometry_(turn_with_geometry) {
        require(renderer_ != nullptr, SDL_GetError());
        for (const Surface& surface : sprites) sprite_textures_.push_back(to_texture(surface));
        for (const Surface& surface : tiles) tile_textures_.push_back(to_texture(surface));
        SDL_SetRenderDrawColor(renderer_.get(), background.b, background.g, background.r, 255);
    }

    void draw(int frame) override {
        if (scene.layers.empty()) SDL_RenderClear(renderer_.get());
        scene.for_each_tile(frame, [&](std::size_t, std::uint32_t tile, Vec2i position) {
            draw_upright(tile_textures_[tile], position);
        });
        for (const SceneSprite& sprite : scene.sprites) {
            SDL_Texture* texture = sprite_textures_[image_number(scene, sprite)];
            if (sprite.tint != Color{}) {
                SDL_SetTextureColorMod(texture, sprite.tint.b, sprite.tint.g, sprite.tint.r);
                SDL_SetTextureAlphaMod(texture, sprite.tint.a);
            }
            if (!sprite.turned) {
                draw_upright(texture, sprite.position * scene.zoom);
            } else if (turn_with_geometry_) {
                draw_quad(texture, sprite);
            } else {
                draw_rotated(texture, sprite);
            }
        }
        SDL_FlushRenderer(renderer_.get());
    }

private:
    /// The renderer owns it.
    SDL_Texture* to_texture(const Surface& surface) {
        SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer_.get(), surface.get());
        require(texture != nullptr, SDL_GetError());
        SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
        return texture;
    }

    static SDL_FRect to_sdl(const Rectf& area) { return {area.x, area.y, area.width, area.height}; }

    void draw_upright(SDL_Texture* texture, Vec2i position) {
        const SDL_FRect area = to_sdl(
            Recti{position.x, position.y, texture->w * scene.zoom, texture->h * scene.zoom}.as<float>());
        SDL_RenderTexture(renderer_.get(), texture, nullptr, &area);
    }

    void draw_rotated(SDL_Texture* texture, const SceneSprite& sprite) {
        const Vec2 size = Vec2i{texture->w, texture->h}.as<double>() * sprite.scale;
        const SDL_FRect area = to_sdl(Rect::around(sprite.position.as<double>(), size).as<float>());
        SDL_RenderTextureRotated(renderer_.get(), texture, nullptr, &area, degrees(sprite.angle), nullptr,
                                 SDL_FLIP_NONE);
    }

    void draw_quad(SDL_Texture* texture, const SceneSprite& sprite) {
        constexpr std::array<Vec2f, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        constexpr std::array indices{0, 1, 2, 0, 2, 3};
        const Vec2i size{texture->w, texture->h};
        const Affine placement = turned_placement(sprite, size);
        std::array<SDL_Vertex, 4> vertices{};
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2f corner = corners[index];
            const Vec2f point = placement.point(scaled(corner.as<double>(), size.as<double>())).as<float>();
            vertices[index] = {{point.x, point.y}, {1, 1, 1, 1}, {corner.x, corner.y}};
        }
        SDL_RenderGeometry(renderer_.get(), texture, vertices.data(), vertices.size(), indices.data(),
                           indices.size());
    }

    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_;
    bool turn_with_geometry_;
    std::vector<SDL_Texture*> sprite_textures_;
    std::vector<SDL_Texture*> tile_textures_;
};

}  // namespace

std::vector<std::unique_ptr<Painter>> sdl_painters(const Scene& scene) {
    std::vector<std::unique_ptr<Painter>> painters;
    painters.push_back(std::make_unique<RendererPainter>(scene, false));
    if (std::ranges::any_of(scene.sprites, &SceneSprite::turned)) {
        painters.push_back(std::make_unique<RendererPainter>(scene, true));
        return painters;
    }
    painters.push_back(std::make_unique<BlitPainter>(scene, false));
    // Run-length encoding serves only blits that neither scale nor tint.
    const bool tinted =
        std::ranges::any_of(scene.sprites, [](const SceneSprite& sprite) { return sprite.tint != Color{}; });
    if (scene.zoom == 1 && !tinted) painters.push_back(std::make_unique<BlitPainter>(scene, true));
    return painters;
}

}  // namespace tw::bench
