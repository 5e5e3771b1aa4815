#pragma once

#include <tickwork/assets/map.hpp>
#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/core/function_ref.hpp>
#include <tickwork/render/tile_grid.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tw {

class DrawList;

struct MapDrawOptions {
    Vec2 position;       ///< Where map pixel (0, 0) goes.
    double seconds = 0;  ///< The time of animated tiles.
    /// Shifts layers by their parallax factors, as seen from the centre of the list's view.
    bool parallax = true;
    TileEdits edits;
    std::span<const std::string> hidden;  ///< Names of layers or groups to leave out.
    bool show_invisible = false;          ///< Draws the layers that are switched off in Tiled too.
    /// Given a tile object's index in `Map::objects`, says whether to leave it out.
    std::optional<FunctionRef<bool(std::uint32_t)>> skip_object;
    int layer = 0;  ///< In the draw list.
    /// Gives each tile and tile object the y of its foot as its `sort_y`, so that sprites can pass behind it.
    bool y_sort = false;
};

/// Draws one map through a list's view. Make it once per map: drawing allocates nothing, and costs what is
/// in view. It must outlive the frames it has drawn.
class MapPainter {
public:
    explicit MapPainter(std::shared_ptr<const Map> map);

    [[nodiscard]] const Map& map() const { return *map_; }

    /// Every layer, back to front. Shape and text objects are not drawn.
    void draw(DrawList& list, const MapDrawOptions& options = {}) const;
    /// One of `Map::layers`, so that other things can go between them.
    void draw_layer(DrawList& list, std::uint32_t index, const MapDrawOptions& options = {}) const;

private:
    class LayerPass;

    struct TileLook {
        bool fills_cell = false;  ///< It is exactly its cell's box, in each frame of its animation.
        bool animated = false;
        bool unscaled = false;
        Vec2 shift;  ///< From its cell's box to its picture, if it is unscaled and not flipped.
    };
    struct LayerLook {
        bool on_grid = true;  ///< Every tile fills its cell, so it can be drawn as a `TileGrid`.
        bool animated = false;
        /// A repeating image layer's picture, at a size worth repeating, and that as a grid's palette.
        std::shared_ptr<const Image> pattern;
        std::vector<GridTile> palette;
    };

    void study_tiles();
    [[nodiscard]] LayerLook study_layer(const MapLayer& layer) const;
    [[nodiscard]] bool fits_grid(Cell cell) const;

    std::shared_ptr<const Map> map_;
    std::vector<GridTile> palette_;
    std::vector<TileLook> tiles_;
    std::vector<LayerLook> layers_;
};

struct MapPictureOptions {
    std::optional<Recti> region;      ///< In map pixels; by default `Map::picture_bounds`.
    std::vector<std::string> hidden;  ///< Names of layers or groups. One that names nothing is an error.
};

/// A map as Tiled exports it: at time zero, on a transparent background, without parallax.
[[nodiscard]] Result<Image> render_map(std::shared_ptr<const Map> map, const MapPictureOptions& options = {});
/// The same for every map of a world, each in its place.
[[nodiscard]] Result<Image> render_map(const MapWorld& world, const MapPictureOptions& options = {});

}  // namespace tw
