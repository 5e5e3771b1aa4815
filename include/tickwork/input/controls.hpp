#pragma once

#include <tickwork/input/actions.hpp>
#include <tickwork/input/control.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace tw {

/// Which way a control pushes a vector; `none` for a button.
enum class BindingDirection : std::uint8_t { none, left, right, up, down };

struct Binding {
    Control control;
    BindingDirection direction = BindingDirection::none;

    friend bool operator==(Binding, Binding) = default;
};

/// A game's actions and what each player's are bound to. Each player has a pad of their own. A binding made
/// without a player gives its pad controls to every player, and its keys and mouse buttons to player 0.
/// A call that fails changes nothing.
class Controls {
public:
    static constexpr std::size_t max_bindings = 64;  ///< For one action of one player.

    /// The stock actions: the vectors `move` and `aim`, and the buttons `jump`, `action`, `pause`, `confirm`,
    /// `cancel`, `rewind`, `click`, `left`, `right`, `up` and `down`.
    Controls();

    [[nodiscard]] const Actions& actions() const { return actions_; }
    /// What an action is bound to; nothing for an unknown action or player.
    [[nodiscard]] std::span<const Binding> bindings(Name action, int player = 0) const;
    /// The same for a slot of `actions` and a player that exists.
    [[nodiscard]] std::span<const Binding> bindings(ActionSlot slot, int player) const {
        return bindings_[slot.index][player];
    }

    /// Adds an action, or replaces its bindings: `bind("fire", {"f", "pad_west"})`. The groups `arrows`,
    /// `wasd`, `ijkl`, `dpad`, `left_stick` and `right_stick` make a vector.
    [[nodiscard]] Result<> bind(std::string_view action, std::initializer_list<std::string_view> controls,
                                std::optional<int> player = {});
    /// The same from bindings, which must all have a direction or all have none.
    [[nodiscard]] Result<> set_bindings(std::string_view action, std::span<const Binding> bindings,
                                        std::optional<int> player = {});
    /// The same from an action's value in a spec: a name, a list, or an object of directions.
    [[nodiscard]] Result<> bind_value(std::string_view action, const Value& controls,
                                      std::optional<int> player = {});
    /// For an options menu: `binding` replaces those of its direction on its side (pad, or keys and mouse).
    [[nodiscard]] Result<> rebind(std::string_view action, Binding binding, int player = 0);

    /// The share of a stick's or trigger's travel that is ignored.
    [[nodiscard]] double dead_zone() const { return dead_zone_; }
    [[nodiscard]] Result<> set_dead_zone(double share);

    /// Lays a controls spec over these controls. It reports every mistake, placed in `file` if that is given.
    [[nodiscard]] Result<> apply(const Value& spec, std::string_view file = {});
    /// A spec that `apply` turns back into these controls; save it to keep a player's rebinding.
    [[nodiscard]] Value to_value() const;

private:
    [[nodiscard]] Result<> define(std::string_view action, std::optional<ActionKind> kind,
                                  std::span<const Binding> bindings, std::optional<int> player);

    Actions actions_;
    std::vector<std::array<std::vector<Binding>, max_players>> bindings_;  ///< By action, then player.
    double dead_zone_ = 0.2;
};

}  // namespace tw
