#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/geometry.hpp>
#include <tickwork/core/name.hpp>

#include <optional>

namespace tw {

/// How a world plays a sound, over the sound's own options.
struct SoundCue {
    /// Where in the world it happens, which pans it and fades it with distance from the camera.
    std::optional<Vec2> at;
    double volume = 1;
    double pitch = 1;
    /// From -1, left, to 1, right; added to the pan from `at`.
    double pan = 0;
};

/// Fails, naming the field, if a number is out of range.
[[nodiscard]] Result<> check_cue(const SoundCue& cue);

/// What a world sends towards the mixer. Nothing comes back, so sound never changes a simulation.
struct SoundCommand {
    Name sound;
    SoundCue cue;
};

}  // namespace tw
