#pragma once

#include <tickwork/assets/font.hpp>
#include <tickwork/render/canvas.hpp>
#include <tickwork/render/map_drawing.hpp>

#include "core.hpp"

namespace tw::python {

struct CanvasRef {
    std::shared_ptr<Canvas> canvas;
};

struct FontRef {
    std::shared_ptr<const Font> font;
};

struct MapRef {
    std::shared_ptr<const Map> map;
    /// Made when the map is first drawn.
    std::shared_ptr<const MapPainter> painter;
};

}  // namespace tw::python
