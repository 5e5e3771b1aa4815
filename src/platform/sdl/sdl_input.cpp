#include <tickwork/input/mapper.hpp>
#include <tickwork/platform/sdl_input.hpp>

#include <utility>

#include "sdl.hpp"

namespace tw {
namespace {

// These four enums share their numbers with SDL's.
static_assert(std::to_underlying(Key::right_meta) == SDL_SCANCODE_RGUI);
static_assert(std::to_underlying(Key::menu) == SDL_SCANCODE_APPLICATION);
static_assert(std::to_underlying(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);
static_assert(std::to_underlying(PadButton::right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);
static_assert(std::to_underlying(PadAxis::right_trigger) == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER);

std::optional<InputEvent> translate(const SDL_KeyboardEvent& event) {
    if (event.scancode > SDL_SCANCODE_RGUI) return std::nullopt;
    KeyModifiers modifiers;
    modifiers.set(KeyModifier::shift, (event.mod & SDL_KMOD_SHIFT) != 0);
    modifiers.set(KeyModifier::ctrl, (event.mod & SDL_KMOD_CTRL) != 0);
    modifiers.set(KeyModifier::alt, (event.mod & SDL_KMOD_ALT) != 0);
    modifiers.set(KeyModifier::meta, (event.mod & SDL_KMOD_GUI) != 0);
    modifiers.set(KeyModifier::repeat, event.repeat);
    return KeyEvent{static_cast<Key>(event.scancode), event.down, modifiers};
}

std::optional<InputEvent> translate(const SDL_MouseButtonEvent& event) {
    if (event.button < SDL_BUTTON_LEFT || event.button > SDL_BUTTON_X2) return std::nullopt;
    return MouseButtonEvent{static_cast<MouseButton>(event.button - SDL_BUTTON_LEFT), event.down};
}

std::optional<InputEvent> translate(const SDL_Event& event) {
    switch (event.type) {
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP: return translate(event.key);
        case SDL_EVENT_TEXT_INPUT: return TextEvent{event.text.text ? event.text.text : ""};
        case SDL_EVENT_MOUSE_MOTION: return MouseMoveEvent{{event.motion.x, event.motion.y}};
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP: return translate(event.button);
        case SDL_EVENT_MOUSE_WHEEL: return WheelEvent{{event.wheel.x, event.wheel.y}};
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        case SDL_EVENT_GAMEPAD_BUTTON_UP:
            return PadButtonEvent{event.gbutton.which, static_cast<PadButton>(event.gbutton.button),
                                  event.gbutton.down};
        case SDL_EVENT_GAMEPAD_AXIS_MOTION:
            return PadAxisEvent{event.gaxis.which, static_cast<PadAxis>(event.gaxis.axis),
                                event.gaxis.value / double{SDL_JOYSTICK_AXIS_MAX}};
        case SDL_EVENT_GAMEPAD_ADDED:
        case SDL_EVENT_GAMEPAD_REMOVED:
            return PadPlugEvent{event.gdevice.which, event.type == SDL_EVENT_GAMEPAD_ADDED};
        case SDL_EVENT_WINDOW_FOCUS_LOST: return FocusLostEvent{};
        default: return std::nullopt;
    }
}

}  // namespace

SdlInput::SdlInput() {
    int count = 0;
    const std::unique_ptr<SDL_JoystickID[], decltype(&SDL_free)> ids(SDL_GetGamepads(&count), SDL_free);
    for (int index = 0; index < count; ++index) open_pad(ids[index]);
}

SdlInput::~SdlInput() {
    for (SDL_Gamepad* pad : pads_) SDL_CloseGamepad(pad);
}

void SdlInput::open_pad(unsigned id) {
    if (std::ranges::contains(pads_, id, SDL_GetGamepadID)) return;
    if (SDL_Gamepad* pad = SDL_OpenGamepad(id)) pads_.push_back(pad);
}

void SdlInput::close_pad(unsigned id) {
    const auto pad = std::ranges::find(pads_, id, SDL_GetGamepadID);
    if (pad == pads_.end()) return;
    SDL_CloseGamepad(*pad);
    pads_.erase(pad);
}

bool SdlInput::feed(const SDL_Event& event, InputMapper& mapper) {
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) open_pad(event.gdevice.which);
    if (event.type == SDL_EVENT_GAMEPAD_REMOVED) close_pad(event.gdevice.which);
    // A click can come with no move before it, as the one that gives the window the focus may.
    if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN)
        mapper.feed(MouseMoveEvent{{event.button.x, event.button.y}});
    const auto translated = translate(event);
    if (translated) mapper.feed(*translated);
    return translated.has_value();
}

ScreenFit screen_fit(SDL_Window* window, Vec2i logical, ScreenScaling scaling) {
    Vec2i size;
    Vec2i pixels;
    SDL_GetWindowSize(window, &size.x, &size.y);
    SDL_GetWindowSizeInPixels(window, &pixels.x, &pixels.y);
    return {logical, size, pixels, scaling};
}

Result<int> add_pad_mappings(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    if (text.empty()) return 0;
    const int added = SDL_AddGamepadMappingsFromIO(SDL_IOFromConstMem(text.data(), text.size()), true);
    if (added < 0) return detail::sdl_failure("read the gamepad mappings");
    return added;
}

}  // namespace tw
