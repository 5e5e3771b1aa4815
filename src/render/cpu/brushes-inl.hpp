// Arithmetic on vectors of pixels. Like the other -inl files, this is included once per instruction set.

#if defined(TICKWORK_BRUSHES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_BRUSHES_INL
#undef TICKWORK_BRUSHES_INL
#else
#define TICKWORK_BRUSHES_INL
#endif

#include <hwy/highway.h>

#include "band.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::uint32_t, guard_pixels> as_pixels;
inline constexpr hn::RebindToSigned<decltype(as_pixels)> as_ints;
inline constexpr hn::RebindToFloat<decltype(as_pixels)> as_floats;
inline constexpr hn::Repartition<std::uint16_t, decltype(as_pixels)> as_words;
inline constexpr hn::Repartition<std::int16_t, decltype(as_pixels)> as_signed_words;
inline constexpr hn::Repartition<std::uint8_t, decltype(as_pixels)> as_bytes;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(as_pixels));

using Pixels = hn::Vec<decltype(as_pixels)>;
using Ints = hn::Vec<decltype(as_ints)>;
using Floats = hn::Vec<decltype(as_floats)>;
using Words = hn::Vec<decltype(as_words)>;
using SignedWords = hn::Vec<decltype(as_signed_words)>;
using FloatMask = hn::Mask<decltype(as_floats)>;
using PixelMask = hn::Mask<decltype(as_pixels)>;

/// A bit for each lane that is not zero.
HWY_INLINE std::uint64_t nonzero_lanes(Pixels values) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(as_pixels, hn::Eq(values, hn::Zero(as_pixels)), bytes);
    return (bytes[0] | std::uint64_t{bytes[1]} << 8) ^ ((1U << lanes) - 1);
}

/// Pixels with sixteen bits to a channel, which leaves room to multiply.
struct Channels {
    Words red_blue;
    Words green_alpha;
};

HWY_INLINE Channels split(Pixels pixels) {
    const Words words = hn::BitCast(as_words, pixels);
    return {hn::And(words, hn::Set(as_words, 255)), hn::ShiftRight<8>(words)};
}

HWY_INLINE Pixels join(const Channels& channels) {
    return hn::BitCast(as_pixels, hn::Or(channels.red_blue, hn::ShiftLeft<8>(channels.green_alpha)));
}

/// Channels from 0 to 255 as fractions from 0 to 1, with fifteen bits after the point.
struct Factors {
    SignedWords red_blue;
    SignedWords green_alpha;
};

/// `doubled` has the channel in both of its bytes, which makes it the channel times 257.
HWY_INLINE SignedWords to_fraction(Words doubled) {
    return hn::BitCast(as_signed_words, hn::ShiftRight<1>(doubled));
}

HWY_INLINE Factors to_factors(const Channels& channels) {
    const Words doubling = hn::Set(as_words, 257);
    return {to_fraction(hn::Mul(channels.red_blue, doubling)),
            to_fraction(hn::Mul(channels.green_alpha, doubling))};
}

/// Rounds to nearest in one instruction. It is exact wherever either side is 0 or 255.
HWY_INLINE Words multiply(Words channel, SignedWords fraction) {
    return hn::BitCast(as_words, hn::MulFixedPoint15(hn::BitCast(as_signed_words, channel), fraction));
}

HWY_INLINE Pixels multiply(Pixels pixels, const Factors& factors) {
    const Channels channels = split(pixels);
    return join(
        {multiply(channels.red_blue, factors.red_blue), multiply(channels.green_alpha, factors.green_alpha)});
}

/// 255 less each pixel's alpha, in every channel.
HWY_INLINE Pixels clearness(Pixels pixels) {
#if HWY_TARGET == HWY_SSE2
    const Pixels once = hn::ShiftRight<24>(hn::Not(pixels));
    const Words twice = hn::BitCast(as_words, hn::Or(once, hn::ShiftLeft<16>(once)));
    return hn::BitCast(as_pixels, hn::Mul(twice, hn::Set(as_words, 257)));
#else
    const Pixels alphas = hn::Dup128VecFromValues(as_pixels, 0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f);
    return hn::TableLookupBytes(hn::Not(pixels), alphas);
#endif
}

