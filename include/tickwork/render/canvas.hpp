#pragma once

#include <tickwork/assets/image.hpp>
#include <tickwork/core/function_ref.hpp>

#include <span>

namespace tw {

class DrawList;

/// An image that can change, and an offscreen target (see `DrawList::set_target`). Its pixels are in main
/// memory; a GPU backend uploads them when they have changed. What falls outside it is ignored.
class Canvas {
public:
    /// Changes the pixels of the row `y`, which must stay premultiplied.
    using RowEditor = FunctionRef<void(int y, std::span<Pixel> row)>;

    [[nodiscard]] static Result<Canvas> create(Vec2i size, Color fill = transparent);
    /// A canvas that starts as a copy of `pixels`.
    [[nodiscard]] static Result<Canvas> from(ImageView pixels);

    /// For drawing with. It lives as long as the canvas, at the same address unless the canvas is moved.
    [[nodiscard]] const Image& image() const { return image_; }
    [[nodiscard]] ImageView view() const;
    [[nodiscard]] Vec2i size() const;

    /// Transparent outside the canvas.
    [[nodiscard]] Color get(Vec2i position) const;
    /// This and the calls below replace pixels, without blending.
    void set(Vec2i position, Color color);
    void fill(Color color);
    void fill(Recti area, Color color);
    /// Recolours the pixels of `start`'s colour that are joined to it by their sides. It allocates.
    void flood_fill(Vec2i start, Color color);
    /// Calls `edit` for each row of the part of `area` that is on the canvas.
    void edit(Recti area, RowEditor edit);

    /// A new canvas holding `area`, which is transparent where it reaches past this one.
    [[nodiscard]] Result<Canvas> copy(Recti area) const;
    /// Puts the top left of `pixels`, which may be part of this canvas, at `position`.
    void paste(ImageView pixels, Vec2i position);

    /// Draws `list`, begun with this canvas's size, over what is here. It allocates; within a frame, use
    /// `DrawList::set_target`.
    [[nodiscard]] Result<> draw(DrawList& list);

private:
    friend struct CanvasAccess;
    explicit Canvas(Image image);

    Image image_;
};

}  // namespace tw
