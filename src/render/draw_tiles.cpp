// The calls of `DrawList` that draw a tile layer.

#include "recorder.hpp"

namespace tw {
namespace {

/// Cells are numbered within this of zero, so that counting them never overflows.
constexpr double max_cell = 1 << 29;

/// Floats count texels exactly up to twice this.
constexpr int max_extent = 1 << 23;

/// The cells of `grid` that reach into `area`, which is in the grid's own pixels.
Recti cells_within(const TileGrid& grid, const Rect& area) {
    const Vec2 size = grid.tile_size.as<double>();
    const Rect touched = Rect::between({std::floor(area.x / size.x), std::floor(area.y / size.y)},
                                       {std::ceil(area.right() / size.x), std::ceil(area.bottom() / size.y)});
    if (!detail::is_placeable(touched.position()) || !detail::is_placeable(touched.size())) return {};
    const Rect numbered = Rect::around({}, {2 * max_cell, 2 * max_cell});
    const Rect cells = touched.intersection(grid.cells.as<double>()).intersection(numbered);
    return cells.empty() ? Recti{} : cells.as<int>();
}

/// False if the map squashes one direction so much more than another that floats cannot say where a cell is.
bool is_resolvable(const TexelMap& map) {
    constexpr double most_distortion = 1e6;
    const Vec2 per_x{map.u.per_x, map.v.per_x};
    const Vec2 per_y{map.u.per_y, map.v.per_y};
    return dot(per_x, per_x) + dot(per_y, per_y) < most_distortion * std::abs(cross(per_x, per_y));
}

bool all_opaque(const TileBlock& block, std::span<const GridCell> cells) {
    return std::ranges::all_of(cells, [&](GridCell cell) {
        const GridTile* tile = block.tile(cell);
        return tile && tile->opaque();
    });
}

bool reads_target(detail::DrawRecorder& recorder, const TileGrid& grid) {
    return recorder.pass().canvas && std::ranges::any_of(grid.palette, [&](const GridTile& tile) {
               return tile.image() && !recorder.may_read(*tile.image());
           });
}

}  // namespace

GridTile::GridTile(const Image& image, Recti source) {
    if (source.empty() || detail::cropped(source, image.size()) != source) return;
    Pixel in_any = 0;
    Pixel in_all = ~Pixel{0};
    for (int y = source.y; y < source.bottom(); ++y) {
        for (const Pixel pixel : std::span(image.view().row(y) + source.x, source.width)) {
            in_any |= pixel;
            in_all &= pixel;
        }
    }
    // What is true of a canvas's pixels now may not be later.
    const bool frozen = image.masks() != nullptr;
    if (frozen && in_any == 0) return;
    image_ = &image;
    source_ = source;
    opaque_ = frozen && in_all >> 24 == 255;
}

void DrawList::tiles(const TileGrid& grid, CellReader read) {
    if (grid.tile_size.x < 1 || grid.tile_size.y < 1 || grid.tile_size.x > max_target_side ||
        grid.tile_size.y > max_target_side) {
        recorder_->refuse("a tile cannot be {}x{} pixels", grid.tile_size.x, grid.tile_size.y);
        return;
    }
    const detail::Style style = detail::style_of(grid, grid.tint);
    Affine to_target = view() * Affine{.origin = grid.position};
    if (style.invisible() || clip().empty() || to_target.determinant() == 0) return;
    if (reads_target(*recorder_, grid)) return;

    const bool aligned = to_target.x_axis == Vec2{1, 0} && to_target.y_axis == Vec2{0, 1};
    if (aligned) {
        to_target.origin = {std::ceil(to_target.origin.x - detail::sample_offset),
                            std::ceil(to_target.origin.y - detail::sample_offset)};
    }
    const Recti visible = cells_within(grid, to_target.inverse().bounds(clip().as<double>()));
    if (visible.empty()) return;

    const Vec2 tile_size = grid.tile_size.as<double>();
    to_target.origin = to_target.point(scaled(visible.position().as<double>(), tile_size));
    const Rect extent = Rect::between({}, scaled(visible.size().as<double>(), tile_size));
    if (std::max(extent.width, extent.height) > max_extent) {
        recorder_->refuse("a tile layer cannot show more than {} of its pixels across at once", max_extent);
        return;
    }
    const Recti box = detail::covered_pixels(to_target.bounds(extent), clip());
    std::optional<TexelMap> map = detail::texel_map(to_target, box);
    if (box.empty() || !map || !is_resolvable(*map)) return;
    if (aligned) {
        map->u.origin = std::floor(map->u.origin) + 0.5F;
        map->v.origin = std::floor(map->v.origin) + 0.5F;
    }

    const std::span<GridCell> cells = recorder_->take_cells(std::int64_t{visible.width} * visible.height);
    if (cells.empty()) return;
    for (int row = 0; row < visible.height; ++row) {
        read({visible.x, visible.y + row}, cells.subspan(row * visible.width, visible.width));
    }

    const TileBlock block{*map, grid.palette, cells.data(), visible.size(), grid.tile_size};
    DrawCommand* command = recorder_->add(DrawKind::tiles, box, style, block);
    if (!command) return;
    command->flags.set(DrawFlag::aligned, aligned);
    command->flags.set(DrawFlag::opaque, aligned && style.hides() && all_opaque(block, cells));
}

void DrawList::tiles(const TileGrid& grid, std::span<const GridCell> cells) {
    if (grid.cells.empty()) return;
    const auto columns = static_cast<std::size_t>(grid.cells.width);
    if (cells.size() != columns * static_cast<std::size_t>(grid.cells.height)) {
        recorder_->refuse("a grid of {}x{} cannot have {} cells", grid.cells.width, grid.cells.height,
                          cells.size());
        return;
    }
    tiles(grid, [&](Vec2i first, std::span<GridCell> row) {
        const Vec2i offset = first - grid.cells.position();
        std::ranges::copy(cells.subspan(offset.y * columns + offset.x, row.size()), row.begin());
    });
}

}  // namespace tw
