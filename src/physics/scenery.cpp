// The edges and insides of a map's solids.
#include <algorithm>
#include <limits>

#include "quantities.hpp"
#include "scenery_parts.hpp"

namespace tw {
namespace {

using Parts = detail::SceneryParts;

/// How far beside an edge to look for a neighbour, in pixels.
constexpr double hair = 1e-4;

std::uint64_t edge_key(Vec2i cell, std::uint32_t number) {
    const auto bits = [](int coordinate) { return static_cast<std::uint64_t>(coordinate) & 0x3fffff; };
    return std::uint64_t{1} << 63 | std::uint64_t{number} << 44 | bits(cell.y) << 22 | bits(cell.x);
}

bool holds(const Parts::Outline& outline, Vec2 point, std::optional<Vec2> also) {
    if (!outline.closed || outline.one_way || !detail::encloses(outline.points, point)) return false;
    return !also || (outline.convex && detail::encloses(outline.points, *also));
}

}  // namespace

Parts::Fill Parts::fill_of(const Layer& layer, Cell cell) const {
    if (!map.tile(cell)) return 0;
    const TileSolid& tile = tiles[cell.gid()];
    if (!tile.solid.value_or(layer.solid)) return 0;
    if (tile.has_shapes || !layer.aligned) return shaped;
    return tile.one_way || layer.one_way ? ledge : block;
}

Parts::Fill Parts::present_fill(Vec2i cell) const {
    Fill found = 0;
    for (const Layer& layer : layers) found |= fill_of(layer, edits.get(map, layer.index, cell));
    return found;
}

MapPart Parts::block_part(Vec2i cell) const {
    MapPart part{.cell = cell};
    for (const Layer& layer : layers) {
        if ((fill_of(layer, edits.get(map, layer.index, cell)) & (block | ledge)) != 0)
            part.layer = static_cast<std::int32_t>(layer.index);
    }
    return part;
}

void Parts::narrow_to_tiles(int row, int& first, int& end) const {
    int least = std::numeric_limits<int>::max();
    int most = std::numeric_limits<int>::min();
    const auto include = [&](int column, std::size_t count) {
        if (count == 0) return;
        least = std::min(least, column);
        most = std::max(most, column + static_cast<int>(count));
    };
    for (const Layer& layer : layers) {
        const CellRow run = map.layers[layer.index].cells.row(row);
        include(run.x, run.cells.size());
        for (const TileEdit& edit : edits.in_rows(layer.index, row, row + 1)) include(edit.place.x, 1);
    }
    first = std::max(first, least);
    end = std::min(end, most);
}

void Parts::each_cell(const Rect& area, Fill wanted, auto&& visit) const {
    if (layers.empty()) return;
    refresh();
    const Recti cells = map.grid.cells_near(area.grown(reach + hair)).intersection(map.cells);
    for (int row = cells.y; row < cells.bottom(); ++row) {
        int column = cells.x;
        int end = cells.right();
        if (summary.empty()) narrow_to_tiles(row, column, end);
        for (; column < end; ++column) {
            if (const Fill found = fill({column, row}); (found & wanted) != 0)
                visit(Vec2i{column, row}, found);
        }
    }
}

void Parts::each_outline(Vec2i cell, auto&& visit) const {
    for (const Layer& layer : layers) {
        const Cell held = edits.get(map, layer.index, cell);
        if (fill_of(layer, held) != shaped) continue;
        const TileSolid& tile = tiles[held.gid()];
        const MapPart part{.cell = cell, .layer = static_cast<std::int32_t>(layer.index)};
        Affine placing = tile.has_shapes ? map.tile_transform(held, cell)
                                         : Affine{.origin = map.grid.cell_box(cell).position()};
        placing.origin += layer.offset;
        for (const Outline& outline :
             tile.has_shapes ? std::span(tile.outlines) : std::span(&cell_outline, 1))
            visit(outline, placing, outline.one_way || tile.one_way || layer.one_way, part);
    }
}

bool Parts::buried(const Edge& edge) const {
    const Vec2 out = edge.normal * hair;
    const Vec2 along = perpendicular(out);
    return solid_at(edge.from + along + out, edge.to - along + out).has_value();
}

void Parts::each_block_edge(Vec2i cell, Fill found, const Rect& area, EdgeVisitor visit) const {
    constexpr std::array<Vec2i, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    const bool one_way = (found & block) == 0;
    for (std::uint32_t side = 0; side < (one_way ? 1U : 4U); ++side) {
        const Vec2i out = -perpendicular(corners[side + 1] - corners[side]);
        const Fill beside = fill(cell + out);
        if ((beside & block) != 0) continue;
        Edge edge{.from = scaled((cell + corners[side]).as<double>(), cell_size),
                  .to = scaled((cell + corners[side + 1]).as<double>(), cell_size),
                  .normal = out.as<double>(),
                  .one_way = one_way,
                  .key = edge_key(cell, side)};
        if (!detail::touch(detail::spanning(edge.from, edge.to), area)) continue;
        if ((beside & shaped) != 0 && buried(edge)) continue;
        edge.part = block_part(cell);
        visit(edge);
    }
}

void Parts::each_tile_edge(Vec2i cell, const Rect& area, EdgeVisitor visit) const {
    std::uint32_t number = 4;
    each_outline(cell, [&](const Outline& outline, const Affine& placing, bool one_way, const MapPart& part) {
        const bool mirrored = placing.determinant() < 0;
        Vec2 previous = placing.point(outline.points.back());
        for (const Vec2 local : outline.points) {
            Edge edge{.from = previous, .to = placing.point(local), .one_way = one_way, .part = part};
            edge.key = edge_key(cell, number++);
            previous = edge.to;
            if (!detail::touch(detail::spanning(edge.from, edge.to), area)) continue;
            if (mirrored) std::swap(edge.from, edge.to);
            edge.normal = detail::outward(edge.from, edge.to);
            if ((!one_way || detail::faces_up(edge.normal)) && !buried(edge)) visit(edge);
        }
    });
}

void Parts::each_object_edge(const Rect& area, EdgeVisitor visit) const {
    if (!edge_index) return;
    edge_index->query(area, [&](std::uint32_t id) {
        if (!buried(object_edges[id])) visit(object_edges[id]);
    });
}

void Parts::each_edge(const Rect& area, EdgeVisitor visit) const {
    each_cell(area, block | ledge | shaped, [&](Vec2i cell, Fill found) {
        if ((found & (block | ledge)) != 0) each_block_edge(cell, found, area, visit);
        if ((found & shaped) != 0) each_tile_edge(cell, area, visit);
    });
    each_object_edge(area, visit);
}

void Parts::each_outline_edge(const Rect& area, EdgeVisitor visit) const {
    each_cell(area, shaped, [&](Vec2i cell, Fill) { each_tile_edge(cell, area, visit); });
    each_object_edge(area, visit);
}

std::optional<MapPart> Parts::solid_at(Vec2 point, std::optional<Vec2> also) const {
    std::optional<MapPart> solid;
    const Rect spot{point.x, point.y, 0, 0};
    each_cell(spot, block | shaped, [&](Vec2i cell, Fill found) {
        const Rect box = map.grid.cell_box(cell);
        if ((found & block) != 0 && box.contains(point) && (!also || box.contains(*also)))
            solid = block_part(cell);
        if (solid || (found & shaped) == 0) return;
        each_outline(cell,
                     [&](const Outline& outline, const Affine& placing, bool one_way, const MapPart& part) {
                         if (one_way || placing.determinant() == 0) return;
                         const Affine local = placing.inverse();
                         const auto second = also.transform([&](Vec2 other) { return local.point(other); });
                         if (holds(outline, local.point(point), second)) solid = part;
                     });
    });
    if (solid || !object_index) return solid;
    object_index->query(spot, [&](std::uint32_t id) {
        if (!solid && holds(objects[id], point, also)) solid = MapPart{.object = objects[id].object};
    });
    return solid;
}

void Parts::each_stretch(const Rect& moving, Vec2 shift, FunctionRef<bool(const Rect&, double)> visit) const {
    constexpr double cells_in_a_stretch = 4;
    constexpr double most_stretches = 1 << 16;
    const double stretch = std::max({cell_size.x * cells_in_a_stretch, moving.width, moving.height});
    const double distance = std::max(std::abs(shift.x), std::abs(shift.y));
    if (distance <= stretch) {
        visit(detail::swept(moving, shift), 1);
        return;
    }

    double enter = 0;
    double leave = 1;
    const auto clip = [&](double least, double most, double step) {
        if (step == 0) return;
        enter = std::max(enter, std::min(least / step, most / step));
        leave = std::min(leave, std::max(least / step, most / step));
    };
    const Rect room = bounds.grown(stretch);
    clip(room.x - moving.right(), room.right() - moving.x, shift.x);
    clip(room.y - moving.bottom(), room.bottom() - moving.y, shift.y);
    if (enter >= leave) return;

    const int count = static_cast<int>(std::min(distance * (leave - enter) / stretch, most_stretches)) + 1;
    const double step = (leave - enter) / count;
    for (int index = 0; index < count; ++index) {
        const Vec2 corner = moving.position() + shift * (enter + step * index);
        const Rect area = detail::swept({corner.x, corner.y, moving.width, moving.height}, shift * step);
        if (!visit(area.grown(hair), enter + step * (index + 1))) return;
    }
}

Scenery::Scenery() = default;
Scenery::Scenery(Scenery&&) noexcept = default;
Scenery& Scenery::operator=(Scenery&&) noexcept = default;
Scenery::~Scenery() = default;

Scenery::Scenery(const Map& map, const TileEdits* edits)
    : parts_(std::make_unique<detail::SceneryParts>(map, edits)) {
    if (!parts_->has_blocks && !parts_->has_outlines) parts_.reset();
}

Rect Scenery::bounds() const {
    return parts_ ? parts_->bounds : Rect{};
}

std::uint64_t Scenery::fingerprint() const {
    return parts_ ? parts_->fingerprint() : 0;
}

double Scenery::grain() const {
    return parts_ ? std::min(parts_->cell_size.x, parts_->cell_size.y) : 1;
}

void Scenery::each_edge(const Rect& area, EdgeVisitor visit) const {
    if (!parts_) return;
    parts_->each_edge(area, [&](Edge edge) {
        // An end is a corner unless there is more solid just past it and just under the surface.
        const Vec2 along = perpendicular(edge.normal) * (100 * hair);
        const auto is_corner = [&](Vec2 past) {
            const Vec2 under = past - edge.normal * hair;
            if (!edge.one_way) return !contains(under);
            return (parts_->fill(parts_->map.grid.cell_at(under)) & (Parts::block | Parts::ledge)) == 0;
        };
        edge.corner_at_from = is_corner(edge.from - along);
        edge.corner_at_to = is_corner(edge.to + along);
        visit(edge);
    });
}

bool Scenery::contains(Vec2 point, MapPart* part) const {
    const auto solid = parts_ && is_finite(point) ? parts_->solid_at(point) : std::nullopt;
    if (solid && part) *part = *solid;
    return solid.has_value();
}

}  // namespace tw
