#pragma once

#include <tickwork/render/renderer.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace tw {

/// The software renderer. It needs no window or GPU, and gives the same pixels on every machine.
class CpuRenderer : public Renderer {
public:
    /// `instruction_set` is one of `instruction_sets`; by default the best.
    [[nodiscard]] static Result<std::unique_ptr<CpuRenderer>> create(const RendererOptions& options,
                                                                     std::string_view instruction_set = {});

    /// Those that this build and this processor both have, the best first.
    [[nodiscard]] static std::vector<std::string_view> instruction_sets();

    /// The last frame's pixels. The view stays good until the frame's size changes.
    [[nodiscard]] virtual ImageView frame() const = 0;
    [[nodiscard]] Result<ImageView> read_frame() final { return frame(); }

    /// Draws only what the list sends to canvases. Another backend can leave those passes to this one.
    [[nodiscard]] virtual Result<> render_canvases(DrawList& list) = 0;
};

}  // namespace tw
