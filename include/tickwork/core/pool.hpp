#pragma once

#include <tickwork/core/handle.hpp>
#include <tickwork/core/state.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace tw {

/// Fails unless `all` names each slot below its size once.
template <class Tag>
[[nodiscard]] Result<> check_slots(std::span<const Handle<Tag>> all) {
    std::vector<bool> seen(all.size());
    for (const Handle<Tag> handle : all) {
        if (handle.index >= all.size() || seen[handle.index]) {
            return fail(ErrorCode::bad_data, "slot {} is repeated or out of range", handle.index);
        }
        seen[handle.index] = true;
    }
    return {};
}

/// Values in a `State`, addressed by handles. Acquiring and releasing take constant time, and values never
/// move.
template <class T, class Tag = T>
class Pool {
public:
    Pool(State& state, std::string_view name, std::uint32_t capacity, std::string_view limit)
        : slots_(state.array<Slot>(name, capacity, limit)), header_(&state.value<Header>(name)) {}

    [[nodiscard]] std::uint32_t size() const { return header_->live; }
    [[nodiscard]] std::uint32_t capacity() const { return slots_.capacity(); }
    [[nodiscard]] bool full() const { return size() == capacity(); }
    [[nodiscard]] Error full_error() const { return slots_.full_error(); }
    /// One more than the highest index ever used.
    [[nodiscard]] std::uint32_t extent() const { return slots_.size(); }

    /// Stores `value`, or fails with an error that names the limit.
    [[nodiscard]] Result<Handle<Tag>> acquire(const T& value = {}) {
        if (full()) [[unlikely]]
            return fail(full_error());
        return acquire_unchecked(value);
    }

    /// Stores `value` in a pool that is not full.
    Handle<Tag> acquire_unchecked(const T& value = {}) {
        std::uint32_t index = header_->first_free;
        if (index == none) {
            index = slots_.size();
            slots_.push_back({value, 0, none});
        } else {
            header_->first_free = slots_[index].next_free;
            slots_[index].value = value;
        }
        ++header_->live;
        return {index, ++slots_[index].generation};
    }

    /// Frees the slot. False if the handle was stale or null.
    bool release(Handle<Tag> handle) {
        if (!contains(handle)) return false;
        Slot& slot = slots_[handle.index];
        ++slot.generation;
        slot.next_free = header_->first_free;
        header_->first_free = handle.index;
        --header_->live;
        return true;
    }

    [[nodiscard]] bool contains(Handle<Tag> handle) const {
        return handle.index < slots_.size() && slots_[handle.index].generation == handle.generation &&
               handle.generation % 2 == 1;
    }

    /// The value, or null if the handle is stale or null.
    [[nodiscard]] T* find(Handle<Tag> handle) const {
        return contains(handle) ? &slots_[handle.index].value : nullptr;
    }

    /// The value at an index below `extent`.
    [[nodiscard]] T& operator[](std::uint32_t index) const { return slots_[index].value; }

    /// The handle of what lives at an index below `extent`, or null.
    [[nodiscard]] Handle<Tag> handle_at(std::uint32_t index) const {
        const std::uint32_t generation = slots_[index].generation;
        return generation % 2 == 1 ? Handle<Tag>{index, generation} : Handle<Tag>{};
    }

    /// Every slot's handle, live or not, with the free ones last in the order they will be reused. With
    /// `rebuild`, this lets a save keep handles as they were.
    [[nodiscard]] std::vector<Handle<Tag>> slots() const {
        std::vector<Handle<Tag>> all;
        for (std::uint32_t index = 0; index < extent(); ++index) {
            if (const auto handle = handle_at(index)) all.push_back(handle);
        }
        for (std::uint32_t index = header_->first_free; index != none; index = slots_[index].next_free) {
            all.push_back({index, slots_[index].generation});
        }
        return all;
    }

    /// Replaces the content with default values under the handles that `slots` returned.
    /// On failure the pool is empty.
    [[nodiscard]] Result<> rebuild(std::span<const Handle<Tag>> all) {
        slots_.clear();
        *header_ = {};
        if (all.size() > capacity()) return fail(full_error());
        TW_TRY(check_slots(all));
        slots_.resize(static_cast<std::uint32_t>(all.size()));
        for (auto handle = all.rbegin(); handle != all.rend(); ++handle) {
            slots_[handle->index].generation = handle->generation;
            if (handle->generation % 2 == 1) {
                ++header_->live;
            } else {
                slots_[handle->index].next_free = std::exchange(header_->first_free, handle->index);
            }
        }
        return {};
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    struct Slot {
        T value{};
        std::uint32_t generation = 0;
        std::uint32_t next_free = none;
    };
    struct Header {
        std::uint32_t first_free = none;
        std::uint32_t live = 0;
    };

    Array<Slot> slots_;
    Header* header_;
};

}  // namespace tw
