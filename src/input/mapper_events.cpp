// Follows the devices from their events.
#include <tickwork/core/utf8.hpp>
#include <tickwork/input/mapper.hpp>

#include <bit>

namespace tw {
namespace {

// An axis counts as a button with these two thresholds, so that a stick held near one does not chatter.
constexpr double tilt_to_press = 0.5;
constexpr double tilt_to_release = 0.35;

bool types_a_character(Key key) {
    return (key >= Key::a && key <= Key::digit_0) || (key >= Key::space && key <= Key::slash) ||
           (key >= Key::keypad_divide && key <= Key::non_us_backslash && key != Key::keypad_enter);
}

bool edits_text(Key key, KeyModifiers modifiers) {
    if (types_a_character(key)) return modifiers.has_any({KeyModifier::ctrl, KeyModifier::meta});
    return (key >= Key::enter && key <= Key::tab) || (key >= Key::insert && key <= Key::up) ||
           key == Key::keypad_enter;
}

}  // namespace

void InputMapper::feed(const InputEvent& event) {
    if (filter_ && filter_(event)) return;
    std::visit([this](const auto& each) { handle(each); }, event);
}

void InputMapper::set(Switches& switches, Control control, bool down) {
    const std::size_t code = control.code();
    if (code >= Control::count) return;
    if (!down) {
        switches.down[code] = false;
        switches.captured[code] = false;
    } else if (switches.down[code] || switches.captured[code]) {
        return;
    } else if (capturing_ && !control.name().empty()) {
        capturing_ = false;
        captured_ = control;
        switches.captured[code] = true;
    } else {
        switches.down[code] = true;
        switches.tapped[code] = true;
    }
}

void InputMapper::handle(const KeyEvent& event) {
    modifiers_ = event.modifiers;
    if (event.key == Key::none) return;
    const bool muted = event.modifiers.has(KeyModifier::repeat) || (typing_ && types_a_character(event.key));
    if (!event.down || !muted) set(desk_, event.key, event.down);
    if (!event.down) return;

    const Keystroke stroke{.key = event.key, .modifier_bits = static_cast<std::uint8_t>(modifiers_.bits())};
    keystrokes_.push(stroke);
    if (edits_text(event.key, modifiers_) && !desk_.captured[Control(event.key).code()]) typed_.push(stroke);
}

void InputMapper::handle(const TextEvent& event) {
    if (valid_utf8_size(event.text) < event.text.size()) return;
    for (std::string_view rest = event.text; !rest.empty();) {
        const auto lead = static_cast<unsigned char>(rest.front());
        const std::size_t size = std::max(std::countl_one(lead), 1);
        Keystroke stroke{.modifier_bits = static_cast<std::uint8_t>(modifiers_.bits())};
        if (lead >= ' ' && stroke.text.assign(rest.substr(0, size))) {
            keystrokes_.push(stroke);
            typed_.push(stroke);
        }
        rest.remove_prefix(size);
    }
}

void InputMapper::handle(const MouseMoveEvent& event) {
    if (is_finite(event.position)) mouse_ = event.position;
}

void InputMapper::handle(const MouseButtonEvent& event) {
    set(desk_, event.button, event.down);
}

void InputMapper::handle(const WheelEvent& event) {
    if (!is_finite(wheel_ + event.notches)) return;
    const double before = std::trunc(wheel_.y);
    wheel_ += event.notches;
    if (std::trunc(wheel_.y) == before) return;
    const MouseButton notch = event.notches.y > 0 ? MouseButton::wheel_up : MouseButton::wheel_down;
    set(desk_, notch, true);
    set(desk_, notch, false);
}

InputMapper::Pad* InputMapper::find_pad(std::uint32_t id, bool claim) {
    auto pad = std::ranges::find(pads_, std::optional(id), &Pad::id);
    if (pad == pads_.end() && claim) pad = std::ranges::find(pads_, std::optional<std::uint32_t>(), &Pad::id);
    if (pad == pads_.end()) return nullptr;
    pad->id = id;
    return &*pad;
}

void InputMapper::handle(const PadButtonEvent& event) {
    if (event.button > PadButton::right) return;
    if (Pad* pad = find_pad(event.pad, event.down)) set(pad->switches, event.button, event.down);
}

void InputMapper::handle(const PadAxisEvent& event) {
    if (event.axis > PadAxis::right_trigger || !std::isfinite(event.value)) return;
    Pad* pad = find_pad(event.pad, std::abs(event.value) > controls_.dead_zone());
    if (!pad) return;
    pad->axes[std::to_underlying(event.axis)] = std::clamp(event.value, -1.0, 1.0);
    for (const bool positive : {false, true}) {
        const double tilt = positive ? event.value : -event.value;
        const Control control(event.axis, positive);
        if (tilt >= std::max(tilt_to_press, controls_.dead_zone())) set(pad->switches, control, true);
        if (tilt <= tilt_to_release) set(pad->switches, control, false);
    }
}

void InputMapper::handle(const PadPlugEvent& event) {
    if (Pad* pad = find_pad(event.pad, false); pad && !event.plugged) *pad = {};
}

void InputMapper::handle(const FocusLostEvent&) {
    desk_ = {.tapped = desk_.tapped};
    for (Pad& pad : pads_) pad = {.id = pad.id};
    modifiers_ = {};
}

void InputMapper::handle(const ScreenFitEvent& event) {
    fit_ = event.fit;
}

}  // namespace tw
