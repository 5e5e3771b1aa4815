#pragma once

#include <tickwork/render/draw_options.hpp>

#include <cstdint>
#include <span>

namespace tw {

class Image;

/// A cell of a `TileGrid`: an index into its palette, with flips in the top bits as Tiled has them.
/// Zero, or an index past the palette, is an empty cell.
using GridCell = std::uint32_t;

inline constexpr GridCell cell_flip_x = 1U << 31;
inline constexpr GridCell cell_flip_y = 1U << 30;
/// Swaps the axes, before the flips. Ignored unless tiles are square.
inline constexpr GridCell cell_transpose = 1U << 29;
inline constexpr GridCell cell_index_mask = (1U << 28) - 1;

/// An entry of a grid's palette. Making one reads its pixels, so make a palette once and keep it.
class GridTile {
public:
    /// Draws nothing.
    GridTile() = default;
    /// Borrows `image`. Draws nothing unless `source` is inside the image and has the grid's tile size.
    GridTile(const Image& image, Recti source);

    /// Null if there is nothing to draw.
    [[nodiscard]] const Image* image() const { return image_; }
    [[nodiscard]] const Recti& source() const { return source_; }
    /// True if it hides all that is under it.
    [[nodiscard]] bool opaque() const { return opaque_; }

private:
    const Image* image_ = nullptr;
    Recti source_;
    bool opaque_ = false;
};

/// An orthogonal layer of equal tiles.
struct TileGrid {
    /// Indexed by cell, so the first entry is unused. It is borrowed for the frame, like an image.
    std::span<const GridTile> palette;
    Vec2i tile_size;
    Recti cells;    ///< The columns and rows that exist.
    Vec2 position;  ///< Where the top left of cell (0, 0) goes.
    Color tint;
    double opacity = 1;
    Blend blend = Blend::alpha;
    int layer = 0;
    double sort_y = 0;
};

}  // namespace tw
