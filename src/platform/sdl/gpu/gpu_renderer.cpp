#include <tickwork/platform/gpu_renderer.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>

#include "tessellator.hpp"

namespace tw {
namespace {

using detail::GpuTexture;
using detail::to_sdl;

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)>;

/// Puts back what drawing changes of a host's state. Its viewport, clip and scale belong to its target, so
/// drawing to another leaves them alone.
class HostStateScope {
public:
    explicit HostStateScope(SDL_Renderer* host) : host_(host), target_(SDL_GetRenderTarget(host)) {
        SDL_GetRenderDrawColorFloat(host, &color_.r, &color_.g, &color_.b, &color_.a);
        SDL_GetRenderColorScale(host, &color_scale_);
        SDL_SetRenderColorScale(host, 1);
    }
    HostStateScope(const HostStateScope&) = delete;
    HostStateScope& operator=(const HostStateScope&) = delete;
    ~HostStateScope() {
        SDL_SetRenderTarget(host_, target_);
        SDL_SetRenderDrawColorFloat(host_, color_.r, color_.g, color_.b, color_.a);
        SDL_SetRenderColorScale(host_, color_scale_);
    }

private:
    SDL_Renderer* host_;
    SDL_Texture* target_;
    SDL_FColor color_{};
    float color_scale_ = 1;
};

class BatchedRenderer final : public GpuRenderer {
public:
    BatchedRenderer(SDL_Renderer* host, Vec2i size, std::unique_ptr<CpuRenderer> canvas_renderer)
        : context_(host), size_(size), canvas_renderer_(std::move(canvas_renderer)) {}

    Result<> start(const DrawLimits& limits) {
        tessellator_.reserve(limits);
        TW_LET(frame, texture());
        for (const Blend blend : {Blend::add, Blend::multiply, Blend::screen, Blend::alpha}) {
            if (SDL_SetTextureBlendMode(frame, to_sdl(blend))) continue;
            return fail(ErrorCode::device,
                        "SDL's {} renderer lacks blend modes that the gpu renderer needs; use cpu",
                        SDL_GetRendererName(context_.host));
        }
        return {};
    }

    Result<> render(DrawList& list) override {
        const DrawFrame frame = list.finish();
        if (frame.passes.empty()) return list.status();
        size_ = frame.size;
        tessellator_.reserve(list.limits());
        textures_.begin_frame();

        const HostStateScope scope(context_.host);
        for (const DrawPass& pass : frame.passes) {
            if (pass.canvas) {
                canvas_renderer_->render_canvas_pass(frame, pass);
            } else if (pass.channels == ColorChannels{}) {
                if (aim_at(frame_)) draw_pass(frame, pass);
            } else {
                draw_some_channels(frame, pass);
            }
        }
        batch_.reset();
        TW_TRY(context_.take_status());
        return list.status();
    }

    Result<ImageView> read_frame() override {
        const HostStateScope scope(context_.host);
        if (aim_at(frame_)) {
            const Surface read(SDL_RenderReadPixels(context_.host, nullptr), SDL_DestroySurface);
            read_back_.reset(read ? SDL_ConvertSurface(read.get(), SDL_PIXELFORMAT_RGBA32) : nullptr);
            context_.check(read_back_ != nullptr, "read the frame back");
        }
        TW_TRY(context_.take_status());
        return ImageView{static_cast<const Pixel*>(read_back_->pixels), read_back_->w, read_back_->h,
                         read_back_->pitch / static_cast<int>(sizeof(Pixel))};
    }

    Result<SDL_Texture*> texture() override {
        if (!frame_) {
            const HostStateScope scope(context_.host);
            aim_at(frame_);
            TW_TRY(context_.take_status());
        }
        SDL_SetTextureBlendMode(frame_.get(), to_sdl(Blend::alpha));
        return frame_.get();
    }

    void lose_textures() override {
        textures_.clear();
        frame_.reset();
        stand_in_.reset();
    }

    [[nodiscard]] GpuCounts counts() const override { return context_.counts; }

private:
    /// Makes `target` the one drawn on, first making it if it is missing or not of the frame's size.
    bool aim_at(GpuTexture& target) {
        if (target && Vec2i{target->w, target->h} == size_) {
            if (SDL_GetRenderTarget(context_.host) == target.get()) return true;
            batch_.flush();
            return context_.check(SDL_SetRenderTarget(context_.host, target.get()), "draw on a texture");
        }
        batch_.reset();
        target = context_.make_texture(size_, SDL_TEXTUREACCESS_TARGET);
        if (!target || !aim_at(target)) return false;
        SDL_SetTextureScaleMode(target.get(), SDL_SCALEMODE_NEAREST);
        clear(0);
        return true;
    }

    void clear(Pixel pixel) {
        batch_.flush();
        const SDL_FColor color = to_sdl(pixel);
        SDL_SetRenderDrawColorFloat(context_.host, color.r, color.g, color.b, color.a);
        context_.check(SDL_RenderClear(context_.host), "clear the frame");
    }

    void draw_pass(const DrawFrame& frame, const DrawPass& pass) {
        if (pass.clear) clear(*pass.clear);
        for (const DrawCommand& command : pass.commands) tessellator_.add(frame, command);
    }

    /// SDL has no channel mask, so the pass is drawn on a copy of the frame, whose open channels come back.
    void draw_some_channels(const DrawFrame& frame, const DrawPass& pass) {
        if ((pass.commands.empty() && !pass.clear) || !frame_ || !aim_at(stand_in_)) return;
        cover_with(frame_.get(), SDL_BLENDMODE_NONE, {1, 1, 1, 1});
        draw_pass(frame, pass);

        if (!aim_at(frame_)) return;
        const auto bit = [](bool open) { return open ? 1.0F : 0.0F; };
        const SDL_FColor open{bit(pass.channels.red), bit(pass.channels.green), bit(pass.channels.blue), 1};
        const SDL_BlendMode erase = SDL_ComposeCustomBlendMode(
            SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD,
            SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ZERO, SDL_BLENDOPERATION_ADD);
        if (const detail::TexturePlace white = textures_.white(); white.texture) {
            const Vec2f texel = white.coordinates({0.5, 0.5});
            cover_with(white.texture, erase, open, Rectf::between(texel, texel));
        }
        cover_with(stand_in_.get(), to_sdl(Blend::add), open);
    }

    void cover_with(SDL_Texture* source, SDL_BlendMode blend, const SDL_FColor& color,
                    const Rectf& texels = {0, 0, 1, 1}) {
        batch_.set_state({source, blend});
        batch_.add(Recti::between({}, size_), texels, color);
    }

    detail::GpuContext context_;
    detail::Batch batch_{context_};
    detail::TextureCache textures_{context_, batch_};
    detail::Tessellator tessellator_{batch_, textures_};
    Vec2i size_;
    GpuTexture frame_;
    GpuTexture stand_in_;
    Surface read_back_{nullptr, SDL_DestroySurface};
    std::unique_ptr<CpuRenderer> canvas_renderer_;
};

}  // namespace

Result<std::unique_ptr<GpuRenderer>> GpuRenderer::create(SDL_Renderer* host, const RendererOptions& options) {
    if (!host) return fail(ErrorCode::invalid_argument, "the gpu renderer needs an SDL_Renderer");
    TW_LET(canvas_renderer, CpuRenderer::create(options));
    auto renderer = std::make_unique<BatchedRenderer>(host, options.size, std::move(canvas_renderer));
    TW_TRY(renderer->start(options.limits));
    return renderer;
}

}  // namespace tw
