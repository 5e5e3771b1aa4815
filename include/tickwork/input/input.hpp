#pragma once

#include <tickwork/input/actions.hpp>
#include <tickwork/input/frame.hpp>

#include <concepts>
#include <optional>
#include <span>
#include <string_view>

namespace tw {

/// An action's `Name`, with its text if that is at hand, so that a misspelling can be reported in words.
struct ActionName {
    Name name;
    std::string_view text;

    constexpr ActionName(Name id) : name(id) {}
    template <std::convertible_to<std::string_view> Source>
    constexpr ActionName(const Source& source) : name(source), text(source) {}
};

/// One tick's input, read by name. Players count from 0. An unknown action or player reads as idle, and is
/// remembered for `check`.
class Input {
public:
    /// No actions.
    Input() = default;
    /// `actions` must outlive this.
    explicit Input(const Actions& actions, const InputFrame& frame = {})
        : actions_(&actions), frame_(frame) {}

    [[nodiscard]] bool held(ActionName action, int player = 0) const;
    /// True on the tick that the action went down.
    [[nodiscard]] bool pressed(ActionName action, int player = 0) const;
    /// True on the tick that the action was let go.
    [[nodiscard]] bool released(ActionName action, int player = 0) const;
    /// At most 1 long. A button gives (1, 0) while it is held.
    [[nodiscard]] Vec2 vector(ActionName action, int player = 0) const;
    /// The x of a vector, from -1 to 1, not shortened on a diagonal; 0 or 1 for a button.
    [[nodiscard]] double axis(ActionName action, int player = 0) const;

    /// The logical pixel under the mouse. Over a letterbox's bar it lies outside the picture.
    [[nodiscard]] Vec2 pointer() const { return frame_.pointer.as<double>(); }
    /// Notches turned in this tick, positive to the right and away from the user.
    [[nodiscard]] Vec2i wheel() const { return frame_.wheel.as<int>(); }
    /// This tick's characters, editing keys and Ctrl or Meta shortcuts, in order.
    [[nodiscard]] std::span<const Keystroke> typed() const;

    [[nodiscard]] bool has(Name action) const { return actions_ && actions_->find(action); }
    /// Fails if an unknown action or player was read since the last call, naming it and the nearest action.
    [[nodiscard]] Result<> check() const;

    [[nodiscard]] const Actions* actions() const { return actions_; }
    [[nodiscard]] const InputFrame& frame() const { return frame_; }
    void set_frame(const InputFrame& frame) { frame_ = frame; }

private:
    struct Mistake {
        Name action;
        Text<64> text;
        int player = 0;
    };

    [[nodiscard]] const ActionSlot* find(ActionName action, int player) const;
    [[nodiscard]] bool test(std::uint64_t PlayerFrame::* mask, ActionName action, int player) const;
    [[nodiscard]] Vec2 axes(ActionName action, int player) const;

    const Actions* actions_ = nullptr;
    InputFrame frame_;
    mutable std::optional<Mistake> mistake_;
};

}  // namespace tw
