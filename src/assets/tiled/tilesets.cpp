// A map's tilesets, which become one table of tiles by gid.
#include <charconv>

#include "tiled/map_reader.hpp"
#include "tiled/properties.hpp"

namespace tw::detail {
namespace {

constexpr NumberRange gid_range{1, MapReader::max_gid};
constexpr NumberRange tile_id_range{0, MapReader::max_gid};
constexpr NumberRange length_range{0, Image::max_side};

std::optional<Vec2> read_alignment(const Node& node) {
    const std::size_t choice = node.choice({"unspecified", "topleft", "top", "topright", "left", "center",
                                            "right", "bottomleft", "bottom", "bottomright"});
    if (choice == 0) return std::nullopt;
    const int place = static_cast<int>(choice) - 1;
    return Vec2i{place % 3, place / 3}.as<double>() / 2;
}

/// The entries of "tiles" with their ids. Before 1.2, JSON kept them in objects keyed by id.
std::vector<std::pair<std::uint32_t, Node>> listed_tiles(const Node& tiles) {
    std::vector<std::pair<std::uint32_t, Node>> listed;
    if (!tiles.value().object()) {
        for (const Node tile : tiles.items())
            listed.emplace_back(tile["id"].required().integer(0, tile_id_range), tile);
        return listed;
    }
    for (const Node tile : tiles.members()) {
        const char* const end = tile.key().data() + tile.key().size();
        std::uint32_t id = 0;
        if (std::from_chars(tile.key().data(), end, id).ptr == end && id <= MapReader::max_gid) {
            listed.emplace_back(id, tile);
        } else {
            tile.report("'{}' is not a tile's id", tile.key());
        }
    }
    return listed;
}

TileDetails& details_of(Tile& tile) {
    if (!tile.details) tile.details = std::make_shared<TileDetails>();
    // It was made mutable just above, and nobody shares it before the map is finished.
    return const_cast<TileDetails&>(*tile.details);
}

}  // namespace

void MapReader::read_tilesets(const Node& list) {
    std::vector<std::pair<std::uint32_t, Node>> entries;
    for (const Node entry : list.items())
        entries.emplace_back(entry["firstgid"].required().integer(1, gid_range), entry);
    std::ranges::stable_sort(entries, {}, [](const auto& entry) { return entry.first; });
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::uint32_t next_gid = index + 1 < entries.size() ? entries[index + 1].first : Cell::gid_mask;
        add_tileset(entries[index].second, entries[index].first, next_gid);
    }
    gids_have_gaps_ = std::ranges::contains(std::span(map_.tiles).subspan(1), nullptr, &Tile::image);
}

void MapReader::add_tileset(const Node& entry, std::uint32_t first_gid, std::uint32_t next_gid) {
    if (map_.tilesets.size() == max_tilesets || spent_ > max_bytes) {
        if (tilesets_complete_ && spent_ <= max_bytes) {
            entry.report(make_error(ErrorCode::limit, "more than the limit of {} tilesets", max_tilesets));
        }
        tilesets_complete_ = false;
        return;
    }
    const Node source = entry["source"];
    if (!source) return read_tileset(entry, first_gid, next_gid);

    const auto file = parse(source.path(), "tileset");
    if (source.check(file) && spend(weight_of(file->root), source)) {
        read_tileset(Node(*file), first_gid, next_gid);
    } else {
        // It still counts, so that a list of broken tilesets meets the limit too.
        map_.tilesets.push_back({.first_gid = first_gid});
        tilesets_complete_ = false;
    }
}

void MapReader::read_tileset(const Node& node, std::uint32_t first_gid, std::uint32_t next_gid) {
    map_.tilesets.push_back({
        .name = std::string(node["name"].text()),
        .class_name = std::string(node["class"].text()),
        .file = node.file().shown,
        .properties = read_properties(node["properties"]),
        .first_gid = first_gid,
        .tile_size = {node["tilewidth"].integer(0, length_range),
                      node["tileheight"].integer(0, length_range)},
        .offset = {node["tileoffset"]["x"].integer(0, shift_range),
                   node["tileoffset"]["y"].integer(0, shift_range)},
        .alignment = read_alignment(node["objectalignment"]),
        .fit_grid = node["tilerendersize"].choice({"tile", "grid"}) == 1,
        .keep_aspect = node["fillmode"].choice({"stretch", "preserve-aspect-fit"}) == 1,
    });

    // A sheet that has grown since the map was saved runs into the next tileset, which keeps its gids.
    const std::uint32_t room = next_gid - first_gid;
    if (const Image* sheet = read_image(node)) cut_sheet(node, *sheet, room);
    const auto tiles = listed_tiles(node["tiles"]);
    for (const auto& [id, tile] : tiles) {
        if (id < room) read_tile_image(tile, id);
    }

    const auto exists = [&](std::uint32_t id) { return id < room && has_tile(first_gid + id); };
    for (const auto& [id, tile] : tiles) {
        if (exists(id)) read_tile_details(node, tile, id);
    }
    for (const auto& [id, properties] : listed_tiles(node["tileproperties"])) {
        if (exists(id)) details_of(map_.tiles[first_gid + id]).properties = read_properties(properties);
    }
}

