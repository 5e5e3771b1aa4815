#pragma once

#include "kernels.hpp"

namespace tw::detail {

inline constexpr std::size_t most_taps = 128;

/// The filter for reading `step` frames of a recording to each frame of output. The first call builds them
/// all. Tap `taps / 2 - 1` lies on the frame at or before the position.
[[nodiscard]] const SincKernel& sinc_kernel(double step);

}  // namespace tw::detail
