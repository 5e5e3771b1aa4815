#pragma once

#include <tickwork/input/control.hpp>
#include <tickwork/input/keystroke.hpp>
#include <tickwork/input/screen_fit.hpp>

#include <cstdint>
#include <string_view>
#include <variant>

namespace tw {

struct KeyEvent {
    Key key = Key::none;
    bool down = true;
    KeyModifiers modifiers;
};

/// Text that the system composed from keys, dead keys or an input method.
struct TextEvent {
    std::string_view text;  ///< UTF-8. It need last only until the event is fed.
};

struct MouseMoveEvent {
    Vec2 position;  ///< In the window's units.
};

struct MouseButtonEvent {
    MouseButton button = MouseButton::left;
    bool down = true;
};

struct WheelEvent {
    Vec2 notches;  ///< Positive to the right and away from the user. Fractions add up.
};

/// `pad` is any number that stays the same while a pad is plugged in.
struct PadButtonEvent {
    std::uint32_t pad = 0;
    PadButton button = PadButton::south;
    bool down = true;
};

struct PadAxisEvent {
    std::uint32_t pad = 0;
    PadAxis axis = PadAxis::left_x;
    double value = 0;
};

struct PadPlugEvent {
    std::uint32_t pad = 0;
    bool plugged = true;
};

/// The window lost the keyboard, so whatever was held is let go.
struct FocusLostEvent {};

/// The window opened, or its size or density changed.
struct ScreenFitEvent {
    ScreenFit fit;
};

/// What a device or a host feeds to an `InputMapper`.
using InputEvent = std::variant<KeyEvent, TextEvent, MouseMoveEvent, MouseButtonEvent, WheelEvent,
                                PadButtonEvent, PadAxisEvent, PadPlugEvent, FocusLostEvent, ScreenFitEvent>;

}  // namespace tw
