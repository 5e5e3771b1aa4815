#pragma once

#include <tickwork/core/fields.hpp>

namespace tw {

/// Loops a sound for as long as its entity has this: an engine, a waterfall. Changes are followed smoothly.
struct SoundLoop {
    Name sound;
    double volume = 1;
    double pitch = 1;
    /// It is heard from where the entity is, and not everywhere alike.
    bool positional = true;

    static constexpr std::string_view component_name = "sound_loop";
    static Description describe();
};

}  // namespace tw
