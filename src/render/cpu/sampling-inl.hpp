// Reading an image at any points.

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
    const Pixel* clear;  ///< The overrun after the image, where every pixel is clear.
};

HWY_INLINE Window window_of(const Image& image, const Recti& source) {
    return {{0, 0, source.width, source.height},
            image.view().row(source.y) + source.x,
            1,
            image.width(),
            std::to_address(image.pixels().end())};
}

HWY_INLINE Floats floats(int value) {
    return hn::Set(as_floats, static_cast<float>(value));
}

/// The numbers from `first` on.
HWY_INLINE Floats counting(int first) {
    return hn::Add(floats(first), hn::Iota(as_floats, 0));
}

/// `Gradient::at` in each lane.
HWY_INLINE Floats evaluate(const Gradient& gradient, Floats x, Floats y) {
    const Floats at_left =
        hn::Add(hn::Set(as_floats, gradient.origin), hn::Mul(hn::Set(as_floats, gradient.per_y), y));
    return hn::Add(at_left, hn::Mul(hn::Set(as_floats, gradient.per_x), x));
}

HWY_INLINE FloatMask between(Floats value, int low, int high) {
    return hn::And(hn::Ge(value, floats(low)), hn::Lt(value, floats(high)));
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

/// How far the window's first texel is from its lowest in memory; only in a flipped tile do they differ.
HWY_INLINE int first_offset(const Window& window) {
    return -std::min(0, (window.area.width - 1) * window.step_u) -
           std::min(0, (window.area.height - 1) * window.step_v);
}

HWY_INLINE const Pixel* lowest_texel(const Window& window) {
    return window.first - first_offset(window);
}

/// The offsets from `lowest_texel` of points that are known to be within the window.
HWY_INLINE Ints offsets_within(const Window& window, Floats u, Floats v) {
    const Ints across = hn::Mul(hn::ConvertInRangeTo(as_ints, u), hn::Set(as_ints, window.step_u));
    const Ints down = hn::Mul(hn::ConvertInRangeTo(as_ints, v), hn::Set(as_ints, window.step_v));
    // The products may wrap round, but the sum is back in range.
    const std::int64_t at_origin = first_offset(window) - std::int64_t{window.area.x} * window.step_u -
                                   std::int64_t{window.area.y} * window.step_v;
    return hn::Add(hn::Add(across, down), hn::Set(as_ints, static_cast<std::int32_t>(at_origin)));
}

HWY_INLINE Floats wrapped(Floats coordinate, int size) {
    return hn::Sub(coordinate, hn::Mul(hn::Floor(hn::Div(coordinate, floats(size))), floats(size)));
}

/// The offsets of any points in an unflipped window that repeats without end.
HWY_INLINE Ints wrapped_offsets(const Window& window, Floats u, Floats v) {
    return hn::Add(column_offsets(window, wrapped(u, window.area.width)),
                   row_offsets(window, wrapped(v, window.area.height)));
}

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
/// Blending broadcast loads is quicker than the gather instruction of most of these processors.
HWY_INLINE auto gather_eight(const Pixel* texels, const std::int32_t* offsets) {
    const hn::FixedTag<std::uint32_t, 8> as_eight;
    const hn::Repartition<std::uint64_t, decltype(as_eight)> as_pairs;
    const auto pair = [&](int lane) HWY_ATTR {
        return hn::BitCast(as_pairs, hn::OddEven(hn::Set(as_eight, texels[offsets[lane + 1]]),
                                                 hn::Set(as_eight, texels[offsets[lane]])));
    };
    return hn::BitCast(as_eight,
                       hn::OddEvenBlocks(hn::OddEven(pair(6), pair(4)), hn::OddEven(pair(2), pair(0))));
}

HWY_INLINE Pixels gather(const Pixel* texels, const std::int32_t* offsets) {
#if HWY_TARGET == HWY_AVX2
    return gather_eight(texels, offsets);
#else
    return hn::Combine(as_pixels, gather_eight(texels, offsets + 8), gather_eight(texels, offsets));
#endif
}
#else
HWY_INLINE Pixels gather(const Pixel* texels, const std::int32_t* offsets) {
    return hn::GatherIndex(as_pixels, texels, hn::Load(as_ints, offsets));
}
#endif

/// Reads from an unflipped window.
HWY_INLINE Pixels gather(const Window& window, Ints offsets) {
    return hn::GatherIndex(as_pixels, window.first, offsets);
}

HWY_INLINE Pixels sample_nearest(const Window& window, Floats u, Floats v) {
    return gather(window, hn::Add(column_offsets(window, u), row_offsets(window, v)));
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

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
