#pragma once

// What `DrawList`'s calls take. Every drawing has a `layer` and a `sort_y`: higher layers are drawn later,
// then, within a layer, greater `sort_y`, and what ties is drawn in the order it was added.

#include <tickwork/core/color.hpp>
#include <tickwork/core/geometry.hpp>

#include <cstdint>
#include <span>

namespace tw {

/// How a drawing combines with what is under it.
enum class Blend : std::uint8_t { alpha, add, multiply, screen };

/// How an image is read between its texels.
enum class Sampling : std::uint8_t { nearest, smooth };

/// Which of a target's colour channels drawing may change.
struct ColorChannels {
    bool red = true;
    bool green = true;
    bool blue = true;

    friend constexpr bool operator==(ColorChannels, ColorChannels) = default;
};

/// The room a `DrawList` reserves. Only what is visible takes room.
struct DrawLimits {
    int max_commands = 32768;  ///< Sprites, glyphs, shapes, mesh triangles, scanlines and tile layers.
    int max_tiles = 262144;    ///< Cells of tile layers, empty ones too.
    int max_vertices = 65536;  ///< Corners of polygons, lines and mesh triangles.
    int max_passes = 256;      ///< Barriers, and changes of target or channels.
};

/// How to draw an image, or part of one.
struct SpriteOptions {
    Vec2 position;  ///< Where the pivot goes.
    Recti source;   ///< The part of the image; all of it if left out.
    Vec2 pivot;     ///< In pixels from the top left of the sprite as flipped. It scales and turns about this.
    Vec2 scale{1, 1};  ///< A negative factor mirrors about the pivot.
    double angle = 0;
    bool flip_x = false;  ///< Mirrors the picture in place.
    bool flip_y = false;
    Color tint;
    double opacity = 1;
    Blend blend = Blend::alpha;
    Sampling sampling = Sampling::nearest;
    int layer = 0;
    double sort_y = 0;
};

/// What differs between the sprites of one `DrawList::sprites` call. Each span other than `positions` is
/// empty or as long as `positions`.
struct SpriteArrays {
    std::span<const Vec2> positions;  ///< Added to the shared position.
    std::span<const Recti> sources;   ///< These and the rest replace the shared option.
    std::span<const Vec2> scales;
    std::span<const double> angles;
    std::span<const Color> tints;
    std::span<const double> sort_ys;
};

/// How to draw a point, line, rectangle, circle or polygon.
struct ShapeOptions {
    Color color;
    /// The width of a line, point or outline. Zero fills a closed shape, and makes a line or point one pixel
    /// wide at any zoom. Nothing is thinner than a pixel.
    double stroke = 0;
    double opacity = 1;
    Blend blend = Blend::alpha;
    int layer = 0;
    double sort_y = 0;
};

/// A corner of a mesh's triangle.
struct MeshVertex {
    Vec2 position;
    Vec2 texel;  ///< In the image's pixels.
    Color color;
};

struct MeshOptions {
    Affine transform;
    Color tint;
    double opacity = 1;
    Blend blend = Blend::alpha;
    Sampling sampling = Sampling::nearest;
    int layer = 0;
    double sort_y = 0;
};

/// The widths of a nine-slice's edges, in the image's pixels.
struct SliceBorder {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

struct NineSliceOptions {
    Recti source;  ///< The part of the image; all of it if left out.
    SliceBorder border;
    Color tint;
    double opacity = 1;
    Blend blend = Blend::alpha;
    Sampling sampling = Sampling::nearest;
    int layer = 0;
    double sort_y = 0;
};

/// The line through an image that one row of the target shows.
struct Scanline {
    Vec2 start;       ///< The point at the row's left edge. `{shift, row + 0.5}` shows a shifted row.
    Vec2 step{1, 0};  ///< How far that point moves with each pixel.
    Color tint;
};

struct ScanlineOptions {
    bool wrap = true;  ///< Repeat the image without end. Otherwise there is nothing outside it.
    double opacity = 1;
    Blend blend = Blend::alpha;
    Sampling sampling = Sampling::nearest;
    int layer = 0;
    double sort_y = 0;
};

}  // namespace tw
