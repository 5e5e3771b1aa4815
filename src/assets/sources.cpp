#include "sources.hpp"

#include <tickwork/assets/file.hpp>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/core/hasher.hpp>

namespace tw::detail {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

std::uint64_t hash_of(std::string_view bytes) {
    return hash_bytes(std::as_bytes(std::span(bytes)));
}

/// Git changes line ends between systems, which must not make a game's content differ.
std::uint64_t hash_of_text(std::string_view text) {
    if (!text.contains('\r')) return hash_of(text);
    std::string plain(text);
    std::erase(plain, '\r');
    return hash_of(plain);
}

std::string shell_quoted(std::string_view word) {
    std::string quoted = "'";
    for (const char character : word) quoted += character == '\'' ? "'\\''" : std::string(1, character);
    return quoted + "'";
}

}  // namespace

std::string clean_path(std::string_view path) {
    std::string forward(path);
    std::ranges::replace(forward, '\\', '/');
    const bool plain = !forward.contains("./") && !forward.contains("//") && !forward.ends_with('.');
    return plain ? forward : std::filesystem::path(forward).lexically_normal().generic_string();
}

std::string path_beside(std::string_view file, std::string_view written) {
    if (written.starts_with('/') || written.starts_with('\\')) return clean_path(written);
    return clean_path(std::string(file.substr(0, file.rfind('/') + 1)).append(written));
}

bool has_suffix(std::string_view path, std::string_view suffix) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    return path.size() >= suffix.size() &&
           std::ranges::equal(path.substr(path.size() - suffix.size()), suffix, {}, lower);
}

std::string_view stem_of(std::string_view path) {
    path.remove_prefix(path.rfind('/') + 1);
    return path.substr(0, path.rfind('.'));
}

bool is_raw_aseprite(std::string_view path) {
    return has_suffix(path, ".aseprite") || has_suffix(path, ".ase");
}

Error raw_aseprite_error(std::string_view file) {
    const std::string base(file.substr(0, file.rfind('.')));
    return make_error(ErrorCode::unsupported,
                      "'{}' is a raw Aseprite file; export it with: "
                      "aseprite -b {} --sheet {} --data {} --list-tags --list-slices",
                      file, shell_quoted(file), shell_quoted(base + ".png"), shell_quoted(base + ".json"));
}

std::string Sources::shown(std::string_view path) const {
    return clean_path((root_ / path).generic_string());
}

bool Sources::exists(std::string_view path) const {
    return file_version(root_ / path) != 0;
}

FileStamp& Sources::stamp(std::string_view path) {
    return stamps_.emplace_back(std::string(path), file_version(root_ / path));
}

Result<std::string> Sources::bytes(std::string_view path) {
    FileStamp& file = stamp(path);
    auto content = read_file(root_ / path);
    if (content) file.content = content->contains('\0') ? hash_of(*content) : hash_of_text(*content);
    return content;
}

Result<std::string> Sources::text(std::string_view path) {
    FileStamp& file = stamp(path);
    auto content = read_file(root_ / path);
    if (!content) return content;
    if (content->starts_with(byte_order_mark)) content->erase(0, byte_order_mark.size());
    file.content = hash_of_text(*content);
    return content;
}

Result<std::shared_ptr<const Image>> Sources::image(std::string_view path, std::optional<Color> key) {
    if (is_raw_aseprite(path)) return fail(raw_aseprite_error(shown(path)));
    FileStamp& file = stamp(path);
    file.is_image = true;
    const std::uint64_t identity = file.version ^ (key ? premultiply({key->r, key->g, key->b}) : 0);
    const auto cached = file.version != 0 ? images_.find(identity) : images_.end();
    std::shared_ptr<const Image> image = cached != images_.end() ? cached->second.lock() : nullptr;
    if (!image) {
        TW_LET(content, read_file(root_ / path));
        auto decoded = decode(content, key);
        if (!decoded) return fail(std::move(decoded.error()).at("{}", shown(path)));
        images_[identity] = image = std::move(*decoded);
    }
    file.content = image->id();
    return image;
}

Result<std::shared_ptr<const Image>> Sources::decode(std::string_view bytes, std::optional<Color> key) {
    if (pixels_ >= max_pixels) {
        return fail(ErrorCode::limit, "one file's images are past the limit of {} pixels in all", max_pixels);
    }
    TW_LET(image, decode_image(bytes, key));
    pixels_ += std::ssize(image.pixels());
    return share(std::move(image));
}

}  // namespace tw::detail
