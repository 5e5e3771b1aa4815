#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/input/actions.hpp>

namespace tw::detail {

[[nodiscard]] constexpr bool is_player(int player) {
    return player >= 0 && player < max_players;
}

[[nodiscard]] inline Result<> check_player(int player) {
    if (is_player(player)) return {};
    return fail(ErrorCode::invalid_argument, "there is no player {}; players count from 0 to {}", player,
                max_players - 1);
}

[[nodiscard]] constexpr std::string_view kind_name(ActionKind kind) {
    return kind == ActionKind::vector ? "vector" : "button";
}

[[nodiscard]] inline Result<> check_kind(std::string_view action, ActionSlot slot, ActionKind wanted) {
    if (slot.kind == wanted) return {};
    return fail(ErrorCode::invalid_argument, "action '{}' is a {}, not a {}", action, kind_name(slot.kind),
                kind_name(wanted));
}

}  // namespace tw::detail
