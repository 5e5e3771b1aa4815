#pragma once

#include <tickwork/core/pool.hpp>
#include <tickwork/world/message.hpp>

#include <memory>
#include <vector>

namespace tw::detail {

/// Anonymous code, by the index of the slot that uses it. Snapshots share these, so code rewinds with the
/// state.
using Callbacks = std::vector<std::shared_ptr<const Handler>>;

struct PendingMessage : Message {
    double due = 0;
    double period = 0;
    std::int64_t sequence = 0;
    std::uint32_t heap_place = 0;

    static Description describe();
};

/// Messages waiting for their time, earliest first; those due together keep the order they were posted in.
class TimerQueue {
public:
    TimerQueue(State& state, std::uint32_t capacity);

    /// With a callback, that receives the message in place of the listeners.
    [[nodiscard]] Result<Timer> add(const Message& message, double due, double period, Handler callback);
    bool cancel(Timer timer);
    /// Moves a repeating timer on by its period.
    void repeat(Timer timer);

    /// The earliest, or null.
    [[nodiscard]] Timer first() const { return heap_.empty() ? Timer() : pool.handle_at(heap_[0]); }
    /// Timers added from now on have this sequence number or a later one.
    [[nodiscard]] std::int64_t next_sequence() const { return *next_sequence_; }
    /// Orders what a save put in `pool`.
    void rebuild(std::int64_t next_sequence);

    Pool<PendingMessage, TimerTag> pool;
    Callbacks callbacks;

private:
    [[nodiscard]] bool earlier(std::uint32_t a, std::uint32_t b) const;
    void enqueue(std::uint32_t index);
    void settle(std::uint32_t place, std::uint32_t index);
    void put(std::uint32_t place, std::uint32_t index);

    Array<std::uint32_t> heap_;
    std::int64_t* next_sequence_;
};

}  // namespace tw::detail
