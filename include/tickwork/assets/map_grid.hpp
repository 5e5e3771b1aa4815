#pragma once

#include <tickwork/core/geometry.hpp>

#include <cstdint>

namespace tw {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// Where a map's cells lie, in map pixels: those of the picture that Tiled shows.
struct MapGrid {
    /// Cell coordinates stay within this distance of zero.
    static constexpr int max_coordinate = 1 << 20;

    Orientation orientation = Orientation::orthogonal;
    Vec2i tile_size{16, 16};
    double origin_x = 0;           ///< Isometric: where the top corner of cell (0, 0) lies.
    bool stagger_columns = false;  ///< Staggered and hexagonal: columns are shifted, not rows.
    bool stagger_even = false;     ///< Staggered and hexagonal: the even ones are shifted, not the odd.
    int hex_side = 0;
    Vec2i skew;  ///< Oblique: pixels that each row moves right, and each column down.

    /// The upright box of `tile_size` in which a cell's tile stands.
    [[nodiscard]] Rect cell_box(Vec2i cell) const;
    [[nodiscard]] Vec2 cell_center(Vec2i cell) const;
    /// The cell whose rectangle, diamond or hexagon holds `point`. It may lie outside the map.
    [[nodiscard]] Vec2i cell_at(Vec2 point) const;

    /// The box around a block of cells, as Tiled frames it.
    [[nodiscard]] Rect bounds(Recti cells) const;
    /// A block that holds every cell whose `cell_box` overlaps `area`. It is exact for orthogonal maps.
    [[nodiscard]] Recti cells_near(const Rect& area) const;

    /// From the coordinates in which Tiled stores objects to map pixels.
    [[nodiscard]] Affine projection() const;
};

}  // namespace tw
