// Snapshots and hashes.
#include <tickwork/core/hasher.hpp>

#include "world_parts.hpp"

namespace tw {
namespace {

std::uint64_t setting_of(const World& world) {
    Hasher hasher;
    hasher.add_text(world.options().map);
    hasher.add_text(world.options().physics);
    hasher.add(world.options().tick_rate);
    hasher.add(world.context().assets.generation());
    return hasher.digest();
}

template <class T, class Tag>
void hash_pool(const Pool<T, Tag>& pool, const Description& description, Hasher& hasher) {
    for (std::uint32_t index = 0; index < pool.extent(); ++index) {
        if (!pool.handle_at(index)) continue;
        hasher.add(pool.handle_at(index).bits());
        description.hash(&pool[index], hasher);
    }
}

void hash_store(const ComponentStore& store, Hasher& hasher) {
    for (std::uint32_t place = 0; place < store.extent(); ++place) {
        const std::uint32_t owner = store.owners()[place];
        if (owner >= ComponentStore::hole) continue;
        hasher.add(owner);
        store.description().hash(store.at(place), hasher);
    }
}

void hash_time(const detail::Timeline& timeline, Hasher& hasher) {
    hasher.add(timeline.ticks);
    for (const detail::ClockState& clock : timeline.clocks) {
        hasher.add(clock.now);
        hasher.add(clock.scale);
        hasher.add(clock.paused);
    }
}

}  // namespace

Result<> World::snapshot(WorldSnapshot& into) const {
    TW_TRY(require_idle("take a snapshot"));
    state_.snapshot(into.state);
    into.timer_callbacks = parts_->timers.callbacks;
    into.listener_callbacks = parts_->listeners.callbacks;
    into.setting = setting_of(*this);
    into.births = births_;
    return {};
}

Result<WorldSnapshot> World::snapshot() const {
    WorldSnapshot taken;
    TW_TRY(snapshot(taken));
    return taken;
}

Result<> World::accepts(const WorldSnapshot& snapshot) const {
    TW_TRY(require_idle("restore a snapshot"));
    TW_TRY(state_.accepts(snapshot.state));
    if (snapshot.setting == setting_of(*this)) return {};
    return fail(ErrorCode::invalid_argument,
                "the snapshot is of another map, physics or tick rate, or from before a file was reloaded");
}

Result<> World::restore(const WorldSnapshot& snapshot) {
    TW_TRY(accepts(snapshot));
    TW_TRY(state_.restore(snapshot.state));
    forget_order();
    births_ = std::max(births_, snapshot.births);
    parts_->timers.callbacks = snapshot.timer_callbacks;
    parts_->listeners.callbacks = snapshot.listener_callbacks;
    return {};
}

void World::each_callback(FunctionRef<void(const std::shared_ptr<const Handler>&)> visit) const {
    for (const detail::Callbacks* callbacks : {&parts_->timers.callbacks, &parts_->listeners.callbacks}) {
        for (const auto& callback : *callbacks) {
            if (callback) visit(callback);
        }
    }
}

void World::hash_parts(FunctionRef<void(std::string_view, std::uint64_t)> visit) const {
    const auto part = [&](std::string_view name, FunctionRef<void(Hasher&)> feed) {
        Hasher hasher;
        feed(hasher);
        visit(name, hasher.digest());
    };
    part("time", [&](Hasher& hasher) { hash_time(parts_->timeline, hasher); });
    part("random", [&](Hasher& hasher) { hasher.add(parts_->random.state()); });
    part("entities", [&](Hasher& hasher) { each_entity([&](Entity entity) { hasher.add(entity.bits()); }); });
    for (const auto& each : stores()) {
        if (each->size() > 0 && !each->type().is_bookkeeping())
            part(each->description().name, [&](Hasher& hasher) { hash_store(*each, hasher); });
    }
    part("physics", [&](Hasher& hasher) { physics_->hash(hasher); });
    part("variables", [&](Hasher& hasher) { parts_->variables.hash(hasher); });
    part("timers", [&](Hasher& hasher) { hash_pool(parts_->timers.pool, parts_->timer_fields, hasher); });
    part("tweens", [&](Hasher& hasher) { hash_pool(parts_->tweens.pool, parts_->tween_fields, hasher); });
    if (map() != nullptr) part("map", [&](Hasher& hasher) { parts_->stage.hash(hasher); });
}

std::uint64_t World::hash() const {
    // A sum, so that the order in which a game defines its components does not matter.
    std::uint64_t sum = 0;
    hash_parts([&](std::string_view name, std::uint64_t part) {
        sum += hash_bytes(std::as_bytes(std::span(name)), part);
    });
    return sum;
}

}  // namespace tw
