// PNG, JPEG and GIF.
#include "playground.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto image = tw::decode_image(tw::test::as_text(data, size), tw::Color::rgb(0xff00ff));
    if (!image) return 0;
    const tw::Pixel last = image->pixels().back();
    tw::test::require((last & 0xff) <= last >> 24);
    return 0;
}
