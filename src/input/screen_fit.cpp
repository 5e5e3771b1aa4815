#include <tickwork/input/screen_fit.hpp>

namespace tw {
namespace {

Vec2i at_least_one(Vec2i size) {
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

Vec2i picture_size(Vec2i logical, Vec2i pixels, ScreenScaling scaling) {
    if (scaling == ScreenScaling::stretch) return pixels;
    double scale =
        std::min(static_cast<double>(pixels.x) / logical.x, static_cast<double>(pixels.y) / logical.y);
    if (scaling == ScreenScaling::integer && scale >= 1) scale = std::floor(scale);
    return at_least_one(Vec2{std::round(logical.x * scale), std::round(logical.y * scale)}.as<int>());
}

}  // namespace

ScreenFit::ScreenFit(Vec2i logical, Vec2i window, Vec2i pixels, ScreenScaling scaling)
    : logical_(at_least_one(logical)) {
    window = at_least_one(window);
    pixels = at_least_one(pixels);
    density_ = {static_cast<double>(pixels.x) / window.x, static_cast<double>(pixels.y) / window.y};
    const Vec2i size = picture_size(logical_, pixels, scaling);
    const Vec2i margin = (pixels - size) / 2;
    area_ = {margin.x, margin.y, size.x, size.y};
}

Vec2 ScreenFit::to_logical(Vec2 window_point) const {
    const Vec2 inside = scaled(window_point, density_) - area_.position().as<double>();
    return {inside.x * logical_.x / area_.width, inside.y * logical_.y / area_.height};
}

Vec2 ScreenFit::to_window(Vec2 logical_point) const {
    const Vec2 pixel{area_.x + logical_point.x * area_.width / logical_.x,
                     area_.y + logical_point.y * area_.height / logical_.y};
    return {pixel.x / density_.x, pixel.y / density_.y};
}

}  // namespace tw
