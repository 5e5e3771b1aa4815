#pragma once

// Code that a `Context` holds by name. State refers to it by that name, so it can be saved.

#include <tickwork/world/message.hpp>
#include <tickwork/world/state_machine.hpp>

#include <functional>
#include <string>

namespace tw {

class DrawList;

/// Receives a message to an entity; true consumes it.
using MessageHook = std::function<bool(World&, Entity, const Message&)>;

/// What drives the entities whose `Behaves` names it. Any hook may be empty. To replace one hook of another
/// behaviour, copy that behaviour.
struct Behaviour {
    /// Once a tick, with the logic clock's step in seconds.
    Hook<World, Entity, double> update;
    /// After every update and before physics. The stock controllers leave an entity that has this alone.
    Hook<World, Entity, double> move;
    /// Replaces an actor's facing where it moves.
    Hook<World, Entity> face;
    /// Replaces the drawing of its `Visual`. The map takes the entity's own coordinates to the world's.
    std::function<void(const World&, Entity, DrawList&, const Affine&)> draw;
    MessageHook message;
};

/// One state of an entity's `Machine`.
struct EntityState {
    StateHooks<World, Entity> hooks;
    /// While it is the top state.
    MessageHook message;
};

/// Where in a tick a system runs.
enum class Phase : std::uint8_t {
    logic,      ///< With the behaviours' updates, on the logic clock.
    movement,   ///< After `topics::tick` and before physics, on the logic clock.
    reaction,   ///< After physics, on the logic clock.
    animation,  ///< Before actors pick their sprites, on the animation clock.
    camera,     ///< Last, when everything is where it will be drawn, whichever clocks are paused.
};

/// Code that runs once a tick in every world, unless its phase's clock is paused.
struct System {
    Phase phase = Phase::logic;
    /// Is given the clock's step in seconds.
    Hook<World, double> run;
};

}  // namespace tw
