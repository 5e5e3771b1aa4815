#pragma once

#include <tickwork/core/function_ref.hpp>
#include <tickwork/core/pool.hpp>
#include <tickwork/world/component_store.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace tw {

/// The entities of a world and their components. `World` is one of these with everything else added.
///
/// A pointer to a component stays valid until the end of the tick or of the outermost `each`; outside both,
/// until a component of its type is removed. Spawning and destroying are safe anywhere.
class Entities {
public:
    static constexpr std::uint32_t max_component_types = 96;

    Entities(const Entities&) = delete;
    Entities& operator=(const Entities&) = delete;

    [[nodiscard]] std::uint32_t entity_count() const { return records_.size(); }
    [[nodiscard]] bool alive(Entity entity) const { return records_.contains(entity); }
    /// Fails with `stale_handle` unless the entity is alive.
    [[nodiscard]] Result<> require(Entity entity) const {
        if (alive(entity)) [[likely]]
            return {};
        return fail(stale_error(entity));
    }

    /// Makes an entity at the origin with these components and no others.
    template <Component... Ts>
    [[nodiscard]] Result<Entity> create(const Ts&... components) {
        static_assert(!(ManagedComponent<Ts> || ...), "use the world's setters for this component");
        if (records_.full()) [[unlikely]]
            return fail(entities_full_error());
        const std::array<ComponentStore*, sizeof...(Ts)> stores{store(component_id<Ts>)...};
        if (!(has_room(store(component_id<Ts>)) && ...)) [[unlikely]] {
            return fail(
                no_room_error(stores, std::array<std::string_view, sizeof...(Ts)>{Ts::component_name...}));
        }
        const Entity entity = records_.acquire_unchecked();
        records_[entity.index].serial = ++births_;
        [[maybe_unused]] auto next = stores.begin();
        (std::construct_at(reinterpret_cast<Ts*>(attach(**next++, entity.index)), components), ...);
        return entity;
    }

    /// Destroys the entity and its descendants; their handles are stale at once. False if it was not alive.
    bool destroy(Entity entity);

    /// Gives the entity a component, or replaces the one it has.
    template <Component T>
    [[nodiscard]] Result<T*> add(Entity entity, const T& component = {}) {
        static_assert(!ManagedComponent<T>, "use the world's setters for this component");
        return put(entity, component);
    }

    /// False if the entity is not alive or has no such component.
    template <Component T>
    bool remove(Entity entity) {
        ComponentStore* const from = store(component_id<T>);
        return from != nullptr && remove(entity, *from);
    }
    bool remove(Entity entity, ComponentStore& from);

    /// The component, or null if the entity is not alive or has none.
    template <Component T>
    [[nodiscard]] const T* find(Entity entity) const {
        return edit<T>(entity);
    }
    template <Component T>
    [[nodiscard]] Access<T>* find(Entity entity) {
        return edit<T>(entity);
    }
    template <Component T>
    [[nodiscard]] bool has(Entity entity) const {
        return edit<T>(entity) != nullptr;
    }

    /// The component, or an error that says whether the entity is gone or only lacks it.
    template <Component T>
    [[nodiscard]] Result<Access<T>*> get(Entity entity) {
        if (Access<T>* found = edit<T>(entity)) [[likely]]
            return found;
        return fail(missing_error(entity, T::component_name));
    }

    template <Component T>
    [[nodiscard]] std::uint32_t count() const {
        const ComponentStore* const found = store(component_id<T>);
        return found ? found->size() : 0;
    }

    /// Calls `visit(entity, first, others...)` for each entity that has all the components, in the order of
    /// `First`'s array, so put the rarest first. Entities that gain `First` meanwhile may be left out.
    template <Component First, Component... Others, class Visit>
    void each(Visit&& visit) {
        const Deferral deferral(*this);
        walk<Access<First>, Access<Others>...>(visit, std::index_sequence_for<Others...>());
    }
    template <Component First, Component... Others, class Visit>
    void each(Visit&& visit) const {
        const Deferral deferral(const_cast<Entities&>(*this));
        walk<const First, const Others...>(visit, std::index_sequence_for<Others...>());
    }

