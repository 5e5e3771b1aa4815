// The only file that starts other programs.
#include "shell.hpp"

#include <algorithm>
#include <cstdio>

namespace tw::detail {

std::string shell_word(const std::string& text) {
    constexpr std::string_view plain =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-./:=_";
    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
    std::string quoted = "'";
    for (const char character : text) quoted += character == '\'' ? R"('\'')" : std::string(1, character);
    return quoted + "'";
}

std::string shell_line(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
    return line;
}

ProgramOutput run_program(const std::vector<std::string>& words, bool quiet) {
    const std::string command = shell_line(words) + (quiet ? " 2>/dev/null" : "");
    // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
    std::FILE* const pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) return {};
    ProgramOutput output;
    std::string line;
    for (int character = std::fgetc(pipe); character != EOF; character = std::fgetc(pipe)) {
        if (character == '\n') {
            output.lines.push_back(std::exchange(line, {}));
        } else {
            line.push_back(static_cast<char>(character));
        }
    }
    output.succeeded = pclose(pipe) == 0;
    return output;
}

}  // namespace tw::detail
