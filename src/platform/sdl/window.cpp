#include <tickwork/input/mapper.hpp>
#include <tickwork/platform/sdl_input.hpp>
#include <tickwork/platform/speaker.hpp>
#include <tickwork/platform/window.hpp>

#include "picture.hpp"

namespace tw {
namespace {

using detail::sdl_failure;
using detail::SdlOwned;
using detail::SdlSubsystem;

/// How much of the desktop a new window may cover, each way.
constexpr double share_of_desktop = 0.8;

Vec2i first_window_size(Vec2i logical) {
    SDL_Rect desktop{};
    if (!SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &desktop)) return logical;
    const Vec2i room = (Vec2i{desktop.w, desktop.h}.as<double>() * share_of_desktop).as<int>();
    const bool fits = logical.x <= desktop.w && logical.y <= desktop.h;
    const Vec2i scaled_up = ScreenFit(logical, room, room).area().size();
    return fits && scaled_up.x < logical.x ? logical : scaled_up;
}

/// Without a display SDL may fall back on a driver whose windows nobody sees.
bool is_unwanted_stand_in() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return (driver == "offscreen" || driver == "dummy") && !SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
}

bool toggles_fullscreen(const SDL_Event& event) {
    if (event.type != SDL_EVENT_KEY_DOWN) return false;
    const bool with_alt = (event.key.mod & SDL_KMOD_ALT) != 0;
    return event.key.scancode == SDL_SCANCODE_F11 || (event.key.scancode == SDL_SCANCODE_RETURN && with_alt);
}

class WindowDevice final : public Device {
public:
    Result<> open(const DeviceOptions& options) {
        if (!video_.running()) return sdl_failure("open a window");
        if (is_unwanted_stand_in())
            return fail(ErrorCode::device, "cannot open a window: there is no display");
        logical_ = options.picture.size;
        options_ = options;
        const Vec2i size = first_window_size(logical_);
        const SDL_WindowFlags flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE |
                                      SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                      (options.fullscreen ? SDL_WINDOW_FULLSCREEN : 0);
        window_.reset(SDL_CreateWindow(options.title.c_str(), size.x, size.y, flags));
        if (!window_) return sdl_failure("open a window");
        TW_TRY(start_drawing());

        if (gamepads_.emplace(SDL_INIT_GAMEPAD).running()) TW_TRY(add_pad_mappings(options.pad_mappings));
        input_.emplace();
        SDL_ShowWindow(window_.get());
        return {};
    }

    bool poll(InputMapper& mapper) override {
        ask_for_text(mapper.typing());
        bool open = true;
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) {
                open = false;
            } else if (event.type == SDL_EVENT_RENDER_DEVICE_RESET) {
                picture_->lose_textures();
            } else if (event.type == SDL_EVENT_RENDER_DEVICE_LOST) {
                restart_drawing();
            } else if (!toggles_fullscreen(event)) {
                input_->feed(event, mapper);
            } else if (!event.key.repeat) {
                SDL_SetWindowFullscreen(window_.get(), !has_flag(SDL_WINDOW_FULLSCREEN));
            }
        }
        mapper.feed(ScreenFitEvent{fit()});
        return open;
    }

    Renderer& renderer() override { return picture_->renderer(); }

    Result<> present() override {
        if (!drawing_) return drawing_;
        if (has_flag(SDL_WINDOW_MINIMIZED)) return {};
        TW_LET(texture, picture_->texture());
        logical_ = {texture->w, texture->h};
        const Rectf area = fit().area().as<float>();
        const SDL_FRect target{area.x, area.y, area.width, area.height};
        const bool shrunk = area.width < static_cast<float>(logical_.x);
        SDL_SetTextureScaleMode(texture, shrunk ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);

        SDL_Renderer* screen = screen_.get();
        SDL_SetRenderDrawColor(screen, 0, 0, 0, SDL_ALPHA_OPAQUE);
        const bool drawn = SDL_RenderClear(screen) && SDL_RenderTexture(screen, texture, nullptr, &target);
        if (!drawn) return sdl_failure("show the frame");
        // This fails while a GPU is being reset, which an event then reports.
        SDL_RenderPresent(screen);
        return {};
    }

    double refresh_rate() const override {
        const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window_.get()));
        return mode ? mode->refresh_rate : 0;
    }

    Result<> play(SampleSource source) override {
        speaker_.reset();
        if (!source.pull) return {};
        TW_LET(speaker, Speaker::open(std::move(source)));
        speaker_ = std::move(speaker);
        return {};
    }

private:
    Result<> start_drawing() {
        screen_.reset(SDL_CreateRenderer(window_.get(), nullptr));
        if (!screen_) return sdl_failure("draw in the window");
        // Where the driver refuses, the loop keeps time by sleeping.
        SDL_SetRenderVSync(screen_.get(), options_.vsync ? 1 : SDL_RENDERER_VSYNC_DISABLED);
        TW_LET(picture, detail::make_picture(screen_.get(), options_));
        picture_ = std::move(picture);
        return {};
    }

    /// A lost device cannot be reset; its renderer has to be replaced.
    void restart_drawing() {
        picture_.reset();
        screen_.reset();
        drawing_ = start_drawing();
        if (!drawing_) picture_ = detail::no_picture();
    }

    bool has_flag(SDL_WindowFlags flag) const { return (SDL_GetWindowFlags(window_.get()) & flag) != 0; }
    ScreenFit fit() const { return screen_fit(window_.get(), logical_, options_.scaling); }

    /// Text is always composed, unless that would cover the game with a keyboard.
    void ask_for_text(bool typing) {
        const bool wanted = typing || !SDL_HasScreenKeyboardSupport();
        if (wanted == SDL_TextInputActive(window_.get())) return;
        (wanted ? SDL_StartTextInput : SDL_StopTextInput)(window_.get());
    }

    SdlSubsystem video_{SDL_INIT_VIDEO};
    SdlOwned<SDL_Window> window_;
    SdlOwned<SDL_Renderer> screen_;
    std::unique_ptr<detail::WindowPicture> picture_;
    std::optional<SdlSubsystem> gamepads_;
    std::optional<SdlInput> input_;
    std::unique_ptr<Speaker> speaker_;
    Vec2i logical_;
    DeviceOptions options_;
    /// Why drawing could not start again after the GPU was lost.
    Result<> drawing_;
};

}  // namespace

Result<std::unique_ptr<Device>> open_window(const DeviceOptions& options) {
    auto device = std::make_unique<WindowDevice>();
    TW_TRY(device->open(options));
    return device;
}

}  // namespace tw
