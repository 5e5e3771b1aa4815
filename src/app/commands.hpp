#pragma once

// What the command does once its line is parsed. Each prints its outcome and returns the exit status.

#include <tickwork/app/run_options.hpp>

#include <vector>

#include "projects/projects.hpp"

namespace tw::detail {

struct RenderRequest {
    std::string map;
    std::string output;
    std::vector<int> region;  ///< X, Y, width and height, or nothing.
    std::vector<std::string> hidden;
};

[[nodiscard]] int command_run(const std::filesystem::path& path, const RunOptions& options);
[[nodiscard]] int command_demo(const std::filesystem::path& path, const RunOptions& options);
[[nodiscard]] int command_schema(const std::filesystem::path& path, const std::filesystem::path& folder);
[[nodiscard]] int command_render(const RenderRequest& request);
[[nodiscard]] int command_new(const std::filesystem::path& folder, std::string_view language,
                              const CommandHost& host);
[[nodiscard]] int command_pack(const PackRequest& request, const CommandHost& host);

}  // namespace tw::detail
