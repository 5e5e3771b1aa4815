#include <SDL3/SDL.h>
#include <tickwork/platform/gpu_renderer.hpp>

#include "harness.hpp"
#include "painters.hpp"

namespace tw::bench {
namespace {

class GpuPainter final : public Painter {
public:
    GpuPainter(const Scene& scene, SDL_Renderer* host)
        : Painter("GPU"),
          host_(host),
          painter_(tickwork_painter(scene, must(GpuRenderer::create(host, {.size = scene.size})))) {}

    void draw(int frame) override {
        painter_->draw(frame);
        // Reading a pixel waits until the GPU has finished.
        const SDL_Rect pixel{0, 0, 1, 1};
        SDL_DestroySurface(SDL_RenderReadPixels(host_, &pixel));
    }
    [[nodiscard]] ImageView pixels() const override { return painter_->pixels(); }

private:
    SDL_Renderer* host_;
    std::unique_ptr<Painter> painter_;
};

}  // namespace

std::unique_ptr<Painter> gpu_painter(const Scene& scene) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    if (!SDL_Init(SDL_INIT_VIDEO)) return nullptr;
    SDL_Renderer* const host =
        SDL_CreateRenderer(SDL_CreateWindow("", 64, 64, SDL_WINDOW_HIDDEN), "opengl,opengles2");
    if (host == nullptr || !has_real_gpu(host)) return nullptr;
    return std::make_unique<GpuPainter>(scene, host);
}

}  // namespace tw::bench
