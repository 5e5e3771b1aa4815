#include "commands.hpp"

#include <tickwork/app/app.hpp>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/render/map_drawing.hpp>

#include <iostream>

#include "session.hpp"

namespace tw {
namespace {

using MadeGame = Result<std::unique_ptr<Game>>;

/// Does `work`, and turns its failure into a message and an exit status.
int exit_status(FunctionRef<Result<>()> work) {
    try {
        const Result<> outcome = work();
        if (outcome) return exit_success;
        std::cerr << outcome.error().text() << '\n';
    } catch (const std::exception& exception) {
        std::cerr << exception.what() << '\n';
    }
    return exit_bad_input;
}

Result<> run_and_say(Game& game, const RunOptions& options) {
    TW_TRY(run(game, options));
    std::cout << run_summary(game, options) << '\n';
    return {};
}

int run_main(int argc, const char* const* argv, FunctionRef<MadeGame()> make, const Game::Part& set_up) {
    const auto options = parse_run_options(std::vector<std::string>(argv, argv + argc));
    if (!options) return options.error();
    return exit_status([&]() -> Result<> {
        TW_LET(game, make());
        if (set_up) TW_TRY(set_up(*game));
        return run_and_say(*game, *options);
    });
}

Result<> demonstrate(Game& game, RunOptions options) {
    TW_TRY(game.start());
    TW_LET(window, detail::open_window_if_any(game, options));
    if (!window) {
        if (options.replay.empty() && !game.settings().demo.empty()) {
            options.replay = game.settings().folder / game.settings().demo;
            // It is here to be watched, even if the game has been tuned since.
            options.ignore_hashes = true;
        }
        if (options.gif.empty()) options.gif = "demo.gif";
    }
    TW_TRY(detail::run_session(game, options, window.get()));
    if (!options.gif.empty())
        std::cout << "Wrote " << std::filesystem::absolute(options.gif).string() << '\n';
    std::cout << run_summary(game, options) << '\n';
    return {};
}

Result<Image> render_file(const std::filesystem::path& path, const MapPictureOptions& options) {
    Assets assets(path.parent_path());
    const std::string name = path.filename().string();
    const auto render = [&](const auto& loaded) { return render_map(loaded, options); };
    if (path.extension() == ".world") return assets.load_map_world(name).and_then(render);
    return assets.load_map(name).and_then(render);
}

}  // namespace

int run(int argc, const char* const* argv, GameSettings settings, const Game::Part& set_up) {
    return run_main(argc, argv, [&] { return make_game(std::move(settings)); }, set_up);
}

int run_folder(int argc, const char* const* argv, const std::filesystem::path& folder,
               const Game::Part& set_up) {
    return run_main(argc, argv, [&] { return open_game(folder); }, set_up);
}

int detail::command_run(const std::filesystem::path& path, const RunOptions& options) {
    return exit_status(
        [&] { return open_game(path).and_then([&](auto game) { return run_and_say(*game, options); }); });
}

int detail::command_demo(const std::filesystem::path& path, const RunOptions& options) {
    return exit_status(
        [&] { return open_game(path).and_then([&](auto game) { return demonstrate(*game, options); }); });
}

int detail::command_render(const RenderRequest& request) {
    MapPictureOptions options{.hidden = request.hidden};
    if (const std::vector<int>& region = request.region; !region.empty()) {
        options.region = Recti{region[0], region[1], region[2], region[3]};
        if (options.region->empty()) {
            std::cerr << "--region: the width and height must be above zero\n";
            return exit_bad_usage;
        }
    }
    return exit_status([&]() -> Result<> {
        TW_LET(picture, render_file(request.map, options));
        return write_png(request.output, picture.view());
    });
}

}  // namespace tw
