#pragma once

#include "context.hpp"

#include <span>
#include <vector>

namespace tw::detail {

/// What triangles must share to be drawn in one call.
struct BatchState {
    SDL_Texture* texture = nullptr;
    SDL_BlendMode blend = SDL_BLENDMODE_NONE;
    SDL_ScaleMode sampling = SDL_SCALEMODE_NEAREST;

    friend bool operator==(const BatchState&, const BatchState&) = default;
};

/// Gathers triangles, and draws them when their state changes or its room is used up.
class Batch {
public:
    explicit Batch(GpuContext& context);

    [[nodiscard]] const BatchState& state() const { return state_; }
    void set_state(const BatchState& state);

    /// Adds a convex polygon of at least three corners.
    void add(std::span<const SDL_Vertex> corners);
    /// Shows `texels`, in texture coordinates, in `area`. A negative width or height of theirs mirrors them.
    void add(const Recti& area, const Rectf& texels, const SDL_FColor& color);

    void flush();
    /// Flushes, and lets go of the texture, which may be about to be destroyed.
    void reset() { set_state({}); }

private:
    GpuContext& context_;
    BatchState state_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

}  // namespace tw::detail
