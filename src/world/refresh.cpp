// Carries edits of maps and recipes into a world that keeps running.
#include <tickwork/world/refresh.hpp>

#include <cstring>

#include "world_parts.hpp"

namespace tw {
namespace {

using Bytes = std::span<const std::byte>;

template <class T>
Bytes bytes_of(const T& value) {
    return std::as_bytes(std::span(&value, 1));
}

/// Sets the fields that differ between `before` and `after`, and leaves the rest as the game has made them.
Result<> patch_fields(World& world, Entity entity, const Description& description, Bytes before,
                      Bytes after) {
    std::vector<std::byte> live(description.size());
    if (!world.read_bytes(entity, description.name, live)) return {};
    bool changed = false;
    for (const Field& field : description.fields) {
        const Bytes wanted = after.subspan(field.offset, field.size);
        if (std::ranges::equal(before.subspan(field.offset, field.size), wanted)) continue;
        std::ranges::copy(wanted, live.begin() + field.offset);
        changed = true;
    }
    return changed ? world.write_bytes(entity, description.name, live) : Result<>();
}

Result<> patch_components(World& world, Entity entity, const Recipe& before, const Recipe& after) {
    for (const Recipe::Part& part : after.components) {
        const ComponentStore* const store = world.store(part.type);
        const Recipe::Part* const old = before.find(part.type);
        TW_TRY(old && store ? patch_fields(world, entity, store->description(), old->bytes, part.bytes)
                            : world.write_bytes(entity, part.type, part.bytes));
    }
    for (const Recipe::Part& part : before.components) {
        ComponentStore* const store = world.store(part.type);
        if (store && !after.find(part.type)) world.remove(entity, *store);
    }
    return {};
}

Result<> patch_body(World& world, Entity entity, const Recipe& before, const Recipe& after) {
    if (!after.body && !after.shape) {
        if (before.body || before.shape) world.remove(entity, *world.store(component_id<BodyLink>));
        return {};
    }
    if (!before.body && !before.shape) TW_TRY(world.obtain_body(entity));
    if (before.shape != after.shape) TW_TRY(world.set_shape(entity, after.shape));
    return patch_fields(world, entity, BodyDef::description(), bytes_of(before.body.value_or(BodyDef{})),
                        bytes_of(after.body.value_or(BodyDef{})));
}

Result<> patch(World& world, Entity entity, const Recipe& before, const Recipe& after) {
    TW_TRY(patch_components(world, entity, before, after));
    TW_TRY(patch_body(world, entity, before, after));
    const Transform& from = before.transform;
    const Transform& to = after.transform;
    if (to.position != from.position)
        TW_TRY(world.set_position(entity, world.position(entity) + to.position - from.position));
    if (to.angle != from.angle) TW_TRY(world.set_angle(entity, world.angle(entity) + to.angle - from.angle));
    if (to.scale != from.scale) TW_TRY(world.set_scale(entity, to.scale));

    // Children have no names to match by, so they are followed only while their number stays.
    std::vector<Entity> children;
    world.each_child(entity, [&](Entity child) { children.push_back(child); });
    if (children.size() != before.children.size() || children.size() != after.children.size()) return {};
    for (std::size_t index = 0; index < children.size(); ++index) {
        TW_TRY(patch(world, children[index], before.children[index], after.children[index]));
    }
    return {};
}

Result<> follow(World& world, Entity entity, const detail::Placement& before,
                const detail::Placement& after) {
    TW_TRY(patch(world, entity, before.recipe, after.recipe));
    const MapObject& object = *after.object;
    if (object.center() == before.object->center() && object.angle == before.object->angle) return {};
    const Transform& local = after.recipe.transform;
    TW_TRY(world.set_position(entity, object.center() + rotated(local.position, object.angle)));
    return world.set_angle(entity, object.angle + local.angle);
}

/// Of the options that a map can set, only gravity can change in a running world.
Result<> follow_options(World& world, const Map& before, const Map& after) {
    WorldOptions old_options = world.options();
    WorldOptions options = world.options();
    TW_TRY(detail::apply_map_properties(before, world.context(), old_options));
    TW_TRY(detail::apply_map_properties(after, world.context(), options));
    if (options.physics != old_options.physics || options.partitioner != old_options.partitioner) {
        world.context().log.write(LogLevel::warning, "{}: its new physics applies when it is next entered",
                                  after.file);
    }
    return options.gravity == old_options.gravity ? Result<>() : world.physics().set_gravity(options.gravity);
}

}  // namespace

Result<> detail::Stage::refresh(std::shared_ptr<const Map> map) {
    TW_LET(plan, plan_stage(*map, world_.context()));
    TW_TRY(follow_options(world_, *map_, *map));
    const Value progress = save();
    std::map<std::uint32_t, const Placement*> wanted;
    for (const Placement& placement : plan.placements) wanted[placement.object->id] = &placement;

    Problems problems;
    for (std::uint32_t index = 0; index < plan_.placements.size(); ++index) {
        const Placement& before = plan_.placements[index];
        const Entity entity = fates_[index].entity;
        if (!world_.alive(entity)) continue;
        const auto after = wanted.find(before.object->id);
        if (after == wanted.end() || after->second->object->class_name != before.object->class_name) {
            world_.destroy(entity);
        } else {
            problems.check(follow(world_, entity, before, *after->second));
        }
    }

    edits_.clear();
    fates_.clear();
    if (const auto count = static_cast<std::uint32_t>(plan.placements.size()); count > fates_.capacity()) {
        fates_ = world_.state().array<Fate>("map objects", 2 * count);
    }
    adopt(std::move(map), std::move(plan));
    restore(progress);
    problems.check(spawn_waiting());
    for (std::uint32_t index = 0; index < plan_.placements.size(); ++index) {
        const Entity entity = fates_[index].entity;
        const auto is_there = [&](const Placement::Link& link) {
            return world_.find(entity, *world_.store(link.component));
        };
        if (world_.alive(entity) && std::ranges::all_of(plan_.placements[index].links, is_there))
            connect(index);
    }
    return problems.result();
}

Result<> refresh_world(World& world, const Registry<Recipe>& earlier) {
    if (world.busy()) return fail(ErrorCode::invalid_state, "cannot refresh a world during a tick");
    Problems problems;
    std::vector<std::pair<Entity, Name>> spawned;
    world.each<Origin>([&](Entity entity, const Origin& origin) {
        if (!world.find<Placed>(entity)) spawned.emplace_back(entity, origin.recipe);
    });
    for (const auto& [entity, name] : spawned) {
        const Recipe* const before = earlier.find(name);
        const Recipe* const after = world.context().recipes.find(name);
        if (before && after && world.alive(entity)) problems.check(patch(world, entity, *before, *after));
    }

    if (world.map() != nullptr) {
        detail::Stage& stage = detail::WorldParts::of(world).stage;
        const auto refresh = [&](std::shared_ptr<const Map> map) { return stage.refresh(std::move(map)); };
        problems.check(world.context().assets.load_map(world.options().map).and_then(refresh));
    }
    return problems.result();
}

}  // namespace tw
