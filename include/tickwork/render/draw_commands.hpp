#pragma once

// What a `DrawList` hands to a backend. Everything here is already transformed, clipped and sorted, and is
// in the pixels of its target.

#include <tickwork/assets/image.hpp>
#include <tickwork/core/flags.hpp>
#include <tickwork/core/function_ref.hpp>
#include <tickwork/render/tile_grid.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace tw {

class Canvas;

/// Pixels from `left` and `top` up to, but not including, `right` and `bottom`.
struct PixelBox {
    std::uint16_t left = 0;
    std::uint16_t top = 0;
    std::uint16_t right = 0;
    std::uint16_t bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    [[nodiscard]] Recti rectangle() const { return {left, top, width(), height()}; }
};

enum class DrawKind : std::uint8_t {
    fill,      ///< The box, in the colour.
    copy,      ///< The box, from as large a part of the image at `source`.
    mapped,    ///< What of the box its `MappedImage` covers.
    tiles,     ///< What of the box its `TileBlock` covers.
    ellipse,   ///< The spans of its `EllipseShape`, in the colour.
    polygon,   ///< The spans of its `EdgeRange`, in the colour.
    triangle,  ///< The spans of its `ShadedTriangle`.
};

enum class DrawFlag : std::uint8_t {
    flip_x,   ///< A copy is mirrored.
    flip_y,   ///< A copy is upside down.
    smooth,   ///< The image is sampled smoothly.
    wrap,     ///< The mapped image repeats without end.
    opaque,   ///< The command hides all that is under its box.
    aligned,  ///< Each texel of the tile block is one pixel, the same way up.
};

struct DrawCommand {
    const Image* image = nullptr;
    PixelBox box;
    Pixel color = 0;  ///< Multiplies the image's texels, if there are any.
    Flags<DrawFlag> flags;
    union {
        struct {
            std::uint16_t x;
            std::uint16_t y;
        } source;              ///< Of a copy.
        std::uint32_t detail;  ///< Of the kinds after it: an index into `DrawFrame::details`.
    };
    DrawKind kind = DrawKind::fill;
    Blend blend = Blend::alpha;
};

/// A value that changes evenly over a command's box.
struct Gradient {
    float origin = 0;  ///< At the box's top left pixel.
    float per_x = 0;
    float per_y = 0;

    /// The value so many pixels from the top left one. A backend that is to match the CPU's pixels exactly
    /// must round these same steps.
    [[nodiscard]] float at(float x, float y) const { return (origin + per_y * y) + per_x * x; }
};

/// Where in a picture each pixel looks. Texel (i, j) holds the points from (i, j) up to (i + 1, j + 1).
struct TexelMap {
    Gradient u;
    Gradient v;
};

struct MappedImage {
    TexelMap map;  ///< Counted from the top left of `source`, outside which there is nothing.
    Recti source;
};

/// The visible cells of a tile layer, as one picture.
struct TileBlock {
    TexelMap map;
    std::span<const GridTile> palette;
    const GridCell* cells = nullptr;  ///< Row by row.
    Vec2i count;
    Vec2i tile_size;

    /// What a cell shows, or null.
    [[nodiscard]] const GridTile* tile(GridCell cell) const {
        const GridCell index = cell & cell_index_mask;
        if (index == 0 || index >= palette.size()) return nullptr;
        return palette[index].source().size() == tile_size ? &palette[index] : nullptr;
    }
    [[nodiscard]] bool transposes(GridCell cell) const {
        return (cell & cell_transpose) != 0 && tile_size.x == tile_size.y;
    }
};

/// The pixels that `to_disc` takes to at least `hole` and less than 1 from the origin.
struct EllipseShape {
    Affine to_disc;
    double hole = 0;
};

/// A side of a polygon, where it crosses the rows from `top` up to `bottom`.
struct ShapeEdge {
    double x = 0;      ///< In the row `top`.
    double slope = 0;  ///< The change in x from one row to the next.
    std::uint16_t top = 0;
    std::uint16_t bottom = 0;
    int winding = 0;
};

/// A part of `DrawFrame::edges`, sorted by `top`.
struct EdgeRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct ShadedTriangle {
    EdgeRange edges;
    std::array<Vec2f, 3> corners;
    TexelMap map;
    std::array<Gradient, 4> color;  ///< Premultiplied red, green, blue and alpha, from 0 to 255.
};

using DrawDetail = std::variant<MappedImage, TileBlock, EllipseShape, EdgeRange, ShadedTriangle>;

/// Commands that share a target, in drawing order.
struct DrawPass {
    Canvas* canvas = nullptr;  ///< Null for the frame.
    Vec2i size;
    std::optional<Pixel> clear;  ///< What fills the target first.
    ColorChannels channels;
    std::span<const DrawCommand> commands;
};

struct DrawFrame {
    Vec2i size;
    std::span<const DrawPass> passes;  ///< The first clears the frame.
    std::span<const DrawDetail> details;
    std::span<const ShapeEdge> edges;

    /// The detail that the command's kind names.
    template <class Detail>
    [[nodiscard]] const Detail& detail(const DrawCommand& command) const {
        return *std::get_if<Detail>(&details[command.detail]);
    }
};

/// Breaks ellipses, polygons and triangles into runs of pixels, so that every backend fills the same ones.
class SpanScanner {
public:
    using Visitor = FunctionRef<void(int y, int left, int right)>;

    /// Makes room for the shapes of a list with these limits.
    void reserve(const DrawLimits& limits);

    /// Visits the runs of the rows from `top` up to `bottom`, which are within the command's box.
    void scan(const DrawFrame& frame, const DrawCommand& command, int top, int bottom, Visitor visit);

private:
    struct Crossing {
        const ShapeEdge* edge;
        int x;
    };

    void scan_edges(std::span<const ShapeEdge> edges, const Recti& area, Visitor visit);

    std::vector<Crossing> crossings_;
};

}  // namespace tw
