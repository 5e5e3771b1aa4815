#include "listener_table.hpp"

namespace tw::detail {

ListenerTable::ListenerTable(State& state, std::uint32_t capacity)
    : pool_(state, "listeners", capacity, "limits.listeners"),
      shared_(&state.value<Shared>("world listeners")) {
    callbacks.reserve(capacity);
}

bool ListenerTable::has(const ListenerList& list, Name topic) const {
    for (const Entry* entry = find(list.first); entry != nullptr; entry = find(entry->next)) {
        if (entry->topic == topic) return true;
    }
    return false;
}

Result<Listener> ListenerTable::add(ListenerList& list, Name topic, ListenOptions options, Handler handler) {
    TW_LET(listener, pool_.acquire({topic, options, shared_->last_sequence + 1, list.last}));
    ++shared_->last_sequence;
    (list.last ? pool_[list.last.index].next : list.first) = listener;
    list.last = listener;
    callbacks.resize(pool_.extent());
    callbacks[listener.index] = std::make_shared<const Handler>(std::move(handler));
    return listener;
}

void ListenerTable::remove(ListenerList& list, Listener listener) {
    const Entry entry = pool_[listener.index];
    (entry.previous ? pool_[entry.previous.index].next : list.first) = entry.next;
    (entry.next ? pool_[entry.next.index].previous : list.last) = entry.previous;
    pool_.release(listener);
    callbacks[listener.index].reset();
}

bool ListenerTable::offer(const Message& message, FunctionRef<Listener()> first,
                          FunctionRef<bool(const Handler&)> call) const {
    const std::uint64_t newest = shared_->last_sequence;
    std::uint64_t heard = 0;
    for (Listener listener = first(); listener;) {
        const Entry entry = pool_[listener.index];
        if (entry.sequence > newest) break;
        const bool wanted =
            entry.topic == message.topic && (!entry.options.sender || entry.options.sender == message.sender);
        if (wanted && entry.sequence > heard) {
            heard = entry.sequence;
            // The handler may remove its own listener, so it is kept alive for the call.
            const std::shared_ptr<const Handler> handler = callbacks[listener.index];
            if (call(*handler)) return true;
        }
        if (const Entry* still = find(listener)) {
            listener = still->next;
        } else {
            listener = !entry.next || find(entry.next) ? entry.next : first();
        }
    }
    return false;
}

}  // namespace tw::detail
