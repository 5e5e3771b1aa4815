#pragma once

#include <tickwork/assets/image.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace tw::detail {

/// A path with forward slashes and no needless `.` or `..`.
[[nodiscard]] std::string clean_path(std::string_view path);
/// A path written in `file`, made to start where `file`'s own path does.
[[nodiscard]] std::string path_beside(std::string_view file, std::string_view written);
/// True if `path` ends in `suffix`, which is in lower case, whatever its own case.
[[nodiscard]] bool has_suffix(std::string_view path, std::string_view suffix);
/// The file's name without its folder and its last extension.
[[nodiscard]] std::string_view stem_of(std::string_view path);

/// A file as it was when a load read it, or failed to.
struct FileStamp {
    std::string path;
    std::uint64_t version = 0;
    std::uint64_t content = 0;
    bool is_image = false;
};

/// The decoded images that someone still holds, by their file's version and colour key.
using ImageCache = std::unordered_map<std::uint64_t, std::weak_ptr<const Image>>;

/// The files of one load. Paths start from the game's folder.
class Sources {
public:
    /// The most pixels that one load may decode.
    static constexpr std::int64_t max_pixels = std::int64_t{1} << 29;

    Sources(const std::filesystem::path& root, ImageCache& images) : root_(root), images_(images) {}

    /// The path as errors name it, which is one that the user can open.
    [[nodiscard]] std::string shown(std::string_view path) const;
    [[nodiscard]] bool exists(std::string_view path) const;

    [[nodiscard]] Result<std::string> bytes(std::string_view path);
    /// The same without a byte order mark.
    [[nodiscard]] Result<std::string> text(std::string_view path);
    [[nodiscard]] Result<std::shared_ptr<const Image>> image(std::string_view path,
                                                             std::optional<Color> key = {});
    /// An image that is embedded in another file.
    [[nodiscard]] Result<std::shared_ptr<const Image>> decode(std::string_view bytes,
                                                              std::optional<Color> key);

    [[nodiscard]] const std::vector<FileStamp>& stamps() const { return stamps_; }

private:
    FileStamp& stamp(std::string_view path);

    const std::filesystem::path& root_;
    ImageCache& images_;
    std::vector<FileStamp> stamps_;
    std::int64_t pixels_ = 0;
};

/// The refusal of a raw Aseprite file, with the command that exports it.
[[nodiscard]] Error raw_aseprite_error(std::string_view file);
[[nodiscard]] bool is_raw_aseprite(std::string_view path);

}  // namespace tw::detail
