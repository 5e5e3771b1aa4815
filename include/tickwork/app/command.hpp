#pragma once

#include <span>
#include <string>

namespace tw {

/// What the command, and every game, exits with.
inline constexpr int exit_success = 0;
inline constexpr int exit_bad_input = 1;
inline constexpr int exit_bad_usage = 2;

/// The whole `tickwork` command; the first word is the program. `demo` is the game that `tickwork demo` opens
/// when it is given none.
[[nodiscard]] int run_command(std::span<const std::string> arguments,
                              const std::string& demo = "examples/platformer");

}  // namespace tw
