#pragma once

#include <tickwork/core/error.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tw {

// clang-format off
/// A key by its place on a US keyboard, whatever is printed on it. The values are USB HID usage ids.
enum class Key : std::uint8_t {
    none = 0,
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen, scroll_lock, pause, insert, home, page_up, del, end, page_down, right, left, down, up,
    num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
    keypad_period, non_us_backslash, menu,
    left_ctrl = 224, left_shift, left_alt, left_meta, right_ctrl, right_shift, right_alt, right_meta,
};

/// A mouse button. A notch of the wheel counts as a tap.
enum class MouseButton : std::uint8_t { left, middle, right, back, forward, wheel_up, wheel_down };

/// A gamepad button by its place: `south` is A on an Xbox pad and the cross on a PlayStation one.
enum class PadButton : std::uint8_t {
    south, east, west, north, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder,
    up, down, left, right,
};

/// Sticks run from -1 to 1, right and down being positive, and triggers from 0 to 1.
enum class PadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };
// clang-format on

/// Anything that can be bound to an action: a key, a button, a trigger or one direction of a stick.
class Control {
public:
    /// Codes run through the keys, the mouse, the pad's buttons, then each axis's two directions.
    static constexpr std::uint16_t first_mouse = 256;
    static constexpr std::uint16_t first_pad = first_mouse + 7;
    static constexpr std::uint16_t first_axis = first_pad + 15;
    static constexpr std::uint16_t count = first_axis + 12;

    constexpr Control() = default;
    constexpr Control(Key key) : code_(static_cast<std::uint16_t>(key)) {}
    constexpr Control(MouseButton button) : code_(first_mouse + static_cast<std::uint16_t>(button)) {}
    constexpr Control(PadButton button) : code_(first_pad + static_cast<std::uint16_t>(button)) {}
    constexpr Control(PadAxis axis, bool positive = true)
        : code_(first_axis + 2 * static_cast<std::uint16_t>(axis) + (positive ? 1 : 0)) {}

    /// Reads a name such as `space`, `mouse_left`, `pad_south` or `left_stick_up`, in any case.
    [[nodiscard]] static Result<Control> parse(std::string_view name);
    /// Every name that `parse` accepts.
    [[nodiscard]] static std::span<const std::string> names();

    /// The name that specs use; empty for a code that has none.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] constexpr std::uint16_t code() const { return code_; }
    [[nodiscard]] constexpr bool on_pad() const { return code_ >= first_pad; }

    friend constexpr bool operator==(Control, Control) = default;

private:
    std::uint16_t code_ = 0;
};

}  // namespace tw
