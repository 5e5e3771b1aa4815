#pragma once

#include <tickwork/assets/image.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tw {

/// Decodes a PNG, a JPEG, or a GIF's first frame, told apart by content. Opaque pixels of the colour `key`
/// become transparent.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes, std::optional<Color> key = {});
[[nodiscard]] Result<Image> read_image(const std::filesystem::path& path);

/// A PNG with straight alpha.
[[nodiscard]] Result<std::string> encode_png(ImageView image);
[[nodiscard]] Result<> write_png(const std::filesystem::path& path, ImageView image);

}  // namespace tw
