#include "command.hpp"

#include <gtest/gtest.h>
#include <tickwork/app/command.hpp>

#include <cstdlib>

namespace tw::test {

Outcome capture(FunctionRef<int()> program) {
    setenv("SDL_VIDEO_DRIVER", "none", 1);
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int status = program();
    return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

Outcome tickwork(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "tickwork");
    return capture([&] { return run_command(arguments); });
}

}  // namespace tw::test
