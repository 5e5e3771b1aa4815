#pragma once

// One model for Tiled's XML and JSON. `Assets::load_map` fills it; code may too, before sharing it.
//
// Properties are a `Value` object, or null if there are none. A colour is "#rrggbb[aa]", a file a path from
// the game's folder, an object its id, a class an object, and a list a list.

#include <tickwork/assets/cells.hpp>
#include <tickwork/assets/image.hpp>
#include <tickwork/assets/map_grid.hpp>
#include <tickwork/core/value.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

enum class ObjectShape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

/// An object of an object layer, or one of a tile's collision shapes.
struct MapObject {
    std::uint32_t id = 0;
    std::string name;
    std::string class_name;  ///< Its own, or else its template's or its tile's.
    Value properties;        ///< Its own, over its template's, over its tile's.
    ObjectShape shape = ObjectShape::rectangle;

    /// From the object's own coordinates to map pixels, or for a tile's shape to the tile's pixels. It holds
    /// the layer's offset, the rotation and, except for tiles and text, an isometric or oblique slant.
    Affine transform;
    double angle = 0;          ///< The rotation in `transform`.
    Rect box;                  ///< In its own coordinates. A tile's is shifted by its alignment.
    std::vector<Vec2> points;  ///< Of a polygon or polyline, in its own coordinates.
    Cell tile;
    /// A text object's "text" and style, under the keys of Tiled's JSON.
    Value text;

    bool visible = true;
    float opacity = 1;
    std::uint32_t layer = 0;  ///< Its index in `Map::layers`.
    std::uint32_t line = 0;   ///< Where it stands in its file.

    /// The point that Tiled shows as its position.
    [[nodiscard]] Vec2 position() const { return transform.origin; }
    [[nodiscard]] Vec2 center() const { return transform.point(box.center()); }
    [[nodiscard]] Rect bounds() const { return transform.bounds(box); }
    /// Its corners after `transform`. Curves become short edges.
    [[nodiscard]] std::vector<Vec2> outline() const;
};

struct TileFrame {
    std::uint32_t gid = 0;
    std::int64_t end_ms = 0;  ///< When it gives way to the next, from the animation's start.
};

/// What only some tiles have.
struct TileDetails {
    std::string class_name;
    Value properties;
    std::vector<TileFrame> animation;
    std::vector<MapObject> shapes;  ///< In pixels from the top left of the tile's picture.
};

struct Tile {
    const Image* image = nullptr;  ///< One of `Map::images`.
    Recti source;
    std::uint32_t tileset = 0;                   ///< Its index in `Map::tilesets`.
    std::shared_ptr<const TileDetails> details;  ///< Null for a plain tile.
};

struct Tileset {
    std::string name;
    std::string class_name;
    std::string file;  ///< The map's own, if it is embedded.
    Value properties;
    std::uint32_t first_gid = 1;
    std::uint32_t gid_count = 0;  ///< A collection of images may leave gaps among them.
    Vec2i tile_size;
    Vec2i offset;
    /// A tile object's anchor as a fraction of its size; none means the default for the orientation.
    std::optional<Vec2> alignment;
    bool fit_grid = false;     ///< Tiles are drawn at the grid's size, not their own.
    bool keep_aspect = false;  ///< A stretched tile keeps its proportions, centred.
};

enum class LayerKind : std::uint8_t { tiles, objects, image };
enum class LayerBlend : std::uint8_t { normal, add, multiply, screen };

/// A layer with what its groups give it already combined.
struct MapLayer {
    LayerKind kind = LayerKind::tiles;
    std::uint32_t id = 0;
    std::string name;
    std::string class_name;
    std::vector<std::string> groups;  ///< The names of those around it, outermost first.
    Value properties;                 ///< Its own, over its groups'.
    std::uint32_t line = 0;

    bool visible = true;
    Vec2 offset;
    Vec2 parallax{1, 1};
    double opacity = 1;
    Color tint;
    LayerBlend blend = LayerBlend::normal;

