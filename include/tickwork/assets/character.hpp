#pragma once

// NAME.character.json:
//
//     {"faces": "right", "flags": ["swimming"],
//      "states": [{"sprite": "hero:idle"},
//                 {"when": ["moving"], "sprite": "hero:run"},
//                 {"when": ["swimming", "facing_down"], "sprite": "hero:swim", "flip_y": true}]}

#include <tickwork/core/flags.hpp>
#include <tickwork/core/name.hpp>

#include <optional>
#include <span>
#include <vector>

namespace tw {

struct CharacterBinding {
    StateFlags when;  ///< It applies while all of these are set.
    Name sprite;      ///< A sprite reference.
    bool flip_x = false;
    bool flip_y = false;
};

/// Says which sprite an actor shows in each state.
class Character {
public:
    /// While one of these is set, a binding that does not ask for it is mirrored. Art that faces right
    /// has `facing_left` here.
    StateFlags mirror_when;

    /// Adds a binding, or replaces the one with the same flags.
    void bind(const CharacterBinding& binding);
    /// False if no binding has exactly these flags.
    bool unbind(StateFlags when);
    [[nodiscard]] std::span<const CharacterBinding> bindings() const { return bindings_; }

    /// Of the bindings that apply, the one with the most flags, and of those the last; mirrored if need be.
    [[nodiscard]] std::optional<CharacterBinding> choose(StateFlags state) const;

private:
    std::vector<CharacterBinding> bindings_;
};

}  // namespace tw
