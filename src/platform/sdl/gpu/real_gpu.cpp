#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>
#include <tickwork/platform/gpu_renderer.hpp>

#include <array>

namespace tw {
namespace {

/// How the OpenGL drivers that have no GPU behind them name themselves.
constexpr std::array software_drivers{"llvmpipe", "softpipe",    "SwiftShader",
                                      "Software", "GDI Generic", "Basic Render"};

bool has_hardware_opengl(SDL_Renderer* host) {
    using GetString = const GLubyte*(GLAPIENTRY*)(GLenum);
    // Reading a pixel is the one call that surely makes the host's context current and changes nothing.
    const SDL_Rect pixel{0, 0, 1, 1};
    SDL_DestroySurface(SDL_RenderReadPixels(host, &pixel));
    const auto get_string = reinterpret_cast<GetString>(SDL_GL_GetProcAddress("glGetString"));
    const auto* text = get_string ? reinterpret_cast<const char*>(get_string(GL_RENDERER)) : nullptr;
    if (!text) return false;
    const std::string_view driver = text;
    return std::ranges::none_of(software_drivers,
                                [&](std::string_view name) { return driver.contains(name); });
}

}  // namespace

bool has_real_gpu(SDL_Renderer* host) {
    const char* text = SDL_GetRendererName(host);
    const std::string_view name = text ? text : "";
    if (name.starts_with("opengl")) return has_hardware_opengl(host);
    return name.starts_with("direct3d") || name == "metal";
}

}  // namespace tw
