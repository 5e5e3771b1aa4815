#pragma once

#include <tickwork/core/name_index.hpp>
#include <tickwork/input/frame.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

class Value;

enum class ActionKind : std::uint8_t {
    button,
    vector,  ///< Also serves as a single axis. It is held while it is not zero.
};

/// Where an action lies in a `PlayerFrame`.
struct ActionSlot {
    ActionKind kind = ActionKind::button;
    std::uint8_t index = 0;
    std::uint8_t vector_index = 0;  ///< Only for a vector.

    [[nodiscard]] constexpr std::uint64_t bit() const { return std::uint64_t{1} << index; }
};

/// The names that give an `InputFrame` its meaning. Actions are only ever added, so slots never move.
class Actions {
public:
    /// The action's slot, which is added if it is new. Fails past a limit or if its kind is another.
    [[nodiscard]] Result<ActionSlot> add(std::string_view name, ActionKind kind);

    /// The slot, or null.
    [[nodiscard]] const ActionSlot* find(Name name) const {
        const auto index = names_.find(name);
        return index ? &slots_[*index] : nullptr;
    }
    /// The slot, or an error that offers the nearest name.
    [[nodiscard]] Result<ActionSlot> require(std::string_view name) const;

    /// Both are in order of `ActionSlot::index`.
    [[nodiscard]] std::span<const std::string> names() const { return names_.texts(); }
    [[nodiscard]] std::span<const ActionSlot> slots() const { return slots_; }

    /// `frame`, which was made under the table `source`, as this table would have it. Actions are matched by
    /// name: those that `source` lacks are idle, and those that this table lacks are dropped.
    [[nodiscard]] InputFrame adopt(const InputFrame& frame, const Actions& source) const;

    /// `{"move": "vector", "jump": "button"}`, for the head of a replay.
    [[nodiscard]] Value to_value() const;
    [[nodiscard]] static Result<Actions> from_value(const Value& value);

private:
    NameIndex names_;
    std::vector<ActionSlot> slots_;
};

}  // namespace tw
