#pragma once

#include <tickwork/core/error.hpp>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw::detail {

/// The kinds of file that are not specs but can be named by their stems. No spec's kind has a space.
inline constexpr std::string_view map_kind = "Tiled map";
inline constexpr std::string_view aseprite_kind = "Aseprite export";

/// Where the files of a game's folder are, by kind and name.
class Catalog {
public:
    static constexpr std::size_t max_entries = 200'000;

    /// Walks `root` for maps, Aseprite exports and the specs of `kinds`.
    [[nodiscard]] static Result<Catalog> of(const std::filesystem::path& root,
                                            std::span<const std::string> kinds);

    /// The paths of the files that have this kind and name.
    [[nodiscard]] std::span<const std::string> paths(std::string_view kind, std::string_view name) const;
    [[nodiscard]] std::vector<std::string> names(std::string_view kind) const;
    /// Maps and `.world` files.
    [[nodiscard]] std::span<const std::string> map_files() const { return map_files_; }

private:
    using PathsByName = std::map<std::string, std::vector<std::string>, std::less<>>;

    void add(const std::filesystem::path& root, const std::string& path, std::span<const std::string> kinds);

    std::map<std::string, PathsByName, std::less<>> files_;
    std::vector<std::string> map_files_;
};

/// The file's name for a spec, such as `hero.sprite.json`.
[[nodiscard]] std::string spec_file_name(std::string_view kind, std::string_view name);

}  // namespace tw::detail
