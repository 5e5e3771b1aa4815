#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/render/renderer.hpp>

namespace tw {
namespace {

class NullRenderer final : public Renderer {
public:
    Result<> render(DrawList& list) override { return list.status(); }
    Result<ImageView> read_frame() override {
        return fail(ErrorCode::invalid_state,
                    "the null renderer has no pixels to read; use the cpu renderer");
    }
};

using MadeRenderer = Result<std::unique_ptr<Renderer>>;

}  // namespace

RendererRegistry stock_renderers() {
    RendererRegistry registry("renderer");
    // Neither name can be taken yet.
    std::ignore = registry.add(
        "cpu", [](const RendererOptions& options) -> MadeRenderer { return CpuRenderer::create(options); });
    std::ignore = registry.add(
        "null", [](const RendererOptions&) -> MadeRenderer { return std::make_unique<NullRenderer>(); });
    return registry;
}

MadeRenderer make_renderer(const RendererRegistry& registry, std::string_view name,
                           const RendererOptions& options) {
    TW_LET(factory, registry.require(name));
    return (*factory)(options);
}

}  // namespace tw
