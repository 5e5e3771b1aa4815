// Makes a tick's frame from the state of the devices.
#include <tickwork/input/mapper.hpp>

#include <limits>

#include "checks.hpp"

namespace tw {
namespace {

Vector<std::int16_t> to_int16(Vec2 value) {
    constexpr double largest = std::numeric_limits<std::int16_t>::max();
    return Vec2{std::clamp(value.x, -largest, largest), std::clamp(value.y, -largest, largest)}
        .as<std::int16_t>();
}

Vector<std::int16_t> quantized(Vec2 value) {
    const auto steps = [](double axis) {
        return std::round(std::clamp(axis, -1.0, 1.0) * PlayerFrame::vector_unit);
    };
    return to_int16({steps(value.x), steps(value.y)});
}

/// An axis with the dead zone taken out. A stick's zone is round, so that it keeps the stick's direction.
double live_value(std::span<const double> axes, std::size_t axis, double dead_zone) {
    const bool on_stick = axis < std::to_underlying(PadAxis::left_trigger);
    const double tilt = length(Vec2{axes[axis], on_stick ? axes[axis ^ 1] : 0});
    if (tilt <= dead_zone) return 0;
    return axes[axis] / tilt * std::min((tilt - dead_zone) / (1 - dead_zone), 1.0);
}

}  // namespace

InputMapper::InputMapper(Controls controls) : controls_(std::move(controls)) {}

double InputMapper::strength(Control control, const Pad& pad) const {
    const Switches& switches = control.on_pad() ? pad.switches : desk_;
    const std::size_t code = control.code();
    if (code < Control::first_axis) return switches.down[code] || switches.tapped[code] ? 1 : 0;
    if (switches.captured[code]) return 0;
    if (switches.tapped[code] && !switches.down[code]) return 1;
    const std::size_t half = code - Control::first_axis;
    const double value = live_value(pad.axes, half / 2, controls_.dead_zone());
    return std::max(half % 2 == 1 ? value : -value, 0.0);
}

void InputMapper::sample_action(ActionSlot slot, int player, PlayerFrame& frame) const {
    const Pad& pad = pads_[player];
    bool tapped = false;
    bool held_throughout = (injected_[player].held & slot.bit()) != 0;
    std::array<double, 5> pushes{};
    const auto push = [&](BindingDirection direction) -> double& {
        return pushes[std::to_underlying(direction)];
    };
    for (const auto [control, direction] : controls_.bindings(slot, player)) {
        const Switches& switches = control.on_pad() ? pad.switches : desk_;
        tapped |= switches.tapped[control.code()];
        held_throughout |= switches.down[control.code()] && !switches.tapped[control.code()];
        push(direction) = std::max(push(direction), strength(control, pad));
    }

    bool held = tapped || held_throughout;
    if (slot.kind == ActionKind::vector) {
        using enum BindingDirection;
        const Vec2 injected =
            injected_[player].vectors[slot.vector_index].as<double>() / PlayerFrame::vector_unit;
        const auto value = quantized(injected + Vec2{push(right) - push(left), push(down) - push(up)});
        frame.vectors[slot.vector_index] = value;
        held = value.x != 0 || value.y != 0;
    }
    const bool was_held = (previous_.players[player].held & slot.bit()) != 0;
    const bool pressed_anew = slot.kind == ActionKind::button && tapped && !held_throughout;
    if (held) frame.held |= slot.bit();
    if (held && (!was_held || pressed_anew)) frame.pressed |= slot.bit();
    if (was_held && (!held || pressed_anew)) frame.released |= slot.bit();
}

InputFrame InputMapper::sample() {
    InputFrame frame;
    for (int player = 0; player < max_players; ++player) {
        // Most players are absent, and in a test or in training nobody touches anything.
        const bool untouched = !pads_[player].id && desk_.down.none() && desk_.tapped.none();
        if (untouched && injected_[player] == PlayerFrame() && previous_.players[player].held == 0) continue;
        for (const ActionSlot slot : actions().slots()) sample_action(slot, player, frame.players[player]);
        pads_[player].switches.tapped.reset();
    }
    desk_.tapped.reset();

    const Vec2 pointer = mouse_ ? fit_.to_logical(*mouse_) : Vec2{};
    frame.pointer = to_int16({std::floor(pointer.x), std::floor(pointer.y)});
    frame.wheel = to_int16(wheel_);
    wheel_ = {std::fmod(wheel_.x, 1), std::fmod(wheel_.y, 1)};
    for (Keystroke& stroke : frame.typed) stroke = typed_.pop().value_or(Keystroke());
    previous_ = frame;
    return frame;
}

Result<ActionSlot> InputMapper::injectable(std::string_view action, ActionKind kind, int player) const {
    TW_TRY(detail::check_player(player));
    TW_LET(slot, actions().require(action));
    TW_TRY(detail::check_kind(action, slot, kind));
    return slot;
}

Result<> InputMapper::inject(std::string_view action, bool held, int player) {
    TW_LET(slot, injectable(action, ActionKind::button, player));
    std::uint64_t& mask = injected_[player].held;
    mask = held ? mask | slot.bit() : mask & ~slot.bit();
    return {};
}

Result<> InputMapper::inject(std::string_view action, Vec2 value, int player) {
    TW_LET(slot, injectable(action, ActionKind::vector, player));
    if (!is_finite(value))
        return fail(ErrorCode::invalid_argument, "the value of '{}' must be finite", action);
    injected_[player].vectors[slot.vector_index] = quantized(value);
    return {};
}

void InputMapper::set_capturing(bool capturing) {
    capturing_ = capturing;
    captured_.reset();
}

std::optional<Control> InputMapper::take_captured() {
    return std::exchange(captured_, std::nullopt);
}

std::optional<std::uint32_t> InputMapper::pad_of(int player) const {
    return detail::is_player(player) ? pads_[player].id : std::nullopt;
}

}  // namespace tw
