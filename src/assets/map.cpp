#include <tickwork/assets/map.hpp>
#include <tickwork/core/problems.hpp>

namespace tw {
namespace {

constexpr int edges_per_quarter = 6;

/// A box whose corners are quarter ellipses.
std::vector<Vec2> rounded_box(const Rect& box, Vec2 radii) {
    const Vec2 straight = box.size() / 2 - radii;
    std::vector<Vec2> points;
    Vec2 side{1, 1};
    for (int quarter = 0; quarter < 4; ++quarter, side = perpendicular(side)) {
        const Vec2 center = box.center() + scaled(straight, side);
        // An arc's last point is the next one's first, unless a straight edge lies between them.
        const bool joined = (quarter % 2 == 0 ? straight.x : straight.y) == 0;
        for (int step = 0; step < edges_per_quarter + (joined ? 0 : 1); ++step) {
            const SinCos turn = sin_cos((quarter + static_cast<double>(step) / edges_per_quarter) * pi / 2);
            points.push_back(center + scaled(radii, {turn.cos, turn.sin}));
        }
    }
    return points;
}

std::vector<Vec2> own_outline(const MapObject& object) {
    const Rect& box = object.box;
    const double radius = std::min(box.width, box.height) / 2;
    switch (object.shape) {
        case ObjectShape::point: return {Vec2{}};
        case ObjectShape::polygon:
        case ObjectShape::polyline: return object.points;
        case ObjectShape::ellipse: return rounded_box(box, box.size() / 2);
        case ObjectShape::capsule: return rounded_box(box, {radius, radius});
        default:
            return {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
    }
}

/// From a tile's pixels into `box`, as the cell's flips and its tileset ask.
Affine place_tile(const Map& map, Cell cell, const Rect& box) {
    const Tile& tile = map.tiles[cell.gid()];
    const Tileset plain;
    const Tileset& tileset = tile.tileset < map.tilesets.size() ? map.tilesets[tile.tileset] : plain;
    const Vec2 size = (tile.source.empty() ? map.grid.tile_size : tile.source.size()).as<double>();

    Vec2 scale{box.width / size.x, box.height / size.y};
    if (tileset.keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    Vec2 center = box.center() + scaled(tileset.offset.as<double>(), scale);

    const bool hexagonal = map.grid.orientation == Orientation::hexagonal;
    Affine turn =
        Affine::from({}, 0, {cell.has(Cell::flip_x) ? -1.0 : 1.0, cell.has(Cell::flip_y) ? -1.0 : 1.0});
    if (hexagonal) {
        const int sixths = (cell.has(Cell::transpose) ? 1 : 0) + (cell.has(Cell::turn_120) ? 2 : 0);
        turn = (sixths == 3 ? Affine::from({}, 0, {-1, -1}) : Affine::from({}, sixths * pi / 3)) * turn;
    } else if (cell.has(Cell::transpose)) {
        std::swap(turn.x_axis, turn.y_axis);
        // An oblong keeps its bottom left corner.
        center += Vec2{1, 1} * ((box.height - box.width) / 2);
    }

    Affine result{turn.x_axis * scale.x, turn.y_axis * scale.y, {}};
    result.origin = center - result.direction(size / 2);
    return result;
}

}  // namespace

std::vector<Vec2> MapObject::outline() const {
    std::vector<Vec2> corners = own_outline(*this);
    for (Vec2& corner : corners) corner = transform.point(corner);
    return corners;
}

bool MapLayer::is_within(std::string_view layer_or_group) const {
    return name == layer_or_group || std::ranges::contains(groups, layer_or_group);
}

Recti Map::picture_bounds() const {
    Vec2 least;
    Vec2 most;
    for (const MapLayer& layer : layers) {
        least = {std::min(least.x, layer.offset.x), std::min(least.y, layer.offset.y)};
        most = {std::max(most.x, layer.offset.x), std::max(most.y, layer.offset.y)};
    }
    constexpr double far = 1e9;
    const auto whole = [&](double value) {
        return static_cast<int>(std::clamp(std::floor(value), -far, far));
    };
    const Rect area = bounds();
    return {whole(area.x + std::floor(least.x)), whole(area.y + std::floor(least.y)),
            whole(area.width + std::ceil(most.x) - std::floor(least.x)),
            whole(area.height + std::ceil(most.y) - std::floor(least.y))};
}

const Value& Map::tile_properties(Cell cell) const {
    static const Value none;
    const Tile* found = tile(cell);
    return found && found->details ? found->details->properties : none;
}

Cell Map::animated(Cell cell, double seconds) const {
    const Tile* found = tile(cell);
    if (!found || !found->details || found->details->animation.empty()) return cell;
    const std::vector<TileFrame>& frames = found->details->animation;

    // The slack keeps a rounding error in the time from holding a frame for one more tick.
    constexpr double slack = 1e-6;
    constexpr double latest = 1e18;
    const auto now = static_cast<std::int64_t>(seconds > 0 ? std::min(seconds * 1000 + slack, latest) : 0);
    const std::int64_t period = frames.back().end_ms;
    const auto shown =
        period > 0 ? std::ranges::upper_bound(frames, now % period, {}, &TileFrame::end_ms) : frames.begin();
    return {(cell.bits & ~Cell::gid_mask) | shown->gid};
}

Result<Cell> Map::cell_of(std::string_view tileset, std::uint32_t id) const {
    const auto found = std::ranges::find(tilesets, tileset, &Tileset::name);
    if (found == tilesets.end()) {
        std::vector<std::string> names;
        for (const Tileset& each : tilesets) names.push_back(each.name);
        return fail(unknown_name("tileset", tileset, names));
    }
    if (id >= found->gid_count || tiles[found->first_gid + id].image == nullptr) {
        return fail(ErrorCode::not_found, "the tileset '{}' has no tile {}", tileset, id);
    }
    return Cell{found->first_gid + id};
}

Affine Map::tile_transform(Cell cell, Vec2i place) const {
    const Tile& shown = tiles[cell.gid()];
    const Rect box = grid.cell_box(place);
    const bool fit =
        shown.source.empty() || (shown.tileset < tilesets.size() && tilesets[shown.tileset].fit_grid);
    const Vec2 size = fit ? box.size() : shown.source.size().as<double>();
    return place_tile(*this, cell, {box.x, box.bottom() - size.y, size.x, size.y});
}

Affine Map::tile_transform(Cell cell, const MapObject& object) const {
    return object.transform * place_tile(*this, cell, object.box);
}

Result<std::uint32_t> Map::layer_index(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &MapLayer::name);
    if (found != layers.end()) return static_cast<std::uint32_t>(found - layers.begin());
    std::vector<std::string> names;
    for (const MapLayer& layer : layers) names.push_back(layer.name);
    return fail(unknown_name("layer", name, names));
}

const MapObject* Map::find_object(std::string_view name) const {
    const auto found = std::ranges::find(objects, name, &MapObject::name);
    return found == objects.end() ? nullptr : &*found;
}

const MapObject* Map::find_object(std::uint32_t id) const {
    const auto found = std::ranges::find(objects, id, &MapObject::id);
    return found == objects.end() ? nullptr : &*found;
}

std::vector<const MapObject*> Map::objects_of_class(std::string_view name) const {
    std::vector<const MapObject*> found;
    for (const MapObject& object : objects) {
        if (object.class_name == name) found.push_back(&object);
    }
    return found;
}

const MapWorld::Entry* MapWorld::map_at(Vec2 point) const {
    for (const Entry& entry : maps) {
        if (entry.map->bounds().contains(point - entry.position.as<double>())) return &entry;
    }
    return nullptr;
}

}  // namespace tw
