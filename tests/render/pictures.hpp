#pragma once

// Small pictures written as text, so that a test can say exactly what it expects to see.

#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>

#include "support/results.hpp"

#include <memory>
#include <string>
#include <vector>

namespace tw::test {

using Rows = std::vector<std::string>;

/// The opaque colour that stands for a character. A full stop is transparent.
inline Color ink(char letter) {
    return letter == '.' ? transparent : Color{static_cast<std::uint8_t>(letter), 1, 2};
}

inline std::shared_ptr<const Image> picture(const Rows& rows) {
    Image image(Vec2i{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) image.row(y)[x] = premultiply(ink(rows[y][x]));
    }
    return share(std::move(image));
}

/// A pixel that no character stands for reads as a question mark.
inline Rows text_of(ImageView image) {
    Rows rows(image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const char letter = image.at(x, y) == 0 ? '.' : static_cast<char>(image.at(x, y) & 127);
            rows[y] += premultiply(ink(letter)) == image.at(x, y) ? letter : '?';
        }
    }
    return rows;
}

/// A list and a renderer to look at it through.
class Drawing : public testing::Test {
protected:
    ImageView pixels() {
        must(renderer->render(list));
        return renderer->frame();
    }
    Rows seen() { return text_of(pixels()); }

    DrawList list;
    std::unique_ptr<CpuRenderer> renderer = must(CpuRenderer::create({}));
};

}  // namespace tw::test
