#pragma once

#include <tickwork/game/device.hpp>

#include "sdl.hpp"

namespace tw::detail {

/// A renderer, and the way that its frames become a texture for the window to scale.
class WindowPicture {
public:
    WindowPicture() = default;
    WindowPicture(const WindowPicture&) = delete;
    WindowPicture& operator=(const WindowPicture&) = delete;
    virtual ~WindowPicture() = default;

    [[nodiscard]] virtual Renderer& renderer() = 0;
    /// The last frame, at its logical size.
    [[nodiscard]] virtual Result<SDL_Texture*> texture() = 0;
    /// The GPU was reset, and every texture has to be made again.
    virtual void lose_textures() = 0;
};

/// The picture that `options.renderer` names, for a `screen` that must outlive it.
[[nodiscard]] Result<std::unique_ptr<WindowPicture>> make_picture(SDL_Renderer* screen,
                                                                  const DeviceOptions& options);

/// A picture that draws nothing and needs no screen.
[[nodiscard]] std::unique_ptr<WindowPicture> no_picture();

}  // namespace tw::detail
