#pragma once

#include <tickwork/core/function_ref.hpp>

#include <array>

#include "timer_queue.hpp"

namespace tw::detail {

/// Listeners in the order they were added.
struct ListenerList {
    Listener first;
    Listener last;
};

/// The listeners to one entity's messages.
struct Listening : ListenerList {
    static constexpr std::string_view component_name = "listeners";
    static constexpr bool managed = true;
    static Description describe() { return tw::describe<Listening>(component_name); }
};

/// Keeps listeners in linked lists: one for each entity that has any, and a few shared by the world-wide
/// ones.
class ListenerTable {
public:
    struct Entry {
        Name topic;
        ListenOptions options;
        std::uint64_t sequence = 0;
        Listener previous;
        Listener next;
    };

    ListenerTable(State& state, std::uint32_t capacity);

    [[nodiscard]] ListenerList& world_list(Name topic) const {
        return shared_->lists[topic.id() % list_count];
    }
    [[nodiscard]] const Entry* find(Listener listener) const { return pool_.find(listener); }
    [[nodiscard]] std::uint32_t size() const { return pool_.size(); }
    [[nodiscard]] bool has(const ListenerList& list, Name topic) const;

    [[nodiscard]] Result<Listener> add(ListenerList& list, Name topic, ListenOptions options,
                                       Handler handler);
    void remove(ListenerList& list, Listener listener);

    /// Offers `message` to the listeners that were in a list when this began and still are, until one
    /// consumes it. `first` gives the list's present head, since a handler can change or end the list.
    bool offer(const Message& message, FunctionRef<Listener()> first,
               FunctionRef<bool(const Handler&)> call) const;

    Callbacks callbacks;

private:
    static constexpr std::size_t list_count = 32;

    struct Shared {
        std::array<ListenerList, list_count> lists{};
        std::uint64_t last_sequence = 0;
    };

    Pool<Entry, ListenerTag> pool_;
    Shared* shared_;
};

}  // namespace tw::detail
