// Spawns entities, and finds them again.
#include "world_parts.hpp"

namespace tw {
namespace detail {
namespace {

Result<> add_parts(World& world, Entity entity, const Recipe& recipe) {
    for (const Recipe::Part& part : recipe.components) {
        ComponentStore* const store = world.store(part.type);
        if (store == nullptr || store->description().size() != part.bytes.size()) {
            return fail(ErrorCode::not_found,
                        "a recipe has a component that is not defined; pass it to Context::define first");
        }
        TW_LET(bytes, WorldParts::of(world).obtain(entity, *store));
        std::ranges::copy(part.bytes, bytes);
    }
    return {};
}

/// Applies the parts of `def` that name something.
Result<> add_names(World& world, Entity entity, const EntityDef& def) {
    WorldParts& parts = WorldParts::of(world);
    Vocabulary& vocabulary = world.context().vocabulary();
    if (!def.name.empty()) {
        TW_LET(name, vocabulary.intern(def.name));
        TW_TRY(world.add(entity, Named{name}));
    }
    if (!def.sprite.empty()) {
        TW_LET(sprite, vocabulary.resolve("sprite", def.sprite));
        TW_LET(visual, parts.obtain<Visual>(entity));
        visual->sprite = sprite;
    }
    if (!def.character.empty()) {
        TW_LET(character, vocabulary.resolve("character", def.character));
        TW_LET(actor, parts.obtain<Actor>(entity));
        actor->character = character;
    }
    if (!def.behaviour.empty()) TW_TRY(world.set_behaviour(entity, def.behaviour));
    return {};
}

Result<> add_transform(World& world, Entity entity, const Transform& local, const EntityDef& def) {
    TW_TRY(world.set_scale(entity, scaled(def.scale, local.scale)));
    const Vec2 offset =
        local.position == Vec2{} ? Vec2{} : Affine::from({}, def.angle, def.scale).direction(local.position);
    const Vec2 position = def.position + offset;
    const double angle = def.angle + local.angle;
    return WorldParts::of(world).place(entity, &position, &angle, true);
}

}  // namespace

Result<> WorldParts::build(Entity entity, const Recipe& recipe, const EntityDef& def) {
    TW_TRY(add_transform(world, entity, recipe.transform, def));
    if (def.parent) TW_TRY(world.set_parent(entity, def.parent));
    TW_TRY(add_parts(world, entity, recipe));
    TW_TRY(add_names(world, entity, def));
    if (def.color) {
        TW_LET(visual, obtain<Visual>(entity));
        visual->color = *def.color;
    }

    const Shape& shape = def.shape ? def.shape : recipe.shape;
    const std::optional<BodyDef>& given = def.body ? def.body : recipe.body;
    const bool moves = def.velocity != Vec2{};
    if (shape || given || moves) {
        BodyDef body = given.value_or(BodyDef{});
        if (moves) body.velocity = def.velocity;
        TW_TRY(add_body(entity, body, shape));
    }
    if (const Actor* actor = world.find<Actor>(entity)) TW_TRY(dress(entity, *actor));
    for (const Recipe& child : recipe.children) TW_TRY(world.spawn(child, {.parent = entity}));
    return {};
}

}  // namespace detail

Result<Entity> World::spawn(const Recipe& recipe, const EntityDef& def) {
    TW_LET(entity, create());
    if (Result<> built = parts_->build(entity, recipe, def); !built) {
        // Children that were made go with it.
        destroy(entity);
        return fail(std::move(built).error());
    }
    return entity;
}

Result<Entity> World::spawn(const EntityDef& def) {
    if (def.recipe.empty()) return spawn(Recipe(), def);
    TW_LET(recipe, context_->recipe(def.recipe));
    Result<Entity> spawned = spawn(*recipe, def);
    if (!spawned) return fail(std::move(spawned).error().during("spawning a '{}'", def.recipe));
    if (Result<Origin*> noted = add(*spawned, Origin{def.recipe}); !noted) {
        destroy(*spawned);
        return fail(std::move(noted).error());
    }
    return spawned;
}

Entity World::named(Name name) const {
    const ComponentStore& names = *store(component_id<Named>);
    const auto* const values = reinterpret_cast<const Named*>(names.at(0));
    for (std::uint32_t place = 0; place < names.extent(); ++place) {
        const std::uint32_t owner = names.owners()[place];
        if (values[place].name == name && owner < ComponentStore::hole) return entity_at(owner);
    }
    return {};
}

void World::select(const Selection& selection, FunctionRef<void(Entity)> visit) {
    const Deferral deferral(*this);
    const auto offer = [&](Entity entity) {
        const StateFlags state = flags(entity);
        if (!state.has(selection.flags) || state.has_any(selection.without)) return;
        if (!selection.layers.empty()) {
            const Body* const found = physics_->bodies().find(body(entity));
            if (found == nullptr || !found->layers.has_any(selection.layers)) return;
        }
        visit(entity);
    };

    Name required = selection.component;
    if (!required && !selection.flags.empty()) required = component_id<Status>;
    if (!required && !selection.layers.empty()) required = component_id<BodyLink>;
    if (!required) return each_entity(offer);
    if (const ComponentStore* const candidates = store(required)) {
        const std::uint32_t extent = candidates->extent();
        for (std::uint32_t place = 0; place < extent; ++place) {
            if (const std::uint32_t owner = candidates->owners()[place]; owner < ComponentStore::hole)
                offer(entity_at(owner));
        }
    }
}

}  // namespace tw
