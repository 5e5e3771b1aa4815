// Drawing an image that is scaled, turned or repeated.

#if defined(TICKWORK_SAMPLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_SAMPLING_INL
#undef TICKWORK_SAMPLING_INL
#else
#define TICKWORK_SAMPLING_INL
#endif

#include "brushes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

/// The texels that a `TexelMap` finds in one rectangle of its plane.
struct Window {
    Recti area;
    const Pixel* first;  ///< The texel at the top left of `area`.
    int step_u;          ///< Pixels in memory from one texel to the next along each axis.
    int step_v;
};

HWY_INLINE Window window_of(const Image& image, const Recti& source) {
    return {{0, 0, source.width, source.height}, image.view().row(source.y) + source.x, 1, image.width()};
}

HWY_INLINE Floats floats(int value) {
    return hn::Set(as_floats, static_cast<float>(value));
}

/// The numbers from `first` on.
HWY_INLINE Floats counting(int first) {
    return hn::Add(floats(first), hn::Iota(as_floats, 0));
}

/// `Gradient::at` for a vector of pixels in the row `y`.
HWY_INLINE Floats evaluate(const Gradient& gradient, Floats x, int y) {
    const float at_left = gradient.origin + gradient.per_y * static_cast<float>(y);
    return hn::Add(hn::Set(as_floats, at_left), hn::Mul(hn::Set(as_floats, gradient.per_x), x));
}

HWY_INLINE PixelMask between(Floats value, int low, int high) {
    return hn::RebindMask(as_pixels, hn::And(hn::Ge(value, floats(low)), hn::Lt(value, floats(high))));
}

/// The whole part of each coordinate, kept from `low` up to `high` and counted from `low`.
HWY_INLINE Ints texel_index(Floats coordinate, int low, int high) {
    const Floats kept = hn::Min(hn::Max(coordinate, floats(low)), floats(high - 1));
    return hn::Sub(hn::ConvertInRangeTo(as_ints, kept), hn::Set(as_ints, low));
}

HWY_INLINE Ints column_offsets(const Window& window, Floats u) {
    return hn::Mul(texel_index(u, window.area.x, window.area.right()), hn::Set(as_ints, window.step_u));
}

HWY_INLINE Ints row_offsets(const Window& window, Floats v) {
    return hn::Mul(texel_index(v, window.area.y, window.area.bottom()), hn::Set(as_ints, window.step_v));
}

/// Offsets are negative in a flipped tile, and Highway's gather takes none that are.
HWY_INLINE Pixels gather(const Window& window, Ints offsets) {
    const int lowest = std::min(0, (window.area.width - 1) * window.step_u) +
                       std::min(0, (window.area.height - 1) * window.step_v);
    return hn::GatherIndex(as_pixels, window.first + lowest, hn::Sub(offsets, hn::Set(as_ints, lowest)));
}

HWY_INLINE Pixels sample_nearest(const Window& window, Floats u, Floats v) {
    return gather(window, hn::Add(column_offsets(window, u), row_offsets(window, v)));
}

HWY_INLINE Floats wrapped(Floats coordinate, int size) {
    return hn::Sub(coordinate, hn::Mul(hn::Floor(hn::Div(coordinate, floats(size))), floats(size)));
}

/// The two texels that a smooth sample falls between on one axis.
struct Neighbours {
    Floats before;
    Floats after;
    Words weight;  ///< Of the second, out of 256.
};

HWY_INLINE Neighbours neighbours(Floats coordinate, int size, bool wrap) {
    const Floats from_center = hn::Sub(coordinate, hn::Set(as_floats, 0.5F));
    const Floats before = hn::Floor(from_center);
    const Floats after = hn::Add(before, floats(1));
    const Floats share =
        hn::Add(hn::Mul(hn::Sub(from_center, before), floats(256)), hn::Set(as_floats, 0.5F));
    const Ints weight = hn::ConvertInRangeTo(as_ints, share);
    return {wrap ? wrapped(before, size) : before, wrap ? wrapped(after, size) : after,
            hn::BitCast(as_words, hn::Or(weight, hn::ShiftLeft<16>(weight)))};
}

HWY_INLINE Words mix(Words from, Words to, Words weight) {
    // The difference may wrap round, but the sum is back in range.
    const Words scaled = hn::Add(hn::ShiftLeft<8>(from), hn::Mul(hn::Sub(to, from), weight));
    return hn::ShiftRight<8>(hn::Add(scaled, hn::Set(as_words, 128)));
}

HWY_INLINE Channels mix(const Channels& from, const Channels& to, Words weight) {
    return {mix(from.red_blue, to.red_blue, weight), mix(from.green_alpha, to.green_alpha, weight)};
}

HWY_INLINE Pixels sample_smooth(const Window& window, Floats u, Floats v, bool wrap) {
    const Neighbours across = neighbours(u, window.area.width, wrap);
    const Neighbours down = neighbours(v, window.area.height, wrap);
    const Ints left = column_offsets(window, across.before);
    const Ints right = column_offsets(window, across.after);
    const Ints top = row_offsets(window, down.before);
    const Ints bottom = row_offsets(window, down.after);
    const Channels upper = mix(split(gather(window, hn::Add(top, left))),
                               split(gather(window, hn::Add(top, right))), across.weight);
    const Channels lower = mix(split(gather(window, hn::Add(bottom, left))),
                               split(gather(window, hn::Add(bottom, right))), across.weight);
    return join(mix(upper, lower, down.weight));
}

