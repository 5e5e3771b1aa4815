// The mixer's inner loops, compiled for each instruction set.
#include "kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// Rows of 8 weights gain nothing from wider vectors.
#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX2 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Lanes>;

constexpr int blend_bits = position_bits - SincKernel::phase_bits;

/// The products of one output's taps, still to be added across the lanes.
HWY_INLINE Floats weigh(const float* rows, std::size_t taps, const float* source, std::uint64_t position,
                        float blend) {
    const Lanes lanes;
    const float* row = rows + (static_cast<std::uint32_t>(position) >> blend_bits) * 2 * taps;
    const float* samples = source + (position >> position_bits);
    const Floats share = hn::Set(lanes, blend);
    Floats sum = hn::Mul(hn::MulAdd(hn::Load(lanes, row + taps), share, hn::Load(lanes, row)),
                         hn::LoadU(lanes, samples));
    for (std::size_t tap = hn::Lanes(lanes); tap < taps; tap += hn::Lanes(lanes)) {
        const Floats weight =
            hn::MulAdd(hn::Load(lanes, row + taps + tap), share, hn::Load(lanes, row + tap));
        sum = hn::MulAdd(weight, hn::LoadU(lanes, samples + tap), sum);
    }
    return sum;
}

/// Stores the sum of each vector's lanes.
HWY_INLINE void store_sums(Floats a, Floats b, Floats c, Floats d, float* output) {
    const Lanes lanes;
#if HWY_TARGET == HWY_AVX2
    // Transposing while adding takes a third of the steps of four separate sums.
    const auto fold = [&](Floats x, Floats y) HWY_ATTR {
        return hn::Add(hn::InterleaveLower(lanes, x, y), hn::InterleaveUpper(lanes, x, y));
    };
    const Floats sums = fold(fold(a, c), fold(b, d));
    const hn::Half<Lanes> half;
    hn::StoreU(hn::Add(hn::LowerHalf(half, sums), hn::UpperHalf(half, sums)), half, output);
#else
    output[0] = hn::ReduceSum(lanes, a);
    output[1] = hn::ReduceSum(lanes, b);
    output[2] = hn::ReduceSum(lanes, c);
    output[3] = hn::ReduceSum(lanes, d);
#endif
}

HWY_INLINE void filter(const float* rows, std::size_t taps, const float* source, std::uint64_t position,
                       std::uint64_t step, const float* blends, float* output, std::size_t frames) {
    for (std::size_t frame = 0; frame < frames; frame += resampled_together) {
        store_sums(weigh(rows, taps, source, position, blends[frame]),
                   weigh(rows, taps, source, position + step, blends[frame + 1]),
                   weigh(rows, taps, source, position + 2 * step, blends[frame + 2]),
                   weigh(rows, taps, source, position + 3 * step, blends[frame + 3]), output + frame);
        position += resampled_together * step;
    }
}

void resample_lanes(const SincKernel& kernel, const float* source, std::uint64_t position, std::uint64_t step,
                    float* output, std::size_t frames) {
    const Lanes lanes;
    const hn::RebindToUnsigned<Lanes> words;
    const hn::RebindToSigned<Lanes> integers;
    const auto low_step = static_cast<std::uint32_t>(step);
    const auto stride = hn::Set(words, low_step * static_cast<std::uint32_t>(hn::Lanes(lanes)));
    auto low = hn::Add(hn::Mul(hn::Iota(words, 0), hn::Set(words, low_step)),
                       hn::Set(words, static_cast<std::uint32_t>(position)));
    HWY_ALIGN float blends[block_frames];
    for (std::size_t frame = 0; frame < frames; frame += hn::Lanes(lanes)) {
        const auto between = hn::BitCast(integers, hn::And(low, hn::Set(words, (1U << blend_bits) - 1)));
        hn::Store(hn::Mul(hn::ConvertTo(lanes, between), hn::Set(lanes, 1.0F / (1 << blend_bits))), lanes,
                  blends + frame);
        low = hn::Add(low, stride);
    }
    // A constant lets the compiler unroll the usual case.
    if (kernel.taps == SincKernel::fewest_taps) {
        filter(kernel.rows, SincKernel::fewest_taps, source, position, step, blends, output, frames);
    } else {
        filter(kernel.rows, kernel.taps, source, position, step, blends, output, frames);
    }
}

void add_ramped_lanes(const float* source, float from, float to, float* bus, std::size_t frames) {
    const Lanes lanes;
    const float slope = (to - from) / static_cast<float>(frames);
    Floats steps = hn::Iota(lanes, 1);
    std::size_t frame = 0;
    for (; frame + hn::Lanes(lanes) <= frames; frame += hn::Lanes(lanes)) {
        const Floats gain = hn::MulAdd(steps, hn::Set(lanes, slope), hn::Set(lanes, from));
        hn::StoreU(hn::Add(hn::Mul(hn::LoadU(lanes, source + frame), gain), hn::LoadU(lanes, bus + frame)),
                   lanes, bus + frame);
        steps = hn::Add(steps, hn::Set(lanes, static_cast<float>(hn::Lanes(lanes))));
    }
    for (; frame < frames; ++frame)
        bus[frame] += source[frame] * (from + slope * static_cast<float>(frame + 1));
}

float interleave_lanes(const float* left, const float* right, float* output, std::size_t frames) {
    const Lanes lanes;
    Floats peaks = hn::Zero(lanes);
    std::size_t frame = 0;
    for (; frame + hn::Lanes(lanes) <= frames; frame += hn::Lanes(lanes)) {
        const Floats lefts = hn::LoadU(lanes, left + frame);
        const Floats rights = hn::LoadU(lanes, right + frame);
        peaks = hn::Max(peaks, hn::Max(hn::Abs(lefts), hn::Abs(rights)));
        hn::StoreInterleaved2(lefts, rights, lanes, output + 2 * frame);
    }
    float peak = hn::ReduceMax(lanes, peaks);
    for (; frame < frames; ++frame) {
        output[2 * frame] = left[frame];
        output[2 * frame + 1] = right[frame];
        peak = std::max({peak, std::abs(left[frame]), std::abs(right[frame])});
    }
    return peak;
}

}  // namespace
}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::detail {

HWY_EXPORT(resample_lanes);
HWY_EXPORT(add_ramped_lanes);
HWY_EXPORT(interleave_lanes);

void resample(const SincKernel& kernel, const float* source, std::uint64_t position, std::uint64_t step,
              float* output, std::size_t frames) {
    HWY_DYNAMIC_DISPATCH(resample_lanes)(kernel, source, position, step, output, frames);
}

void add_ramped(const float* source, float from, float to, float* bus, std::size_t frames) {
    HWY_DYNAMIC_DISPATCH(add_ramped_lanes)(source, from, to, bus, frames);
}

float interleave(const float* left, const float* right, float* output, std::size_t frames) {
    return HWY_DYNAMIC_DISPATCH(interleave_lanes)(left, right, output, frames);
}

}  // namespace tw::detail
#endif
