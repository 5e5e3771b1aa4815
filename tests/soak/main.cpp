// soak GAME TICKS [SEED], from the source tree's root.
#include <tickwork/app/app.hpp>

#include <print>

#include "dungeon.hpp"
#include "soak.hpp"
#include "support/scratch.hpp"

int crates_main(int argc, char** argv);
int hello_main(int argc, char** argv);
int scanlines_main(int argc, char** argv);
int starter_main(int argc, char** argv);
int synth_main(int argc, char** argv);

namespace tw {
namespace {

int exit_status(const Result<>& result) {
    if (!result) std::println(stderr, "{}", result.error().text());
    return result ? 0 : 1;
}

}  // namespace

/// This and the next stand in for `run` and `run_folder`.
int run_soaked(int argc, const char* const* argv, GameSettings settings, const Game::Part& set_up) {
    const test::Scratch saves;
    settings.data_folder = saves.path();
    return exit_status([&]() -> Result<> {
        TW_LET(game, make_game(std::move(settings)));
        if (set_up) TW_TRY(set_up(*game));
        return test::soak(*game, std::stoll(argv[2]), argc > 3 ? std::stoull(argv[3]) : 1);
    }());
}

int run_folder_soaked(int argc, const char* const* argv, const std::filesystem::path& folder,
                      const Game::Part& set_up) {
    Result<GameSettings> settings = GameSettings::read(folder);
    if (!settings) return exit_status(fail(settings.error()));
    return run_soaked(argc, argv, std::move(*settings), set_up);
}

}  // namespace tw

int main(int argc, char** argv) {
    if (argc < 3) {
        std::println(stderr, "usage: soak EXAMPLE|starter TICKS [SEED]");
        return 2;
    }
    const std::string name = argv[1];
    if (name == "crates") return crates_main(argc, argv);
    if (name == "hello") return hello_main(argc, argv);
    if (name == "scanlines") return scanlines_main(argc, argv);
    if (name == "synth") return synth_main(argc, argv);
    if (name == "starter") {
        const tw::test::Scratch folder;
        std::filesystem::current_path(folder.path());
        const std::array<std::string, 5> command{"tickwork", "new", ".", "--lang", "cpp"};
        return tw::run_command(command) == 0 ? starter_main(argc, argv) : 1;
    }
    return tw::run_folder_soaked(argc, argv, "examples/" + name,
                                 name == "dungeon" ? dungeon::set_up : tw::Game::Part());
}
