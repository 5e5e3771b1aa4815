#pragma once

#include <tickwork/game/device.hpp>

#include <cstdint>
#include <functional>
#include <optional>

namespace tw {

class Game;

struct LoopOptions {
    /// Stops after this many ticks.
    std::optional<std::int64_t> ticks;
    /// Runs when a frame has been rendered and before it is shown, with the seconds since the one before.
    std::function<Result<>(Renderer&, double)> after_render;
};

/// Runs `game` on `device`, in step with its clock, until either quits or something fails.
[[nodiscard]] Result<> run_loop(Game& game, Device& device, const LoopOptions& options = {});

}  // namespace tw
