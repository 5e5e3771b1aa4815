#include "commands.hpp"

#include <tickwork/app/app.hpp>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/render/map_drawing.hpp>

#include <iostream>

#include "projects/shell.hpp"
#include "session.hpp"

namespace tw {
namespace {

using MadeGame = Result<std::unique_ptr<Game>>;
/// It may put mistakes that it can go on from into the problems, if it is given any.
using GameMaker = FunctionRef<MadeGame(Problems*)>;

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

int make_and_run(GameMaker make, const Game::Part& set_up, const RunOptions& options) {
    return exit_status([&]() -> Result<> {
        const bool plays = !options.check && options.schema.empty();
        Problems problems;
        const MadeGame made = make(plays ? nullptr : &problems);
        if (!problems.check(made)) return problems.result();
        Game& game = **made;
        if (set_up && !problems.check(set_up(game))) return problems.result();

        Result<> outcome = run(game, options);
        if (options.check) {
            problems.check(outcome);
            outcome = problems.result();
        }
        if (outcome) std::cout << run_summary(game, options) << '\n';
        return outcome;
    });
}

int run_main(int argc, const char* const* argv, GameMaker make, const Game::Part& set_up) {
    const auto options = parse_run_options(std::vector<std::string>(argv, argv + argc));
    return options ? make_and_run(make, set_up, *options) : options.error();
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

/// A packed game's files are in the current folder, wherever they were when it was built.
std::filesystem::path own_folder(const std::filesystem::path& written) {
    return std::getenv(detail::caller_folder_variable) != nullptr ? "." : written;
}

/// What a game's code defines is unknown to the command, so the mistakes that it found may be none.
void mention_code(const std::filesystem::path& path) {
    const std::filesystem::path folder = path.filename() == "game.json" ? path.parent_path() : path;
    for (const char* source : {"main.py", "main.cpp"}) {
        if (std::error_code ignored; !exists(folder / source, ignored)) continue;
        std::cerr << "note: this command does not run " << (folder / source).string()
                  << "; the game's own program takes the same options, and --check\n";
    }
}

}  // namespace

int run(int argc, const char* const* argv, GameSettings settings, const Game::Part& set_up) {
    settings.folder = own_folder(settings.folder);
    return run_main(
        argc, argv, [&](Problems* /*problems*/) { return make_game(std::move(settings)); }, set_up);
}

int run_folder(int argc, const char* const* argv, const std::filesystem::path& folder,
               const Game::Part& set_up) {
    return run_main(
        argc, argv, [&](Problems* problems) { return open_game(own_folder(folder), problems); }, set_up);
}

int detail::command_run(const std::filesystem::path& path, const RunOptions& options) {
    const int status =
        make_and_run([&](Problems* problems) { return open_game(path, problems); }, {}, options);
    if (status != exit_success) mention_code(path);
    return status;
}

int detail::command_schema(const std::filesystem::path& path, const std::filesystem::path& folder) {
    std::error_code ignored;
    const std::filesystem::path own = (is_directory(path, ignored) ? path : path.parent_path()) / "schemas";
    return command_run(path, {.schema = folder.empty() ? own : folder});
}

int detail::command_demo(const std::filesystem::path& path, const RunOptions& options) {
    return exit_status(
        [&] { return open_game(path).and_then([&](auto game) { return demonstrate(*game, options); }); });
}

int detail::command_new(const std::filesystem::path& folder, std::string_view language,
                        const CommandHost& host) {
    return exit_status([&]() -> Result<> {
        TW_LET(command, new_project(folder, language, host));
        if (language == "cpp" && host.executable.empty())
            std::cout << "The Python package has no C++ library; install one for CMake to find.\n";
        std::cout << "Made a game in " << folder.string() << ". To play it:\n" << command << '\n';
        return {};
    });
}

int detail::command_pack(const PackRequest& request, const CommandHost& host) {
    return exit_status([&]() -> Result<> {
        TW_LET(launcher, pack_game(request, host));
        std::cout << "Packed the game. It starts with:\n" << shell_word(launcher.string()) << '\n';
        return {};
    });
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
