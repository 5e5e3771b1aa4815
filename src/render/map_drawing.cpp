// Putting a map's layers on a draw list.
#include <tickwork/render/draw_list.hpp>
#include <tickwork/render/map_drawing.hpp>

#include <cstring>

#include "pixel_grid.hpp"

namespace tw {
namespace {

static_assert(Cell::flip_x == cell_flip_x && Cell::flip_y == cell_flip_y &&
              Cell::transpose == cell_transpose && Cell::gid_mask == cell_index_mask &&
              sizeof(Cell) == sizeof(GridCell));

/// With more cells than this in view each is far below a pixel, and visiting them would take seconds.
constexpr std::int64_t most_cells_in_view = std::int64_t{1} << 28;

/// Up to this many copies of a repeating image are drawn one by one.
constexpr std::int64_t most_loose_copies = 8;

/// The alpha that Tiled makes of an opacity.
double quantized(double opacity) {
    return (static_cast<int>(opacity * 256) * 255 >> 8) / 255.0;
}

Blend blend_of(LayerBlend blend) {
    constexpr std::array blends{Blend::alpha, Blend::add, Blend::multiply, Blend::screen};
    return blends[static_cast<std::size_t>(blend)];
}

Rect moved(const Rect& area, Vec2 shift) {
    return {area.x + shift.x, area.y + shift.y, area.width, area.height};
}

}  // namespace

/// The drawing of one layer in one frame.
class MapPainter::LayerPass {
public:
    LayerPass(const MapPainter& painter, DrawList& list, std::uint32_t index, const MapDrawOptions& options)
        : painter_(painter),
          map_(painter.map()),
          layer_(map_.layers[index]),
          look_(painter.layers_[index]),
          index_(index),
          list_(list),
          options_(options),
          style_{.tint = layer_.tint,
                 .opacity = quantized(layer_.opacity),
                 .blend = blend_of(layer_.blend),
                 .layer = options.layer} {
        const Rect visible = list.visible_area();
        origin_ = options.position;
        if (options.parallax && layer_.parallax != Vec2{1, 1}) {
            const Vec2 travelled = visible.center() - options.position - map_.parallax_origin;
            origin_ += scaled(travelled, Vec2{1, 1} - layer_.parallax);
        }
        // Objects hold their layer's offset already.
        if (layer_.kind != LayerKind::objects) origin_ += layer_.offset;
        visible_ = moved(visible, -origin_);
    }

    void draw() {
        if (visible_.empty() || !is_finite(visible_.position() + visible_.size())) return;
        switch (layer_.kind) {
            case LayerKind::tiles: return draw_tiles();
            case LayerKind::objects: return draw_objects();
            case LayerKind::image: return draw_image();
        }
    }

private:
    [[nodiscard]] TileGrid grid(std::span<const GridTile> palette, Vec2i tile_size, Recti cells,
                                Vec2 corner) const {
        return {palette,     tile_size,      cells,        origin_ + corner,
                style_.tint, style_.opacity, style_.blend, style_.layer};
    }

    void draw_tiles() {
        const Recti near = map_.grid.cells_near(visible_.grown(map_.overhang));
        edits_ = options_.edits.in_rows(index_, near.y, near.bottom());
        Recti cells = layer_.cells.bounds();
        if (!edits_.empty()) cells = cells.empty() ? map_.cells : cells.merged(map_.cells);
        if (cells.intersection(near).empty()) return;

        const auto fits = [&](const TileEdit& edit) { return painter_.fits_grid(edit.cell); };
        if (look_.on_grid && !options_.y_sort && std::ranges::all_of(edits_, fits)) {
            list_.tiles(grid(painter_.palette_, map_.grid.tile_size, cells, {}),
                        [&](Vec2i first, std::span<GridCell> row) { read_row(first, row); });
            return;
        }
        cells = cells.intersection(near);
        if (std::int64_t{cells.width} * cells.height > most_cells_in_view) return;
        switch (map_.grid.orientation) {
            case Orientation::isometric: return draw_diagonals(cells);
            case Orientation::staggered:
            case Orientation::hexagonal:
                return map_.grid.stagger_columns ? draw_alternate_columns(cells) : draw_rows(cells);
            default: return draw_rows(cells);
        }
    }

