#pragma once

#include <tickwork/core/error.hpp>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tw {

/// One block of a `State`: room for `capacity` elements, of which the first `size` are in use.
struct Region {
    std::byte* data = nullptr;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
    std::uint32_t element_size = 0;
    std::uint32_t initial_size = 0;
    std::string name;
    std::string limit;  ///< The setting that raises the capacity, for errors.

    /// The `limit` error for this region being full.
    [[nodiscard]] Error full_error() const;
};

/// A typed view of a region, used like a vector that never moves. It lives as long as its `State`.
/// Only elements below `size` are in snapshots, so never rely on what lies past it.
template <class T>
class Array {
public:
    Array() = default;
    explicit Array(Region& region) : data_(reinterpret_cast<T*>(region.data)), region_(&region) {}

    [[nodiscard]] std::uint32_t size() const { return region_->size; }
    [[nodiscard]] std::uint32_t capacity() const { return region_->capacity; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] bool full() const { return size() == capacity(); }
    [[nodiscard]] Error full_error() const { return region_->full_error(); }

    [[nodiscard]] T* data() const { return data_; }
    [[nodiscard]] T* begin() const { return data_; }
    [[nodiscard]] T* end() const { return data_ + size(); }
    [[nodiscard]] std::span<T> span() const { return {data_, size()}; }
    [[nodiscard]] T& back() const { return (*this)[size() - 1]; }
    [[nodiscard]] T& operator[](std::size_t index) const {
        assert(index < size());
        return data_[index];
    }

    /// The array must not be full.
    T& push_back(const T& value) {
        assert(!full());
        return *std::construct_at(data_ + region_->size++, value);
    }
    void pop_back() {
        assert(!empty());
        --region_->size;
    }
    /// Removes an element by moving the last one into its place.
    void swap_remove(std::size_t index) {
        (*this)[index] = back();
        pop_back();
    }
    /// New elements are copies of `value`. `size` must be within the capacity.
    void resize(std::uint32_t size, const T& value = {}) {
        assert(size <= capacity());
        for (std::uint32_t index = region_->size; index < size; ++index)
            std::construct_at(data_ + index, value);
        region_->size = size;
    }
    void clear() { region_->size = 0; }

private:
    T* data_ = nullptr;
    Region* region_ = nullptr;
};

/// A copy of the bytes a `State` had in use. Reusing one reuses its buffer. Good for one build only.
struct StateSnapshot {
    std::vector<std::byte> bytes;
};

/// Owns everything that affects a later tick, as regions without pointers that are reserved at load.
/// Reserved memory is not touched until it is used.
class State {
public:
    /// Regions start on a cache line.
    static constexpr std::size_t alignment = 64;

    State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    /// Reserves room for `capacity` elements. `name` says what they are, as a plural, and `limit` names
    /// the setting that raises the capacity.
    Region& reserve(std::string_view name, std::size_t element_size, std::uint32_t capacity,
                    std::string_view limit);

    template <class T>
    [[nodiscard]] Array<T> array(std::string_view name, std::uint32_t capacity, std::string_view limit = {}) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);
        return Array<T>(reserve(name, sizeof(T), capacity, limit));
    }

    /// Reserves a single value.
    template <class T>
    [[nodiscard]] T& value(std::string_view name, const T& initial = {}) {
        T& stored = array<T>(name, 1).push_back(initial);
        regions_.back()->initial_size = 1;
        return stored;
    }

    /// Copies the bytes in use. Allocates only when `snapshot` has too little room.
    void snapshot(StateSnapshot& snapshot) const;
    /// Whether `restore` would accept `snapshot`: it must come from a state whose regions are the first ones
    /// here.
    [[nodiscard]] Result<> accepts(const StateSnapshot& snapshot) const;
    /// Puts a snapshot back, emptying arrays reserved since. On failure nothing changes.
    [[nodiscard]] Result<> restore(const StateSnapshot& snapshot);

    [[nodiscard]] std::size_t region_count() const { return regions_.size(); }
    [[nodiscard]] const Region& region(std::size_t index) const { return *regions_[index]; }
    [[nodiscard]] std::size_t reserved_bytes() const;
    [[nodiscard]] std::size_t used_bytes() const;

private:
    std::vector<std::unique_ptr<Region>> regions_;
    std::vector<std::unique_ptr<std::byte[]>> blocks_;
    std::vector<std::uint64_t> layouts_;  ///< Element n identifies the first n regions.
};

}  // namespace tw
