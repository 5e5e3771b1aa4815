#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "sinc.hpp"

namespace tw::detail {

/// The most frames of a recording that one frame of output moves on.
inline constexpr double largest_step = 48;

struct alignas(64) StereoBlock {
    std::array<std::array<float, block_frames>, 2> channels{};
};

/// The audio thread's scratch memory, which each voice uses in turn.
struct Workspace {
    StereoBlock voice;
    std::vector<float> window =
        std::vector<float>(block_frames * static_cast<std::size_t>(largest_step) + most_taps + 1);
};

/// What a source gives for one block. Both pointers are null if it has nothing yet.
struct Rendered {
    std::array<const float*, 2> channels{};
    bool finished = false;
};

/// The left and right gains for a pan from -1 to 1: a constant-power curve, raised so that the centre is 1
/// and cut off there.
[[nodiscard]] inline std::array<float, 2> pan_gains(float pan) {
    return {std::sqrt(std::clamp(1 - pan, 0.0F, 1.0F)), std::sqrt(std::clamp(1 + pan, 0.0F, 1.0F))};
}

}  // namespace tw::detail
