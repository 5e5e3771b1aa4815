#pragma once

#include <tickwork/core/fields.hpp>

namespace tw {

/// What a rule does to the game as a whole.
enum class GameCommand : std::uint8_t { none, go_to, push, pop, restart, quit, save, load };

/// "When this happens, do that", as data: winning, losing, pausing, and sounds on events.
///
/// Its subject is its entity's parent, if there is one, and otherwise its entity, so a recipe gives an entity
/// several rules as children. A rule with no trigger fires when the widget on its entity is done: a button
/// chosen, a menu cancelled, a dialogue dismissed or a text field confirmed.
struct Rule {
    // Triggers

    /// A message to its subject, or to nobody.
    Name on;
    /// An action of the first player.
    Name pressed;
    /// Its subject comes to have all these flags.
    StateFlags becomes;
    /// `on` hears messages to any entity.
    bool anyone = false;
    bool once = false;
    /// Seconds after it was spawned, if not negative.
    double after = -1;
    /// A variable that must be from `at_least` to `at_most` for the rule to fire. With no other trigger and
    /// no widget, it fires whenever that comes to be so.
    Name when;
    double at_least = std::numeric_limits<double>::lowest();
    double at_most = std::numeric_limits<double>::max();

    // Effects, in the order they happen

    bool reset_variables = false;
    /// A game's variable, which becomes `amount`, or grows by it.
    Name set;
    Name add;
    double amount = 1;
    /// These three happen where the subject is, moved by this entity's own position.
    Name sound;
    Name particles;
    Name spawn;
    /// Shakes the cameras by this many pixels.
    double shake = 0;
    /// A message from the subject to nobody, whose value is `amount`.
    Name send;
    GameCommand command = GameCommand::none;
    /// Destroys the subject.
    bool destroy = false;
    /// For `go_to`, which leaves every scene on the stack, and `push`.
    Name scene;
    double fade = 0;

    // Running state

    double time = 0;
    bool started = false;
    bool had_flags = false;
    bool was_in_range = false;
    bool fired = false;

    static constexpr std::string_view component_name = "rule";
    static Description describe();
};

}  // namespace tw
