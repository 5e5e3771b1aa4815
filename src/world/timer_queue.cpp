#include "timer_queue.hpp"

namespace tw::detail {

Description PendingMessage::describe() {
    return tw::describe<PendingMessage>("timer")
        .field("topic", &PendingMessage::topic)
        .field("target", &PendingMessage::target)
        .field("sender", &PendingMessage::sender)
        .field("value", &PendingMessage::value)
        .field("point", &PendingMessage::point)
        .field("direction", &PendingMessage::direction)
        .field("word", &PendingMessage::word)
        .field("down_tree", &PendingMessage::down_tree)
        .field("due", &PendingMessage::due)
        .field("period", &PendingMessage::period, {.min = 0})
        .field("sequence", &PendingMessage::sequence, {.min = 0, .max = 0x1p62});
}

TimerQueue::TimerQueue(State& state, std::uint32_t capacity)
    : pool(state, "timers and delayed messages", capacity, "limits.timers"),
      heap_(state.array<std::uint32_t>("timer order", capacity)),
      next_sequence_(&state.value<std::int64_t>("timer sequence")) {
    callbacks.reserve(capacity);
}

Result<Timer> TimerQueue::add(const Message& message, double due, double period, Handler callback) {
    TW_LET(timer, pool.acquire({message, due, period, *next_sequence_}));
    ++*next_sequence_;
    if (callback) {
        callbacks.resize(pool.extent());
        callbacks[timer.index] = std::make_shared<const Handler>(std::move(callback));
    }
    enqueue(timer.index);
    return timer;
}

bool TimerQueue::cancel(Timer timer) {
    if (!pool.contains(timer)) return false;
    const std::uint32_t place = pool[timer.index].heap_place;
    const std::uint32_t last = heap_.back();
    heap_.pop_back();
    if (place < heap_.size()) settle(place, last);
    pool.release(timer);
    if (timer.index < callbacks.size()) callbacks[timer.index].reset();
    return true;
}

void TimerQueue::repeat(Timer timer) {
    PendingMessage& pending = pool[timer.index];
    pending.due += pending.period;
    pending.sequence = (*next_sequence_)++;
    settle(pending.heap_place, timer.index);
}

void TimerQueue::rebuild(std::int64_t next_sequence) {
    *next_sequence_ = std::clamp<std::int64_t>(next_sequence, 0, std::int64_t{1} << 62);
    heap_.clear();
    for (std::uint32_t index = 0; index < pool.extent(); ++index) {
        if (!pool.handle_at(index)) continue;
        enqueue(index);
        *next_sequence_ = std::max(*next_sequence_, pool[index].sequence + 1);
    }
}

bool TimerQueue::earlier(std::uint32_t a, std::uint32_t b) const {
    return std::pair(pool[a].due, pool[a].sequence) < std::pair(pool[b].due, pool[b].sequence);
}

void TimerQueue::enqueue(std::uint32_t index) {
    heap_.push_back(index);
    settle(heap_.size() - 1, index);
}

/// Moves `index` up or down the heap from `place` to where it belongs.
void TimerQueue::settle(std::uint32_t place, std::uint32_t index) {
    while (place > 0 && earlier(index, heap_[(place - 1) / 2])) {
        put(place, heap_[(place - 1) / 2]);
        place = (place - 1) / 2;
    }
    for (std::uint32_t child = 2 * place + 1; child < heap_.size(); child = 2 * place + 1) {
        if (child + 1 < heap_.size() && earlier(heap_[child + 1], heap_[child])) ++child;
        if (!earlier(heap_[child], index)) break;
        put(place, heap_[child]);
        place = child;
    }
    put(place, index);
}

void TimerQueue::put(std::uint32_t place, std::uint32_t index) {
    heap_[place] = index;
    pool[index].heap_place = place;
}

}  // namespace tw::detail
