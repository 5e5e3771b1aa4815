// Drawing an image that is scaled, turned or repeated.

#if defined(TICKWORK_PROJECTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_PROJECTION_INL
#undef TICKWORK_PROJECTION_INL
#else
#define TICKWORK_PROJECTION_INL
#endif

#include "sampling-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

/// A window seen through a map.
struct Projection {
    TexelMap map;
    Window window;
    Recti area;     ///< The pixels to look at, counted from the map's origin. At most a band high.
    Pixel* target;  ///< The top left one of them.
    std::ptrdiff_t stride;

    [[nodiscard]] HWY_INLINE Pixel* at(int x, int y) const {
        return target + (y - area.y) * stride + (x - area.x);
    }
};

/// For each row of a projection, exactly the columns in which its window is seen.
class RowSpans {
public:
    HWY_INLINE RowSpans(const Projection& projection, bool wrap) {
        const Recti& area = projection.area;
        const Recti& window = projection.window.area;
        const Vec2f pixels_per_texel{inverse(projection.map.u.per_x), inverse(projection.map.v.per_x)};
        for (int row = 0; row < area.height; row += lanes) {
            const Floats y = counting(area.y + row);
            Floats left = floats(area.x);
            Floats right = floats(area.right());
            if (!wrap) {
                narrow(projection.map.u, pixels_per_texel.x, window.x, window.right(), y, left, right);
                narrow(projection.map.v, pixels_per_texel.y, window.y, window.bottom(), y, left, right);
                left = hn::Ceil(hn::Min(left, floats(area.right())));
                right = hn::Floor(hn::Max(right, left));
                trim(projection, y, left, right);
            }
            hn::StoreU(hn::ConvertInRangeTo(as_ints, left), as_ints, left_ + row);
            hn::StoreU(hn::ConvertInRangeTo(as_ints, right), as_ints, right_ + row);
        }
    }

    [[nodiscard]] HWY_INLINE int left(int row) const { return left_[row]; }
    [[nodiscard]] HWY_INLINE int right(int row) const { return right_[row]; }

private:
    /// Zero for a slope too slight to narrow anything.
    static HWY_INLINE float inverse(float slope) {
        constexpr float least_slope = 1e-12F;
        return std::abs(slope) < least_slope ? 0 : 1 / slope;
    }

    /// Narrows the spans to where `gradient` may be from `low` up to `high`, erring on the wide side.
    static HWY_INLINE void narrow(const Gradient& gradient, float pixels_per_texel, int low, int high,
                                  Floats y, Floats& left, Floats& right) {
        // Comfortably more than the relative error of a few float operations.
        constexpr float slack = 1e-6F;
        if (pixels_per_texel == 0) return;
        const Floats start = evaluate(gradient, floats(0), y);
        const Floats per_texel = hn::Set(as_floats, pixels_per_texel);
        const Floats enter = hn::Mul(hn::Sub(floats(low), start), per_texel);
        const Floats leave = hn::Mul(hn::Sub(floats(high), start), per_texel);
        const Floats magnitude = hn::Mul(hn::Add(hn::Abs(start), floats(high)), hn::Abs(per_texel));
        const Floats margin = hn::Mul(magnitude, hn::Set(as_floats, slack));
        left = hn::Max(left, hn::Sub(hn::Min(enter, leave), margin));
        right = hn::Min(right, hn::Add(hn::Add(hn::Max(enter, leave), margin), floats(1)));
    }

    /// Steps each end inwards until it is on the window, which it nearly always is at once.
    static HWY_INLINE void trim(const Projection& projection, Floats y, Floats& left, Floats& right) {
        const Floats one = floats(1);
        while (true) {
            const auto open = hn::Lt(left, right);
            const auto left_misses = hn::AndNot(sees(projection, left, y), open);
            const auto right_misses = hn::AndNot(sees(projection, hn::Sub(right, one), y), open);
            if (hn::AllFalse(as_floats, hn::Or(left_misses, right_misses))) return;
            left = hn::Add(left, hn::IfThenElseZero(left_misses, one));
            right = hn::Sub(right, hn::IfThenElseZero(right_misses, one));
        }
    }

    static HWY_INLINE FloatMask sees(const Projection& projection, Floats x, Floats y) {
        const Recti& window = projection.window.area;
        return hn::And(between(evaluate(projection.map.u, x, y), window.x, window.right()),
                       between(evaluate(projection.map.v, x, y), window.y, window.bottom()));
    }

    std::int32_t left_[max_band_rows];
    std::int32_t right_[max_band_rows];
};

/// Vectors of pixels whose texels have been located but not yet read. Keeping the two steps apart lets the
/// processor work on many reads at once.
class TexelQueue {
public:
    static constexpr int capacity = 64;

    HWY_INLINE void set(std::size_t index, Ints offsets, Pixel* target) {
        hwy::Prefetch(target + lanes - 1);
        hn::Store(offsets, as_ints, offsets_[index]);
        targets_[index] = target;
    }

    /// Paints the first `size` entries.
    template <class Brush>
    HWY_NOINLINE void flush(const Brush brush, const Pixel* texels, std::size_t size) const {
        for (std::size_t index = 0; index < size; ++index)
            paint(brush, gather(texels, offsets_[index]), targets_[index]);
    }

private:
    HWY_ALIGN std::int32_t offsets_[capacity][lanes];
    Pixel* targets_[capacity];
};