    /// Calls `visit` for every entity, in index order.
    void each_entity(FunctionRef<void(Entity)> visit) const;

    // Access by name, for specs, tools and Python.

    /// The store of a component type, or null if the world has no such type.
    [[nodiscard]] ComponentStore* store(Name type) const {
        for (std::size_t at = type.id() % directory_size;; at = (at + 1) % directory_size) {
            if (directory_[at].type == type || !directory_[at].type) [[likely]]
                return directory_[at].store;
        }
    }
    [[nodiscard]] std::span<const std::unique_ptr<ComponentStore>> stores() const { return stores_; }
    /// The component's bytes, or null.
    [[nodiscard]] std::byte* find(Entity entity, const ComponentStore& in) const {
        const std::uint32_t place = alive(entity) ? in.place_of(entity.index) : ComponentStore::absent;
        return place == ComponentStore::absent ? nullptr : in.at(place);
    }
    /// The entity that lives at an index from `ComponentStore::owners`.
    [[nodiscard]] Entity entity_at(std::uint32_t index) const { return records_.handle_at(index); }
    /// Tells a living entity from another that got the same handle after a restore. It is never hashed.
    [[nodiscard]] std::uint32_t birth_serial(Entity entity) const {
        return alive(entity) ? records_[entity.index].serial : 0;
    }

    /// The state that snapshots copy. A module may reserve its own regions in it at load.
    [[nodiscard]] State& state() { return state_; }
    [[nodiscard]] const State& state() const { return state_; }

    /// While one of these lives, removing a component moves no other.
    class Deferral {
    public:
        explicit Deferral(Entities& entities) : entities_(entities) { ++entities_.deferrals_; }
        Deferral(const Deferral&) = delete;
        Deferral& operator=(const Deferral&) = delete;
        ~Deferral() {
            if (--entities_.deferrals_ == 0 && entities_.has_holes_) entities_.close_holes();
        }

    private:
        Entities& entities_;
    };

protected:
    /// A bit for each store.
    using StoreSet = std::array<std::uint32_t, max_component_types / 32>;

    struct Record {
        StoreSet components{};
        std::uint32_t serial = 0;
    };

    explicit Entities(std::uint32_t max_entities);
    ~Entities();

    void add_store(const ComponentType& type, std::uint32_t capacity);
    /// `hook` runs just before a component of the type is removed, while its entity is still alive.
    void on_remove(Name type, std::function<void(Entity)> hook);
    /// Call after the state has been restored.
    void forget_order();
    [[nodiscard]] bool deferring() const { return deferrals_ > 0; }

    /// The entity's component in `to`, added with its defaults if it is missing.
    [[nodiscard]] Result<std::byte*> obtain(Entity entity, ComponentStore& to);

    template <Component T>
    [[nodiscard]] T* edit(Entity entity) const {
        const ComponentStore* const in = store(component_id<T>);
        return in ? reinterpret_cast<T*>(find(entity, *in)) : nullptr;
    }

    template <Component T>
    [[nodiscard]] Result<T*> put(Entity entity, const T& component) {
        if (T* existing = edit<T>(entity)) return std::construct_at(existing, component);
        TW_TRY(require(entity));
        ComponentStore* const to = store(component_id<T>);
        if (!has_room(to)) [[unlikely]]
            return fail(no_room_error({&to, 1}, {&T::component_name, 1}));
        return std::construct_at(reinterpret_cast<T*>(attach(*to, entity.index)), component);
    }

