#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/input/actions.hpp>

#include "checks.hpp"

namespace tw {
namespace {

void copy_action(const PlayerFrame& from, ActionSlot from_slot, PlayerFrame& to, ActionSlot to_slot) {
    for (const auto mask : {&PlayerFrame::held, &PlayerFrame::pressed, &PlayerFrame::released}) {
        if ((from.*mask & from_slot.bit()) != 0) to.*mask |= to_slot.bit();
    }
    if (from_slot.kind == ActionKind::vector && to_slot.kind == ActionKind::vector) {
        to.vectors[to_slot.vector_index] = from.vectors[from_slot.vector_index];
    }
}

}  // namespace

Result<ActionSlot> Actions::add(std::string_view name, ActionKind kind) {
    if (const ActionSlot* known = find(name); known && names()[known->index] == name) {
        TW_TRY(detail::check_kind(name, *known, kind));
        return *known;
    }
    const auto vectors = std::ranges::count(slots_, ActionKind::vector, &ActionSlot::kind);
    if (slots_.size() == max_actions) {
        return fail(ErrorCode::limit, "no room for action '{}': a game has at most {}", name, max_actions);
    }
    if (kind == ActionKind::vector && vectors == max_vector_actions) {
        return fail(ErrorCode::limit, "no room for action '{}': a game has at most {} vectors", name,
                    max_vector_actions);
    }
    TW_LET(index, names_.add(name));
    slots_.push_back({kind, static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(vectors)});
    return slots_.back();
}

Result<ActionSlot> Actions::require(std::string_view name) const {
    if (const ActionSlot* slot = find(name)) return *slot;
    return fail(unknown_name("action", name, names()));
}

InputFrame Actions::adopt(const InputFrame& frame, const Actions& source) const {
    InputFrame adopted = frame;
    adopted.players = {};
    for (const ActionSlot from : source.slots()) {
        const ActionSlot* to = find(source.names()[from.index]);
        if (!to) continue;
        for (int player = 0; player < max_players; ++player) {
            copy_action(frame.players[player], from, adopted.players[player], *to);
        }
    }
    return adopted;
}

Value Actions::to_value() const {
    Value::Object members;
    for (const ActionSlot slot : slots_)
        members.push_back({names()[slot.index], detail::kind_name(slot.kind)});
    return members;
}

Result<Actions> Actions::from_value(const Value& value) {
    if (!value.object())
        return fail(ErrorCode::bad_data, "actions must be an object, not {}", value.summary());
    Actions actions;
    for (const auto& [name, kind] : value.members()) {
        const bool is_vector = kind == Value(detail::kind_name(ActionKind::vector));
        if (!is_vector && kind != Value(detail::kind_name(ActionKind::button))) {
            return fail(ErrorCode::bad_data, R"(action '{}' must be "button" or "vector", not {})", name,
                        kind.summary());
        }
        if (actions.find(name)) return fail(ErrorCode::bad_data, "action '{}' is listed twice", name);
        TW_TRY(actions.add(name, is_vector ? ActionKind::vector : ActionKind::button));
    }
    return actions;
}

}  // namespace tw
