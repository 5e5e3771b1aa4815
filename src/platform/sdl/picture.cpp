#include "picture.hpp"

#include <tickwork/platform/gpu_renderer.hpp>

namespace tw::detail {
namespace {

/// Copies each frame of a renderer that draws in memory to one texture.
class UploadedPicture final : public WindowPicture {
public:
    UploadedPicture(SDL_Renderer* screen, std::unique_ptr<Renderer> renderer)
        : screen_(screen), renderer_(std::move(renderer)) {}

    Renderer& renderer() override { return *renderer_; }

    Result<SDL_Texture*> texture() override {
        TW_LET(frame, renderer_->read_frame());
        if (!texture_ || texture_->w != frame.width || texture_->h != frame.height) {
            texture_.reset(SDL_CreateTexture(screen_, SDL_PIXELFORMAT_RGBX32, SDL_TEXTUREACCESS_STREAMING,
                                             frame.width, frame.height));
            if (!texture_) return sdl_failure("make the window's texture");
        }
        const int pitch = frame.stride * static_cast<int>(sizeof(Pixel));
        if (!SDL_UpdateTexture(texture_.get(), nullptr, frame.pixels, pitch))
            return sdl_failure("show the frame");
        return texture_.get();
    }

    void lose_textures() override { texture_.reset(); }

private:
    SDL_Renderer* screen_;
    std::unique_ptr<Renderer> renderer_;
    SdlOwned<SDL_Texture> texture_;
};

/// The GPU renderer's frames are textures already.
class GpuPicture final : public WindowPicture {
public:
    explicit GpuPicture(std::unique_ptr<GpuRenderer> renderer) : renderer_(std::move(renderer)) {}

    Renderer& renderer() override { return *renderer_; }
    Result<SDL_Texture*> texture() override { return renderer_->texture(); }
    void lose_textures() override { renderer_->lose_textures(); }

private:
    std::unique_ptr<GpuRenderer> renderer_;
};

}  // namespace

Result<std::unique_ptr<WindowPicture>> make_picture(SDL_Renderer* screen, const DeviceOptions& options) {
    const bool any = options.renderer.empty();
    if (options.renderer == "gpu" || (any && has_real_gpu(screen))) {
        auto gpu = GpuRenderer::create(screen, options.picture);
        if (gpu) return std::make_unique<GpuPicture>(std::move(*gpu));
        if (!any) return fail(std::move(gpu).error());
    }
    TW_LET(renderer, make_renderer(stock_renderers(), any ? "cpu" : options.renderer, options.picture));
    return std::make_unique<UploadedPicture>(screen, std::move(renderer));
}

std::unique_ptr<WindowPicture> no_picture() {
    return std::make_unique<UploadedPicture>(nullptr, *make_renderer(stock_renderers(), "null", {}));
}

}  // namespace tw::detail
