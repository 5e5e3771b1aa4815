#include <tickwork/app/command.hpp>

#include <vector>

#include "toolchain.hpp"

namespace {

namespace fs = std::filesystem;

/// The tools that built this command are offered to new games for as long as they are there.
tw::CommandHost describe_host() {
    std::error_code ignored;
    tw::CommandHost host;
    host.executable = fs::read_symlink("/proc/self/exe", ignored);
    if (!host.executable.empty()) host.tickwork = {host.executable.string()};
    const fs::path prefix = host.executable.parent_path().parent_path();
    host.demo = prefix / "share/tickwork/demo";

    if (exists(fs::path(toolchain::cmake), ignored) && exists(fs::path(toolchain::compiler), ignored)) {
        host.cmake = {toolchain::cmake, std::string("-G") + toolchain::generator,
                      std::string("-DCMAKE_MAKE_PROGRAM=") + toolchain::make,
                      std::string("-DCMAKE_CXX_COMPILER=") + toolchain::compiler};
    }
    host.cmake.push_back("-Dtickwork_ROOT=" + prefix.string());
    if (exists(prefix / "python/tickwork", ignored))
        host.python = {"env", "PYTHONPATH=" + (prefix / "python").string(), toolchain::python};
    host.compiled_in.assign(toolchain::headers.begin(), toolchain::headers.end());
    return host;
}

}  // namespace

int main(int argc, char** argv) {
    return tw::run_command(std::vector<std::string>(argv, argv + argc), describe_host());
}
