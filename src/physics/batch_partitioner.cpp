#include "batch_partitioner.hpp"

namespace tw::detail {
namespace {

constexpr std::uint32_t stray_bit = 1U << 31;
constexpr std::uint32_t absent = stray_bit - 1;

/// NaN becomes the upper bound.
float bounded(float value) {
    constexpr float far = 1e30F;
    const float below = value < far ? value : far;
    return below > -far ? below : -far;
}

Entry entry_for(std::uint32_t id, const Rect& bounds) {
    const auto narrowed = [](double value) { return bounded(static_cast<float>(value)); };
    return {narrowed(bounds.x), narrowed(bounds.y), narrowed(bounds.right()), narrowed(bounds.bottom()), id};
}

/// The number that balances testing strays in each query against arranging everything.
std::uint32_t stray_limit(std::uint32_t items) {
    return 8 + static_cast<std::uint32_t>(std::sqrt(2.0 * items));
}

}  // namespace

BatchPartitioner::BatchPartitioner(State& state, std::uint32_t capacity)
    : entries_(state.array<Entry>("partitioned items", capacity)),
      places_(state.array<std::uint32_t>("partitioned ids", capacity)),
      strays_(state.array<std::uint32_t>("stray items", stray_limit(capacity))),
      header_(&state.value<Header>("partitioner")) {}

void BatchPartitioner::insert(std::uint32_t id, const Rect& bounds) {
    if (id >= places_.size()) places_.resize(id + 1, absent);
    places_[id] = (places_[id] & stray_bit) | entries_.size();
    entries_.push_back(entry_for(id, bounds));
    note_stray(id);
}

void BatchPartitioner::move(std::span<const Item> items) {
    for (const Item& item : items) entries_[places_[item.id] & ~stray_bit] = entry_for(item.id, item.bounds);
    header_->outdated |= items.size() > header_->most_strays;
    if (header_->outdated) return;
    for (const Item& item : items) note_stray(item.id);
}

void BatchPartitioner::remove(std::uint32_t id) {
    const std::uint32_t place = places_[id] & ~stray_bit;
    std::uint32_t& last = places_[entries_.back().id];
    last = (last & stray_bit) | place;
    entries_.swap_remove(place);
    places_[id] |= absent;
    note_stray(id);
}

void BatchPartitioner::note_stray(std::uint32_t id) {
    if (header_->outdated || (places_[id] & stray_bit) != 0) return;
    if (strays_.size() == header_->most_strays) {
        header_->outdated = true;
        return;
    }
    places_[id] |= stray_bit;
    strays_.push_back(id);
}

void BatchPartitioner::rearrange() {
    for (const std::uint32_t id : strays_) places_[id] &= ~stray_bit;
    strays_.clear();
    *header_ = {.outdated = false, .most_strays = stray_limit(entries_.size())};
    arrange(entries_.span());
}

void BatchPartitioner::query(const Rect& area, FunctionRef<void(std::uint32_t)> visit) {
    if (header_->outdated) rearrange();
    const Entry wanted = entry_for(0, area);
    query_arranged(wanted, [&](std::uint32_t id) {
        if ((places_[id] & stray_bit) == 0) visit(id);
    });
    for (const std::uint32_t id : strays_) {
        const std::uint32_t place = places_[id] & ~stray_bit;
        if (place != absent && entries_[place].touches(wanted)) visit(id);
    }
}

void BatchPartitioner::each_pair(PairBatch::Visitor visit) {
    if (header_->outdated || !strays_.empty()) rearrange();
    PairBatch batch(visit);
    pair_arranged(batch);
    batch.finish();
}

}  // namespace tw::detail