    void read_row(Vec2i first, std::span<GridCell> row) const {
        const CellRow stored = layer_.cells.row(first.y);
        const auto width = static_cast<int>(row.size());
        const int begin = std::clamp(stored.x - first.x, 0, width);
        const int end = std::clamp(stored.x + static_cast<int>(stored.cells.size()) - first.x, begin, width);
        std::ranges::fill(row.first(begin), 0);
        std::ranges::fill(row.subspan(end), 0);
        if (end > begin) {
            std::memcpy(&row[begin], &stored.cells[first.x + begin - stored.x], (end - begin) * sizeof(Cell));
        }

        if (!edits_.empty()) {
            for (const TileEdit& edit : options_.edits.in_rows(index_, first.y, first.y + 1)) {
                const int column = edit.place.x - first.x;
                if (column >= 0 && column < width) row[column] = edit.cell.bits;
            }
        }
        if (!look_.animated && edits_.empty()) return;
        for (GridCell& cell : row) {
            if (painter_.tiles_[cell & Cell::gid_mask].animated)
                cell = map_.animated({cell}, options_.seconds).bits;
        }
    }

    void draw_rows(Recti cells) {
        for (int row = 0; row < cells.height; ++row) {
            const int y = map_.draw_upwards ? cells.bottom() - 1 - row : cells.y + row;
            for (int column = 0; column < cells.width; ++column) {
                draw_cell({map_.draw_leftwards ? cells.right() - 1 - column : cells.x + column, y});
            }
        }
    }

    /// In each row, the columns that are shifted down come second.
    void draw_alternate_columns(Recti cells) {
        const int upper = ((cells.x & 1) != 0) == map_.grid.stagger_even ? 0 : 1;
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (const int start : {upper, 1 - upper}) {
                for (int x = cells.x + start; x < cells.right(); x += 2) draw_cell({x, y});
            }
        }
    }

    /// The cells with one sum of x and y lie side by side on the screen.
    void draw_diagonals(Recti cells) {
        const Rect reach = visible_.grown(map_.overhang);
        const double width = map_.grid.tile_size.x;
        for (int sum = cells.x + cells.y; sum < cells.right() + cells.bottom() - 1; ++sum) {
            const int first = std::max(cells.x, sum - cells.bottom() + 1);
            const int count = std::min(cells.right() - 1, sum - cells.y) - first + 1;
            const Rect box = map_.grid.cell_box({first, sum - first});
            if (box.bottom() <= reach.y || box.y >= reach.bottom()) continue;
            const auto steps_to = [&](double x) {
                return static_cast<int>(std::clamp((x - box.x) / width, 0.0, 1.0 * count));
            };
            const int end = first + std::min(count, steps_to(reach.right()) + 1);
            for (int x = first + steps_to(reach.x); x < end; ++x) draw_cell({x, sum - x});
        }
    }

    void draw_cell(Vec2i place) {
        const Cell cell = edits_.empty() ? layer_.cells.at(place) : options_.edits.get(map_, index_, place);
        if (cell.empty()) return;
        const Rect box = map_.grid.cell_box(place);
        if (options_.y_sort) style_.sort_y = origin_.y + box.bottom();

        const TileLook& look = painter_.tiles_[cell.gid()];
        if (look.unscaled && !look.animated && cell.bits == cell.gid()) {
            const Tile& tile = map_.tiles[cell.gid()];
            style_.position = origin_ + box.position() + look.shift;
            style_.source = tile.source;
            list_.sprite(*tile.image, style_);
        } else {
            draw_tile(cell, map_.tile_transform(cell, place));
        }
    }

