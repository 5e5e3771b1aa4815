#pragma once

#include <tickwork/assets/image.hpp>
#include <tickwork/core/registry.hpp>
#include <tickwork/render/draw_options.hpp>

#include <functional>
#include <memory>
#include <string_view>

namespace tw {

class DrawList;

/// Turns draw lists into frames.
class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    /// Draws a frame of the list's size. If the list's `status` is a failure, it draws what the list holds
    /// and then returns that.
    [[nodiscard]] virtual Result<> render(DrawList& list) = 0;
    /// The last frame's pixels, good until the next call on this renderer.
    [[nodiscard]] virtual Result<ImageView> read_frame() = 0;
};

/// What a renderer reserves. A list with another size or greater limits makes it reserve again.
struct RendererOptions {
    Vec2i size{320, 180};
    int threads = 1;  ///< How many draw at once, the caller's included. Any number gives the same pixels.
    DrawLimits limits;
};

using RendererFactory = std::function<Result<std::unique_ptr<Renderer>>(const RendererOptions&)>;
using RendererRegistry = Registry<RendererFactory>;

/// A registry that holds `cpu`, and `null`, which draws nothing. Add your own to it.
[[nodiscard]] RendererRegistry stock_renderers();

/// The renderer called `name`, or an error that offers the nearest name.
[[nodiscard]] Result<std::unique_ptr<Renderer>> make_renderer(const RendererRegistry& registry,
                                                              std::string_view name,
                                                              const RendererOptions& options);

}  // namespace tw
