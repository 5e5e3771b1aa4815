#pragma once

#include <SDL3/SDL.h>
#include <tickwork/core/error.hpp>

#include <memory>
#include <string_view>

namespace tw::detail {

struct SdlDeleter {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_AudioStream* stream) const { SDL_DestroyAudioStream(stream); }
};

template <class T>
using SdlOwned = std::unique_ptr<T, SdlDeleter>;

/// SDL's last error, as the reason that `action` could not be done.
[[nodiscard]] inline std::unexpected<Error> sdl_failure(std::string_view action) {
    return fail(ErrorCode::device, "cannot {}: {}", action, SDL_GetError());
}

/// One use of a subsystem. SDL counts them, so a host's own use is not disturbed.
class SdlSubsystem {
public:
    explicit SdlSubsystem(SDL_InitFlags flags) : flags_(SDL_InitSubSystem(flags) ? flags : 0) {}
    SdlSubsystem(const SdlSubsystem&) = delete;
    SdlSubsystem& operator=(const SdlSubsystem&) = delete;
    ~SdlSubsystem() { SDL_QuitSubSystem(flags_); }

    [[nodiscard]] bool running() const { return flags_ != 0; }

private:
    SDL_InitFlags flags_;
};

}  // namespace tw::detail
