#include "watch.hpp"

#include <tickwork/game/game.hpp>

namespace tw::detail {
namespace {

constexpr double seconds_between_looks = 0.25;

void reload(Game& game) {
    Context& context = game.context();
    Reloaded reloaded = context.assets.reload();
    if (reloaded.data_changed) {
        reloaded.problems.check(context.load_recipes());
        game.restart();
    }
    for (const Error& error : reloaded.problems.errors())
        context.log.write(LogLevel::error, "{}", error.text());
}

}  // namespace

void watch_files(Game& game) {
    game.on_interval(seconds_between_looks, reload);
}

}  // namespace tw::detail
