#include "history.hpp"

namespace tw::detail {
namespace {

/// Fills `into` with `count` values from `from`, which moves past them.
template <class T>
void take(const T*& from, std::size_t count, std::vector<T>& into) {
    into.assign(from, from + count);
    from += count;
}

}  // namespace

History::History(std::size_t capacity, std::size_t bytes)
    : entries_(capacity),
      block_size_(capacity > 0 ? bytes : 0),
      block_(std::make_unique_for_overwrite<std::byte[]>(block_size_)) {}

History::Entry History::measure(const GameSnapshot& snapshot) {
    Entry entry{.bytes = snapshot.state.bytes.size(), .stack = snapshot.stack, .mark = snapshot.mark};
    std::size_t bytes = entry.bytes;
    for (std::size_t level = 0; level < max_scene_depth && snapshot.stack[level]; ++level) {
        const WorldSnapshot& world = snapshot.worlds[level];
        entry.worlds[level] = {.bytes = world.state.bytes.size(),
                               .timers = world.timer_callbacks.size(),
                               .listeners = world.listener_callbacks.size(),
                               .setting = world.setting,
                               .births = world.births};
        entry.callbacks += world.timer_callbacks.size() + world.listener_callbacks.size();
        bytes += world.state.bytes.size();
    }
    // In whole callbacks, so that the next entry's are aligned.
    entry.size = (entry.callbacks + bytes / sizeof(Callback) + 1) * sizeof(Callback);
    return entry;
}

std::size_t History::make_room(std::size_t size) {
    if (size_ == capacity()) drop_oldest();
    if (size_ == 0) return 0;
    const Entry& newest = entries_[slot(size_ - 1)];
    const auto drop_those_in = [this](std::size_t begin, std::size_t end) {
        while (size_ > 0 && entries_[oldest_].offset >= begin && entries_[oldest_].offset < end)
            drop_oldest();
    };
    std::size_t offset = newest.offset + newest.size;
    if (offset + size > block_size_) drop_those_in(std::exchange(offset, 0), block_size_);
    drop_those_in(offset, offset + size);
    return offset;
}

Result<> History::push(const GameSnapshot& snapshot) {
    Entry entry = measure(snapshot);
    if (entry.size > block_size_) {
        clear();
        return fail(ErrorCode::limit,
                    "no room to keep a tick of {} bytes for rewinding; raise rewind_megabytes", entry.size);
    }
    entry.offset = make_room(entry.size);

    Callback* callbacks = callbacks_of(entry);
    auto* bytes = reinterpret_cast<std::byte*>(callbacks + entry.callbacks);
    bytes = std::ranges::copy(snapshot.state.bytes, bytes).out;
    for (std::size_t level = 0; level < max_scene_depth && snapshot.stack[level]; ++level) {
        const WorldSnapshot& world = snapshot.worlds[level];
        for (const auto* list : {&world.timer_callbacks, &world.listener_callbacks}) {
            callbacks = std::uninitialized_copy(list->begin(), list->end(), callbacks);
        }
        bytes = std::ranges::copy(world.state.bytes, bytes).out;
    }
    entries_[slot(size_++)] = std::move(entry);
    return {};
}

void History::read_newest(GameSnapshot& into) const {
    const Entry& entry = entries_[slot(size_ - 1)];
    const Callback* callbacks = callbacks_of(entry);
    const auto* bytes = reinterpret_cast<const std::byte*>(callbacks + entry.callbacks);
    into.stack = entry.stack;
    into.mark = entry.mark;
    take(bytes, entry.bytes, into.state.bytes);
    for (std::size_t level = 0; level < max_scene_depth; ++level) {
        const WorldEntry& kept = entry.worlds[level];
        WorldSnapshot& world = into.worlds[level];
        take(callbacks, kept.timers, world.timer_callbacks);
        take(callbacks, kept.listeners, world.listener_callbacks);
        take(bytes, kept.bytes, world.state.bytes);
        world.setting = kept.setting;
        world.births = kept.births;
    }
}

void History::release(Entry& entry) {
    std::destroy_n(callbacks_of(entry), entry.callbacks);
    entry.stack = {};
    --size_;
}

void History::drop_newest() {
    release(entries_[slot(size_ - 1)]);
}

void History::drop_oldest() {
    release(entries_[std::exchange(oldest_, slot(1))]);
}

void History::clear() {
    while (size_ > 0) drop_newest();
}

}  // namespace tw::detail
