#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tw {

/// The options of `tickwork run`, which every game takes.
struct RunOptions {
    bool headless = false;
    /// Stops after this many ticks. A replay stops at its end.
    std::optional<std::int64_t> ticks;
    /// "cpu", "gpu" or, if empty, the best there is.
    std::string renderer;
    std::filesystem::path record;
    std::filesystem::path replay;
    /// Of the last frame.
    std::filesystem::path screenshot;
    std::filesystem::path gif;
    /// Ticks between a recording's hashes; zero for none.
    int hash_period = 1;
    /// Plays a replay's input without comparing its hashes.
    bool ignore_hashes = false;
    /// The run fails unless it ends with each `NAME=VALUE` true of a variable, or of `scene`.
    std::vector<std::string> expect;
    /// Picks up files as they are saved.
    bool watch = false;
    /// Does not run, but loads everything and reports every mistake.
    bool check = false;
    /// Does not run, but writes JSON Schemas and Tiled's custom types into this folder.
    std::filesystem::path schema;
};

/// Reads a game's own command line, whose first word is the program. After `--help` or a mistake it has
/// printed what there is to say, and gives the status to exit with.
[[nodiscard]] std::expected<RunOptions, int> parse_run_options(std::span<const std::string> arguments,
                                                               RunOptions defaults = {});

}  // namespace tw
