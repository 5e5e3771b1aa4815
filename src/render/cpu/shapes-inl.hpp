// Drawing rectangles, ellipses, polygons and the triangles of meshes.

#if defined(TICKWORK_SHAPES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_SHAPES_INL
#undef TICKWORK_SHAPES_INL
#else
#define TICKWORK_SHAPES_INL
#endif

#include "sampling-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

/// Calls `draw` with the cheapest brush that gives the command's blend to its colour.
template <class Draw>
HWY_INLINE void with_plain_brush(const DrawCommand& command, const Draw& draw) {
    if (command.blend != Blend::alpha) {
        draw(AnyBrush(~Pixel{0}, command.blend));
    } else if (command.color >> 24 == 255) {
        draw(CopyBrush{});
    } else {
        draw(OverBrush{});
    }
}

template <class Brush>
HWY_INLINE void fill_area(const Brush& brush, Pixel color, const Recti area, const Band band) {
    for (int y = area.y; y < area.bottom(); ++y) {
        paint_run(brush, hn::Set(as_pixels, color), band.at(area.x, y), area.width);
    }
}

HWY_NOINLINE inline void draw_fill(const DrawCommand& command, const Band& band) {
    with_plain_brush(command, [&](const auto& brush) HWY_ATTR {
        fill_area(brush, command.color, band.crop(command.box), band);
    });
}

HWY_NOINLINE inline void draw_shape(const DrawFrame& frame, const DrawCommand& command, const Band& band,
                                    SpanScanner& scanner) {
    const Recti area = band.crop(command.box);
    with_plain_brush(command, [&](const auto& brush) HWY_ATTR {
        scanner.scan(frame, command, area.y, area.bottom(), [&](int y, int left, int right) HWY_ATTR {
            paint_run(brush, hn::Set(as_pixels, command.color), band.at(left, y), right - left);
        });
    });
}

HWY_INLINE Words shade_channels(const Gradient& low, const Gradient& high, Floats x, Floats y) {
    const Floats half = hn::Set(as_floats, 0.5F);
    const Ints low_values = texel_index(hn::Add(evaluate(low, x, y), half), 0, 256);
    const Ints high_values = texel_index(hn::Add(evaluate(high, x, y), half), 0, 256);
    return hn::BitCast(as_words, hn::Or(low_values, hn::ShiftLeft<16>(high_values)));
}

HWY_NOINLINE inline void draw_triangle(const DrawFrame& frame, const DrawCommand& command, const Band& band,
                                       SpanScanner& scanner) {
    const auto& triangle = frame.detail<ShadedTriangle>(command);
    const auto& [red, green, blue, alpha] = triangle.color;
    const Image* image = command.image;
    const Window window = image ? window_of(*image, Recti::between({}, image->size())) : Window{};
    const AnyBrush brush(~Pixel{0}, command.blend);
    const Recti area = band.crop(command.box);
    scanner.scan(frame, command, area.y, area.bottom(), [&](int y, int left, int right) HWY_ATTR {
        const Floats row = floats(y - command.box.top);
        for (int x = left; x < right; x += lanes) {
            const Floats columns = counting(x - command.box.left);
            const Channels shade{shade_channels(red, blue, columns, row),
                                 shade_channels(green, alpha, columns, row)};
            Pixels source = join(shade);
            if (image) {
                const Floats u = evaluate(triangle.map.u, columns, row);
                const Floats v = evaluate(triangle.map.v, columns, row);
                const bool smooth = command.flags.has(DrawFlag::smooth);
                source = multiply(smooth ? sample_smooth(window, u, v, false) : sample_nearest(window, u, v),
                                  to_factors(shade));
            }
            paint(brush, source, hn::FirstN(as_pixels, right - x), band.at(x, y));
        }
    });
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
