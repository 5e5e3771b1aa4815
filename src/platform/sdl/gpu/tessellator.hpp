#pragma once

#include <tickwork/render/draw_commands.hpp>

#include "convex.hpp"
#include "texture_cache.hpp"

namespace tw::detail {

[[nodiscard]] SDL_BlendMode to_sdl(Blend blend);
[[nodiscard]] SDL_FColor to_sdl(Pixel color);

/// Turns commands into a batch's triangles.
class Tessellator {
public:
    Tessellator(Batch& batch, TextureCache& textures) : batch_(batch), textures_(textures) {}

    void reserve(const DrawLimits& limits) { scanner_.reserve(limits); }
    void add(const DrawFrame& frame, const DrawCommand& command);

private:
    /// Makes `place` the batch's texture. False if it has none.
    bool use(const TexturePlace& place, const DrawCommand& command);

    void add_shape(const DrawFrame& frame, const DrawCommand& command);
    void add_copy(const DrawCommand& command);
    void add_mapped(const DrawCommand& command, const MappedImage& mapped);
    void add_tiles(const DrawCommand& command, const TileBlock& block);
    void add_triangle(const DrawCommand& command, const ShadedTriangle& triangle);

    /// Shows in `figure` the texels that `to_texels` finds, but none outside `reach`.
    void add_textured(const Convex& figure, const Affine& to_texels, const Rect& reach, Pixel color);

    Batch& batch_;
    TextureCache& textures_;
    SpanScanner scanner_;
    TexturePlace place_;
};

}  // namespace tw::detail
