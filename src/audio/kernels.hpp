#pragma once

#include <cstddef>
#include <cstdint>

namespace tw::detail {

/// The mixer works in blocks of at most this many frames, a multiple of every vector's width.
inline constexpr std::size_t block_frames = 256;

/// Positions in a recording are frames with this many bits of fraction.
inline constexpr int position_bits = 32;
inline constexpr std::uint64_t one_frame = std::uint64_t{1} << position_bits;

/// A low-pass filter at `phases` positions between two frames. A phase's row is its `taps` weights, then
/// their differences to the next phase's.
struct SincKernel {
    static constexpr int phase_bits = 6;
    static constexpr std::size_t phases = std::size_t{1} << phase_bits;
    static constexpr std::size_t fewest_taps = 16;

    const float* rows = nullptr;
    std::size_t taps = 0;  ///< A multiple of 8.
};

/// Frames are resampled in groups of this many.
inline constexpr std::size_t resampled_together = 4;

/// Output n is the filter over the `taps` samples from `position + n * step`. `frames` is a multiple of
/// `resampled_together` and at most `block_frames`.
void resample(const SincKernel& kernel, const float* source, std::uint64_t position, std::uint64_t step,
              float* output, std::size_t frames);

/// Adds `source` to `bus` at a gain that moves evenly from `from` and reaches `to` on the last frame.
void add_ramped(const float* source, float from, float to, float* bus, std::size_t frames);

/// Interleaves two channels and returns the largest magnitude in them.
float interleave(const float* left, const float* right, float* output, std::size_t frames);

}  // namespace tw::detail
