#include "outline.hpp"

namespace tw::detail {

void Outline::add_edge(Vec2 from, Vec2 to) {
    broken_ = broken_ || !is_placeable(from) || !is_placeable(to);
    if (broken_) return;
    min_ = {std::min({min_.x, from.x, to.x}), std::min({min_.y, from.y, to.y})};
    max_ = {std::max({max_.x, from.x, to.x}), std::max({max_.y, from.y, to.y})};

    // Always working from the top gives neighbours that share an edge the very same crossings.
    const int winding = from.y < to.y ? 1 : -1;
    if (winding < 0) std::swap(from, to);
    const Recti& clip = recorder_.clip;
    const int top = pixel_edge(from.y, clip.y, clip.bottom());
    const int bottom = pixel_edge(to.y, clip.y, clip.bottom());
    if (top == bottom) return;
    const double slope = (to.x - from.x) / (to.y - from.y);
    broken_ = !recorder_.add_edge({.x = from.x + slope * (top + sample_offset - from.y),
                                   .slope = slope,
                                   .top = static_cast<std::uint16_t>(top),
                                   .bottom = static_cast<std::uint16_t>(bottom),
                                   .winding = winding});
}

void Outline::add_convex(std::span<const Vec2> corners, int winding) {
    double area = 0;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        area += cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
    }
    Vec2 previous = corners.back();
    for (const Vec2 corner : corners) {
        if (area * winding > 0) {
            add_edge(previous, corner);
        } else {
            add_edge(corner, previous);
        }
        previous = corner;
    }
}

Recti Outline::box() const {
    return broken_ ? Recti{} : covered_pixels(Rect::between(min_, max_), recorder_.clip);
}

EdgeRange Outline::take() {
    const std::span<ShapeEdge> edges = std::span(recorder_.edges()).subspan(first_);
    std::ranges::sort(edges, {}, &ShapeEdge::top);
    taken_ = true;
    return {static_cast<std::uint32_t>(first_), static_cast<std::uint32_t>(edges.size())};
}

void Outline::fill(const Style& style) {
    const Recti pixels = box();
    if (!pixels.empty() && !style.invisible()) recorder_.add(DrawKind::polygon, pixels, style, take());
}

}  // namespace tw::detail
