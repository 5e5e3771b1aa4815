#pragma once

#include <tickwork/assets/image_file.hpp>

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "support/scratch.hpp"

namespace tw::test {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Ends the run, which makes the fuzzer keep the input.
inline void require(bool holds) {
    if (!holds) std::abort();
}

/// A folder with the assets' fixtures in it, for an input to refer to. Run from the source tree's root.
class Playground : public Scratch {
public:
    Playground() {
        std::filesystem::copy("tests/assets/fixtures", path());
        write("sheet.png", encode_png(Image(Vec2i{32, 18}).view()).value());
    }
};

}  // namespace tw::test