/// Takes the nearest texels through any map.
template <bool Wrap, class Brush>
HWY_NOINLINE void draw_nearest(const Brush brush, const Projection projection) {
    const Recti& area = projection.area;
    const Window& window = projection.window;
    const Pixel* texels = lowest_texel(window);
    // The lanes past the end of a span read a clear pixel, and so change nothing.
    const Ints unused = hn::Set(as_ints, static_cast<std::int32_t>(window.clear - texels));
    const RowSpans spans(projection, Wrap);
    TexelQueue queue;
    std::size_t queued = 0;
    for (int y = area.y; y < area.bottom(); ++y) {
        const int left = spans.left(y - area.y);
        const int right = spans.right(y - area.y);
        const Floats end = floats(right);
        Floats columns = counting(left);
        Pixel* target = projection.at(left, y);
        for (int x = left; x < right; x += lanes, target += lanes) {
            const Floats u = evaluate(projection.map.u, columns, floats(y));
            const Floats v = evaluate(projection.map.v, columns, floats(y));
            const Ints offsets = Wrap ? wrapped_offsets(window, u, v) : offsets_within(window, u, v);
            queue.set(queued, hn::IfThenElse(hn::RebindMask(as_ints, hn::Lt(columns, end)), offsets, unused),
                      target);
            columns = hn::Add(columns, floats(lanes));
            if (HWY_UNLIKELY(++queued == TexelQueue::capacity))
                queue.flush(brush, texels, std::exchange(queued, 0));
        }
    }
    queue.flush(brush, texels, queued);
}

HWY_NOINLINE inline void draw_smooth(const AnyBrush brush, const Projection projection, bool wrap) {
    const Recti& area = projection.area;
    const RowSpans spans(projection, wrap);
    for (int y = area.y; y < area.bottom(); ++y) {
        const int right = spans.right(y - area.y);
        for (int x = spans.left(y - area.y); x < right; x += lanes) {
            const Floats u = evaluate(projection.map.u, counting(x), floats(y));
            const Floats v = evaluate(projection.map.v, counting(x), floats(y));
            paint(brush, sample_smooth(projection.window, u, v, wrap), hn::FirstN(as_pixels, right - x),
                  projection.at(x, y));
        }
    }
}

/// True if the texels of any vector of pixels lie within one vector of memory.
HWY_INLINE bool is_upright_zoom(const Projection& projection) {
    constexpr float most_texels_per_pixel = 0.95F;
    return projection.map.u.per_y == 0 && projection.map.v.per_x == 0 &&
           std::abs(projection.map.u.per_x) <= most_texels_per_pixel &&
           std::abs(projection.window.step_u) == 1;
}

/// Every row of an upright zoom shuffles its texels the same way, so this goes down columns of vectors.
template <class Brush>
HWY_NOINLINE void draw_zoomed(const Brush brush, const Projection projection) {
    const Recti& area = projection.area;
    const Window& window = projection.window;
    const Pixel* sources[max_band_rows];
    int top = area.y;
    int count = 0;
    for (int y = area.y; y < area.bottom(); ++y) {
        const float v = projection.map.v.at(0, static_cast<float>(y));
        if (!(v >= static_cast<float>(window.area.y) && v < static_cast<float>(window.area.bottom())))
            continue;
        if (count == 0) top = y;
        sources[count++] = window.first + (static_cast<int>(v) - window.area.y) * window.step_v;
    }

    for (int x = area.x; x < area.right(); x += lanes) {
        const Floats u = evaluate(projection.map.u, counting(x), floats(0));
        const PixelMask inside =
            hn::And(hn::FirstN(as_pixels, area.right() - x),
                    hn::RebindMask(as_pixels, between(u, window.area.x, window.area.right())));
        if (hn::AllFalse(as_pixels, inside)) continue;
        const Ints offsets = column_offsets(window, u);
        const int least = hn::ReduceMin(as_ints, offsets);
        const Ints places = hn::Min(hn::Sub(offsets, hn::Set(as_ints, least)), hn::Set(as_ints, lanes - 1));
        const auto order = hn::IndicesFromVec(as_pixels, places);
        Pixel* target = projection.at(x, top);
        for (int row = 0; row < count; ++row) {
            const Pixels texels = hn::TableLookupLanes(hn::LoadU(as_pixels, sources[row] + least), order);
            paint(brush, texels, inside, target + row * projection.stride);
        }
    }
}

HWY_INLINE void draw_projection(const DrawCommand& command, bool opaque_texels,
                                const Projection& projection) {
    const bool wrap = command.flags.has(DrawFlag::wrap);
    if (command.flags.has(DrawFlag::smooth)) {
        draw_smooth(AnyBrush(command.color, command.blend), projection, wrap);
    } else if (wrap) {
        draw_nearest<true>(AnyBrush(command.color, command.blend), projection);
    } else if (is_upright_zoom(projection)) {
        with_brush(command, opaque_texels,
                   [&](const auto& brush) HWY_ATTR { draw_zoomed(brush, projection); });
    } else if (is_plain(command)) {
        draw_nearest<false>(OverBrush{}, projection);
    } else {
        draw_nearest<false>(AnyBrush(command.color, command.blend), projection);
    }
}

/// A projection over `area`, which is within the band and the command's box.
HWY_INLINE Projection project(const DrawCommand& command, const TexelMap& map, const Window& window,
                              const Recti& area, const Band& band) {
    return {.map = map,
            .window = window,
            .area = {area.x - command.box.left, area.y - command.box.top, area.width, area.height},
            .target = band.at(area.x, area.y),
            .stride = band.stride};
}

HWY_NOINLINE inline void draw_mapped(const DrawCommand& command, const MappedImage& mapped,
                                     const Band& band) {
    const ImageMasks* masks = command.image->masks();
    draw_projection(
        command, masks && masks->opaque(),
        project(command, mapped.map, window_of(*command.image, mapped.source), band.crop(command.box), band));
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
