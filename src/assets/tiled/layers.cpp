// A map's tree of layers, flattened, and the cells of its tile layers.
#include "tiled/cell_data.hpp"
#include "tiled/map_reader.hpp"
#include "tiled/properties.hpp"

namespace tw::detail {
namespace {

constexpr NumberRange coordinate_range{-MapGrid::max_coordinate, MapGrid::max_coordinate};
constexpr NumberRange extent_range{0, MapGrid::max_coordinate};
constexpr NumberRange parallax_range{-1e6, 1e6};

LayerBlend read_blend(const Node& mode) {
    const std::size_t choice =
        mode.choice({"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
                     "color-burn", "hard-light", "soft-light", "difference", "exclusion"});
    if (choice <= static_cast<std::size_t>(LayerBlend::screen)) return static_cast<LayerBlend>(choice);
    mode.report(make_error(ErrorCode::unsupported,
                           "the blend mode '{}' cannot be drawn; use normal, add, multiply or screen",
                           mode.text()));
    return LayerBlend::normal;
}

/// What every kind of layer has, combined with what its group passes down.
MapLayer read_common(const Node& node, const MapLayer& group) {
    MapLayer layer{
        .id = static_cast<std::uint32_t>(node["id"].wide_integer(0, id_range)),
        .name = std::string(node["name"].text()),
        .class_name = std::string(node["class"].text()),
        .groups = group.groups,
        .properties = read_properties(node["properties"]),
        .line = node.line(),
        .visible = node["visible"].flag(true) && group.visible,
        .offset = group.offset +
                  Vec2{node["offsetx"].number(0, pixel_range), node["offsety"].number(0, pixel_range)},
        .parallax = scaled(group.parallax, {node["parallaxx"].number(1, parallax_range),
                                            node["parallaxy"].number(1, parallax_range)}),
        .opacity = group.opacity * node["opacity"].number(1, fraction_range),
        .tint = group.tint * read_tiled_color(node["tintcolor"]).value_or(Color{}),
    };
    inherit_properties(layer.properties, group.properties);
    return layer;
}

std::size_t inherited_weight(const MapLayer& group) {
    std::size_t weight = weight_of(group.properties);
    for (const std::string& name : group.groups) weight += sizeof(std::string) + name.size();
    return weight;
}

Result<std::vector<Cell>> decode_cells(const Node& layer, const Node& data, std::size_t count) {
    if (!data.value().list()) {
        if (layer["encoding"].choice({"csv", "base64"}) == 0) return cells_from_csv(data.text(), count);
        const std::size_t compression = layer["compression"].choice({"", "zlib", "gzip", "zstd"});
        return cells_from_base64(data.text(), static_cast<Compression>(compression), count);
    }
    if (data.value().items().size() != count)
        return fail(wrong_cell_count(data.value().items().size(), count));
    std::vector<Cell> cells;
    cells.reserve(count);
    for (const Node gid : data.items())
        cells.push_back({static_cast<std::uint32_t>(gid.wide_integer(0, id_range))});
    return cells;
}

}  // namespace

void MapReader::read_layers(const Node& list, const MapLayer& group) {
    enum class Type : std::uint8_t { tiles, objects, image, nested };
    for (const Node node : list.items()) {
        if (!spend(sizeof(MapLayer) + inherited_weight(group), node)) return;
        MapLayer layer = read_common(node, group);
        const auto type = static_cast<Type>(
            node["type"].required().choice({"tilelayer", "objectgroup", "imagelayer", "group"}));
        if (type == Type::nested) {
            layer.groups.push_back(layer.name);
            read_layers(node["layers"], layer);
            continue;
        }

        // Tiled does not pass a group's blend mode down.
        layer.blend = read_blend(node["mode"]);
        layer.kind = static_cast<LayerKind>(type);
        if (type == Type::tiles) {
            read_cells(node, layer);
        } else if (type == Type::objects) {
            read_objects(node, layer);
        } else {
            // Before 0.15 an image was placed by x and y.
            if (!node["offsetx"] && !node["offsety"]) {
                layer.offset += {node["x"].number(0, pixel_range), node["y"].number(0, pixel_range)};
            }
            layer.image = read_image(node);
            layer.repeat_x = node["repeatx"].flag();
            layer.repeat_y = node["repeaty"].flag();
        }
        map_.layers.push_back(std::move(layer));
    }
}

void MapReader::read_cells(const Node& node, MapLayer& layer) {
    if (!node["chunks"]) {
        // An empty layer of an infinite map states a size but holds no data.
        const Value& data = node["data"].value();
        const bool blank = data.text() ? data.text()->find_first_not_of(" \t\r\n") == std::string::npos
                                       : data.items().empty();
        if (blank && (map_.infinite || !node["data"])) return;
        if (auto block = read_block(node, node)) layer.cells = CellGrid(std::move(*block));
        return;
    }

    std::vector<CellBlock> blocks;
    for (const Node chunk : node["chunks"].items()) {
        if (auto block = read_block(node, chunk)) blocks.push_back(std::move(*block));
    }
    if (spend(CellGrid::stored_size(blocks) * sizeof(Cell), node)) layer.cells = CellGrid(blocks);
}

std::optional<CellBlock> MapReader::read_block(const Node& layer, const Node& block) {
    const Recti area{block["x"].integer(0, coordinate_range), block["y"].integer(0, coordinate_range),
                     block["width"].integer(map_.cells.width, extent_range),
                     block["height"].integer(map_.cells.height, extent_range)};
    const std::size_t count = static_cast<std::size_t>(area.width) * area.height;
    if (count == 0 || !spend(count * sizeof(Cell), block)) return std::nullopt;

    const Node data = block["data"].required();
    auto cells = decode_cells(layer, data, count);
    if (!cells) {
        data.report(std::move(cells.error()).during("reading the layer '{}'", layer["name"].text()));
        return std::nullopt;
    }
    CellBlock result{area, std::move(*cells)};
    if (tilesets_complete_) check_gids(layer, data, result);
    return result;
}

void MapReader::check_gids(const Node& layer, const Node& data, const CellBlock& block) const {
    if (!gids_have_gaps_) {
        std::int32_t highest = 0;
        for (const Cell cell : block.cells)
            highest = std::max(highest, static_cast<std::int32_t>(cell.gid()));
        if (highest < std::ssize(map_.tiles)) return;
    }
    const auto bad =
        std::ranges::find_if(block.cells, [&](Cell cell) { return !cell.empty() && !has_tile(cell.gid()); });
    if (bad == block.cells.end()) return;
    const auto index = static_cast<int>(bad - block.cells.begin());
    data.report("cell ({}, {}) of the layer '{}' holds the gid {}, which is in none of the map's tilesets",
                block.area.x + index % block.area.width, block.area.y + index / block.area.width,
                layer["name"].text(), bad->gid());
}

}  // namespace tw::detail
