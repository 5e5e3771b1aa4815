#include <tickwork/core/problems.hpp>
#include <tickwork/input/input.hpp>

#include "checks.hpp"

namespace tw {

const ActionSlot* Input::find(ActionName action, int player) const {
    const ActionSlot* slot = actions_ ? actions_->find(action.name) : nullptr;
    if (slot && detail::is_player(player)) [[likely]]
        return slot;
    if (!mistake_) {
        mistake_ = Mistake{.action = action.name, .player = player};
        format_into(mistake_->text.bytes, "{}", std::make_format_args(action.text));
    }
    return nullptr;
}

bool Input::test(std::uint64_t PlayerFrame::* mask, ActionName action, int player) const {
    const ActionSlot* slot = find(action, player);
    return slot && (frame_.players[player].*mask & slot->bit()) != 0;
}

bool Input::held(ActionName action, int player) const {
    return test(&PlayerFrame::held, action, player);
}

bool Input::pressed(ActionName action, int player) const {
    return test(&PlayerFrame::pressed, action, player);
}

bool Input::released(ActionName action, int player) const {
    return test(&PlayerFrame::released, action, player);
}

Vec2 Input::axes(ActionName action, int player) const {
    const ActionSlot* slot = find(action, player);
    if (!slot) return {};
    if (slot->kind == ActionKind::button) return {held(action, player) ? 1.0 : 0.0, 0};
    const Vec2 value =
        frame_.players[player].vectors[slot->vector_index].as<double>() / PlayerFrame::vector_unit;
    return {std::clamp(value.x, -1.0, 1.0), std::clamp(value.y, -1.0, 1.0)};
}

Vec2 Input::vector(ActionName action, int player) const {
    // Shortening to exactly 1 can round to just over it.
    constexpr double just_under_one = 1 - 0x1p-50;
    const Vec2 value = axes(action, player);
    return dot(value, value) > 1 ? normalized(value) * just_under_one : value;
}

double Input::axis(ActionName action, int player) const {
    return axes(action, player).x;
}

std::span<const Keystroke> Input::typed() const {
    return {frame_.typed.begin(), std::ranges::find_if(frame_.typed, &Keystroke::empty)};
}

Result<> Input::check() const {
    if (!mistake_) [[likely]]
        return {};
    const Mistake mistake = *std::exchange(mistake_, std::nullopt);
    TW_TRY(detail::check_player(mistake.player));
    if (mistake.text.view().empty()) {
        return fail(ErrorCode::not_found, "unknown action with the id {:#x}", mistake.action.id());
    }
    return fail(unknown_name("action", mistake.text.view(),
                             actions_ ? actions_->names() : std::span<const std::string>()));
}

}  // namespace tw
