#include <tickwork/render/draw_commands.hpp>

#include "pixel_grid.hpp"

namespace tw {
namespace {

using detail::pixel_edge;

void scan_ellipse(const EllipseShape& ellipse, const Recti& area, SpanScanner::Visitor visit) {
    // Along a row, the squared distance from the disc's centre is a parabola in x.
    const Vec2 step = ellipse.to_disc.x_axis;
    const double per_square = 1 / dot(step, step);
    for (int y = area.y; y < area.bottom(); ++y) {
        const Vec2 start = ellipse.to_disc.point({0, y + detail::sample_offset});
        const double middle = -dot(start, step) * per_square;
        const Vec2 nearest = start + step * middle;
        const auto half_chord = [&](double radius) {
            return std::sqrt(std::max(0.0, (radius * radius - dot(nearest, nearest)) * per_square));
        };
        const auto visit_between = [&](double from, double to) {
            const int left = pixel_edge(middle + from, area.x, area.right());
            const int right = pixel_edge(middle + to, area.x, area.right());
            if (left < right) visit(y, left, right);
        };

        const double outer = half_chord(1);
        const double inner = ellipse.hole > 0 ? half_chord(ellipse.hole) : 0;
        if (inner > 0) {
            visit_between(-outer, -inner);
            visit_between(inner, outer);
        } else {
            visit_between(-outer, outer);
        }
    }
}

}  // namespace

void SpanScanner::reserve(const DrawLimits& limits) {
    crossings_.reserve(limits.max_vertices);
}

void SpanScanner::scan(const DrawFrame& frame, const DrawCommand& command, int top, int bottom,
                       Visitor visit) {
    const Recti area{command.box.left, top, command.box.width(), bottom - top};
    if (command.kind == DrawKind::ellipse) {
        scan_ellipse(frame.detail<EllipseShape>(command), area, visit);
        return;
    }
    const EdgeRange range = command.kind == DrawKind::polygon ? frame.detail<EdgeRange>(command)
                                                              : frame.detail<ShadedTriangle>(command).edges;
    scan_edges(frame.edges.subspan(range.first, range.count), area, visit);
}

void SpanScanner::scan_edges(std::span<const ShapeEdge> edges, const Recti& area, Visitor visit) {
    crossings_.clear();
    auto waiting = edges.begin();
    for (int y = area.y; y < area.bottom(); ++y) {
        std::erase_if(crossings_, [y](const Crossing& crossing) { return crossing.edge->bottom <= y; });
        for (; waiting != edges.end() && waiting->top <= y; ++waiting) {
            if (waiting->bottom > y) crossings_.push_back({&*waiting, 0});
        }
        for (Crossing& crossing : crossings_) {
            const ShapeEdge& edge = *crossing.edge;
            crossing.x = pixel_edge(edge.x + edge.slope * (y - edge.top), area.x, area.right());
        }
        if (!std::ranges::is_sorted(crossings_, {}, &Crossing::x))
            std::ranges::sort(crossings_, {}, &Crossing::x);

        int winding = 0;
        int left = 0;
        for (const Crossing& crossing : crossings_) {
            if (winding == 0) left = crossing.x;
            winding += crossing.edge->winding;
            if (winding == 0 && left < crossing.x) visit(y, left, crossing.x);
        }
    }
}

}  // namespace tw
