#pragma once

#include <tickwork/core/function_ref.hpp>
#include <tickwork/render/draw_options.hpp>
#include <tickwork/render/text_options.hpp>
#include <tickwork/render/tile_grid.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace tw {

class Canvas;
class Image;
struct DrawFrame;

namespace detail {
class DrawRecorder;
class Typesetter;
}  // namespace detail

/// The longest side of a frame or canvas, in pixels.
inline constexpr int max_target_side = 32768;

/// One frame's drawing, for any `Renderer`. It reserves its memory once and never allocates again.
///
/// Images, canvases and palettes are borrowed until the frame has been rendered; all else is copied. What is
/// out of sight, or placed at NaN or infinity, is dropped. Drawing calls return nothing: one that is past a
/// limit or senseless is left out, and `status` and `Renderer::render` report the first such.
class DrawList {
public:
    /// Gives the cells of one row of a grid, starting at the cell `first`. It must set all of `row`.
    using CellReader = FunctionRef<void(Vec2i first, std::span<GridCell> row)>;

    /// Senseless limits give a list with no room, whose `status` says why.
    explicit DrawList(const DrawLimits& limits = {});
    DrawList(DrawList&&) noexcept;
    DrawList& operator=(DrawList&&) noexcept;
    ~DrawList();

    /// Empties the list and starts a frame of `size` pixels, with no view or clip.
    void begin(Vec2i size, Color background = transparent);

    /// Maps the coordinates of later calls to the target's pixels.
    void set_view(const Affine& view);
    [[nodiscard]] const Affine& view() const;
    /// Keeps later calls inside `area`, which is in the target's pixels whatever the view.
    void set_clip(Recti area);
    void reset_clip();
    [[nodiscard]] Recti clip() const;
    /// The upright rectangle, in the view's coordinates, outside which nothing shows.
    [[nodiscard]] Rect visible_area() const;

    /// Puts all that follows over all that came before, whatever their layers.
    void barrier();
    /// Sends later calls to `canvas`, or to the frame if it is null, after filling it with `clear` if that
    /// is given. It is a barrier, and resets the view and clip.
    void set_target(Canvas* canvas, std::optional<Color> clear = std::nullopt);
    /// Lets later calls change only some colour channels, as an anaglyph needs. It is a barrier.
    void set_channels(ColorChannels channels);
    /// The size of the current target.
    [[nodiscard]] Vec2i size() const;

    void sprite(const Image& image, const SpriteOptions& options = {});
    /// The general form: `transform` is applied to the sprite as `options` place it. With their defaults it
    /// maps the source's pixels, counted from its top left, to the view's coordinates.
    void sprite(const Image& image, const Affine& transform, const SpriteOptions& options);
    /// One sprite for each of `arrays.positions`.
    void sprites(const Image& image, const SpriteArrays& arrays, const SpriteOptions& shared = {});

    /// A tile layer, without seams under any view. `read` is called at once, for the visible cells only.
    void tiles(const TileGrid& grid, CellReader read);
    /// A tile layer from all of its cells, row by row.
    void tiles(const TileGrid& grid, std::span<const GridCell> cells);

    void point(Vec2 position, const ShapeOptions& options = {});
    void line(Vec2 from, Vec2 to, const ShapeOptions& options = {});
    /// Joined lines, which do not blend twice where they meet or cross.
    void polyline(std::span<const Vec2> points, const ShapeOptions& options = {});
    /// The outline of a rectangle or circle lies inside it.
    void rectangle(const Rect& area, const ShapeOptions& options = {});
    void circle(Vec2 center, double radius, const ShapeOptions& options = {});
    /// The outline of a triangle or polygon is centred on its edges.
    void triangle(Vec2 a, Vec2 b, Vec2 c, const ShapeOptions& options = {});
    /// It may be concave or cross itself; what it winds round is filled.
    void polygon(std::span<const Vec2> points, const ShapeOptions& options = {});

    /// Triangles of three `indices` each or, if there are none, of three `vertices` each. Without an image
    /// they show their corners' colours.
    void mesh(const Image* image, std::span<const MeshVertex> vertices,
              std::span<const std::uint32_t> indices = {}, const MeshOptions& options = {});
    /// Fills `area`, keeping the corners' size and stretching the edges and the middle.
    void nine_slice(const Image& image, const Rect& area, const NineSliceOptions& options);
    /// Fills each row of `area`, which is in the target's pixels whatever the view, from one of `rows`.
    void scanlines(const Image& image, Recti area, std::span<const Scanline> rows,
                   const ScanlineOptions& options = {});

    /// UTF-8 text, as a sprite for each glyph. The first use of text, of a font or of a glyph allocates.
    void text(std::string_view text, const TextOptions& options = {});
    /// The size of the block of lines that `text` would draw, without its outline and shadow.
    [[nodiscard]] Vec2 measure_text(std::string_view text, const TextOptions& options = {});

    /// The first failure since `begin`. An overflow names the limit to raise.
    [[nodiscard]] Result<> status() const;
    [[nodiscard]] const DrawLimits& limits() const;
    /// How much of each limit this frame has taken.
    [[nodiscard]] DrawLimits usage() const;

    /// For backends: sorts the commands and lends them out until the list next changes.
    /// `DrawFrame` is in draw_commands.hpp.
    [[nodiscard]] DrawFrame finish();

private:
    std::unique_ptr<detail::DrawRecorder> recorder_;
    std::unique_ptr<detail::Typesetter> typesetter_;
};

/// Puts back a list's view and clip when it goes out of scope.
class ViewScope {
public:
    explicit ViewScope(DrawList& list) : list_(list), view_(list.view()), clip_(list.clip()) {}
    ViewScope(const ViewScope&) = delete;
    ViewScope& operator=(const ViewScope&) = delete;
    ~ViewScope() {
        list_.set_view(view_);
        list_.set_clip(clip_);
    }

private:
    DrawList& list_;
    Affine view_;
    Recti clip_;
};

}  // namespace tw
