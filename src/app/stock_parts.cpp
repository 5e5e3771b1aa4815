#include <tickwork/app/app.hpp>
#include <tickwork/kit/depth.hpp>
#include <tickwork/kit/kit.hpp>
#include <tickwork/kit/particles.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw {

Result<std::unique_ptr<Game>> make_game(GameSettings settings) {
    // Their systems run, and their hooks draw, in this order.
    const std::vector<Game::Part> parts{add_kit, add_particles, add_depth, add_ui};
    return Game::make(std::move(settings), parts);
}

}  // namespace tw
