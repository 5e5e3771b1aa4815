#include <tickwork/app/app.hpp>

namespace tw {

Result<> check_game(Game& game) {
    Problems problems;
    problems.check(game.start());
    problems.check(game.context().assets.load_all());
    const std::span<const std::string> files = game.context().assets.map_files();
    for (const std::string& file : std::vector(files.begin(), files.end())) {
        if (file.ends_with(".world")) continue;
        WorldOptions options = game.settings().world;
        options.map = file;
        problems.check(World::make(game.world().shared_context(), options));
    }
    return problems.result();
}

}  // namespace tw
