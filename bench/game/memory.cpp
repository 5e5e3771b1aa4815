#include <tickwork/app/app.hpp>

#include "harness.hpp"

namespace tw::bench {
namespace {

// The largest default world: a game's, with the stock parts, under the backend that keeps the most.
const Row memory("budget/world_memory", [](std::string_view row) {
    const auto game = must(make_game({.world = {.physics = "predictive"}}));
    quantity(row, static_cast<double>(game->world().reserved_bytes()) / 1e6, 4, "MB");
});

}  // namespace
}  // namespace tw::bench
