#pragma once

#include <tickwork/input/controls.hpp>
#include <tickwork/input/events.hpp>
#include <tickwork/input/frame.hpp>
#include <tickwork/input/keystroke.hpp>

#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace tw {

/// Turns device events into one `InputFrame` a tick. It follows the real devices, so it is not part of a
/// snapshot. Feeding and sampling never allocate.
class InputMapper {
public:
    explicit InputMapper(Controls controls = {});

    /// Changes take effect at the next `sample`.
    [[nodiscard]] Controls& controls() { return controls_; }
    [[nodiscard]] const Controls& controls() const { return controls_; }
    [[nodiscard]] const Actions& actions() const { return controls_.actions(); }

    void feed(const InputEvent& event);
    /// Shows `filter` each event first. One for which it returns true goes no further.
    void set_filter(std::function<bool(const InputEvent&)> filter) { filter_ = std::move(filter); }
    /// The next tick's input. A tap since the last call is held for this tick and released on the next.
    [[nodiscard]] InputFrame sample();
    /// Makes the next presses and releases relative to `frame`. Call it after restoring a snapshot.
    void continue_from(const InputFrame& frame) { previous_ = frame; }

    /// Holds or lets go of a button as a further device would, until told otherwise. For tests and agents.
    [[nodiscard]] Result<> inject(std::string_view action, bool held, int player = 0);
    /// The same for a vector, each axis being kept within -1 to 1.
    [[nodiscard]] Result<> inject(std::string_view action, Vec2 value, int player = 0);
    /// Lets go of everything injected.
    void clear_injected() { injected_ = {}; }

    /// Every keystroke, for a host to poll. What it takes from here still reaches the frames.
    [[nodiscard]] KeystrokeRing& keystrokes() { return keystrokes_; }
    /// While a text field has the focus, keys that type a character drive no action.
    void set_typing(bool typing) { typing_ = typing; }
    [[nodiscard]] bool typing() const { return typing_; }

    /// Makes the next control pressed go to `take_captured` and not to any action: "press a key for jump".
    void set_capturing(bool capturing);
    [[nodiscard]] std::optional<Control> take_captured();

    /// The pad that drives `player`. A pad takes the first free player when it is first pressed or tilted.
    [[nodiscard]] std::optional<std::uint32_t> pad_of(int player) const;
    [[nodiscard]] const ScreenFit& screen_fit() const { return fit_; }

private:
    struct Switches {
        std::bitset<Control::count> down;
        std::bitset<Control::count> tapped;    ///< Went down since the last sample.
        std::bitset<Control::count> captured;  ///< Counts for nothing until it is let go.
    };
    struct Pad {
        std::optional<std::uint32_t> id;
        Switches switches;
        std::array<double, 6> axes{};
    };

    void handle(const KeyEvent& event);
    void handle(const TextEvent& event);
    void handle(const MouseMoveEvent& event);
    void handle(const MouseButtonEvent& event);
    void handle(const WheelEvent& event);
    void handle(const PadButtonEvent& event);
    void handle(const PadAxisEvent& event);
    void handle(const PadPlugEvent& event);
    void handle(const FocusLostEvent& event);
    void handle(const ScreenFitEvent& event);

    void set(Switches& switches, Control control, bool down);
    [[nodiscard]] Pad* find_pad(std::uint32_t id, bool claim);
    [[nodiscard]] double strength(Control control, const Pad& pad) const;
    void sample_action(ActionSlot slot, int player, PlayerFrame& frame) const;
    [[nodiscard]] Result<ActionSlot> injectable(std::string_view action, ActionKind kind, int player) const;

    Controls controls_;
    std::function<bool(const InputEvent&)> filter_;
    Switches desk_;  ///< The keyboard and mouse.
    std::array<Pad, max_players> pads_{};
    std::array<PlayerFrame, max_players> injected_{};
    InputFrame previous_;
    ScreenFit fit_;
    std::optional<Vec2> mouse_;
    Vec2 wheel_;
    KeystrokeRing keystrokes_;
    KeystrokeRing typed_;
    KeyModifiers modifiers_;
    std::optional<Control> captured_;
    bool capturing_ = false;
    bool typing_ = false;
};

}  // namespace tw
