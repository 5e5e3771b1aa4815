#include "catalog.hpp"

#include <tickwork/assets/file.hpp>

#include "sources.hpp"

namespace tw::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view game_kind = "game";

/// True for a folder that holds another game, a build, or an environment.
bool is_foreign(const fs::path& folder) {
    const auto holds = [&](const char* name) { return file_version(folder / name) != 0; };
    return folder.filename() == "node_modules" ||
           std::ranges::any_of(std::array{"game.json", "CMakeCache.txt", "pyvenv.cfg", "conda-meta"}, holds);
}

Result<std::vector<std::string>> list_files(const fs::path& root) {
    const fs::path folder = root.empty() ? "." : root;
    std::vector<std::string> paths;
    std::size_t count = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        if (++count > Catalog::max_entries) {
            return fail(ErrorCode::limit,
                        "'{}' holds more than the limit of {} files; give the game a folder of its own",
                        folder.string(), Catalog::max_entries);
        }
        const bool hidden = entry->path().filename().string().starts_with('.');
        std::error_code ignored;
        if (entry->is_directory(ignored)) {
            if (hidden || is_foreign(entry->path())) entry.disable_recursion_pending();
        } else if (!hidden) {
            paths.push_back(entry->path().lexically_relative(folder).generic_string());
        }
    }
    if (error) {
        const bool missing = error == std::errc::no_such_file_or_directory;
        return fail(missing ? ErrorCode::not_found : ErrorCode::io, "cannot read the folder '{}': {}",
                    folder.string(), error.message());
    }
    std::ranges::sort(paths);
    return paths;
}

/// Tiled and Aseprite both save plain `.json`, so only the content tells.
std::string_view kind_of_json(const fs::path& file) {
    const std::string text = read_file(file).value_or("");
    if (text.contains("\"layers\"") && text.contains("\"tilesets\"") && text.contains("\"tilewidth\""))
        return map_kind;
    return text.contains("\"frames\"") && text.contains("\"sourceSize\"") ? aseprite_kind
                                                                          : std::string_view();
}

}  // namespace

std::string spec_file_name(std::string_view kind, std::string_view name) {
    return kind == game_kind ? std::format("{}.json", name) : std::format("{}.{}.json", name, kind);
}

Result<Catalog> Catalog::of(const fs::path& root, std::span<const std::string> kinds) {
    TW_LET(paths, list_files(root));
    Catalog catalog;
    for (const std::string& path : paths) catalog.add(root, path, kinds);
    return catalog;
}

void Catalog::add(const fs::path& root, const std::string& path, std::span<const std::string> kinds) {
    std::string_view name = stem_of(path);
    std::string_view kind;
    if (has_suffix(path, ".tmx") || has_suffix(path, ".tmj")) {
        kind = map_kind;
    } else if (path == "game.json") {
        kind = game_kind;
    } else if (has_suffix(path, ".json")) {
        const auto spec = std::ranges::find_if(kinds, [&](const std::string& each) {
            return each != game_kind && has_suffix(name, '.' + each);
        });
        kind = spec != kinds.end() ? std::string_view(*spec) : kind_of_json(root / path);
        if (spec != kinds.end()) name = stem_of(name);
    }
    if (kind == map_kind || has_suffix(path, ".world")) map_files_.push_back(path);
    if (!kind.empty()) files_[std::string(kind)][std::string(name)].push_back(path);
}

std::span<const std::string> Catalog::paths(std::string_view kind, std::string_view name) const {
    const auto of_kind = files_.find(kind);
    if (of_kind == files_.end()) return {};
    const auto found = of_kind->second.find(name);
    return found == of_kind->second.end() ? std::span<const std::string>() : found->second;
}

std::vector<std::string> Catalog::names(std::string_view kind) const {
    std::vector<std::string> names;
    if (const auto of_kind = files_.find(kind); of_kind != files_.end()) {
        for (const auto& [name, paths] : of_kind->second) names.push_back(name);
    }
    return names;
}

}  // namespace tw::detail
