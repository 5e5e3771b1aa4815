#pragma once

#include <tickwork/render/canvas.hpp>

namespace tw {

/// Lets the CPU renderer write a canvas's pixels.
struct CanvasAccess {
    [[nodiscard]] static Pixel* pixels(Canvas& canvas) { return canvas.image_.pixels().data(); }
};

}  // namespace tw
