#include <tickwork/render/cpu_renderer.hpp>

#include "rasterizer.hpp"
#include "recorder.hpp"

namespace tw {
namespace {

constexpr int max_threads = 256;

/// A column at which the tiles of the frame's first layer begin. With a cache line beginning there too, a row
/// of a tile touches half as many lines.
int tile_column(const DrawFrame& frame) {
    constexpr std::size_t most_backdrops = 16;
    const std::span<const DrawCommand> commands = frame.passes.front().commands;
    for (const DrawCommand& command : commands.first(std::min(commands.size(), most_backdrops))) {
        if (command.kind != DrawKind::tiles || !command.flags.has(DrawFlag::aligned)) continue;
        return command.box.left - static_cast<int>(frame.detail<TileBlock>(command).map.u.origin);
    }
    return 0;
}

class BandedRenderer final : public CpuRenderer {
public:
    explicit BandedRenderer(const detail::Kernels& kernels) : rasterizer_(kernels) {}

    Result<> reserve(const RendererOptions& options) {
        TW_TRY(rasterizer_.start_threads(options.threads));
        rasterizer_.reserve(options.limits);
        rasterizer_.reserve(options.size);
        pixels_.resize(options.size);
        return {};
    }

    Result<> render(DrawList& list) override {
        const DrawFrame frame = list.finish();
        if (frame.passes.empty()) return list.status();
        rasterizer_.reserve(list.limits());
        pixels_.resize(frame.size);
        pixels_.align_column(tile_column(frame));
        for (const DrawPass& pass : frame.passes) {
            if (pass.canvas) {
                rasterizer_.draw_on_canvas(frame, pass);
            } else {
                rasterizer_.draw_on_frame(frame, pass, pixels_);
            }
        }
        return list.status();
    }

    void render_canvas_pass(const DrawFrame& frame, const DrawPass& pass) override {
        rasterizer_.reserve(DrawLimits{.max_commands = static_cast<int>(pass.commands.size()),
                                       .max_vertices = static_cast<int>(frame.edges.size())});
        if (pass.canvas) rasterizer_.draw_on_canvas(frame, pass);
    }

    [[nodiscard]] ImageView frame() const override {
        return {pixels_.row(0), pixels_.size().x, pixels_.size().y, pixels_.stride()};
    }

private:
    detail::Rasterizer rasterizer_;
    detail::GuardedPixels pixels_;
};

Result<detail::Kernels> find_kernels(std::string_view instruction_set) {
    std::vector<std::string> names;
    for (const detail::Kernels& kernels : detail::usable_kernels()) {
        if (instruction_set.empty() || kernels.instruction_set == instruction_set) return kernels;
        names.emplace_back(kernels.instruction_set);
    }
    return fail(unknown_name("instruction set", instruction_set, names));
}

}  // namespace

Result<std::unique_ptr<CpuRenderer>> CpuRenderer::create(const RendererOptions& options,
                                                         std::string_view instruction_set) {
    TW_TRY(Image::check_size(options.size.x, options.size.y));
    TW_TRY(detail::check_limits(options.limits));
    if (options.threads < 1 || options.threads > max_threads) {
        return fail(ErrorCode::invalid_argument, "a renderer's threads must be from 1 to {}, not {}",
                    max_threads, options.threads);
    }
    TW_LET(kernels, find_kernels(instruction_set));
    auto renderer = std::make_unique<BandedRenderer>(kernels);
    TW_TRY(renderer->reserve(options));
    return renderer;
}

std::vector<std::string_view> CpuRenderer::instruction_sets() {
    std::vector<std::string_view> names;
    for (const detail::Kernels& kernels : detail::usable_kernels()) names.push_back(kernels.instruction_set);
    return names;
}

}  // namespace tw
