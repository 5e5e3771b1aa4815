#pragma once

#include <tickwork/core/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tw {

/// What one place of a tile layer holds, as Tiled stores it: a global tile id and flips. Zero is empty.
struct Cell {
    static constexpr std::uint32_t flip_x = 1U << 31;
    static constexpr std::uint32_t flip_y = 1U << 30;
    /// Swaps x and y, before the flips. On a hexagonal map it turns the tile by 60° instead, after them.
    static constexpr std::uint32_t transpose = 1U << 29;
    /// Hexagonal maps only.
    static constexpr std::uint32_t turn_120 = 1U << 28;
    static constexpr std::uint32_t gid_mask = turn_120 - 1;

    std::uint32_t bits = 0;

    [[nodiscard]] constexpr std::uint32_t gid() const { return bits & gid_mask; }
    [[nodiscard]] constexpr bool empty() const { return gid() == 0; }
    [[nodiscard]] constexpr bool has(std::uint32_t flag) const { return (bits & flag) != 0; }

    friend constexpr bool operator==(Cell, Cell) = default;
};

/// Neighbouring cells of one row, from column `x` on.
struct CellRow {
    int x = 0;
    std::span<const Cell> cells;
};

/// A full rectangle of cells, row by row.
struct CellBlock {
    Recti area;
    std::vector<Cell> cells;
};

/// The cells of a tile layer. Each row is one run, so lookup is two loads even in an infinite map.
class CellGrid {
public:
    CellGrid() = default;
    explicit CellGrid(CellBlock block);
    /// Later blocks cover earlier ones, and gaps are empty.
    explicit CellGrid(std::span<const CellBlock> blocks);

    /// How many cells a grid of `blocks` would store, gaps included.
    [[nodiscard]] static std::size_t stored_size(std::span<const CellBlock> blocks);

    /// Everything outside is empty.
    [[nodiscard]] Recti bounds() const { return bounds_; }

    [[nodiscard]] CellRow row(int y) const {
        const unsigned index = static_cast<unsigned>(y) - static_cast<unsigned>(bounds_.y);
        if (index >= runs_.size()) return {};
        const Run& run = runs_[index];
        return {run.x, {cells_.data() + run.first, run.count}};
    }

    [[nodiscard]] Cell at(Vec2i place) const {
        const CellRow run = row(place.y);
        const unsigned index = static_cast<unsigned>(place.x) - static_cast<unsigned>(run.x);
        return index < run.cells.size() ? run.cells[index] : Cell{};
    }

private:
    struct Run {
        int x = 0;
        std::uint32_t count = 0;
        std::size_t first = 0;
    };

    [[nodiscard]] static std::vector<Run> runs_of(std::span<const CellBlock> blocks, Recti bounds);

    Recti bounds_;
    std::vector<Run> runs_;
    std::vector<Cell> cells_;
};

}  // namespace tw
