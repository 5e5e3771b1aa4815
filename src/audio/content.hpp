#pragma once

#include <tickwork/assets/sound_file.hpp>
#include <tickwork/audio/synth.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <variant>
#include <vector>

namespace tw::detail {

/// A recording decoded ahead, one vector to a channel. Its format's frames and loop are exact.
struct Clip {
    SoundFormat format;
    std::array<std::vector<float>, 2> channels;
};

/// A recording that each play decodes for itself.
struct EncodedClip {
    SoundFormat format;
    std::string bytes;
};

/// Times are in seconds.
struct ScoreNote {
    double start = 0;
    double gate = 0;
    double frequency = 0;
    std::size_t patch = 0;
};

/// What the synth plays. A lone patch is a score of one note.
struct Score {
    std::vector<SynthPatch> patches;
    std::vector<ScoreNote> notes;  ///< In order of `start`.
    double length = 0;
    double loop_start = 0;
    double loop_end = 0;
};

struct SoundContent {
    std::variant<Clip, EncodedClip, Score> data;
};

/// A sample that is safe to mix: a damaged file can hold any float.
[[nodiscard]] inline float tamed(float sample) {
    constexpr float loudest = 16;
    constexpr float faintest = 1e-20F;  // Denormal numbers are slow.
    return std::abs(sample) >= faintest ? std::clamp(sample, -loudest, loudest) : 0;
}

}  // namespace tw::detail
