#include <tickwork/render/canvas.hpp>

#include "cpu/rasterizer.hpp"
#include "pixel_grid.hpp"

#include <tickwork/render/draw_list.hpp>

#include <cstring>
#include <functional>
#include <vector>

namespace tw {
namespace {

bool holds(Vec2i size, Vec2i position) {
    return Recti::between({}, size).contains(position);
}

/// Notes one pixel of each run of `color` in the row `y`, from `left` up to `right`.
void seed_runs(ImageView image, int y, int left, int right, Pixel color, std::vector<Vec2i>& seeds) {
    if (y < 0 || y >= image.height) return;
    const Pixel* row = image.row(y);
    for (int x = left; x < right; ++x) {
        if (row[x] == color && (x == left || row[x - 1] != color)) seeds.push_back({x, y});
    }
}

}  // namespace

Canvas::Canvas(Image image) : image_(std::move(image)) {}

Result<Canvas> Canvas::create(Vec2i size, Color fill) {
    TW_TRY(Image::check_size(size.x, size.y));
    Canvas canvas{Image(size)};
    if (fill.a != 0) canvas.fill(fill);
    return canvas;
}

Result<Canvas> Canvas::from(ImageView pixels) {
    TW_TRY(Image::check_size(pixels.width, pixels.height));
    return Canvas(Image(pixels));
}

ImageView Canvas::view() const {
    return image_.view();
}

Vec2i Canvas::size() const {
    return image_.size();
}

Color Canvas::get(Vec2i position) const {
    return holds(size(), position) ? unpremultiply(view().at(position.x, position.y)) : transparent;
}

void Canvas::set(Vec2i position, Color color) {
    if (holds(size(), position)) image_.row(position.y)[position.x] = premultiply(color);
}

void Canvas::fill(Color color) {
    std::ranges::fill(image_.pixels(), premultiply(color));
}

void Canvas::fill(Recti area, Color color) {
    edit(area, [pixel = premultiply(color)](int, std::span<Pixel> row) { std::ranges::fill(row, pixel); });
}

void Canvas::flood_fill(Vec2i start, Color color) {
    if (!holds(size(), start)) return;
    const Pixel old_color = view().at(start.x, start.y);
    const Pixel new_color = premultiply(color);
    if (old_color == new_color) return;

    std::vector<Vec2i> seeds{start};
    while (!seeds.empty()) {
        const Vec2i seed = seeds.back();
        seeds.pop_back();
        Pixel* row = image_.row(seed.y);
        if (row[seed.x] != old_color) continue;
        int left = seed.x;
        int right = seed.x + 1;
        while (left > 0 && row[left - 1] == old_color) --left;
        while (right < image_.width() && row[right] == old_color) ++right;
        std::fill(row + left, row + right, new_color);
        seed_runs(view(), seed.y - 1, left, right, old_color, seeds);
        seed_runs(view(), seed.y + 1, left, right, old_color, seeds);
    }
}

void Canvas::edit(Recti area, RowEditor edit) {
    const Recti inside = detail::cropped(area, size());
    for (int y = inside.y; y < inside.bottom(); ++y)
        edit(y, std::span(image_.row(y) + inside.x, inside.width));
}

Result<Canvas> Canvas::copy(Recti area) const {
    TW_LET(result, create(area.size()));
    if (!detail::cropped(area, size()).empty()) result.paste(view(), -area.position());
    return std::move(result);
}

void Canvas::paste(ImageView pixels, Vec2i position) {
    const Recti inside = detail::cropped({position.x, position.y, pixels.width, pixels.height}, size());
    if (inside.empty()) return;
    const auto source = [&](int y) { return pixels.row(y - position.y) + (inside.x - position.x); };
    const auto destination = [&](int y) { return image_.row(y) + inside.x; };

    // When a canvas is pasted onto itself, each row must be read before it is overwritten.
    const bool upwards = std::less<const Pixel*>()(source(inside.y), destination(inside.y));
    for (int step = 0; step < inside.height; ++step) {
        const int y = upwards ? inside.bottom() - 1 - step : inside.y + step;
        std::memmove(destination(y), source(y), inside.width * sizeof(Pixel));
    }
}

Result<> Canvas::draw(DrawList& list) {
    const DrawFrame frame = list.finish();
    if (frame.passes.empty()) return list.status();
    if (frame.size != size()) {
        return fail(ErrorCode::invalid_argument, "a list begun at {}x{} cannot be drawn on a canvas of {}x{}",
                    frame.size.x, frame.size.y, size().x, size().y);
    }
    // The list may show this very canvas, so it is drawn on a copy.
    Canvas result{Image(view())};
    detail::Rasterizer rasterizer(detail::usable_kernels().front());
    rasterizer.reserve(list.usage());
    for (DrawPass pass : frame.passes) {
        if (!pass.canvas) pass.canvas = &result;
        // The default background leaves what is here.
        if (pass.canvas == &result && pass.clear == Pixel{0}) pass.clear.reset();
        rasterizer.draw_on_canvas(frame, pass);
    }
    paste(result.view(), {});
    return list.status();
}

}  // namespace tw
