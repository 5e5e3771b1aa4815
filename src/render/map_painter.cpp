// What a `MapPainter` works out once, so that drawing need not.
#include <tickwork/render/map_drawing.hpp>

namespace tw {
namespace {

/// A smaller repeating image would take a great many cells to cover a frame.
constexpr int least_pattern_side = 64;

std::shared_ptr<const Image> repeated(const MapLayer& layer) {
    const ImageView source = layer.image->view();
    const auto widened = [](int side, bool repeats) {
        return repeats ? (least_pattern_side + side - 1) / side * side : side;
    };
    Image pattern(Vec2i{widened(source.width, layer.repeat_x), widened(source.height, layer.repeat_y)});
    for (int y = 0; y < pattern.height(); ++y) {
        for (int x = 0; x < pattern.width(); x += source.width) {
            std::copy_n(source.row(y % source.height), source.width, pattern.row(y) + x);
        }
    }
    return share(std::move(pattern));
}

}  // namespace

MapPainter::MapPainter(std::shared_ptr<const Map> map) : map_(std::move(map)) {
    study_tiles();
    for (const MapLayer& layer : map_->layers) layers_.push_back(study_layer(layer));
}

void MapPainter::study_tiles() {
    const Map& map = *map_;
    const Rect box = map.grid.cell_box({});
    tiles_.resize(std::max<std::size_t>(map.tiles.size(), 1));
    palette_.resize(tiles_.size());
    for (std::uint32_t gid = 1; gid < map.tiles.size(); ++gid) {
        const Tile& tile = map.tiles[gid];
        if (tile.image == nullptr) continue;
        const Affine placed = map.tile_transform(Cell{gid}, Vec2i{});
        TileLook& look = tiles_[gid];
        look.animated = tile.details && !tile.details->animation.empty();
        look.unscaled = placed.x_axis == Vec2{1, 0} && placed.y_axis == Vec2{0, 1};
        look.shift = placed.origin - box.position();
        look.fills_cell = map.grid.orientation == Orientation::orthogonal && look.unscaled &&
                          look.shift == Vec2{} && tile.source.size() == map.grid.tile_size;
        if (look.fills_cell) palette_[gid] = GridTile(*tile.image, tile.source);
    }

    const auto off_grid = [&](const TileFrame& frame) { return palette_[frame.gid].source().empty(); };
    for (std::uint32_t gid = 1; gid < map.tiles.size(); ++gid) {
        if (tiles_[gid].animated && std::ranges::any_of(map.tiles[gid].details->animation, off_grid)) {
            tiles_[gid].fills_cell = false;
        }
    }
    tiles_[0].fills_cell = true;
}

MapPainter::LayerLook MapPainter::study_layer(const MapLayer& layer) const {
    LayerLook look{.on_grid = map_->grid.orientation == Orientation::orthogonal};
    const Recti bounds = layer.cells.bounds();
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        for (const Cell cell : layer.cells.row(y).cells) {
            look.on_grid &= fits_grid(cell);
            look.animated |= tiles_[cell.gid()].animated;
        }
    }
    if (layer.image && (layer.repeat_x || layer.repeat_y)) {
        const bool small = (layer.repeat_x && layer.image->width() < least_pattern_side) ||
                           (layer.repeat_y && layer.image->height() < least_pattern_side);
        if (small) look.pattern = repeated(layer);
        const Image& image = small ? *look.pattern : *layer.image;
        look.palette = {GridTile(), GridTile(image, {0, 0, image.width(), image.height()})};
    }
    return look;
}

bool MapPainter::fits_grid(Cell cell) const {
    const bool square = map_->grid.tile_size.x == map_->grid.tile_size.y;
    return tiles_[cell.gid()].fills_cell && (square || !cell.has(Cell::transpose));
}

}  // namespace tw
