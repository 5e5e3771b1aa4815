#pragma once

#include <compare>
#include <cstdint>

namespace tw {

/// Names a slot and one life of that slot, so a handle to something destroyed is always recognised.
/// A live generation is odd; the default handle is null.
template <class Tag>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// Both parts as one number.
    [[nodiscard]] constexpr std::uint64_t bits() const { return std::uint64_t{generation} << 32 | index; }
    [[nodiscard]] static constexpr Handle from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    }

    /// False for the null handle. A handle that is not null may still be stale.
    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(Handle, Handle) = default;
};

/// A thing in a world. Only the world gives it meaning; it is declared here so that fields can hold one.
using Entity = Handle<struct EntityTag>;

}  // namespace tw
