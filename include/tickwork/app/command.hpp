#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace tw {

/// What the command, and every game, exits with.
inline constexpr int exit_success = 0;
inline constexpr int exit_bad_input = 1;
inline constexpr int exit_bad_usage = 2;

/// What the command needs to know of where it is installed.
struct CommandHost {
    /// The game that `tickwork demo` opens when it is given none.
    std::filesystem::path demo;
    /// The command's own file. Without one, `pack` ships it as a Python package.
    std::filesystem::path executable;
    /// The words that run the command, a Python that can import the package, and CMake set up to find the
    /// library.
    std::vector<std::string> tickwork{"tickwork"};
    std::vector<std::string> python{"python3"};
    std::vector<std::string> cmake{"cmake"};
    /// A file of each package whose code is inside the library, and whose licence goes with it.
    std::vector<std::filesystem::path> compiled_in;
};

/// The whole `tickwork` command; the first word is the program.
[[nodiscard]] int run_command(std::span<const std::string> arguments, const CommandHost& host = {});

}  // namespace tw
