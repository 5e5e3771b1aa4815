#pragma once

#include <tickwork/core/function_ref.hpp>

#include <string>
#include <vector>

namespace tw::test {

/// What a program printed, and its exit status.
struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

[[nodiscard]] Outcome capture(FunctionRef<int()> program);
/// Runs the `tickwork` command with these arguments, and with no display.
[[nodiscard]] Outcome tickwork(std::vector<std::string> arguments);

}  // namespace tw::test
