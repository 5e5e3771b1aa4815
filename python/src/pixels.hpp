#pragma once

#include <tickwork/assets/image.hpp>

namespace tw::python {

/// Writes three bytes for each pixel, as it looks over black.
void copy_rgb(ImageView image, std::uint8_t* out);
/// Writes four bytes for each pixel, with straight alpha.
void copy_rgba(ImageView image, std::uint8_t* out);

}  // namespace tw::python
