#pragma once

// For a host that has its own SDL3 renderer. A build without SDL lacks all of this.

#include <tickwork/render/renderer.hpp>

#include <cstdint>
#include <memory>

struct SDL_Renderer;
struct SDL_Texture;

namespace tw {

/// What a `GpuRenderer` has asked of SDL since it was made.
struct GpuCounts {
    std::int64_t draw_calls = 0;
    std::int64_t uploads = 0;
    std::int64_t textures_made = 0;
    std::int64_t textures_destroyed = 0;
};

/// Draws frames into a texture, through SDL's renderer. Every call leaves that renderer's state as it was.
class GpuRenderer : public Renderer {
public:
    /// `host` must outlive the result. Fails if it cannot blend as the engine does, as SDL's software
    /// renderer cannot.
    [[nodiscard]] static Result<std::unique_ptr<GpuRenderer>> create(SDL_Renderer* host,
                                                                     const RendererOptions& options = {});

    /// The last frame, premultiplied and set to blend as such, for the host to draw where it likes. It is
    /// good until the next `render` or `lose_textures`.
    [[nodiscard]] virtual Result<SDL_Texture*> texture() = 0;
    /// Call it on `SDL_EVENT_RENDER_DEVICE_RESET`. The next frame makes again the textures that it needs.
    virtual void lose_textures() = 0;
    [[nodiscard]] virtual GpuCounts counts() const = 0;
};

/// False if `host` draws on the processor, as llvmpipe does, or cannot tell.
[[nodiscard]] bool has_real_gpu(SDL_Renderer* host);

}  // namespace tw
