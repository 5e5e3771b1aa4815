#include <tickwork/app/app.hpp>

namespace tw {

Result<std::unique_ptr<Game>> make_game(GameSettings settings) {
    // Their systems run, and their hooks draw, in this order.
    const std::vector<Game::Part> parts{};
    return Game::make(std::move(settings), parts);
}

}  // namespace tw