/// Samples as a command's flags say.
HWY_INLINE Pixels sample(const Window& window, Floats u, Floats v, Flags<DrawFlag> flags) {
    const bool wrap = flags.has(DrawFlag::wrap);
    if (flags.has(DrawFlag::smooth)) return sample_smooth(window, u, v, wrap);
    return sample_nearest(window, wrap ? wrapped(u, window.area.width) : u,
                          wrap ? wrapped(v, window.area.height) : v);
}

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

/// For each row of a projection, columns outside which its window is not seen.
class RowSpans {
public:
    HWY_INLINE RowSpans(const Projection& projection, bool wrap) {
        const Recti& area = projection.area;
        const Recti& window = projection.window.area;
        for (int row = 0; row < area.height; row += lanes) {
            const Floats y = counting(area.y + row);
            Floats left = floats(area.x);
            Floats right = floats(area.right());
            if (!wrap) {
                narrow(projection.map.u, window.x, window.right(), y, left, right);
                narrow(projection.map.v, window.y, window.bottom(), y, left, right);
            }
            hn::StoreU(hn::ConvertInRangeTo(as_ints, hn::Min(left, floats(area.right()))), as_ints,
                       left_ + row);
            hn::StoreU(hn::ConvertInRangeTo(as_ints, hn::Max(right, floats(area.x))), as_ints, right_ + row);
        }
    }

    [[nodiscard]] HWY_INLINE int left(int row) const { return left_[row]; }
    [[nodiscard]] HWY_INLINE int right(int row) const { return right_[row]; }

private:
    /// Narrows the spans to where `gradient` may be from `low` up to `high`.
    static HWY_INLINE void narrow(const Gradient& gradient, int low, int high, Floats y, Floats& left,
                                  Floats& right) {
        constexpr float least_slope = 1e-12F;
        // Comfortably more than the relative error of a few float operations.
        constexpr float slack = 1e-6F;
        if (std::abs(gradient.per_x) < least_slope) return;
        const Floats start =
            hn::Add(hn::Set(as_floats, gradient.origin), hn::Mul(hn::Set(as_floats, gradient.per_y), y));
        const Floats per_texel = hn::Set(as_floats, 1 / gradient.per_x);
        const Floats enter = hn::Mul(hn::Sub(floats(low), start), per_texel);
        const Floats leave = hn::Mul(hn::Sub(floats(high), start), per_texel);
        const Floats margin = hn::Mul(hn::Mul(hn::Add(hn::Abs(start), floats(high)), hn::Abs(per_texel)),
                                      hn::Set(as_floats, slack));
        left = hn::Max(left, hn::Add(hn::Sub(hn::Min(enter, leave), margin), hn::Set(as_floats, 0.99F)));
        right = hn::Min(right, hn::Add(hn::Add(hn::Max(enter, leave), margin), hn::Set(as_floats, 1.01F)));
    }

    std::int32_t left_[max_band_rows];
    std::int32_t right_[max_band_rows];
};

/// Works for any map, by gathering each pixel's texel.
template <bool Plain, class Brush>
HWY_NOINLINE void draw_gathered(const Brush brush, const Projection projection, Flags<DrawFlag> flags) {
    const Recti& area = projection.area;
    const Window& window = projection.window;
    const bool wrap = !Plain && flags.has(DrawFlag::wrap);
    const RowSpans spans(projection, wrap);
    for (int y = area.y; y < area.bottom(); ++y) {
        const int left = spans.left(y - area.y);
        const int right = spans.right(y - area.y);
        Floats columns = counting(left);
        for (int x = left; x < right; x += lanes, columns = hn::Add(columns, floats(lanes))) {
            const Floats u = evaluate(projection.map.u, columns, y);
            const Floats v = evaluate(projection.map.v, columns, y);
            PixelMask inside = hn::RebindMask(as_pixels, hn::Lt(columns, floats(area.right())));
            if (!wrap) {
                inside = hn::And(inside, hn::And(between(u, window.area.x, window.area.right()),
                                                 between(v, window.area.y, window.area.bottom())));
            }
            paint(brush, Plain ? sample_nearest(window, u, v) : sample(window, u, v, flags), inside,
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
        const Floats u = evaluate(projection.map.u, counting(x), 0);
        const PixelMask inside =
            hn::And(hn::FirstN(as_pixels, area.right() - x), between(u, window.area.x, window.area.right()));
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
    if (command.flags.has_any({DrawFlag::smooth, DrawFlag::wrap})) {
        draw_gathered<false>(AnyBrush(command.color, command.blend), projection, command.flags);
        return;
    }
    with_brush(command, opaque_texels, [&](const auto& brush) HWY_ATTR {
        if (is_upright_zoom(projection)) {
            draw_zoomed(brush, projection);
        } else {
            draw_gathered<true>(brush, projection, {});
        }
    });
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
