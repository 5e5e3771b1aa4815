// Reads and writes controls specs.
#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/input/controls.hpp>

#include "checks.hpp"

namespace tw {
namespace {

using enum BindingDirection;

constexpr std::array directions{left, right, up, down};
/// The first four name `directions`; the last two are how a single axis says left and right.
constexpr std::array<std::string_view, 6> direction_names{"left", "right",    "up",
                                                          "down", "negative", "positive"};

struct Group {
    std::string_view name;
    std::array<Control, 4> controls;  ///< In the order of `directions`.
};

constexpr std::array<Control, 4> stick(PadAxis x, PadAxis y) {
    return {Control(x, false), Control(x, true), Control(y, false), Control(y, true)};
}

constexpr Group groups[] = {
    {"arrows", {Key::left, Key::right, Key::up, Key::down}},
    {"wasd", {Key::a, Key::d, Key::w, Key::s}},
    {"ijkl", {Key::j, Key::l, Key::i, Key::k}},
    {"dpad", {PadButton::left, PadButton::right, PadButton::up, PadButton::down}},
    {"left_stick", stick(PadAxis::left_x, PadAxis::left_y)},
    {"right_stick", stick(PadAxis::right_x, PadAxis::right_y)},
};

Error unknown_control(std::string_view name) {
    std::vector<std::string> known(Control::names().begin(), Control::names().end());
    for (const Group& group : groups) known.emplace_back(group.name);
    return unknown_name("control", name, known);
}

Result<> read_control(const Value& value, BindingDirection direction, std::vector<Binding>& bindings) {
    if (!value.text()) {
        return fail(ErrorCode::invalid_argument, R"(a control must be a name such as "space" or "1", not {})",
                    value.summary());
    }
    const auto* group = std::ranges::find(groups, *value.text(), &Group::name);
    if (group == std::end(groups)) {
        const auto control = Control::parse(*value.text());
        if (!control) return fail(unknown_control(*value.text()));
        bindings.push_back({*control, direction});
        return {};
    }
    for (std::size_t index = 0; index < directions.size(); ++index) {
        if (direction == none || direction == directions[index]) {
            bindings.push_back({group->controls[index], directions[index]});
        }
    }
    return {};
}

void read_controls(const Value& value, BindingDirection direction, std::vector<Binding>& bindings,
                   Problems& problems) {
    if (value.is_null()) return;
    const auto items = value.list() ? value.items() : std::span(&value, 1);
    // Past the limit the list is refused whatever the rest holds.
    for (const Value& item : items.first(std::min(items.size(), Controls::max_bindings + 1))) {
        problems.check(read_control(item, direction, bindings));
    }
}

Result<std::vector<Binding>> read_bindings(const Value& value) {
    std::vector<Binding> bindings;
    Problems problems;
    if (!value.object()) read_controls(value, none, bindings, problems);
    for (const auto& [key, controls] : value.members()) {
        const std::size_t index = std::ranges::find(direction_names, key) - direction_names.begin();
        if (index == direction_names.size()) {
            const std::vector<std::string> known(direction_names.begin(), direction_names.end());
            problems.add(unknown_name("direction", key, known));
        } else {
            read_controls(controls, directions[index % directions.size()], bindings, problems);
        }
    }
    TW_TRY(problems.result());
    return bindings;
}

Value write_controls(std::span<const Binding> bindings, BindingDirection direction) {
    Value::List names;
    for (const Binding binding : bindings) {
        if (binding.direction == direction) names.emplace_back(binding.control.name());
    }
    return names;
}

Value write_bindings(std::span<const Binding> bindings, ActionKind kind) {
    if (kind == ActionKind::button) return write_controls(bindings, none);
    Value written;
    for (std::size_t index = 0; index < directions.size(); ++index) {
        written.set(direction_names[index], write_controls(bindings, directions[index]));
    }
    return written;
}

/// Applies a spec's parts one by one, gathering their mistakes.
class SpecReader {
public:
    SpecReader(Controls& controls, std::string_view file) : controls_(controls), file_(file) {}

    Result<> read(const Value& spec) {
        if (expect(spec.object(), "controls", "an object", spec)) check_keys(spec);
        if (const Value* share = spec.find("dead_zone")) read_dead_zone(*share);
        if (const Value* actions = spec.find("actions")) read_actions(*actions, std::nullopt);
        if (const Value* players = spec.find("players")) read_players(*players);
        return problems_.result();
    }

private:
    void check_keys(const Value& spec) {
        const std::vector<std::string> keys{"actions", "players", "dead_zone"};
        for (const auto& [key, value] : spec.members()) {
            if (key != "$schema" && !std::ranges::contains(keys, key))
                report(unknown_name("key", key, keys), value);
        }
    }

    void read_dead_zone(const Value& share) {
        if (!expect(share.number().has_value(), "dead_zone", "a number", share)) return;
        if (const auto set = controls_.set_dead_zone(*share.number()); !set) report(set.error(), share);
    }

    void read_actions(const Value& actions, std::optional<int> player) {
        expect(actions.object(), player ? "players" : "actions", "an object of actions", actions);
        for (const auto& [name, value] : actions.members()) {
            if (const auto bound = controls_.bind_value(name, value, player); !bound)
                report(bound.error(), value);
        }
    }

    void read_players(const Value& players) {
        const bool fits = players.list() && players.items().size() <= max_players;
        if (!expect(fits, "players", std::format("a list of at most {}", max_players), players)) return;
        int player = 0;
        for (const Value& actions : players.items()) read_actions(actions, player++);
    }

    bool expect(bool holds, std::string_view key, std::string_view wanted, const Value& value) {
        if (!holds) {
            report(make_error(ErrorCode::invalid_argument, "'{}' must be {}, not {}", key, wanted,
                              value.summary()),
                   value);
        }
        return holds;
    }

    void report(const Error& error, const Value& value) {
        Problems parts;
        parts.add(error);
        for (Error part : parts.errors()) problems_.add(std::move(part).at_line(file_, value.line));
    }

    Controls& controls_;
    std::string_view file_;
    Problems problems_;
};

}  // namespace

Result<> Controls::bind_value(std::string_view action, const Value& controls, std::optional<int> player) {
    TW_LET(bindings, read_bindings(controls));
    return define(action, controls.object() ? std::optional(ActionKind::vector) : std::nullopt, bindings,
                  player);
}

Result<> Controls::apply(const Value& spec, std::string_view file) {
    Controls edited = *this;
    TW_TRY(SpecReader(edited, file).read(spec));
    *this = std::move(edited);
    return {};
}

Value Controls::to_value() const {
    Value shared = Value::Object();
    Value::List players(max_players, Value::Object());
    for (const ActionSlot slot : actions_.slots()) {
        const std::string& name = actions_.names()[slot.index];
        const auto& by_player = bindings_[slot.index];
        shared.set(name, write_bindings(by_player[0], slot.kind));
        std::vector<Binding> inherited = by_player[0];
        std::erase_if(inherited, [](Binding binding) { return !binding.control.on_pad(); });
        for (int player = 1; player < max_players; ++player) {
            if (by_player[player] != inherited)
                players[player].set(name, write_bindings(by_player[player], slot.kind));
        }
    }
    while (!players.empty() && players.back().members().empty()) players.pop_back();
    return Value::Object{{"dead_zone", dead_zone_}, {"actions", shared}, {"players", players}};
}

}  // namespace tw
