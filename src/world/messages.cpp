// Sends, schedules and listens to messages.
#include "world_parts.hpp"

namespace tw {
namespace detail {
namespace {

constexpr int max_send_depth = 128;
constexpr double shortest_period = 1e-5;

bool is_finite(const Message& message) {
    return std::isfinite(message.value) && tw::is_finite(message.point) && tw::is_finite(message.direction);
}

}  // namespace

bool WorldParts::call(const Handler& handler, const Message& message) {
    bool consumed = false;
    world.guard([&] { consumed = handler(world, message); });
    return consumed;
}

bool WorldParts::deliver(const Message& message) {
    const Context& context = world.context();
    const Entity target = message.target;
    const auto call_handler = [&](const Handler& handler) { return call(handler, message); };
    const auto call_hook = [&](const auto* code) {
        bool consumed = false;
        if (code && code->message) world.guard([&] { consumed = code->message(world, target, message); });
        return consumed;
    };

    if (target) {
        const auto first = [&] {
            const Listening* const own = edit<Listening>(target);
            return own ? own->first : Listener();
        };
        if (listeners.offer(message, first, call_handler)) return true;
        if (call_hook(world.behaviour(target))) return true;
        const Machine* const machine = edit<Machine>(target);
        if (machine && call_hook(context.states.find(machine->state))) return true;
    }
    if (const auto* const receivers = context.receivers(message.topic)) {
        // By number, since a receiver may add another.
        for (std::size_t number = 0, count = receivers->size(); number < count; ++number) {
            const Context::Receiver& receiver = (*receivers)[number];
            const ComponentStore* const store = world.store(receiver.component);
            const bool obeys = !receiver.component || (store && world.find(target, *store));
            if (obeys && call(receiver.handler, message)) return true;
        }
    }
    return listeners.offer(message, [&] { return listeners.world_list(message.topic).first; }, call_handler);
}

bool WorldParts::route(const Message& message) {
    if (message.target && !world.alive(message.target)) return false;
    if (send_depth == max_send_depth) {
        world.report(make_error(ErrorCode::limit,
                                "messages are sent from handlers more than {} deep; post one instead",
                                max_send_depth));
        return false;
    }
    // Once handlers have recursed too far, let them all unwind: one that sends twice would take for ever.
    if (send_depth > 0 && error && error->code() == ErrorCode::limit) return false;

    const Entities::Deferral deferral(world);
    ++send_depth;
    bool consumed = deliver(message);
    if (!consumed && message.down_tree) {
        consumed = visit_below(message.target, true, [&](Entity descendant) {
            Message copy = message;
            copy.target = descendant;
            return deliver(copy);
        });
    }
    --send_depth;
    return consumed;
}

Result<Timer> WorldParts::schedule(const Message& message, Schedule when, Handler callback) {
    if (!(when.delay >= 0 && when.delay <= max_quantity)) {
        return fail(ErrorCode::invalid_argument, "a delay must be zero or more seconds, not {}", when.delay);
    }
    if (when.period != 0 && !(when.period >= shortest_period && when.period <= max_quantity)) {
        return fail(ErrorCode::invalid_argument, "a period must be at least {} seconds, not {}",
                    shortest_period, when.period);
    }
    if (!is_finite(message)) return fail(ErrorCode::invalid_argument, "a message's numbers must be finite");
    if (message.target) TW_TRY(world.require(message.target));

    if (timers.pool.full()) {
        for (std::uint32_t index = 0; index < timers.pool.extent(); ++index) {
            const Entity target = timers.pool[index].target;
            if (target && !world.alive(target)) timers.cancel(timers.pool.handle_at(index));
        }
    }
    // With no delay it is due just too late for this tick, so the next one starts with it.
    const ClockState& clock = timeline[Clock::logic];
    const double due = when.delay == 0 ? clock.end + 2 * clock.tolerance() : clock.now + when.delay;
    return timers.add(message, due, when.period, std::move(callback));
}

void WorldParts::fire(Timer timer) {
    const PendingMessage& pending = timers.pool[timer.index];
    Message message = pending;
    message.time = timeline[Clock::logic].now;
    const auto callback = timer.index < timers.callbacks.size() ? timers.callbacks[timer.index] : nullptr;
    const bool orphaned = message.target && !world.alive(message.target);
    if (pending.period > 0 && !orphaned) {
        timers.repeat(timer);
    } else {
        timers.cancel(timer);
    }
    if (orphaned) return;
    if (callback) {
        call(*callback, message);
    } else {
        route(message);
    }
}

void WorldParts::deliver_waiting_messages() {
    inbox.drain([&](const Message& message) { world.send(message); });
    const ClockState& clock = timeline[Clock::logic];
    const std::int64_t too_new = timers.next_sequence();
    while (const Timer timer = timers.first()) {
        const PendingMessage& pending = timers.pool[timer.index];
        if (pending.due > clock.start + 3 * clock.tolerance() || pending.sequence >= too_new) break;
        fire(timer);
    }
}

void WorldParts::drop_listeners(Entity entity) {
    Listening& own = *edit<Listening>(entity);
    while (own.first) listeners.remove(own, own.first);
}

}  // namespace detail

bool World::send(const Message& message) {
    Message timed = message;
    timed.time = time();
    return parts_->route(timed);
}

Result<Timer> World::post(const Message& message, Schedule schedule) {
    return parts_->schedule(message, schedule, {});
}

Result<Timer> World::after(double seconds, Handler handler, Entity owner) {
    if (!handler) return fail(ErrorCode::invalid_argument, "a timer needs a handler");
    return parts_->schedule({.target = owner}, {.delay = seconds}, std::move(handler));
}

Result<Timer> World::every(double seconds, Handler handler, Entity owner) {
    if (!handler || seconds == 0)
        return fail(ErrorCode::invalid_argument, "a repeating timer needs a handler and a period");
    return parts_->schedule({.target = owner}, {.delay = seconds, .period = seconds}, std::move(handler));
}

bool World::cancel(Timer timer) {
    return parts_->timers.cancel(timer);
}

std::optional<double> World::remaining(Timer timer) const {
    const detail::PendingMessage* const pending = parts_->timers.pool.find(timer);
    if (pending == nullptr || (pending->target && !alive(pending->target))) return std::nullopt;
    return std::max(0.0, pending->due - time());
}

Result<Listener> World::listen(Topic topic, Handler handler, ListenOptions options) {
    if (!handler) return fail(ErrorCode::invalid_argument, "a listener needs a handler");
    detail::ListenerTable& listeners = parts_->listeners;
    if (!options.target)
        return listeners.add(listeners.world_list(topic), topic, options, std::move(handler));
    TW_LET(own, parts_->obtain<detail::Listening>(options.target));
    TW_LET(listener, listeners.add(*own, topic, options, std::move(handler)));
    parts_->listen_for(options.target);
    return listener;
}

bool World::cancel(Listener listener) {
    detail::ListenerTable& listeners = parts_->listeners;
    const auto* const entry = listeners.find(listener);
    if (entry == nullptr) return false;
    const Entity target = entry->options.target;
    listeners.remove(target ? *edit<detail::Listening>(target) : listeners.world_list(entry->topic),
                     listener);
    return true;
}

Inbox& World::inbox() {
    return parts_->inbox;
}

}  // namespace tw
