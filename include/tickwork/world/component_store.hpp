#pragma once

#include <tickwork/core/fields.hpp>
#include <tickwork/core/state.hpp>

#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

namespace tw {

/// A plain struct that names and describes itself:
///
///     struct Health {
///         int points = 3;
///
///         static constexpr std::string_view component_name = "health";
///         static Description describe() {
///             return tw::describe<Health>(component_name).field("points", &Health::points);
///         }
///     };
template <class T>
concept Component = std::is_trivially_copyable_v<T> && requires {
    { T::component_name } -> std::convertible_to<std::string_view>;
    { T::describe() } -> std::convertible_to<Description>;
};

/// A component that the world keeps in step with other state. It can be read, but only changed by setters.
template <class T>
concept ManagedComponent = Component<T> && T::managed;

/// `T`, or `const T` for a managed component.
template <Component T>
using Access = std::conditional_t<ManagedComponent<T>, const T, T>;

template <Component T>
inline constexpr Name component_id = T::component_name;

struct ComponentOptions {
    /// The part of `max_entities` that can have the component, unless the world's limits say otherwise.
    double share = 1;
};

/// A kind of component, whether it comes from a C++ struct or from Python.
struct ComponentType {
    Description description;
    ComponentOptions options;
    bool managed = false;

    /// It only leads to state that is kept elsewhere, so hashes and saves pass over it.
    [[nodiscard]] bool is_bookkeeping() const { return managed && description.fields.empty(); }
};

/// Every component of one type in one world: a dense array, and each entity's place in it.
/// While removals are deferred, a removed component leaves a hole, so that the others stay where they are.
class ComponentStore {
public:
    /// An owner with this bit is a hole, and its other bits lead to the next hole.
    static constexpr std::uint32_t hole = 1U << 31;
    static constexpr std::uint32_t absent = ~0U;

    ComponentStore(State& state, const ComponentType& type, std::uint32_t number, std::uint32_t capacity,
                   std::uint32_t max_entities);

    [[nodiscard]] const ComponentType& type() const { return *type_; }
    [[nodiscard]] const Description& description() const { return type_->description; }
    /// Its position among the world's stores.
    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] std::uint32_t size() const { return extent() - hole_count_; }
    [[nodiscard]] std::uint32_t capacity() const { return values_->capacity; }
    /// The number of places in use, holes included.
    [[nodiscard]] std::uint32_t extent() const { return values_->size; }
    /// The entity index at each place.
    [[nodiscard]] const std::uint32_t* owners() const { return owners_.data(); }

    /// The place of the component of the entity with this index, or `absent`.
    [[nodiscard]] std::uint32_t place_of(std::uint32_t index) const {
        return index < places_.size() ? places_[index] : absent;
    }
    [[nodiscard]] std::byte* at(std::uint32_t place) const {
        return values_->data + std::size_t{place} * values_->element_size;
    }

private:
    friend class Entities;

    [[nodiscard]] bool full() const { return size() == capacity(); }

    /// Makes room for a component of an entity that has none. The store must not be full.
    std::byte* insert(std::uint32_t index) {
        ++changes_;
        std::uint32_t place = extent();
        if (place < capacity()) [[likely]] {
            ++values_->size;
            owners_.push_back(index);
        } else {
            place = fill_hole(index);
        }
        if (index >= places_.size()) [[unlikely]]
            extend_places(index);
        places_[index] = place;
        return at(place);
    }

    void erase(std::uint32_t index) {
        move_last_to(places_[index]);
        places_[index] = absent;
    }

    void move_last_to(std::uint32_t place) {
        ++changes_;
        const std::uint32_t last = --values_->size;
        const std::uint32_t owner = owners_[last];
        owners_[place] = owner;
        places_[owner] = place;
        owners_.pop_back();
        copy_element(at(place), at(last), values_->element_size);
    }

    /// For the sizes that components have, this beats a call to `memmove`.
    static void copy_element(std::byte* to, const std::byte* from, std::size_t size) {
        constexpr std::size_t chunk = 16;
        for (; size >= chunk; size -= chunk, to += chunk, from += chunk) std::memmove(to, from, chunk);
        if (size > 0) std::memmove(to, from, size);
    }

    std::uint32_t fill_hole(std::uint32_t index);
    void extend_places(std::uint32_t index);
    void leave_hole(std::uint32_t index);
    void close_holes();
    /// For how many places from the start this store and `lead` have the same owners, and no holes.
    [[nodiscard]] std::uint32_t matching_run(const ComponentStore& lead) const;

    /// The last answer of `matching_run`, and the stores as they were then.
    struct Match {
        const ComponentStore* lead = nullptr;
        std::uint64_t changes = 0;
        std::uint32_t run = 0;
    };

    Region* values_;
    Array<std::uint32_t> owners_;
    Array<std::uint32_t> places_;
    std::uint32_t first_hole_ = 0;
    std::uint32_t hole_count_ = 0;
    std::uint32_t number_;
    /// Counts changes to the owners. It is not state, and never goes back.
    std::uint64_t changes_ = 0;
    mutable Match match_;
    const ComponentType* type_;
    std::function<void(Entity)> on_remove_;
};

}  // namespace tw