bool MapReader::grow_tileset(std::size_t count, const Node& cause) {
    Tileset& tileset = map_.tilesets.back();
    if (count <= tileset.gid_count) return true;
    if (tileset.first_gid + count > max_gid + 1) {
        cause.report(make_error(ErrorCode::limit, "the map has more than the limit of {} tiles", max_gid));
        tilesets_complete_ = false;
        return false;
    }
    tileset.gid_count = static_cast<std::uint32_t>(count);
    map_.tiles.resize(std::max(map_.tiles.size(), tileset.first_gid + count));
    return true;
}

void MapReader::cut_sheet(const Node& node, const Image& image, std::uint32_t room) {
    const Tileset& tileset = map_.tilesets.back();
    const Vec2i size = tileset.tile_size;
    if (size.x == 0 || size.y == 0) {
        node.report("a tileset with an image needs a 'tilewidth' and a 'tileheight' above zero");
        tilesets_complete_ = false;
        return;
    }
    const int margin = node["margin"].integer(0, length_range);
    const int spacing = node["spacing"].integer(0, length_range);
    const Vec2i step = size + Vec2i{spacing, spacing};
    const int columns = std::max(0, (image.width() - margin + spacing) / step.x);
    const int rows = std::max(0, (image.height() - margin + spacing) / step.y);
    const int count = static_cast<int>(std::min<std::int64_t>(columns * rows, room));
    if (!grow_tileset(count, node)) return;

    const auto index = static_cast<std::uint32_t>(map_.tilesets.size() - 1);
    for (int id = 0; id < count; ++id) {
        const Recti source{margin + id % columns * step.x, margin + id / columns * step.y, size.x, size.y};
        map_.tiles[tileset.first_gid + id] = {&image, source, index};
    }
}

void MapReader::read_tile_image(const Node& tile, std::uint32_t id) {
    const Image* const image = read_image(tile);
    if (image == nullptr || !grow_tileset(id + 1, tile)) return;
    const Recti whole{0, 0, image->width(), image->height()};
    const Recti source{tile["x"].integer(0, length_range), tile["y"].integer(0, length_range),
                       tile["width"].integer(whole.width, side_range),
                       tile["height"].integer(whole.height, side_range)};
    if (whole.intersection(source) != source) {
        tile.report("tile {} reaches outside its image, which is {}x{}", id, whole.width, whole.height);
    }
    const auto index = static_cast<std::uint32_t>(map_.tilesets.size() - 1);
    map_.tiles[map_.tilesets.back().first_gid + id] = {image, source, index};
}

void MapReader::read_tile_details(const Node& tileset, const Node& tile, std::uint32_t id) {
    constexpr NumberRange duration_range{0, 0x7fffffff};
    const Node class_name = tile["type"].otherwise(tile["class"]);
    if (!class_name && !tile["properties"] && !tile["animation"] && !tile["objectgroup"]) return;

    const std::uint32_t first_gid = map_.tilesets.back().first_gid;
    TileDetails& details = details_of(map_.tiles[first_gid + id]);
    details = {.class_name = std::string(class_name.text()),
               .properties = read_properties(tile["properties"])};

    std::int64_t time = 0;
    for (const Node frame : tile["animation"].items()) {
        const std::uint32_t shown = frame["tileid"].required().integer(0, tile_id_range);
        if (!has_tile(first_gid + shown) && tilesets_complete_) {
            frame.report("the animation of tile {} shows tile {}, which the tileset does not have", id,
                         shown);
        }
        time += frame["duration"].integer(0, duration_range);
        details.animation.push_back({first_gid + shown, time});
    }

    // The collision editor of an isometric tileset stands the tile on one isometric cell.
    ObjectSpace space{.within_tile = true};
    if (const Node grid = tileset["grid"]; grid["orientation"].choice({"orthogonal", "isometric"}) == 1) {
        const Vec2i size{grid["width"].integer(1, side_range), grid["height"].integer(1, side_range)};
        space.projection = MapGrid{Orientation::isometric, size, std::floor(size.x / 2.0)}.projection();
        space.offset.y = map_.tiles[first_gid + id].source.height - size.y;
    }
    for (const Node shape : tile["objectgroup"]["objects"].items())
        details.shapes.push_back(read_object(shape, space));
}

}  // namespace tw::detail
