#pragma once

#include <tickwork/core/flags.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/input/control.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace tw {

enum class KeyModifier : std::uint8_t { shift, ctrl, alt, meta, repeat };
/// What was held with a key. `repeat` marks a stroke that the system made from a key held down.
using KeyModifiers = Flags<KeyModifier>;

/// A key going down, or one character that the system composed. Typing "A" gives both, in that order.
struct Keystroke {
    Text<4> text;         ///< One character in UTF-8; empty for a key.
    Key key = Key::none;  ///< `none` for a character.
    std::uint8_t modifier_bits = 0;

    [[nodiscard]] constexpr KeyModifiers modifiers() const { return KeyModifiers::from_bits(modifier_bits); }
    [[nodiscard]] constexpr bool empty() const { return key == Key::none && text.bytes[0] == '\0'; }

    friend constexpr bool operator==(const Keystroke&, const Keystroke&) = default;
};

/// The latest keystrokes, oldest first. When it is full, the oldest makes way.
class KeystrokeRing {
public:
    static constexpr std::size_t capacity = 256;

    void push(const Keystroke& stroke) {
        if (size_ == capacity) {
            pop();
            ++dropped_;
        }
        strokes_[(first_ + size_++) % capacity] = stroke;
    }

    /// Takes the oldest keystroke.
    std::optional<Keystroke> pop() {
        if (size_ == 0) return std::nullopt;
        const Keystroke oldest = strokes_[first_];
        first_ = (first_ + 1) % capacity;
        --size_;
        return oldest;
    }

    void clear() { size_ = 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    /// How many were pushed out unread.
    [[nodiscard]] std::size_t dropped() const { return dropped_; }

private:
    std::array<Keystroke, capacity> strokes_{};
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    std::size_t dropped_ = 0;
};

}  // namespace tw
