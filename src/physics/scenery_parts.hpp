#pragma once

#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/physics/partitioner.hpp>
#include <tickwork/physics/scenery.hpp>

#include <optional>
#include <vector>

#include "convex.hpp"

namespace tw {

/// A map as physics reads it. Tiles that fill a cell of an upright grid are blocks, which need no geometry.
/// Other tiles, and objects, are outlines.
struct detail::SceneryParts {
    /// What a cell holds over all layers, as bits.
    using Fill = std::uint8_t;
    static constexpr Fill block = 1;
    static constexpr Fill ledge = 2;  ///< A one-way block.
    static constexpr Fill shaped = 4;
    /// It has been edited at some time, so the summary does not hold for it.
    static constexpr Fill edited = 8;
    /// An object's edge may cross it. Only the summary says this.
    static constexpr Fill object = 16;

    struct Outline {
        std::vector<Vec2> points;  ///< Clockwise if closed; a line runs there and back.
        bool closed = true;
        bool convex = false;
        bool one_way = false;
        std::int32_t object = 0;
    };
    struct TileSolid {
        std::optional<bool> solid;
        bool one_way = false;
        /// False if it has no shapes, or one that is the whole cell.
        bool has_shapes = false;
        std::vector<Outline> outlines;
    };
    struct Layer {
        std::uint32_t index = 0;
        Vec2 offset;
        bool solid = false;  ///< Every tile is, unless it says otherwise.
        bool one_way = false;
        bool aligned = false;  ///< Its whole-cell tiles are blocks.
    };
    struct BoxStrike {
        detail::Strike strike;
        /// Where the box's centre is along the normal's axis when it just touches.
        double rest = 0;
        Vec2i cell;
        bool one_way = false;
    };

    SceneryParts(const Map& source, const TileEdits* changes);

    [[nodiscard]] std::uint64_t fingerprint() const;

    /// Notes the cells edited since the last call. Call it before `fill`.
    void refresh() const {
        if (edits.fingerprint() != seen_edits) mark_edits();
    }
    [[nodiscard]] Fill fill(Vec2i cell) const {
        const auto column = static_cast<unsigned>(cell.x - summarized.x);
        const auto row = static_cast<unsigned>(cell.y - summarized.y);
        if (column >= static_cast<unsigned>(summarized.width) ||
            row >= static_cast<unsigned>(summarized.height))
            return summary.empty() ? present_fill(cell) : 0;
        const Fill found = summary[row * summarized.width + column];
        return (found & edited) == 0 ? found : present_fill(cell);
    }
    /// True if no edge comes into `area`. False says nothing, and is the answer for all but small areas.
    [[nodiscard]] bool surely_open(const Rect& area) const {
        constexpr int most_cells = 3;
        const Vec2 min = scaled(area.position() - open_origin - Vec2{reach, reach}, cells_per_pixel);
        const Vec2 max = min + scaled(area.size() + Vec2{reach, reach} * 2, cells_per_pixel);
        if (!(min.x >= 0 && min.y >= 0 && max.x < open_cells.x && max.y < open_cells.y)) return false;
        const Vec2i first = min.as<int>();
        const Vec2i more = max.as<int>() - first;
        if (more.x >= most_cells || more.y >= most_cells) return false;

        // Some cells are read twice, which costs less than a branch.
        const auto row_fill = [&](int row) {
            const Fill* cells = &summary[row * summarized.width + first.x];
            return cells[0] | cells[more.x / 2] | cells[more.x];
        };
        return (row_fill(first.y) | row_fill(first.y + more.y / 2) | row_fill(first.y + more.y)) == 0;
    }
    /// Starts to fetch what `surely_open` and `on_block` will read near `point`.
    void look_ahead(Vec2 point) const {
        const Vec2 cells = scaled(point - open_origin, cells_per_pixel);
        if (!(cells.x >= 0 && cells.y >= 1 && cells.x < open_cells.x && cells.y + 1 < open_cells.y)) return;
        const Fill* cell = &summary[cells.as<int>().y * summarized.width + cells.as<int>().x];
        for (const int row : {-1, 0, 1}) __builtin_prefetch(cell + row * summarized.width);
    }
    /// Whether `point` lies exactly on top of a block.
    [[nodiscard]] bool on_block(Vec2 point) const {
        const Vec2 cells = scaled(point - open_origin, cells_per_pixel) + Vec2{0, 0.5};
        if (!(cells.x >= 0 && cells.y >= 0 && cells.x < open_cells.x && cells.y < open_cells.y)) return false;
        const Vec2i cell = cells.as<int>() + summarized.position();
        return cell.y * cell_size.y == point.y && (fill(cell) & block) != 0;
    }
    /// The cell as a part of the map, on the topmost layer that gives it a block or a ledge.
    [[nodiscard]] MapPart block_part(Vec2i cell) const;

