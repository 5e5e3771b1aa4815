#pragma once

#include <tickwork/core/geometry.hpp>
#include <tickwork/input/keystroke.hpp>

#include <array>
#include <cstdint>
#include <type_traits>

namespace tw {

inline constexpr int max_players = 4;
inline constexpr int max_actions = 64;
/// How many of the actions can be vectors.
inline constexpr int max_vector_actions = 6;

/// One player's part of a tick's input. Bit n of each mask is action n of an `Actions` table.
struct PlayerFrame {
    /// Vectors are stored in thousandths.
    static constexpr int vector_unit = 1000;

    std::uint64_t held = 0;
    std::uint64_t pressed = 0;
    std::uint64_t released = 0;
    std::array<Vector<std::int16_t>, max_vector_actions> vectors{};

    friend bool operator==(const PlayerFrame&, const PlayerFrame&) = default;
};

/// All that the simulation sees of the devices in one tick; read it through `Input`. It has no padding and
/// any bytes are safe in it, so it can be hashed, stored and sent as it is. The default is no input.
struct InputFrame {
    std::array<PlayerFrame, max_players> players{};
    Vector<std::int16_t> pointer;  ///< The logical pixel under the mouse.
    Vector<std::int16_t> wheel;    ///< Whole notches turned.
    /// Characters and editing keys, up to the first empty one. Any more wait for the next tick.
    std::array<Keystroke, 8> typed{};

    friend bool operator==(const InputFrame&, const InputFrame&) = default;
};

static_assert(std::has_unique_object_representations_v<InputFrame>);

}  // namespace tw
