// Reads from a map's properties and shapes what is solid.
#include <tickwork/core/hasher.hpp>

#include <algorithm>

#include "batch_partitioner.hpp"
#include "quantities.hpp"
#include "scenery_parts.hpp"

namespace tw {
namespace {

using Outline = detail::SceneryParts::Outline;

/// A map with more cells is read tile by tile.
constexpr std::int64_t most_summarized = 1 << 24;

bool says(const Value& properties, std::string_view key) {
    return properties[key].boolean().value_or(false);
}

std::optional<bool> solidity(const MapLayer& layer) {
    constexpr std::array<std::string_view, 4> names{"collision", "collisions", "Collision", "Collisions"};
    if (const auto solid = layer.properties["solid"].boolean()) return solid;
    if (std::ranges::contains(names, layer.name) || says(layer.properties, "one_way")) return true;
    if (layer.parallax != Vec2{1, 1}) return false;
    return {};
}

std::optional<Outline> outline_of(std::vector<Vec2> points, bool closed, bool one_way) {
    if (!std::ranges::all_of(points, [](Vec2 point) { return detail::sensible(point); })) return {};
    const Shape shape = closed ? Shape(Polygon{std::move(points)}) : Shape(Polyline{std::move(points)});
    const std::span<const Vec2> tidy = shape.view().points;
    if (tidy.size() < 2) return {};
    Outline outline{.points = {tidy.begin(), tidy.end()},
                    .closed = closed && tidy.size() > 2,
                    .convex = shape.kind() == ShapeKind::polygon,
                    .one_way = one_way};
    if (!closed) outline.points.insert(outline.points.end(), tidy.rbegin() + 1, tidy.rend() - 1);
    return outline;
}

std::optional<Outline> outline_of(const MapObject& object, bool one_way) {
    if (object.shape == ObjectShape::text) return {};
    return outline_of(object.outline(), object.shape != ObjectShape::polyline,
                      one_way || says(object.properties, "one_way"));
}

Rect bounds_of(const Outline& outline) {
    return bounds({.kind = ShapeKind::outline, .points = outline.points});
}

/// A cell's rectangle, diamond or hexagon, from the corner of its box.
std::vector<Vec2> cell_corners(const MapGrid& grid) {
    const Vec2 size = grid.tile_size.as<double>();
    if (grid.orientation == Orientation::orthogonal || grid.orientation == Orientation::oblique)
        return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    const double side = grid.orientation == Orientation::hexagonal ? grid.hex_side / 2.0 : 0;
    const Vec2 mid = size / 2;
    if (grid.stagger_columns) {
        return {{0, mid.y},      {mid.x - side, 0},      {mid.x + side, 0},
                {size.x, mid.y}, {mid.x + side, size.y}, {mid.x - side, size.y}};
    }
    return {{mid.x, 0},      {size.x, mid.y - side}, {size.x, mid.y + side},
            {mid.x, size.y}, {0, mid.y + side},      {0, mid.y - side}};
}

/// Whether a tile's only shape is just its cell, however the tile is flipped.
bool fills_cell(const Map& map, std::uint32_t gid, const Outline& outline) {
    if (map.grid.orientation != Orientation::orthogonal || outline.points.size() != 4 || !outline.convex)
        return false;
    const Affine placing = map.tile_transform({gid}, Vec2i{});
    const Vec2 size = map.grid.tile_size.as<double>();
    return std::ranges::all_of(outline.points, [&](Vec2 local) {
        const Vec2 point = placing.point(local);
        return point == local && (point.x == 0 || point.x == size.x) && (point.y == 0 || point.y == size.y);
    });
}

}  // namespace

detail::SceneryParts::SceneryParts(const Map& source, const TileEdits* changes)
    : map(source),
      edits(changes ? *changes : TileEdits()),
      cell_size(source.grid.tile_size.as<double>()),
      cells_per_pixel{1 / cell_size.x, 1 / cell_size.y},
      cell_outline(outline_of(cell_corners(source.grid), true, false).value_or(Outline())) {
    read_tiles();
    read_layers();
    measure_reach();
    bounds = map.bounds().grown(reach);
    summarize();
    read_objects();
}

std::uint64_t detail::SceneryParts::fingerprint() const {
    Hasher hasher;
    const auto add = [&](auto... values) { (hasher.add(values), ...); };
    const auto add_outlines = [&](const std::vector<Outline>& outlines) {
        for (const Outline& outline : outlines)
            add(outline.closed, outline.one_way, hash_bytes(std::as_bytes(std::span(outline.points))));
    };
    add(map.grid.orientation, cell_size, bounds.position(), bounds.size());
    add_outlines(objects);
    for (const TileSolid& tile : tiles) {
        add(tile.solid.has_value(), tile.solid.value_or(false), tile.one_way);
        add_outlines(tile.outlines);
    }
    for (const Layer& layer : layers) {
        add(layer.offset, layer.solid, layer.one_way);
        const CellGrid& cells = map.layers[layer.index].cells;
        for (int y = cells.bounds().y; y < cells.bounds().bottom(); ++y)
            add(cells.row(y).x, y, hash_bytes(std::as_bytes(cells.row(y).cells)));
    }
    return hasher.digest();
}

void detail::SceneryParts::read_tiles() {
    tiles.resize(map.tiles.size());
    for (std::uint32_t gid = 1; gid < tiles.size(); ++gid) {
        const TileDetails* details = map.tiles[gid].details.get();
        if (!details) continue;
        TileSolid& tile = tiles[gid];
        tile.solid = details->properties["solid"].boolean();
        tile.one_way = says(details->properties, "one_way");
        for (const MapObject& shape : details->shapes) {
            if (shape.properties["solid"].boolean() == false) continue;
            if (auto outline = outline_of(shape, tile.one_way)) tile.outlines.push_back(std::move(*outline));
        }
        if (!tile.solid && (tile.one_way || !tile.outlines.empty())) tile.solid = true;

        const bool whole = tile.outlines.size() == 1 && fills_cell(map, gid, tile.outlines.front());
        if (whole) tile.one_way = tile.outlines.front().one_way;
        tile.has_shapes = !tile.outlines.empty() && !whole;
    }
}

void detail::SceneryParts::read_layers() {
    const bool any_solid =
        std::ranges::any_of(tiles, [](const TileSolid& tile) { return tile.solid == true; });
    const bool any_shaped = std::ranges::any_of(tiles, &TileSolid::has_shapes);
    for (std::uint32_t index = 0; index < map.layers.size(); ++index) {
        const MapLayer& layer = map.layers[index];
        if (layer.kind != LayerKind::tiles || !solidity(layer).value_or(any_solid)) continue;
        const bool aligned = map.grid.orientation == Orientation::orthogonal && layer.offset == Vec2{};
        layers.push_back({.index = index,
                          .offset = layer.offset,
                          .solid = solidity(layer) == true,
                          .one_way = says(layer.properties, "one_way"),
                          .aligned = aligned});
        has_blocks |= aligned;
        has_outlines |= any_shaped || !aligned;
    }
}

void detail::SceneryParts::measure_reach() {
    const Rect box = map.grid.cell_box({});
    for (std::uint32_t gid = 1; gid < tiles.size(); ++gid) {
        if (!tiles[gid].has_shapes) continue;
        for (std::uint32_t flips = 0; flips < 16; ++flips) {
            const Affine placing = map.tile_transform({gid | flips * Cell::turn_120}, Vec2i{});
            for (const Outline& outline : tiles[gid].outlines) {
                const Rect both = placing.bounds(bounds_of(outline)).merged(box);
                reach = std::max({reach, box.x - both.x, box.y - both.y, both.right() - box.right(),
                                  both.bottom() - box.bottom()});
            }
        }
    }
    double shifted = 0;
    for (const Layer& layer : layers)
        shifted = std::max({shifted, std::abs(layer.offset.x), std::abs(layer.offset.y)});
    reach += shifted;
}

void detail::SceneryParts::summarize() {
    if (map.cells.empty() || std::int64_t{map.cells.width} * map.cells.height > most_summarized) return;
    summarized = map.cells;
    if (map.grid.orientation == Orientation::orthogonal) {
        open_origin = scaled(summarized.position().as<double>(), cell_size);
        open_cells = summarized.size().as<double>();
    }
    summary.resize(static_cast<std::size_t>(summarized.width) * summarized.height);
    for (const Layer& layer : layers) {
        for (int row = 0; row < summarized.height; ++row) {
            const CellRow run = map.layers[layer.index].cells.row(summarized.y + row);
            int column = run.x - summarized.x;
            for (const Cell cell : run.cells) {
                if (!cell.empty() && column >= 0 && column < summarized.width)
                    summary[row * summarized.width + column] |= fill_of(layer, cell);
                ++column;
            }
        }
    }
}

void detail::SceneryParts::read_objects() {
    for (const MapObject& source : map.objects) {
        const MapLayer* layer = source.layer < map.layers.size() ? &map.layers[source.layer] : nullptr;
        const bool one_way =
            says(source.properties, "one_way") || (layer && says(layer->properties, "one_way"));
        const TileSolid* tile = map.tile(source.tile) ? &tiles[source.tile.gid()] : nullptr;
        // An object with a class is there to be spawned, unless it is plainly called solid.
        const bool by_itself = one_way || (tile && tile->solid == true);
        const bool implied =
            source.class_name.empty() && (layer ? solidity(*layer).value_or(by_itself) : by_itself);
        if (!source.properties["solid"].boolean().value_or(implied)) continue;

        const auto add = [&](std::optional<Outline> outline) {
            if (!outline) return;
            outline->object = static_cast<std::int32_t>(source.id);
            add_object(std::move(*outline));
        };
        if (!tile || !tile->has_shapes) {
            add(outline_of(source, one_way));
            continue;
        }
        const Affine placing = map.tile_transform(source.tile, source);
        for (Outline shape : tile->outlines) {
            for (Vec2& point : shape.points) point = placing.point(point);
            if (!shape.closed) shape.points.resize(shape.points.size() / 2 + 1);
            add(outline_of(std::move(shape.points), shape.closed, one_way || shape.one_way));
        }
    }
    if (objects.empty()) return;

    has_outlines = true;
    object_index = detail::make_grid(fixed_state, static_cast<std::uint32_t>(objects.size()));
    for (std::uint32_t id = 0; id < objects.size(); ++id) object_index->insert(id, bounds_of(objects[id]));
    edge_index = detail::make_grid(fixed_state, static_cast<std::uint32_t>(object_edges.size()));
    for (std::uint32_t id = 0; id < object_edges.size(); ++id) {
        edge_index->insert(id, detail::spanning(object_edges[id].from, object_edges[id].to));
        mark_object_edge(object_edges[id]);
    }
}

void detail::SceneryParts::add_object(Outline outline) {
    for (std::size_t index = 0; index < outline.points.size(); ++index) {
        const Vec2 from = outline.points[index];
        const Vec2 to = outline.points[(index + 1) % outline.points.size()];
        const Vec2 normal = detail::outward(from, to);
        if (outline.one_way && !detail::faces_up(normal)) continue;
        object_edges.push_back({.from = from,
                                .to = to,
                                .normal = normal,
                                .one_way = outline.one_way,
                                .part = {.object = outline.object},
                                .key = object_edges.size()});
    }
    bounds = bounds.merged(bounds_of(outline));
    objects.push_back(std::move(outline));
}

void detail::SceneryParts::mark_object_edge(const Edge& edge) {
    each_stretch({edge.from.x, edge.from.y, 0, 0}, edge.to - edge.from, [&](const Rect& area, double) {
        const Recti cells = map.grid.cells_near(area.grown(1)).intersection(summarized);
        for (int row = cells.y; row < cells.bottom(); ++row) {
            for (int column = cells.x; column < cells.right(); ++column)
                summary[(row - summarized.y) * summarized.width + column - summarized.x] |= object;
        }
        return true;
    });
}

void detail::SceneryParts::mark_edits() const {
    seen_edits = edits.fingerprint();
    for (const TileEdit& edit : edits.all()) {
        if (!summarized.contains(edit.place)) continue;
        const Vec2i at = edit.place - summarized.position();
        summary[at.y * summarized.width + at.x] |= edited;
    }
}

}  // namespace tw
