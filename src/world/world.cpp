// Makes a world, and keeps its errors and attachments.
#include <exception>

#include "world_parts.hpp"

namespace tw {
namespace detail {
namespace {

/// Small worlds get room for this many of everything, however small its share.
constexpr std::uint32_t least_room = 256;
/// `visit_below` can be nested this many times on the largest tree.
constexpr std::size_t nested_visits = 2;

Result<> validate(const WorldOptions& options, const Context& context) {
    TW_TRY(WorldOptions().write(options.read()));
    const std::vector<std::string> names = limit_names(context);
    for (const auto& [name, count] : options.limits) {
        if (!std::ranges::contains(names, name)) return fail(unknown_name("limit", name, names));
    }
    return {};
}

PhysicsSettings physics_settings(const WorldOptions& options) {
    const auto limit = [&](std::string_view name, std::uint32_t otherwise = 0) {
        const auto found = options.limits.find(name);
        return found == options.limits.end() ? otherwise : found->second;
    };
    return {
        .backend = options.physics,
        .partitioner = options.partitioner,
        .gravity = options.gravity,
        .max_bodies = limit("body", options.max_entities),
        .max_shape_points = limit("shape_points"),
        .max_springs = limit("springs"),
        .max_contacts = limit("contacts"),
        .max_events_per_tick = limit("events_per_tick"),
        .body_limit_name = "limits.body",
        .limit_prefix = "limits.",
    };
}

}  // namespace

std::vector<std::string> limit_names(const Context& context) {
    std::vector<std::string> names{"timers",     "listeners", "tweens",   "variables",    "inbox",
                                   "tile_edits", "springs",   "contacts", "shape_points", "events_per_tick"};
    names.insert(names.end(), context.components().names().begin(), context.components().names().end());
    return names;
}

WorldParts::WorldParts(World& owner)
    : world(owner),
      timeline(owner.state().value<Timeline>("time")),
      random(owner.state().value("random numbers", Random(owner.options().seed))),
      variables(owner.state(), limit("variables", 0), "limits.variables"),
      timers(owner.state(), limit("timers", 0.5)),
      listeners(owner.state(), limit("listeners", 1)),
      tweens(owner, limit("tweens", 0.25)),
      inbox(limit("inbox", 0)),
      stage(owner) {}

std::uint32_t WorldParts::limit(std::string_view name, double share) const {
    const WorldOptions& options = world.options();
    if (const auto given = options.limits.find(name); given != options.limits.end()) return given->second;
    return std::max(least_room, static_cast<std::uint32_t>(options.max_entities * share));
}

void WorldParts::install_hooks() {
    world.on_remove(component_id<Node>, [this](Entity entity) {
        destroy_descendants(entity);
        unlink(entity);
    });
    world.on_remove(component_id<BodyLink>,
                    [this](Entity entity) { world.physics().destroy(world.body(entity)); });
    world.on_remove(component_id<Placed>, [this](Entity entity) { stage.forget(entity); });
    world.on_remove(component_id<Listening>, [this](Entity entity) { drop_listeners(entity); });
    world.on_remove(component_id<Tweening>, [this](Entity entity) { tweens.cancel_all(entity); });
}

Result<std::unique_ptr<World>> WorldParts::make_empty(std::shared_ptr<Context> context,
                                                      WorldOptions options) try {
    if (!context) return fail(ErrorCode::invalid_argument, "a world needs a context");
    std::shared_ptr<const Map> map;
    if (!options.map.empty()) {
        TW_LET(loaded, context->assets.load_map(options.map));
        map = loaded;
        TW_TRY(apply_map_properties(*map, *context, options));
    }
    TW_TRY(validate(options, *context));

    auto world = std::make_unique<World>(Passkey<WorldParts>(), std::move(context), std::move(options));
    TW_LET(physics,
           Physics::make(world->state(), physics_settings(world->options()), world->context().physics));
    world->physics_ = std::move(physics);
    WorldParts& parts = of(*world);
    if (map) TW_TRY(parts.stage.load(std::move(map)));

    const auto& setups = world->context().setups;
    for (std::size_t number = 0; number < setups.size(); ++number) {
        world->guard([&] { world->check(setups[number](*world)); });
    }
    TW_TRY(world->take_error());

    // Components come last, so that the layout is the same whether a type was defined before this or after.
    world->adopt_components();
    parts.install_hooks();
    const std::size_t nodes = world->store(component_id<Node>)->capacity();
    parts.poses.reserve(nodes);
    parts.pending_visits.reserve(nodes * nested_visits);
    return world;
} catch (const std::bad_alloc&) {
    return fail(ErrorCode::limit, "there is not enough memory for a world with these limits");
}

}  // namespace detail

World::World(Passkey<detail::WorldParts> /*key*/, std::shared_ptr<Context> context, WorldOptions options)
    : Entities(options.max_entities),
      context_(std::move(context)),
      options_(std::move(options)),
      parts_(std::make_unique<detail::WorldParts>(*this)) {}

World::~World() = default;

Result<std::unique_ptr<World>> World::make(WorldOptions options) {
    return make(std::make_shared<Context>(), std::move(options));
}

Result<std::unique_ptr<World>> World::make(std::shared_ptr<Context> context, WorldOptions options) {
    TW_LET(world, detail::WorldParts::make_empty(std::move(context), std::move(options)));
    TW_TRY(world->parts_->stage.spawn_waiting());
    return std::move(world);
}

void World::adopt_components() {
    const Registry<ComponentType>& types = context_->components();
    for (std::size_t number = stores().size(); number < types.size(); ++number) {
        const ComponentType& type = types[number];
        add_store(type,
                  std::min(options_.max_entities, parts_->limit(type.description.name, type.options.share)));
    }
}

std::size_t World::reserved_bytes() const {
    const auto room = [](const auto& vector) { return vector.capacity() * sizeof(vector[0]); };
    return sizeof(World) + sizeof(detail::WorldParts) + state_.reserved_bytes() + room(parts_->poses) +
           room(parts_->pending_visits) + room(parts_->timers.callbacks) + room(parts_->listeners.callbacks) +
           2 * sizeof(Message) * parts_->limit("inbox", 0);
}

Random& World::random() {
    return parts_->random;
}
Variables& World::variables() {
    return parts_->variables;
}
const Variables& World::variables() const {
    return parts_->variables;
}

void World::attach(Name key, std::shared_ptr<void> object) {
    parts_->attachments[key] = std::move(object);
}

void* World::find_attachment(Name key) const {
    const auto found = parts_->attachments.find(key);
    return found == parts_->attachments.end() ? nullptr : found->second.get();
}

void World::report(const Error& error) const {
    if (!parts_->error) parts_->error = error;
}

void World::report_exception() const {
    try {
        throw;
    } catch (const std::exception& exception) {
        report(make_error(ErrorCode::callback, "a callback threw: {}", exception.what()));
    } catch (...) {
        report({ErrorCode::callback, "a callback threw an exception"});
    }
}

Result<> World::take_error() const {
    if (!parts_->error) return {};
    return fail(*std::exchange(parts_->error, std::nullopt));
}

Result<> World::require_idle(std::string_view action) const {
    if (!busy()) return {};
    return fail(ErrorCode::invalid_state,
                "a world cannot {} inside a tick, a callback or a loop over its entities", action);
}

}  // namespace tw