    /// As `Scenery::each_edge`, but without working out which ends are corners.
    void each_edge(const Rect& area, EdgeVisitor visit) const;
    /// The same without the blocks and ledges.
    void each_outline_edge(const Rect& area, EdgeVisitor visit) const;
    /// The solid that holds `point`, and if it is given, `also` and the way between them.
    [[nodiscard]] std::optional<MapPart> solid_at(Vec2 point, std::optional<Vec2> also = {}) const;

    /// Cuts the path of `moving` into short stretches, leaving out what is far from the map, and calls
    /// `visit(area, fraction at its end)` for each in turn while that returns true.
    void each_stretch(const Rect& moving, Vec2 shift, FunctionRef<bool(const Rect&, double)> visit) const;
    /// The first block, or ledge, that an upright box strikes. It agrees with `detail::sweep`.
    [[nodiscard]] std::optional<BoxStrike> sweep_box(Vec2 center, Vec2 half, Vec2 shift, double slop,
                                                     bool ledges) const;

    const Map& map;
    TileEdits edits;
    Rect bounds;
    Vec2 cell_size;
    Vec2 cells_per_pixel;
    /// Whether anything is, or by an edit could become, a block or an outline.
    bool has_blocks = false;
    bool has_outlines = false;

private:
    void read_tiles();
    void read_layers();
    void read_objects();
    void add_object(Outline outline);
    void measure_reach();
    void summarize();
    void mark_object_edge(const Edge& edge);
    void mark_edits() const;

    [[nodiscard]] Fill fill_of(const Layer& layer, Cell cell) const;
    [[nodiscard]] Fill present_fill(Vec2i cell) const;
    /// Calls `visit(cell, fill)` for the cells whose tiles may reach `area` and that have any of `wanted`.
    void each_cell(const Rect& area, Fill wanted, auto&& visit) const;
    /// Calls `visit(outline, placing, one_way, part)` for each outline of the shaped tiles in a cell.
    void each_outline(Vec2i cell, auto&& visit) const;
    void each_block_edge(Vec2i cell, Fill found, const Rect& area, EdgeVisitor visit) const;
    void each_tile_edge(Vec2i cell, const Rect& area, EdgeVisitor visit) const;
    void each_object_edge(const Rect& area, EdgeVisitor visit) const;
    /// The columns of a row, from `first` up to `end`, outside which it has no tile.
    void narrow_to_tiles(int row, int& first, int& end) const;
    [[nodiscard]] bool buried(const Edge& edge) const;

    std::vector<TileSolid> tiles;  ///< By gid.
    std::vector<Layer> layers;
    /// A whole cell, from the corner of its box.
    Outline cell_outline;
    /// How far past its cell a tile's outline may go.
    double reach = 0;

    Recti summarized;
    /// The summary's corner in pixels and its size in cells; none unless the grid is upright.
    Vec2 open_origin;
    Vec2 open_cells;
    mutable std::vector<Fill> summary;
    mutable std::uint64_t seen_edits = 0;

    std::vector<Outline> objects;
    std::vector<Edge> object_edges;
    /// Holds the two partitioners, which never change.
    State fixed_state;
    std::unique_ptr<Partitioner> object_index;
    std::unique_ptr<Partitioner> edge_index;
};

namespace detail {

/// A one-way outline keeps only the edges that face this far up.
inline bool faces_up(Vec2 normal) {
    return normal.y < -0.3;
}

}  // namespace detail
}  // namespace tw
