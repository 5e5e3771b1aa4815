// A map's own settings, and what its parts share.
#include "tiled/map_reader.hpp"

#include <tickwork/assets/json.hpp>

#include "tiled/cell_data.hpp"
#include "tiled/properties.hpp"
#include "tiled/xml.hpp"

namespace tw::detail {
namespace {

/// Tiled frames an infinite map by blocks of this many cells a side.
constexpr int block_side = 16;

bool looks_like_json(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && std::string_view("{[/").contains(text[first]);
}

MapGrid read_grid(const Node& map, int rows) {
    MapGrid grid;
    grid.orientation = static_cast<Orientation>(
        map["orientation"].choice({"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    grid.tile_size = {map["tilewidth"].required().integer(1, side_range),
                      map["tileheight"].required().integer(1, side_range)};
    grid.stagger_columns = map["staggeraxis"].choice({"y", "x"}) == 1;
    grid.stagger_even = map["staggerindex"].choice({"odd", "even"}) == 1;
    if (grid.orientation == Orientation::isometric) {
        grid.origin_x = std::floor(static_cast<double>(rows) * grid.tile_size.x / 2);
    } else if (grid.orientation == Orientation::hexagonal) {
        grid.hex_side = map["hexsidelength"].integer(0, {0, Image::max_side});
    } else if (grid.orientation == Orientation::oblique) {
        grid.skew = {map["skewx"].integer(0, shift_range), map["skewy"].integer(0, shift_range)};
        if (grid.skew.x * grid.skew.y == grid.tile_size.x * grid.tile_size.y) {
            map["skewx"].report("this skew flattens the map to a line");
            grid.skew = {};
        }
    }
    return grid;
}

/// The box around the cells that hold a tile.
Recti used_cells(const CellGrid& grid) {
    const auto is_tile = [](Cell cell) { return !cell.empty(); };
    Recti used;
    for (int y = grid.bounds().y; y < grid.bounds().bottom(); ++y) {
        const auto [x, cells] = grid.row(y);
        const auto first = std::ranges::find_if(cells, is_tile);
        if (first == cells.end()) continue;
        const auto last = std::find_if(cells.rbegin(), cells.rend(), is_tile).base();
        const Recti run{x + static_cast<int>(first - cells.begin()), y, static_cast<int>(last - first), 1};
        used = used.empty() ? run : used.merged(run);
    }
    return used;
}

}  // namespace

Result<Map> read_map(Sources& sources, std::string_view path) {
    return MapReader(sources).read(path);
}

Result<Map> MapReader::read(std::string_view path) {
    TW_LET(file, parse(path, "map"));
    const Node root(file);
    map_.file = file.shown;
    map_.tiles.resize(1);
    read_settings(root);
    read_tilesets(root["tilesets"]);
    read_layers(root["layers"], {});
    TW_TRY(problems_.result());
    if (map_.infinite) measure_infinite_map();
    measure_overhang();
    return std::move(map_);
}

Result<ParsedFile> MapReader::parse(std::string_view path, std::string_view type) {
    TW_LET(text, sources_.text(path));
    std::string shown = sources_.shown(path);
    TW_LET(root, looks_like_json(text) ? parse_json(text, {.file = shown, .bulk_key = "data"})
                                       : parse_tiled_xml(text, shown));

    // Early JSON files do not state their type.
    const std::string* const stated = root["type"].text();
    if (stated ? *stated != type : !root.find(type == "template" ? "object" : "tilewidth")) {
        const std::string found = stated ? std::format(", but a '{}'", *stated) : "";
        return fail(make_error(ErrorCode::bad_data, "this is not a Tiled {}{}", type, found).at("{}", shown));
    }
    return ParsedFile{std::string(path), std::move(shown), std::move(root), &problems_, true};
}

void MapReader::read_settings(const Node& map) {
    constexpr NumberRange cells_range{0, MapGrid::max_coordinate};
    map_.class_name = map["class"].text();
    map_.properties = read_properties(map["properties"]);
    map_.cells = {0, 0, map["width"].required().integer(0, cells_range),
                  map["height"].required().integer(0, cells_range)};
    map_.grid = read_grid(map, map_.cells.height);
    map_.infinite = map["infinite"].flag();
    map_.background = read_tiled_color(map["backgroundcolor"]);
    map_.parallax_origin = {map["parallaxoriginx"].number(0, pixel_range),
                            map["parallaxoriginy"].number(0, pixel_range)};

    const std::size_t order = map["renderorder"].choice({"right-down", "right-up", "left-down", "left-up"});
    if (map_.grid.orientation == Orientation::orthogonal || map_.grid.orientation == Orientation::oblique) {
        map_.draw_upwards = order % 2 == 1;
        map_.draw_leftwards = order >= 2;
    }
}

void MapReader::measure_infinite_map() {
    Recti used;
    for (const MapLayer& layer : map_.layers) {
        const Recti cells = used_cells(layer.cells);
        if (!cells.empty()) used = used.empty() ? cells : used.merged(cells);
    }
    const auto down = [](int cell) { return floor_divide(cell, block_side) * block_side; };
    map_.cells = used.empty() ? Recti{0, 0, 1, 1}
                              : Recti::between({down(used.x), down(used.y)},
                                               {-down(-used.right()), -down(-used.bottom())});
}

void MapReader::measure_overhang() {
    const Rect box = map_.grid.cell_box({});
    const Tile* measured = nullptr;
    for (std::uint32_t gid = 1; gid < map_.tiles.size(); ++gid) {
        const Tile& tile = map_.tiles[gid];
        if (tile.image == nullptr) continue;
        if (measured && measured->tileset == tile.tileset && measured->source.size() == tile.source.size())
            continue;
        measured = &tile;
        const Rect source = Rect::between({}, tile.source.size().as<double>());
        for (const std::uint32_t turn : {0U, Cell::transpose}) {
            const Rect drawn = map_.tile_transform(Cell{gid | turn}, Vec2i{}).bounds(source);
            map_.overhang = std::max({map_.overhang, box.x - drawn.x, box.y - drawn.y,
                                      drawn.right() - box.right(), drawn.bottom() - box.bottom()});
        }
    }
}

bool MapReader::spend(std::size_t bytes, const Node& cause) {
    if (spent_ > max_bytes) return false;
    spent_ += bytes;
    if (spent_ <= max_bytes) return true;
    cause.report(
        make_error(ErrorCode::limit, "the map needs more than the limit of {} MiB", max_bytes >> 20));
    return false;
}

const Image* MapReader::read_image(const Node& owner) {
    const Node node = owner["imagedata"].otherwise(owner["image"]);
    std::string_view text = node.text();
    if (text.empty()) return nullptr;

    const auto key = read_tiled_color(owner["transparentcolor"]);
    const bool is_data_url = text.starts_with("data:");
    if (is_data_url) text.remove_prefix(text.find(',') + 1);
    const auto decode = [&](const std::string& bytes) { return sources_.decode(bytes, key); };
    const auto image = is_data_url || owner["imagedata"] ? decode_base64(text).and_then(decode)
                                                         : sources_.image(node.path(), key);
    if (!node.check(image)) {
        tilesets_complete_ = tilesets_complete_ && owner["type"].value() == Value("imagelayer");
        return nullptr;
    }
    if (images_.insert(image->get()).second) map_.images.push_back(*image);
    return image->get();
}

}  // namespace tw::detail
