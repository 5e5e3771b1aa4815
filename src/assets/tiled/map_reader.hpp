#pragma once

#include <tickwork/assets/map.hpp>

#include <map>
#include <unordered_set>

#include "node.hpp"
#include "sources.hpp"

namespace tw::detail {

/// Reads a Tiled map with all that it refers to, and reports every mistake.
[[nodiscard]] Result<Map> read_map(Sources& sources, std::string_view path);

/// The names and positions in a `.world` file; the maps themselves are left null.
[[nodiscard]] Result<MapWorld> read_map_world(Sources& sources, std::string_view path);

inline constexpr NumberRange pixel_range{-1e9, 1e9};
inline constexpr NumberRange fraction_range{0, 1};
inline constexpr NumberRange id_range{0, 0xffffffff};
inline constexpr NumberRange side_range{1, Image::max_side};
inline constexpr NumberRange shift_range{-Image::max_side, Image::max_side};

/// The state of one `read_map`. Its parts are in map_reader.cpp, tilesets.cpp, layers.cpp and objects.cpp.
class MapReader {
public:
    static constexpr std::size_t max_gid = 1 << 20;
    static constexpr std::size_t max_tilesets = 4096;
    /// The most bytes that a map's cells, and the copies that tilesets, templates and groups cause, may take.
    static constexpr std::size_t max_bytes = std::size_t{1} << 29;

    explicit MapReader(Sources& sources) : sources_(sources) {}
    [[nodiscard]] Result<Map> read(std::string_view path);

private:
    /// Where a list of objects lies.
    struct ObjectSpace {
        Affine projection;
        Vec2 offset;
        bool within_tile = false;
    };
    struct Template {
        std::optional<ParsedFile> file;
        Value properties;
        std::int64_t gid_shift = 0;  ///< From its gids to the map's.
        std::size_t weight = 0;
        bool has_tileset = false;  ///< Its tileset has been found among the map's, or added.
    };

    [[nodiscard]] Result<ParsedFile> parse(std::string_view path, std::string_view type);
    void read_settings(const Node& map);
    void measure_infinite_map();
    void measure_overhang();
    /// Takes from `max_bytes`. False, with a problem recorded, once that has run out.
    bool spend(std::size_t bytes, const Node& cause);
    /// The image that a tileset, tile or layer names or embeds, or null.
    const Image* read_image(const Node& owner);

    void read_tilesets(const Node& list);
    void add_tileset(const Node& entry, std::uint32_t first_gid, std::uint32_t next_gid);
    void read_tileset(const Node& node, std::uint32_t first_gid, std::uint32_t next_gid);
    void cut_sheet(const Node& node, const Image& image, std::uint32_t room);
    bool grow_tileset(std::size_t count, const Node& cause);
    void read_tile_image(const Node& tile, std::uint32_t id);
    void read_tile_details(const Node& tileset, const Node& tile, std::uint32_t id);
    [[nodiscard]] bool has_tile(std::uint32_t gid) const {
        return gid < map_.tiles.size() && map_.tiles[gid].image;
    }

    void read_layers(const Node& list, const MapLayer& group);
    void read_cells(const Node& node, MapLayer& layer);
    [[nodiscard]] std::optional<CellBlock> read_block(const Node& layer, const Node& block);
    void check_gids(const Node& layer, const Node& data, const CellBlock& block) const;

    void read_objects(const Node& node, MapLayer& layer);
    [[nodiscard]] MapObject read_object(const Node& node, const ObjectSpace& space);
    void attach_tile(MapObject& object, const Node& gid, std::int64_t shift);
    const Template* find_template(const Node& reference, bool within_tile);

    Sources& sources_;
    Problems problems_;
    Map map_;
    std::size_t spent_ = 0;
    /// False once a tileset has failed, after which an unknown gid says nothing new.
    bool tilesets_complete_ = true;
    bool gids_have_gaps_ = false;
    std::unordered_set<const Image*> images_;
    std::map<std::string, Template, std::less<>> templates_;
};

}  // namespace tw::detail
