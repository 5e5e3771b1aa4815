#pragma once

#include <tickwork/assets/image.hpp>

#include <string_view>

namespace tw::detail {

/// Each gives pixels with straight alpha.
[[nodiscard]] Result<Image> decode_png(std::string_view bytes);
[[nodiscard]] Result<Image> decode_jpeg(std::string_view bytes);
[[nodiscard]] Result<Image> decode_gif(std::string_view bytes);

/// Fails if a file of `file_size` bytes claims more pixels than an image may have, or than it can hold.
[[nodiscard]] Result<> check_claimed_size(std::int64_t width, std::int64_t height, std::size_t file_size);

}  // namespace tw::detail