    CellGrid cells;

    /// Its objects are a run of `Map::objects`.
    std::uint32_t first_object = 0;
    std::uint32_t object_count = 0;
    /// A visible tile object: its index in `Map::objects`, and the box around its picture.
    struct Picture {
        std::uint32_t object = 0;
        Rect bounds;
    };
    std::vector<Picture> pictures;  ///< In the order they are drawn.

    const Image* image = nullptr;  ///< One of `Map::images`, or null.
    bool repeat_x = false;
    bool repeat_y = false;

    /// True if it, or a group around it, has this name.
    [[nodiscard]] bool is_within(std::string_view layer_or_group) const;
};

struct Map {
    std::string file;  ///< As errors should name it.
    std::string class_name;
    Value properties;

    MapGrid grid;
    Recti cells;  ///< The cells it covers; for an infinite map, the 16×16 blocks around its tiles.
    bool infinite = false;
    bool draw_leftwards = false;  ///< With `draw_upwards`, Tiled's render order.
    bool draw_upwards = false;
    std::optional<Color> background;
    Vec2 parallax_origin;

    std::vector<Tileset> tilesets;
    std::vector<Tile> tiles;         ///< By gid. Every gid that a layer or an object holds is here.
    std::vector<MapLayer> layers;    ///< From back to front, without the groups.
    std::vector<MapObject> objects;  ///< In the file's order.
    std::vector<std::shared_ptr<const Image>> images;
    /// How far, at most, a tile's picture reaches past its `cell_box`.
    double overhang = 0;

    /// The box around its cells, in map pixels.
    [[nodiscard]] Rect bounds() const { return grid.bounds(cells); }
    /// The region that Tiled exports as an image: `bounds`, grown by the layers' offsets.
    [[nodiscard]] Recti picture_bounds() const;

    /// The tile in a cell, or null.
    [[nodiscard]] const Tile* tile(Cell cell) const {
        return !cell.empty() && cell.gid() < tiles.size() ? &tiles[cell.gid()] : nullptr;
    }
    /// A tile's properties, or a null value.
    [[nodiscard]] const Value& tile_properties(Cell cell) const;
    /// The cell with its tile replaced by the frame that its animation shows at `seconds`.
    [[nodiscard]] Cell animated(Cell cell, double seconds) const;
    /// The cell that holds tile `id` of a tileset.
    [[nodiscard]] Result<Cell> cell_of(std::string_view tileset, std::uint32_t id) const;

    /// From the pixels of a tile's picture to map pixels, flips included, when it stands at `place` in a
    /// layer with no offset. `cell` must hold a tile.
    [[nodiscard]] Affine tile_transform(Cell cell, Vec2i place) const;
    /// The same for a tile object that shows `cell`.
    [[nodiscard]] Affine tile_transform(Cell cell, const MapObject& object) const;

    /// The index of the first layer with this name, or an error that offers the nearest.
    [[nodiscard]] Result<std::uint32_t> layer_index(std::string_view name) const;
    [[nodiscard]] std::span<const MapObject> objects_in(const MapLayer& layer) const {
        return std::span(objects).subspan(layer.first_object, layer.object_count);
    }
    /// The first object with this name or id, or null.
    [[nodiscard]] const MapObject* find_object(std::string_view name) const;
    [[nodiscard]] const MapObject* find_object(std::uint32_t id) const;
    [[nodiscard]] std::vector<const MapObject*> objects_of_class(std::string_view name) const;
};

/// A Tiled `.world` file: maps laid side by side.
struct MapWorld {
    struct Entry {
        std::string name;  ///< As `Assets::load_map` takes it.
        Vec2i position;
        std::shared_ptr<const Map> map;
    };
    std::vector<Entry> maps;

    /// The first map whose bounds hold `point`, or null.
    [[nodiscard]] const Entry* map_at(Vec2 point) const;
};

}  // namespace tw
