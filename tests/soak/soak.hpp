#pragma once

#include <tickwork/game/game.hpp>

namespace tw::test {

/// Plays `game` at random for `ticks`, now and then drawing, mixing, rewinding, saving and loading, and
/// prints the size of the heap after each tenth. Fails on any error, or if the heap grows in the second half.
[[nodiscard]] Result<> soak(Game& game, std::int64_t ticks, std::uint64_t seed);

}  // namespace tw::test
