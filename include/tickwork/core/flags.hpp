#pragma once

#include <cstdint>
#include <initializer_list>

namespace tw {

/// A set of up to 32 values of `Enum`, whose enumerators are bit positions.
template <class Enum>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(Enum flag) : bits_(std::uint32_t{1} << static_cast<unsigned>(flag)) {}
    constexpr Flags(std::initializer_list<Enum> flags) {
        for (const Enum flag : flags) set(flag);
    }

    [[nodiscard]] static constexpr Flags from_bits(std::uint32_t bits) {
        Flags result;
        result.bits_ = bits;
        return result;
    }
    [[nodiscard]] static constexpr Flags all() { return from_bits(~std::uint32_t{0}); }

    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    /// True if every one of `flags` is set.
    [[nodiscard]] constexpr bool has(Flags flags) const { return (bits_ & flags.bits_) == flags.bits_; }
    [[nodiscard]] constexpr bool has_any(Flags flags) const { return (bits_ & flags.bits_) != 0; }

    constexpr void set(Flags flags, bool on = true) {
        bits_ = on ? bits_ | flags.bits_ : bits_ & ~flags.bits_;
    }

    friend constexpr bool operator==(Flags, Flags) = default;
    friend constexpr Flags operator|(Flags a, Flags b) { return from_bits(a.bits_ | b.bits_); }
    friend constexpr Flags operator&(Flags a, Flags b) { return from_bits(a.bits_ & b.bits_); }
    friend constexpr Flags operator~(Flags a) { return from_bits(~a.bits_); }

private:
    std::uint32_t bits_ = 0;
};

/// What an actor is doing. A game names further flags through `Vocabulary::add_flag("state", ...)`.
enum class StateFlag : std::uint8_t {
    facing_left,
    facing_right,
    facing_up,
    facing_down,
    moving,
    grounded,
    jumping,
    falling,
    climbing,
    pushing,
    attacking,
    hurt,
    dead,
    active,
};
using StateFlags = Flags<StateFlag>;

/// A collision layer. A game names further layers through `Vocabulary::add_flag("layer", ...)`.
enum class CollisionLayer : std::uint8_t { standard, scenery, player, enemy, item, projectile };
using CollisionLayers = Flags<CollisionLayer>;

}  // namespace tw