/// What of `pixels` shows through `cover`.
HWY_INLINE Pixels seen_through(Pixels cover, Pixels pixels) {
    const SignedWords fraction = to_fraction(hn::BitCast(as_words, clearness(cover)));
    return multiply(pixels, {fraction, fraction});
}

HWY_INLINE Pixels add(Pixels a, Pixels b) {
    return hn::BitCast(as_pixels, hn::SaturatedAdd(hn::BitCast(as_bytes, a), hn::BitCast(as_bytes, b)));
}

HWY_INLINE Pixels over(Pixels source, Pixels under) {
    return add(source, seen_through(source, under));
}

// A brush combines source pixels with those under them. With every brush but `CopyBrush` a clear source
// changes nothing, which is what lets a vector hang over the edge of a figure.

struct CopyBrush {
    HWY_INLINE Pixels operator()(Pixels source, Pixels /*under*/) const { return source; }
};

struct OverBrush {
    HWY_INLINE Pixels operator()(Pixels source, Pixels under) const { return over(source, under); }
};

/// Any tint and blend. Its branches go the same way for a whole command, so they cost little.
class AnyBrush {
public:
    HWY_INLINE AnyBrush(Pixel tint, Blend blend)
        : tint_(to_factors(split(hn::Set(as_pixels, tint)))), tinted_(tint != ~Pixel{0}), blend_(blend) {}

    HWY_INLINE Pixels operator()(Pixels source, Pixels under) const {
        if (tinted_) source = multiply(source, tint_);
        if (HWY_LIKELY(blend_ == Blend::alpha)) return over(source, under);
        if (blend_ == Blend::add) return add(source, under);
        if (blend_ == Blend::screen) return add(source, multiply(under, to_factors(split(hn::Not(source)))));
        // Multiplying: the product where both show, and each alone where the other is clear.
        const Pixels factors = add(source, clearness(source));
        return add(multiply(under, to_factors(split(factors))), seen_through(under, source));
    }

private:
    Factors tint_;
    bool tinted_;
    Blend blend_;
};

template <class Brush>
HWY_INLINE void paint(const Brush& brush, Pixels source, Pixel* target) {
    hn::StoreU(brush(source, hn::LoadU(as_pixels, target)), as_pixels, target);
}

/// Changes only the pixels in `mask`.
template <class Brush>
HWY_INLINE void paint(const Brush& brush, Pixels source, PixelMask mask, Pixel* target) {
    const Pixels under = hn::LoadU(as_pixels, target);
    if constexpr (std::is_same_v<Brush, CopyBrush>) {
        hn::StoreU(hn::IfThenElse(mask, source, under), as_pixels, target);
    } else {
        hn::StoreU(brush(hn::IfThenElseZero(mask, source), under), as_pixels, target);
    }
}

/// True if the command has no tint and the usual blend.
HWY_INLINE bool is_plain(const DrawCommand& command) {
    return command.color == ~Pixel{0} && command.blend == Blend::alpha;
}

/// True if the command's opaque texels hide what is under them.
HWY_INLINE bool hides_beneath(const DrawCommand& command) {
    return command.blend == Blend::alpha && command.color >> 24 == 255;
}

/// Calls `draw` with the cheapest brush that gives the command's tint and blend to its texels.
template <class Draw>
HWY_INLINE void with_brush(const DrawCommand& command, bool opaque_texels, const Draw& draw) {
    if (!is_plain(command)) {
        draw(AnyBrush(command.color, command.blend));
    } else if (opaque_texels) {
        draw(CopyBrush{});
    } else {
        draw(OverBrush{});
    }
}

template <class Brush>
HWY_INLINE void paint_run(const Brush& brush, Pixels color, Pixel* target, int count) {
    for (; count >= lanes; count -= lanes, target += lanes) paint(brush, color, target);
    if (count > 0) paint(brush, color, hn::FirstN(as_pixels, count), target);
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
