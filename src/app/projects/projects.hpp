#pragma once

// Starting a game's folder, and packing one to share.

#include <tickwork/app/command.hpp>
#include <tickwork/core/error.hpp>
#include <tickwork/core/function_ref.hpp>

#include <filesystem>
#include <vector>

namespace tw::detail {

/// A packed game runs in its own folder. Its launcher leaves the one that it was started from in this
/// variable.
inline constexpr const char* caller_folder_variable = "TICKWORK_CALLED_FROM";

struct TemplateFile {
    /// "data" for every game, "code" for those in any language, a language, or "licence".
    std::string_view group;
    std::string_view path;
    std::string_view bytes;
};
[[nodiscard]] std::span<const TemplateFile> template_files();

/// Fills a folder, which must be new or empty, and returns the shell command that builds and runs the game.
[[nodiscard]] Result<std::string> new_project(const std::filesystem::path& folder, std::string_view language,
                                              const CommandHost& host);

struct PackRequest {
    std::filesystem::path game;
    std::filesystem::path output;
    /// The game's executable or main script; by default it is sought.
    std::filesystem::path program;
};
/// Returns the path of the launcher.
[[nodiscard]] Result<std::filesystem::path> pack_game(const PackRequest& request, const CommandHost& host);

/// Writes the licence of each package that one of `files` came from into `folder`. Returns the files of which
/// it found no package.
[[nodiscard]] Result<std::vector<std::filesystem::path>> gather_licences(
    std::span<const std::filesystem::path> files, const std::filesystem::path& folder);

/// Has `fill` make the content of `folder`, which must be new or empty. After a failure it is as it was.
[[nodiscard]] Result<> make_folder(const std::filesystem::path& folder, FunctionRef<Result<>()> fill);

}  // namespace tw::detail
