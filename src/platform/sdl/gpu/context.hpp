#pragma once

#include <tickwork/assets/image.hpp>
#include <tickwork/platform/gpu_renderer.hpp>

#include "sdl.hpp"

#include <optional>

namespace tw::detail {

struct CountingDeleter {
    GpuCounts* counts = nullptr;

    void operator()(SDL_Texture* texture) const {
        ++counts->textures_destroyed;
        SDL_DestroyTexture(texture);
    }
};

using GpuTexture = std::unique_ptr<SDL_Texture, CountingDeleter>;

/// What the parts of a GPU renderer share. A frame makes too many calls to pass each one's failure up, so
/// the first is kept here.
class GpuContext {
public:
    explicit GpuContext(SDL_Renderer* renderer) : host(renderer) {}

    /// Notes a failure unless `done`, and returns that.
    bool check(bool done, std::string_view action) {
        if (!done && !failure_) failure_ = sdl_failure(action).error();
        return done;
    }

    /// The first failure since the last call.
    [[nodiscard]] Result<> take_status() {
        if (!failure_) return {};
        return fail(*std::exchange(failure_, std::nullopt));
    }

    /// Null after a failure.
    [[nodiscard]] GpuTexture make_texture(Vec2i size, SDL_TextureAccess access) {
        GpuTexture texture(SDL_CreateTexture(host, SDL_PIXELFORMAT_RGBA32, access, size.x, size.y),
                           {&counts});
        if (check(texture != nullptr, "make a texture")) ++counts.textures_made;
        return texture;
    }

    void upload(SDL_Texture* texture, Vec2i corner, ImageView pixels) {
        const SDL_Rect area{corner.x, corner.y, pixels.width, pixels.height};
        const int pitch = pixels.stride * static_cast<int>(sizeof(Pixel));
        if (check(SDL_UpdateTexture(texture, &area, pixels.pixels, pitch), "upload an image"))
            ++counts.uploads;
    }

    SDL_Renderer* host;
    GpuCounts counts;

private:
    std::optional<Error> failure_;
};

}  // namespace tw::detail
