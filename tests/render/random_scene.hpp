#pragma once

#include <tickwork/core/random.hpp>
#include <tickwork/render/canvas.hpp>
#include <tickwork/render/draw_list.hpp>

#include "support/results.hpp"

#include <array>
#include <memory>
#include <vector>

namespace tw::test {

/// Seeded drawing with every call and option, and the images that it borrows.
class RandomScene {
public:
    static constexpr Vec2i size{151, 139};

    explicit RandomScene(std::uint64_t seed) : random_(seed) {
        images_ = {image({70, 45}, 0.55), image({33, 81}, 1), image({5, 3}, 0.3), image({90, 90}, 0.9)};
        tile_size_ =
            random_.chance(0.6) ? Vec2i{16, 16} : Vec2i{random_.integer(1, 20), random_.integer(1, 20)};
        for (std::size_t index = 1; index < palette_.size(); ++index) {
            const Vec2i corner{random_.integer(0, 12), random_.integer(0, 20)};
            palette_[index] = GridTile(*images_[index % 2], Recti::between(corner, corner + tile_size_));
        }
    }

    bool opaque_background = false;

    void draw_everything(DrawList& list, int count) {
        list.begin(size, random_.chance(0.5) && !opaque_background ? transparent : Color{40, 90, 160});
        for (int index = 0; index < count; ++index) {
            if (random_.chance(0.15)) change_state(list);
            switch (random_.integer(0, 9)) {
                case 0: tiles(list); break;
                case 1:
                case 2: shape(list); break;
                case 3: mesh(list); break;
                case 4: scanlines(list); break;
                default: sprite(list, random_.chance(0.5));
            }
        }
    }

    /// Sprites piled so deep that most are hidden.
    void draw_crowd(DrawList& list, int count) {
        list.begin(size);
        if (random_.chance(0.5)) tiles(list);
        for (int index = 0; index < count; ++index) sprite(list, random_.chance(0.05));
    }

    /// Wide pictures with whole rows that are clear or opaque, side by side and one behind the other.
    void draw_backdrops(DrawList& list) {
        list.begin(size, {40, 90, 160});
        for (int layer = random_.integer(1, 9); layer > 0; --layer) {
            Image bands(image({random_.integer(128, 170), random_.integer(1, 150)}, 0.5)->view());
            int kind = 0;
            for (int y = 0; y < bands.height(); ++y) {
                if (random_.chance(0.1)) kind = random_.integer(0, 2);
                for (Pixel& pixel : std::span(bands.row(y), bands.width()))
                    pixel = std::array<Pixel, 3>{pixel | 0xff000000, 0, pixel}[kind];
            }
            const Image& picture = *backdrops_.emplace_back(share(std::move(bands)));
            SpriteOptions options{.position = {random_.uniform(-100, 2), place().y},
                                  .flip_x = random_.chance(0.3),
                                  .flip_y = random_.chance(0.05),
                                  .tint = tint(),
                                  .blend = blend()};
            for (; options.position.x < size.x; options.position.x += picture.width()) {
                list.sprite(picture, options);
                if (random_.chance(0.2)) options.position += Vec2i{random_.integer(-1, 1), 3}.as<double>();
            }
        }
        sprite(list, false);
    }

private:
    /// Opaque, clear and partly clear pixels, in runs.
    std::shared_ptr<const Image> image(Vec2i extent, double solid_share) {
        Image result(extent);
        Color run;
        for (Pixel& pixel : result.pixels()) {
            if (random_.chance(0.1))
                run.a = random_.chance(solid_share) ? 255 : (random_.chance(0.7) ? 0 : byte());
            pixel = premultiply({byte(), byte(), byte(), run.a});
        }
        return share(std::move(result));
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(random_.next()); }
    Color color() { return {byte(), byte(), byte(), random_.chance(0.5) ? std::uint8_t{255} : byte()}; }
    Color tint() { return random_.chance(0.7) ? Color{} : color(); }
    Blend blend() { return random_.chance(0.7) ? Blend::alpha : static_cast<Blend>(random_.integer(1, 3)); }
    Sampling sampling() { return random_.chance(0.7) ? Sampling::nearest : Sampling::smooth; }
    Vec2 place() { return {random_.uniform(-30, size.x + 10), random_.uniform(-30, size.y + 10)}; }
    double factor() { return random_.uniform(0.4, 3) * (random_.chance(0.2) ? -1 : 1); }
    const Image& any_image() { return *images_[random_.integer(0, static_cast<int>(images_.size()) - 1)]; }

