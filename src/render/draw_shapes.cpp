// The calls of `DrawList` that draw a figure in one colour.

#include "outline.hpp"

namespace tw {
namespace {

using detail::DrawRecorder;
using detail::Outline;
using detail::Style;

/// A corner whose point would reach further than this many half widths is cut off flat.
constexpr double miter_limit = 4;

Style style_of(const ShapeOptions& options) {
    return detail::style_of(options, options.color);
}

/// How many pixels long the view makes a unit, on average over the directions.
double zoom_of(const Affine& view) {
    return std::sqrt(std::abs(view.determinant()));
}

bool is_hairline(double stroke, const Affine& view) {
    return !(stroke * zoom_of(view) > 1);
}

/// The centre of the pixel that a sprite's corner at `point` would take.
Vec2 pixel_center(Vec2 point) {
    return {std::ceil(point.x - detail::sample_offset) + 0.5,
            std::ceil(point.y - detail::sample_offset) + 0.5};
}

std::array<Vec2, 4> mapped(const Affine& view, const std::array<Vec2, 4>& corners) {
    return {view.point(corners[0]), view.point(corners[1]), view.point(corners[2]), view.point(corners[3])};
}

std::array<Vec2, 4> corners_of(const Rect& area) {
    return {area.position(), Vec2{area.right(), area.y}, Vec2{area.right(), area.bottom()},
            Vec2{area.x, area.bottom()}};
}

void add_fill(DrawRecorder& recorder, const Rect& area, const Style& style) {
    const Recti box = detail::covered_pixels(area, recorder.clip);
    if (box.empty() || style.invisible()) return;
    if (DrawCommand* command = recorder.add(DrawKind::fill, box, style)) {
        command->flags.set(DrawFlag::opaque, style.hides());
    }
}

/// One pixel for each step along the longer axis, both ends included.
void add_hairline(Outline& outline, Vec2 from, Vec2 to) {
    from = pixel_center(from);
    to = pixel_center(to);
    const Vec2 run = to - from;
    const double steps = std::max(std::abs(run.x), std::abs(run.y));
    const Vec2 half_step = steps > 0 ? run / (2 * steps) : Vec2{0.5, 0};
    const Vec2 across = std::abs(run.x) >= std::abs(run.y) ? Vec2{0, 0.5} : Vec2{0.5, 0};
    from -= half_step;
    to += half_step;
    outline.add_convex(std::array{from - across, to - across, to + across, from + across});
}

/// Builds the outline of thick joined lines.
class Stroke {
public:
    Stroke(Outline& outline, const Affine& view, double width)
        : outline_(outline), view_(view), half_width_(width / 2) {}

    void add_segment(Vec2 from, Vec2 to) {
        if (from == to) return;
        const Vec2 side = perpendicular(normalized(to - from)) * half_width_;
        outline_.add_convex(mapped(view_, {from - side, to - side, to + side, from + side}));
        if (first_side_) {
            add_joint(from, last_side_, side);
        } else {
            first_side_ = side;
        }
        last_side_ = side;
    }

    /// Joins the last segment to the first, at `corner`.
    void close(Vec2 corner) {
        if (first_side_) add_joint(corner, last_side_, *first_side_);
    }

private:
    /// Fills the notch on the outside of a turn.
    void add_joint(Vec2 corner, Vec2 before, Vec2 after) {
        if (cross(before, after) > 0) {
            before = -before;
            after = -after;
        }
        const Vec2 middle = (before + after) / 2;
        const double reach = half_width_ / length(middle);
        const Vec2 tip = reach <= miter_limit ? middle * (reach * reach) : middle;
        outline_.add_convex(mapped(view_, {corner, corner + before, corner + tip, corner + after}));
    }

    Outline& outline_;
    const Affine& view_;
    double half_width_;
    std::optional<Vec2> first_side_;
    Vec2 last_side_;
};

void add_path(DrawRecorder& recorder, std::span<const Vec2> points, bool closed,
              const ShapeOptions& options) {
    if (points.size() < 2) return;
    const Affine& view = recorder.view;
    const bool hairline = is_hairline(options.stroke, view);
    Outline outline(recorder);
    Stroke stroke(outline, view, options.stroke);
    for (std::size_t index = 0; index < points.size() - (closed ? 0 : 1); ++index) {
        const Vec2 from = points[index];
        const Vec2 to = points[index + 1 == points.size() ? 0 : index + 1];
        if (hairline) {
            add_hairline(outline, view.point(from), view.point(to));
        } else {
            stroke.add_segment(from, to);
        }
    }
    if (closed) stroke.close(points.front());
    outline.fill(style_of(options));
}

}  // namespace

void DrawList::point(Vec2 position, const ShapeOptions& options) {
    if (is_hairline(options.stroke, view())) {
        add_fill(*recorder_, Rect::around(pixel_center(view().point(position)), {1, 1}), style_of(options));
        return;
    }
    ShapeOptions filled = options;
    filled.stroke = 0;
    rectangle(Rect::around(position, {options.stroke, options.stroke}), filled);
}

void DrawList::line(Vec2 from, Vec2 to, const ShapeOptions& options) {
    polyline(std::array{from, to}, options);
}

void DrawList::polyline(std::span<const Vec2> points, const ShapeOptions& options) {
    add_path(*recorder_, points, false, options);
}

void DrawList::rectangle(const Rect& area, const ShapeOptions& options) {
    if (area.empty() || view().determinant() == 0) return;
    const Rect hole =
        options.stroke > 0 ? area.grown(-std::max(options.stroke, 1 / zoom_of(view()))) : Rect{};
    if (hole.empty() && view().x_axis.y == 0 && view().y_axis.x == 0) {
        add_fill(*recorder_, view().bounds(area), style_of(options));
        return;
    }
    Outline outline(*recorder_);
    outline.add_convex(mapped(view(), corners_of(area)));
    if (!hole.empty()) outline.add_convex(mapped(view(), corners_of(hole)), -1);
    outline.fill(style_of(options));
}

void DrawList::circle(Vec2 center, double radius, const ShapeOptions& options) {
    const Affine from_disc = view() * Affine{{radius, 0}, {0, radius}, center};
    const Vec2 reach{length(Vec2{from_disc.x_axis.x, from_disc.y_axis.x}),
                     length(Vec2{from_disc.x_axis.y, from_disc.y_axis.y})};
    const Recti box = detail::covered_pixels(Rect::around(from_disc.origin, reach * 2), clip());
    const Style style = style_of(options);
    if (!(radius > 0) || box.empty() || style.invisible() || from_disc.determinant() == 0) return;

    EllipseShape ellipse{.to_disc = from_disc.inverse()};
    if (options.stroke > 0) ellipse.hole = 1 - std::max(options.stroke, 1 / zoom_of(view())) / radius;
    recorder_->add(DrawKind::ellipse, box, style, ellipse);
}

void DrawList::triangle(Vec2 a, Vec2 b, Vec2 c, const ShapeOptions& options) {
    polygon(std::array{a, b, c}, options);
}

void DrawList::polygon(std::span<const Vec2> points, const ShapeOptions& options) {
    if (options.stroke > 0) {
        add_path(*recorder_, points, true, options);
        return;
    }
    if (points.size() < 3) return;
    Outline outline(*recorder_);
    Vec2 previous = view().point(points.back());
    for (const Vec2 point : points) {
        const Vec2 corner = view().point(point);
        outline.add_edge(previous, corner);
        previous = corner;
    }
    outline.fill(style_of(options));
}

}  // namespace tw
