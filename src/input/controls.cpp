#include <tickwork/core/value.hpp>
#include <tickwork/input/controls.hpp>

#include <ranges>

#include "checks.hpp"

namespace tw {
namespace {

constexpr double largest_dead_zone = 0.9;

struct StockAction {
    std::string_view name;
    std::string_view controls;
};

constexpr StockAction stock_actions[] = {
    {"move", "arrows wasd dpad left_stick"},
    {"aim", "right_stick"},
    {"jump", "space z pad_south"},
    {"action", "x e pad_west"},
    {"pause", "escape p pad_start"},
    {"confirm", "enter keypad_enter space z pad_south"},
    {"cancel", "escape pad_east"},
    {"rewind", "r pad_left_shoulder"},
    {"click", "mouse_left"},
    {"left", "left a pad_left left_stick_left"},
    {"right", "right d pad_right left_stick_right"},
    {"up", "up w pad_up left_stick_up"},
    {"down", "down s pad_down left_stick_down"},
};

ActionKind kind_of(Binding binding) {
    return binding.direction == BindingDirection::none ? ActionKind::button : ActionKind::vector;
}

Result<> check_bindings(std::string_view action, std::span<const Binding> bindings) {
    if (bindings.size() > Controls::max_bindings) {
        return fail(ErrorCode::limit, "action '{}' has {} bindings; the most is {}", action, bindings.size(),
                    Controls::max_bindings);
    }
    for (const Binding binding : bindings) {
        if (binding.control.name().empty() || binding.direction > BindingDirection::down) {
            return fail(ErrorCode::invalid_argument, "action '{}' is bound to an unknown control", action);
        }
        if (kind_of(binding) != kind_of(bindings.front())) {
            return fail(
                ErrorCode::invalid_argument,
                R"(action '{}' mixes directions with plain controls; write {{"left": [...], "right": [...]}})",
                action);
        }
    }
    return {};
}

}  // namespace

Controls::Controls() {
    for (const StockAction& stock : stock_actions) {
        Value::List names;
        for (const auto name : std::views::split(stock.controls, ' '))
            names.emplace_back(std::string_view(name));
        bind_value(stock.name, names).value();
    }
}

std::span<const Binding> Controls::bindings(Name action, int player) const {
    const ActionSlot* slot = actions_.find(action);
    if (!slot || !detail::is_player(player)) return {};
    return bindings(*slot, player);
}

Result<> Controls::define(std::string_view action, std::optional<ActionKind> kind,
                          std::span<const Binding> bindings, std::optional<int> player) {
    TW_TRY(detail::check_player(player.value_or(0)));
    TW_TRY(check_bindings(action, bindings));
    const ActionSlot* known = actions_.find(action);
    if (!bindings.empty()) kind = kind_of(bindings.front());
    TW_LET(slot, actions_.add(action, kind.value_or(known ? known->kind : ActionKind::button)));

    // The caller's bindings may be these very ones.
    std::vector<Binding> chosen(bindings.begin(), bindings.end());
    std::ranges::stable_sort(chosen, {}, &Binding::direction);
    bindings_.resize(actions_.slots().size());
    auto& by_player = bindings_[slot.index];
    by_player[player.value_or(0)] = chosen;
    if (!player) {
        std::erase_if(chosen, [](Binding binding) { return !binding.control.on_pad(); });
        std::fill(by_player.begin() + 1, by_player.end(), chosen);
    }
    return {};
}

Result<> Controls::bind(std::string_view action, std::initializer_list<std::string_view> controls,
                        std::optional<int> player) {
    return bind_value(action, Value::List(controls.begin(), controls.end()), player);
}

Result<> Controls::set_bindings(std::string_view action, std::span<const Binding> bindings,
                                std::optional<int> player) {
    return define(action, std::nullopt, bindings, player);
}

Result<> Controls::rebind(std::string_view action, Binding binding, int player) {
    TW_TRY(actions_.require(action));
    std::vector<Binding> kept{binding};
    for (const Binding old : bindings(action, player)) {
        const bool same_side = old.control.on_pad() == binding.control.on_pad();
        if (!same_side || old.direction != binding.direction) kept.push_back(old);
    }
    return set_bindings(action, kept, player);
}

Result<> Controls::set_dead_zone(double share) {
    if (!(share >= 0 && share <= largest_dead_zone)) {
        return fail(ErrorCode::invalid_argument, "'dead_zone' must be from 0 to {}, not {}",
                    largest_dead_zone, share);
    }
    dead_zone_ = share;
    return {};
}

}  // namespace tw
