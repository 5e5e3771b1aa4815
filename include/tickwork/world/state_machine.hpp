#pragma once

#include <tickwork/world/hook.hpp>

#include <cstdint>

// The one state machine, which drives both a game's scenes and an entity's own states.
namespace tw {

/// A change to a stack of states. It is asked for during a tick and takes effect after it.
enum class StateChange : std::uint8_t { none, push, pop, swap };

/// The code of one state. Any hook may be empty.
template <class Host, class... Rest>
struct StateHooks {
    Hook<Host, Rest...> enter;    ///< It has become the top state, by a push or a swap.
    Hook<Host, Rest...> execute;  ///< Once a tick while it is on top.
    Hook<Host, Rest...> exit;     ///< It is about to be popped or swapped out.
    Hook<Host, Rest...> suspend;  ///< Another is about to be pushed over it.
    Hook<Host, Rest...> resume;   ///< The one over it has been popped.
};

enum class StateEvent : std::uint8_t { enter, execute, exit, suspend, resume };

template <class... Arguments>
[[nodiscard]] const auto& hook_for(const StateHooks<Arguments...>& hooks, StateEvent event) {
    switch (event) {
        case StateEvent::enter: return hooks.enter;
        case StateEvent::execute: return hooks.execute;
        case StateEvent::exit: return hooks.exit;
        case StateEvent::suspend: return hooks.suspend;
        default: return hooks.resume;
    }
}

/// Applies `change` to a stack that has `empty()`, `push()` (of the state that was asked for), `pop()` and
/// `notify(StateEvent)` (for its top state).
template <class Stack>
void apply_change(StateChange change, Stack& stack) {
    if (change == StateChange::none) return;
    if (!stack.empty()) {
        stack.notify(change == StateChange::push ? StateEvent::suspend : StateEvent::exit);
        if (change != StateChange::push) stack.pop();
    }
    if (change != StateChange::pop) {
        stack.push();
        stack.notify(StateEvent::enter);
    } else if (!stack.empty()) {
        stack.notify(StateEvent::resume);
    }
}

}  // namespace tw
