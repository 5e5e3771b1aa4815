#pragma once

#include <tickwork/game/game.hpp>

#include <atomic>

#include "core.hpp"

namespace tw::python {

/// What Python holds of a game. Each access checks the thread.
struct GameRef {
    [[nodiscard]] Game& operator*() const {
        core->check_thread();
        return *game;
    }
    [[nodiscard]] Game* operator->() const { return &**this; }

    std::shared_ptr<Core> core;
    std::shared_ptr<Game> game;
    /// Any thread may ask the game to quit.
    std::shared_ptr<std::atomic<bool>> quit_asked = std::make_shared<std::atomic<bool>>();
};

/// Runs a member of `Game` that may call back into Python or take long.
template <auto Member, class... Arguments>
auto running(const GameRef& self, Arguments... arguments) {
    using Outcome = decltype((*self.game.*Member)(arguments...));
    std::optional<Outcome> outcome;
    self.core->run([&]() -> Result<> {
        outcome.emplace((*self.game.*Member)(arguments...));
        return *outcome ? Result<>() : fail(outcome->error());
    });
    return take(std::move(*outcome));
}

void bind_timeline(nb::module_& module, nb::class_<GameRef>& game);
void bind_input(nb::class_<GameRef>& game);
void bind_ui(nb::class_<GameRef>& game);
/// Raises unless `bytes` has the size of a frame.
[[nodiscard]] InputFrame frame_from(nb::handle bytes);

}  // namespace tw::python
