// Entities of two components, 64 bytes in all, beside EnTT.
#include <tickwork/world/world.hpp>

#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include "harness.hpp"

namespace tw::bench {
namespace {

struct Place {
    Vec2 position;
    Vec2 size;

    static constexpr std::string_view component_name = "place";
    static Description describe() {
        return tw::describe<Place>(component_name)
            .field("position", &Place::position)
            .field("size", &Place::size);
    }
};

struct Drift {
    Vec2 velocity;
    Vec2 growth;

    static constexpr std::string_view component_name = "drift";
    static Description describe() {
        return tw::describe<Drift>(component_name)
            .field("velocity", &Drift::velocity)
            .field("growth", &Drift::growth);
    }
};

/// The same entities on both sides.
struct Twins {
    Twins(std::uint32_t count, std::uint32_t capacity)
        : world(must(World::make({.max_entities = capacity}))) {
        must(world->define<Place>());
        must(world->define<Drift>());
        registry.storage<Place>().reserve(capacity);
        registry.storage<Drift>().reserve(capacity);
        Random random(seed());
        for (std::uint32_t made = 0; made < count; ++made) {
            const Place place{{random.uniform(0, 1000), random.uniform(0, 1000)}, {}};
            const Drift drift{{random.uniform(-1, 1), random.uniform(-1, 1)}, {}};
            ours.push_back(must(world->create(place, drift)));
            theirs.push_back(create_theirs(place, drift));
        }
    }

    entt::entity create_theirs(const Place& place, const Drift& drift) {
        const entt::entity entity = registry.create();
        registry.emplace<Place>(entity, place);
        registry.emplace<Drift>(entity, drift);
        return entity;
    }

    void require_equal() const {
        for (std::size_t index = 0; index < ours.size(); ++index) {
            require(world->find<Place>(ours[index])->position == registry.get<Place>(theirs[index]).position,
                    "the entities differ");
        }
    }

    std::unique_ptr<World> world;
    entt::registry registry;
    std::vector<Entity> ours;
    std::vector<entt::entity> theirs;
};

/// The plainest archive EnTT accepts: bytes into a reused buffer.
struct Archive {
    std::byte* at;
    bool reading;

    template <class T>
    void operator()(T&& value) {
        constexpr bool writable =
            std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;
        if (!writable || !reading) {
            std::memcpy(at, &value, sizeof value);
        } else if constexpr (writable) {
            std::memcpy(&value, at, sizeof value);
        }
        at += sizeof value;
    }
};

const Row iterate("world/iterate", [](std::string_view row) {
    constexpr std::uint32_t count = 100'000;
    Twins twins(count, count);
    const auto move = [](Place& place, const Drift& drift) { place.position += drift.velocity * (1.0 / 60); };
    const auto ours = [&] {
        twins.world->each<Place, Drift>(
            [&](Entity, Place& place, const Drift& drift) { move(place, drift); });
    };
    const auto theirs = [&] { twins.registry.view<Place, const Drift>().each(move); };
    compare(row, {"ours", ours}, {{"EnTT view", theirs}}, {.target = 2, .runs = 301});
    twins.require_equal();
});

const Row churn("world/churn", [](std::string_view row) {
    constexpr std::uint32_t count = 10'000;
    Twins twins(count, count * 100 / 99);
    Random random(seed());
    std::vector<std::uint32_t> victims(count);
    for (std::uint32_t& victim : victims) victim = random.integer(0, count - 1);
    const auto ours = [&] {
        for (const std::uint32_t victim : victims) {
            twins.world->destroy(twins.ours[victim]);
            twins.ours[victim] = *twins.world->create(Place{{1.0 * victim, 0}, {}}, Drift{});
        }
    };
    const auto theirs = [&] {
        for (const std::uint32_t victim : victims) {
            twins.registry.destroy(twins.theirs[victim]);
            twins.theirs[victim] = twins.create_theirs(Place{{1.0 * victim, 0}, {}}, Drift{});
        }
    };
    compare(row, {"ours", ours}, {{"EnTT", theirs}}, {.target = 2});
    twins.require_equal();
});

const Row snapshot("world/snapshot", [](std::string_view row) {
    constexpr std::uint32_t count = 10'000;
    Twins twins(count, count);
    WorldSnapshot taken;
    const auto ours = [&] {
        must(twins.world->snapshot(taken));
        must(twins.world->restore(taken));
    };
    std::vector<std::byte> buffer(count * 2 * (sizeof(Place) + sizeof(Drift)));
    const auto theirs = [&] {
        Archive out{buffer.data(), false};
        entt::snapshot(twins.registry).get<entt::entity>(out).get<Place>(out).get<Drift>(out);
        twins.registry.clear();
        twins.registry.storage<entt::entity>().clear();
        Archive in{buffer.data(), true};
        entt::snapshot_loader(twins.registry).get<entt::entity>(in).get<Place>(in).get<Drift>(in);
    };
    compare(row, {"ours", ours}, {{"EnTT snapshot", theirs}}, {.target = 10});
    twins.require_equal();
});

}  // namespace
}  // namespace tw::bench
