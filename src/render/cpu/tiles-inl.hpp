// Drawing tile layers.

#if defined(TICKWORK_TILES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_TILES_INL
#undef TICKWORK_TILES_INL
#else
#define TICKWORK_TILES_INL
#endif

#include "copies-inl.hpp"
#include "pixel_grid.hpp"
#include "projection-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

/// The texels of the cell at `place` in its block, as its flips turn them.
HWY_INLINE Window window_of(const TileBlock& block, const GridTile& tile, GridCell cell, Vec2i place) {
    Window window = window_of(*tile.image(), tile.source());
    window.area.x = place.x * block.tile_size.x;
    window.area.y = place.y * block.tile_size.y;
    if (block.transposes(cell)) std::swap(window.step_u, window.step_v);
    if (cell & cell_flip_x) {
        window.first += (block.tile_size.x - 1) * window.step_u;
        window.step_u = -window.step_u;
    }
    if (cell & cell_flip_y) {
        window.first += (block.tile_size.y - 1) * window.step_v;
        window.step_v = -window.step_v;
    }
    return window;
}

/// Calls `visit` with the column of each cell from `left` up to `right` that is not zero. Which cells are
/// empty is too irregular for a branch to predict, so it finds them many at a time.
template <class Visit>
HWY_INLINE void for_each_filled(const GridCell* row, int left, int right, const Visit& visit) {
    constexpr int batch = 64;
    for (int first = left; first < right; first += batch) {
        std::uint64_t filled = 0;
        for (int index = 0; index < std::min(batch, right - first); index += lanes) {
            filled |= nonzero_lanes(hn::LoadN(as_pixels, row + first + index, right - first - index))
                      << index;
        }
        for (; filled != 0; filled &= filled - 1) {
            visit(first + static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero64(filled)));
        }
    }
}

/// Draws a tile that is flipped or cut by the side of the box. `corner` is where the block's top left is.
HWY_NOINLINE inline void draw_odd_tile(const DrawCommand& command, const TileBlock& block, Vec2i place,
                                       Vec2i corner, const Band& band) {
    const GridCell cell = block.cells[place.y * block.count.x + place.x];
    const GridTile& tile = *block.tile(cell);
    const Window window = window_of(block, tile, cell, place);
    const Recti whole{corner.x + window.area.x, corner.y + window.area.y, window.area.width,
                      window.area.height};
    const Recti part = whole.intersection(band.crop(command.box));
    if (part.empty()) return;
    if (block.transposes(cell)) {
        draw_projection(command, tile.opaque(), project(command, block.map, window, part, band));
        return;
    }
    const bool mirrored = window.step_u < 0;
    const int leftmost = mirrored ? whole.x - (part.right() - 1) : part.x - whole.x;
    copy_block(command, tile.opaque(), mirrored,
               {.source = window.first + (part.y - whole.y) * window.step_v + leftmost,
                .source_stride = window.step_v,
                .target = band.at(part.x, part.y),
                .target_stride = band.stride,
                .width = part.width,
                .rows = first_rows(part.height)});
}

/// Draws a block whose texels are pixels, with `copy_row` made for the width of its tiles.
template <class Copier>
HWY_NOINLINE HWY_FLATTEN void draw_aligned_tiles(const DrawCommand& command, const TileBlock block,
                                                 const Band band, const Copier copy_row) {
    const Recti area = band.crop(command.box);
    const Vec2i size = block.tile_size;
    const Vec2i corner{command.box.left - static_cast<int>(block.map.u.origin),
                       command.box.top - static_cast<int>(block.map.v.origin)};
    for (int row = (area.y - corner.y) / size.y; row <= (area.bottom() - 1 - corner.y) / size.y; ++row) {
        const int tiles_top = corner.y + row * size.y;
        const int top = std::max(tiles_top, area.y);
        const int height = std::min(tiles_top + size.y, area.bottom()) - top;
        const GridCell* cells = block.cells + row * block.count.x;
        for_each_filled(cells, 0, block.count.x, [&](int column) HWY_ATTR {
            const GridTile* tile = block.tile(cells[column]);
            if (!tile) return;
            const int x = corner.x + column * size.x;
            if (cells[column] > cell_index_mask || x < area.x || x + size.x > area.right()) {
                draw_odd_tile(command, block, {column, row}, corner, band);
                return;
            }
            const ImageView image = tile->image()->view();
            const Pixel* source = image.row(tile->source().y + top - tiles_top) + tile->source().x;
            Pixel* target = band.at(x, top);
            const std::ptrdiff_t stride = band.stride;
            with_brush(command, tile->opaque(), [&](const auto& brush) HWY_ATTR {
                for (int y = 0; y < height; ++y)
                    copy_row(brush, source + std::ptrdiff_t{y} * image.stride, target + y * stride);
            });
        });
    }
}

/// Draws a block under any view. All its tiles share one map, so each pixel falls in exactly one of them.
HWY_NOINLINE inline void draw_projected_tiles(const DrawCommand& command, const TileBlock& block,
                                              const Band& band) {
    const TexelMap& map = block.map;
    const Vec2 size = block.tile_size.as<double>();
    // More than the floats of the map can be out by, in cells.
    const double margin = 1e-6 * dot(block.count.as<double>(), size) / std::min(size.x, size.y);
    const Vec2 first_sample{command.box.left + sample_offset, command.box.top + sample_offset};
    const Affine to_texels =
        Affine{{map.u.per_x, map.v.per_x}, {map.u.per_y, map.v.per_y}, {map.u.origin, map.v.origin}} *
        Affine{.origin = -first_sample};
    const Affine to_cells = Affine{{1 / size.x, 0}, {0, 1 / size.y}, {}} * to_texels;
    if (to_cells.determinant() == 0) return;
    const Affine from_cells = to_cells.inverse();

    const Recti area = band.crop(command.box);
    const Recti reached = covered_pixels(to_cells.bounds(area.as<double>()).grown(0.51 + margin),
                                         Recti::between({}, block.count));
    for (int row = reached.y; row < reached.bottom(); ++row) {
        const GridCell* cells = block.cells + row * block.count.x;
        for_each_filled(cells, reached.x, reached.right(), [&](int column) HWY_ATTR {
            const GridTile* tile = block.tile(cells[column]);
            const Recti part =
                covered_pixels(from_cells.bounds(Recti{column, row, 1, 1}.as<double>().grown(margin)), area);
            if (!tile || part.empty()) return;
            const Window window = window_of(block, *tile, cells[column], {column, row});
            draw_projection(command, tile->opaque(), project(command, map, window, part, band));
        });
    }
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