    /// As in Tiled, each frame of an animation is stretched to the animated tile's own size.
    void draw_tile(Cell cell, Affine transform) {
        const Tile& own = map_.tiles[cell.gid()];
        const Tile& shown = map_.tiles[map_.animated(cell, options_.seconds).gid()];
        if (shown.image == nullptr) return;
        transform.x_axis *= static_cast<double>(own.source.width) / shown.source.width;
        transform.y_axis *= static_cast<double>(own.source.height) / shown.source.height;
        transform.origin += origin_;
        style_.position = {};
        style_.source = shown.source;
        list_.sprite(*shown.image, transform, style_);
    }

    void draw_objects() {
        for (const MapLayer::Picture& picture : layer_.pictures) {
            if (!picture.bounds.overlaps(visible_)) continue;
            if (options_.skip_object && (*options_.skip_object)(picture.object)) continue;
            const MapObject& object = map_.objects[picture.object];
            style_.opacity = quantized(layer_.opacity * object.opacity);
            if (options_.y_sort) style_.sort_y = origin_.y + picture.bounds.bottom();
            draw_tile(object.tile, map_.tile_transform(object.tile, object));
        }
    }

    void draw_image() {
        if (layer_.image == nullptr) return;
        if (look_.palette.empty()) {
            style_.position = origin_;
            return list_.sprite(*layer_.image, style_);
        }

        // The grid starts at the first copy in view, so it has no end however far the camera goes.
        const MapGrid copies{.tile_size = look_.palette.back().source().size()};
        const Vec2 size = copies.tile_size.as<double>();
        const Vec2 corner{layer_.repeat_x ? std::floor(visible_.x / size.x) * size.x : 0,
                          layer_.repeat_y ? std::floor(visible_.y / size.y) * size.y : 0};
        const Recti near = copies.cells_near(moved(visible_, -corner));
        const Recti cells{0, 0, layer_.repeat_x ? near.right() : 1, layer_.repeat_y ? near.bottom() : 1};
        const bool unscaled = list_.view().x_axis == Vec2{1, 0} && list_.view().y_axis == Vec2{0, 1};
        if (!unscaled || std::int64_t{cells.width} * cells.height > most_loose_copies) {
            return list_.tiles(grid(look_.palette, copies.tile_size, cells, corner),
                               [](Vec2i, std::span<GridCell> row) { std::ranges::fill(row, 1); });
        }
        // A renderer can spare the clear and hidden rows of sprites. On whole pixels they leave no seam.
        const Image* const image = look_.palette.back().image();
        const Vec2 first = list_.view().origin + origin_ + corner;
        const ViewScope scope(list_);
        list_.set_view({.origin = {std::ceil(first.x - detail::sample_offset),
                                   std::ceil(first.y - detail::sample_offset)}});
        for (int copy = 0; image != nullptr && copy < cells.width * cells.height; ++copy) {
            style_.position = scaled(Vec2i{copy % cells.width, copy / cells.width}.as<double>(), size);
            list_.sprite(*image, style_);
        }
    }

    const MapPainter& painter_;
    const Map& map_;
    const MapLayer& layer_;
    const LayerLook& look_;
    std::uint32_t index_;
    DrawList& list_;
    const MapDrawOptions& options_;
    SpriteOptions style_;
    Vec2 origin_;   ///< Where the layer's own (0, 0) goes.
    Rect visible_;  ///< From `origin_`.
    std::span<const TileEdit> edits_;
};

void MapPainter::draw(DrawList& list, const MapDrawOptions& options) const {
    for (std::uint32_t index = 0; index < layers_.size(); ++index) draw_layer(list, index, options);
}

void MapPainter::draw_layer(DrawList& list, std::uint32_t index, const MapDrawOptions& options) const {
    if (index >= layers_.size()) return;
    const MapLayer& layer = map_->layers[index];
    if (!layer.visible && !options.show_invisible) return;
    if (std::ranges::any_of(options.hidden, [&](const std::string& name) { return layer.is_within(name); }))
        return;
    LayerPass(*this, list, index, options).draw();
}

}  // namespace tw