    void change_state(DrawList& list) {
        switch (random_.integer(0, 6)) {
            case 0: list.set_view(Affine::from(place() / 4, random_.uniform(-1, 1), {factor(), 1.2})); break;
            case 1: list.set_view(Affine::from(place() / -4, 0, Vec2{1, 1} * random_.integer(2, 3))); break;
            case 2: list.set_view(Affine::from(place() / 4, 0, {factor(), factor()})); break;
            case 3: list.set_clip({random_.integer(0, 50), random_.integer(0, 50), 77, 83}); break;
            case 4: list.set_channels({random_.chance(0.7), random_.chance(0.7), random_.chance(0.7)}); break;
            default: list.set_view({}); list.reset_clip();
        }
    }

    void sprite(DrawList& list, bool transformed) {
        const Image& source = any_image();
        SpriteOptions options{.position = place(),
                              .flip_x = random_.chance(0.3),
                              .flip_y = random_.chance(0.3),
                              .tint = tint(),
                              .blend = blend(),
                              .layer = random_.integer(-1, 1)};
        if (random_.chance(0.6)) {
            options.source.x = random_.integer(0, source.width() - 1);
            options.source.y = random_.integer(0, source.height() - 1);
            options.source.width = random_.integer(1, source.width() - options.source.x);
            options.source.height = random_.integer(1, source.height() - options.source.y);
        }
        if (transformed) {
            options.scale = {factor(), factor()};
            options.angle = random_.chance(0.5) ? random_.uniform(-pi, pi) : 0;
            options.sampling = sampling();
        }
        list.sprite(source, options);
    }

    void tiles(DrawList& list) {
        const TileGrid grid{.palette = palette_,
                            .tile_size = tile_size_,
                            .cells = {-3, -2, 80, 20},
                            .position = place() / -8,
                            .tint = tint(),
                            .blend = blend(),
                            .layer = -1};
        const bool opaque = random_.chance(0.4);
        list.tiles(grid, [&](Vec2i, std::span<GridCell> row) {
            for (GridCell& cell : row) {
                cell = opaque ? 2 * random_.integer(0, 3) + 1 : std::max(0, random_.integer(-6, 9));
                if (random_.chance(0.3))
                    cell |= static_cast<GridCell>(random_.integer(1, 7)) * cell_transpose;
            }
        });
    }

    void shape(DrawList& list) {
        const ShapeOptions options{
            .color = color(), .stroke = random_.chance(0.5) ? 0 : random_.uniform(0.5, 9), .blend = blend()};
        const std::array points{place(), place(), place(), place(), place()};
        switch (random_.integer(0, 4)) {
            case 0: list.rectangle(Rect::around(place(), {random_.uniform(1, 99), 40.3}), options); break;
            case 1: list.circle(place(), random_.uniform(0.3, 60), options); break;
            case 2: list.polygon(points, options); break;
            case 3: list.polyline(points, options); break;
            default: list.point(place(), options);
        }
    }

    void mesh(DrawList& list) {
        const Image& source = any_image();
        std::array<MeshVertex, 6> vertices;
        for (MeshVertex& vertex : vertices) {
            const Vec2 texel{random_.uniform(0, source.width()), random_.uniform(0, source.height())};
            vertex = {place(), texel, color()};
        }
        list.mesh(random_.chance(0.7) ? &source : nullptr, vertices, {},
                  {.tint = tint(), .blend = blend(), .sampling = sampling()});
    }

    void scanlines(DrawList& list) {
        std::array<Scanline, 23> rows;
        for (Scanline& row : rows)
            row = {place() / 3, {factor(), random_.chance(0.5) ? 0 : factor()}, tint()};
        list.scanlines(any_image(), {random_.integer(-9, 60), random_.integer(-9, 120), 101, 23}, rows,
                       {.wrap = random_.chance(0.6), .blend = blend(), .sampling = sampling()});
    }

    Random random_;
    std::vector<std::shared_ptr<const Image>> backdrops_;
    std::vector<std::shared_ptr<const Image>> images_;
    std::array<GridTile, 9> palette_;
    Vec2i tile_size_;
};

}  // namespace tw::test
