#include <tickwork/world/entities.hpp>

#include <bit>

namespace tw {
namespace {

template <class Set, class Visit>
void each_member(const Set& set, Visit visit) {
    for (std::size_t word = 0; word < set.size(); ++word) {
        for (std::uint32_t bits = set[word]; bits != 0; bits &= bits - 1)
            visit(word * 32 + std::countr_zero(bits));
    }
}

template <class Set>
bool same_members(const Set& a, const Set& b) {
    return std::memcmp(&a, &b, sizeof a) == 0;
}

}  // namespace

Entities::Entities(std::uint32_t max_entities) : records_(state_, "entities", max_entities, "max_entities") {
    last_kind_.stores.reserve(max_component_types);
}

Entities::~Entities() = default;

void Entities::add_store(const ComponentType& type, std::uint32_t capacity) {
    const auto number = static_cast<std::uint32_t>(stores_.size());
    stores_.push_back(std::make_unique<ComponentStore>(state_, type, number, capacity, records_.capacity()));
    const Name name = type.description.name;
    std::size_t at = name.id() % directory_size;
    while (directory_[at].type) at = (at + 1) % directory_size;
    directory_[at] = {name, stores_.back().get()};
}

void Entities::on_remove(Name type, std::function<void(Entity)> hook) {
    store(type)->on_remove_ = std::move(hook);
    last_kind_.hooked = true;
}

bool Entities::destroy(Entity entity) {
    const Record* const record = records_.find(entity);
    if (record == nullptr) return false;
    if (!same_members(record->components, last_kind_.components) || last_kind_.hooked) [[unlikely]]
        prepare_removal(entity);

    records_.release(entity);
    for (ComponentStore* const from : last_kind_.stores) detach(*from, entity.index);
    return true;
}

void Entities::prepare_removal(Entity entity) {
    const StoreSet& components = records_[entity.index].components;
    bool hooked = false;
    each_member(components, [&](std::size_t number) {
        if (const auto& hook = stores_[number]->on_remove_) {
            hooked = true;
            hook(entity);
        }
    });
    // Only now, because a hook may destroy other entities.
    last_kind_.components = components;
    last_kind_.hooked = hooked;
    last_kind_.stores.clear();
    each_member(components, [&](std::size_t number) { last_kind_.stores.push_back(stores_[number].get()); });
}

void Entities::forget_order() {
    for (const auto& each : stores_) ++each->changes_;
}

bool Entities::remove(Entity entity, ComponentStore& from) {
    if (find(entity, from) == nullptr) return false;
    if (from.on_remove_) from.on_remove_(entity);
    detach(from, entity.index);
    records_[entity.index].components[from.number() / 32] &= ~(1U << from.number() % 32);
    return true;
}

inline void Entities::detach(ComponentStore& from, std::uint32_t index) {
    if (deferring()) {
        from.leave_hole(index);
        has_holes_ = true;
    } else {
        from.erase(index);
    }
}

void Entities::close_holes() {
    for (const auto& each : stores_) each->close_holes();
    has_holes_ = false;
}

Result<std::byte*> Entities::obtain(Entity entity, ComponentStore& to) {
    TW_TRY(require(entity));
    if (std::byte* existing = find(entity, to)) return existing;
    if (to.full()) return fail(to.values_->full_error());
    std::byte* const added = attach(to, entity.index);
    std::ranges::copy(to.description().defaults, added);
    return added;
}

void Entities::each_entity(FunctionRef<void(Entity)> visit) const {
    const std::uint32_t extent = records_.extent();
    for (std::uint32_t index = 0; index < extent; ++index) {
        if (const Entity entity = entity_at(index)) visit(entity);
    }
}

Error Entities::stale_error(Entity entity) const {
    if (!entity) return {ErrorCode::stale_handle, "the entity handle is null"};
    return make_error(ErrorCode::stale_handle,
                      "entity {}.{} is gone: it was destroyed, or born after a snapshot that was restored",
                      entity.index, entity.generation);
}

Error Entities::missing_error(Entity entity, std::string_view type) const {
    if (!alive(entity)) return stale_error(entity);
    return make_error(ErrorCode::not_found, "entity {}.{} has no '{}' component", entity.index,
                      entity.generation, type);
}

Error Entities::entities_full_error() const {
    // The commonest component that not everything has says most about what fills the world.
    const ComponentStore* commonest = nullptr;
    for (const auto& each : stores_) {
        const bool telling = each->size() > 0 && each->description().name != "transform";
        if (telling && (commonest == nullptr || each->size() >= commonest->size())) commonest = each.get();
    }
    Error full = records_.full_error();
    if (commonest == nullptr) return full;
    return make_error(ErrorCode::limit, "{} ({} of them have a '{}' component)", full.what(),
                      commonest->size(), commonest->description().name);
}

Error Entities::no_room_error(std::span<ComponentStore* const> stores,
                              std::span<const std::string_view> names) {
    const auto at = static_cast<std::size_t>(std::ranges::find_if_not(stores, has_room) - stores.begin());
    if (stores[at] != nullptr) return stores[at]->values_->full_error();
    return make_error(ErrorCode::not_found,
                      "the component '{}' is not defined; pass it to Context::define first", names[at]);
}

}  // namespace tw
