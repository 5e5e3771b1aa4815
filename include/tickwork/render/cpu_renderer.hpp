#pragma once

#include <tickwork/render/renderer.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace tw {

struct DrawFrame;
struct DrawPass;

/// The software renderer. It needs no window or GPU, and gives the same pixels on every machine.
class CpuRenderer : public Renderer {
public:
    /// `instruction_set` is one of `instruction_sets`; by default the best.
    [[nodiscard]] static Result<std::unique_ptr<CpuRenderer>> create(const RendererOptions& options,
                                                                     std::string_view instruction_set = {});

    /// Those that this build and this processor both have, the best first.
    [[nodiscard]] static std::vector<std::string_view> instruction_sets();

    /// The last frame's pixels. The view is good until the next `render`.
    [[nodiscard]] virtual ImageView frame() const = 0;
    [[nodiscard]] Result<ImageView> read_frame() final { return frame(); }

    /// Draws one pass that goes to a canvas. Another backend can leave those to this one.
    virtual void render_canvas_pass(const DrawFrame& frame, const DrawPass& pass) = 0;
};

}  // namespace tw
