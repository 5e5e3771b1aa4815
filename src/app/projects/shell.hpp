#pragma once

#include <tickwork/core/error.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace tw::detail {

/// `text` as one word of a POSIX shell, quoted if need be.
[[nodiscard]] std::string shell_word(const std::string& text);
[[nodiscard]] std::string shell_line(std::span<const std::string> words);

struct ProgramOutput {
    bool succeeded = false;
    std::vector<std::string> lines;
};
/// Runs a program to its end. What it says on standard error goes there, unless it is to be `quiet`.
[[nodiscard]] ProgramOutput run_program(const std::vector<std::string>& words, bool quiet = false);

}  // namespace tw::detail
