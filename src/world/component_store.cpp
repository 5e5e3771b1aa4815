#include <tickwork/world/component_store.hpp>

#include <algorithm>

namespace tw {

ComponentStore::ComponentStore(State& state, const ComponentType& type, std::uint32_t number,
                               std::uint32_t capacity, std::uint32_t max_entities)
    : number_(number), type_(&type) {
    const std::string name = std::format("'{}' components", type.description.name);
    const std::string limit = std::format("limits.{}", type.description.name);
    values_ = &state.reserve(name, type.description.size(), capacity, limit);
    owners_ = state.array<std::uint32_t>(name, capacity);
    places_ = state.array<std::uint32_t>(name, max_entities);
}

std::uint32_t ComponentStore::fill_hole(std::uint32_t index) {
    const std::uint32_t place = first_hole_;
    first_hole_ = owners_[place] & ~hole;
    --hole_count_;
    owners_[place] = index;
    return place;
}

void ComponentStore::extend_places(std::uint32_t index) {
    places_.resize(index + 1, absent);
}

void ComponentStore::leave_hole(std::uint32_t index) {
    ++changes_;
    const std::uint32_t place = std::exchange(places_[index], absent);
    owners_[place] = hole | std::exchange(first_hole_, place);
    ++hole_count_;
}

void ComponentStore::close_holes() {
    for (; hole_count_ > 0; --hole_count_) {
        // A hole that was trimmed from the end still holds its link.
        const std::uint32_t place = std::exchange(first_hole_, owners_.data()[first_hole_] & ~hole);
        while (!owners_.empty() && owners_.back() >= hole) {
            ++changes_;
            owners_.pop_back();
            --values_->size;
        }
        if (place < extent()) move_last_to(place);
    }
}

std::uint32_t ComponentStore::matching_run(const ComponentStore& lead) const {
    if (hole_count_ > 0 || lead.hole_count_ > 0) return 0;
    if (match_.lead != &lead || match_.changes != changes_ + lead.changes_) {
        const auto differs = std::ranges::mismatch(owners_, lead.owners_).in1;
        match_ = {&lead, changes_ + lead.changes_, static_cast<std::uint32_t>(differs - owners_.begin())};
    }
    return match_.run;
}

}  // namespace tw