    template <class First, class... Others, class Visit, std::size_t... Numbers>
    void walk(Visit& visit, std::index_sequence<Numbers...> /*unused*/) const {
        const ComponentStore* const lead = store(component_id<std::remove_const_t<First>>);
        [[maybe_unused]] const std::array<const ComponentStore*, sizeof...(Others)> others{
            store(component_id<std::remove_const_t<Others>>)...};
        if (lead == nullptr || ((others[Numbers] == nullptr) || ...)) return;

        const std::uint32_t* const owners = lead->owners();
        auto* const values = reinterpret_cast<First*>(lead->at(0));
        [[maybe_unused]] const std::array<Partner, sizeof...(Others)> partners{Partner(*others[Numbers])...};
        const std::uint32_t extent = lead->extent();
        std::uint32_t place = 0;

        // Components added and removed together stay in matching order. While that is known to hold, nothing
        // but the components themselves is read.
        if constexpr (sizeof...(Others) > 0) {
            const std::uint32_t run = std::min({others[Numbers]->matching_run(*lead)...});
            const auto changes = [&] { return (lead->changes_ + ... + others[Numbers]->changes_); };
            for (const std::uint64_t before = changes(); place < run && changes() == before; ++place) {
                visit(entity_at(owners[place]), values[place],
                      reinterpret_cast<Others*>(partners[Numbers].values)[place]...);
            }
        }
        for (; place < extent; ++place) {
            const std::uint32_t index = owners[place];
            if (index >= ComponentStore::hole) [[unlikely]]
                continue;
            [[maybe_unused]] const std::array<std::uint32_t, sizeof...(Others)> places{
                partners[Numbers].place_of(index, place)...};
            if (((places[Numbers] == ComponentStore::absent) || ...)) continue;
            visit(entity_at(index), values[place],
                  reinterpret_cast<Others*>(partners[Numbers].values)[places[Numbers]]...);
        }
    }

    [[nodiscard]] Error missing_error(Entity entity, std::string_view type) const;

    State state_;
    Pool<Record, EntityTag> records_;
    std::uint32_t births_ = 0;

private:
    static constexpr std::size_t directory_size = 512;

    struct DirectoryEntry {
        Name type;
        ComponentStore* store = nullptr;
    };

    /// A store that `each` joins to the leading one.
    struct Partner {
        explicit Partner(const ComponentStore& from)
            : store(&from), owners(from.owners()), values(from.at(0)), extent(from.extent()) {}

        /// The same place as in the leading store is the likeliest, and saves the lookup.
        [[nodiscard]] std::uint32_t place_of(std::uint32_t index, std::uint32_t guess) const {
            if (guess < extent && owners[guess] == index) [[likely]]
                return guess;
            return store->place_of(index);
        }

        const ComponentStore* store;
        const std::uint32_t* owners;
        std::byte* values;
        std::uint32_t extent;
    };

    [[nodiscard]] static bool has_room(const ComponentStore* in) { return in != nullptr && !in->full(); }

    std::byte* attach(ComponentStore& to, std::uint32_t index) {
        records_[index].components[to.number() / 32] |= 1U << to.number() % 32;
        return to.insert(index);
    }
    void detach(ComponentStore& from, std::uint32_t index);
    /// Runs the entity's hooks, and makes its kind the last one.
    void prepare_removal(Entity entity);
    void close_holes();

    [[nodiscard]] Error stale_error(Entity entity) const;
    [[nodiscard]] Error entities_full_error() const;
    [[nodiscard]] static Error no_room_error(std::span<ComponentStore* const> stores,
                                             std::span<const std::string_view> names);

    std::vector<std::unique_ptr<ComponentStore>> stores_;
    /// The components of the entity that was destroyed last. The next is likely to have the same, and on that
    /// guess the processor fetches from its stores without waiting for its record.
    struct {
        StoreSet components{};
        bool hooked = false;
        std::vector<ComponentStore*> stores;
    } last_kind_;
    int deferrals_ = 0;
    bool has_holes_ = false;
    std::array<DirectoryEntry, directory_size> directory_{};
};

}  // namespace tw
