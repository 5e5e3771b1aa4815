#pragma once

#include <tickwork/core/passkey.hpp>
#include <tickwork/core/random.hpp>
#include <tickwork/physics/physics.hpp>
#include <tickwork/world/context.hpp>
#include <tickwork/world/entities.hpp>
#include <tickwork/world/tween.hpp>
#include <tickwork/world/variables.hpp>
#include <tickwork/world/world_options.hpp>

#include <memory>
#include <optional>

namespace tw {

class Inbox;

namespace detail {
struct WorldParts;
}

/// Rises when the same start and inputs stop giving the same hashes.
inline constexpr int simulation_version = 1;

/// What to spawn. With a recipe, the rest is applied over it. The first use of a file or a name loads it.
struct EntityDef {
    std::string_view recipe;
    std::string_view name;
    Entity parent;
    Vec2 position;
    double angle = 0;
    Vec2 scale{1, 1};
    /// A shape, a velocity or a `body` gives the entity a body. A child's body only follows its parent.
    Shape shape;
    Vec2 velocity;
    /// Its position and angle are ignored.
    std::optional<BodyDef> body;
    /// A colour or a sprite gives it a `Visual`, a character an `Actor`.
    std::optional<Color> color;
    std::string_view sprite;
    std::string_view character;
    std::string_view behaviour;
};

/// Narrows `World::select`.
struct Selection {
    /// Only entities with this component.
    Name component;
    /// If not empty, only those whose body is on one of these layers.
    CollisionLayers layers;
    /// Only those whose `Status` has all of `flags` and none of `without`.
    StateFlags flags;
    StateFlags without;
};

enum class Clock : std::uint8_t {
    logic,      ///< Behaviours, states and timers.
    physics,    ///< Bodies.
    animation,  ///< Sprites and tweens.
};

/// A world at one moment. It is good for this build only, and reusing one reuses its buffers.
struct WorldSnapshot {
    StateSnapshot state;
    /// The anonymous callbacks that the state refers to, by slot; most are null.
    std::vector<std::shared_ptr<const Handler>> timer_callbacks;
    std::vector<std::shared_ptr<const Handler>> listener_callbacks;
    /// Identifies the map, the tick rate and the generation of the assets.
    std::uint64_t setting = 0;
    std::uint32_t births = 0;
};

/// Entities, physics, messages and time, in memory that is reserved once. The same start and the same calls
/// give the same state, bit for bit. A call that fails leaves the world usable, with no half-made entity.
class World : public Entities {
public:
    [[nodiscard]] static Result<std::unique_ptr<World>> make(std::shared_ptr<Context> context,
                                                             WorldOptions options = {});
    /// With a context of its own.
    [[nodiscard]] static Result<std::unique_ptr<World>> make(WorldOptions options = {});
    ~World();

    [[nodiscard]] Context& context() const { return *context_; }
    [[nodiscard]] const std::shared_ptr<Context>& shared_context() const { return context_; }
    /// As given, with the map's properties applied.
    [[nodiscard]] const WorldOptions& options() const { return options_; }
    /// Reserves room for the component types that the context has gained since this world was made.
    void adopt_components();
    /// Defines a component type in the context and makes room for it here. This is loading: it allocates.
    template <Component T>
    [[nodiscard]] Result<> define(ComponentOptions options = {}) {
        TW_TRY(context_->define<T>(options));
        adopt_components();
        return {};
    }
    /// All the memory that the world has reserved, its map aside.
    [[nodiscard]] std::size_t reserved_bytes() const;

    // Spawning

    [[nodiscard]] Result<Entity> spawn(const EntityDef& def = {});
    /// Spawns with further components.
    template <Component... Ts>
    [[nodiscard]] Result<Entity> spawn(const EntityDef& def, const Ts&... components) {
        TW_LET(entity, spawn(def));
        Result<> added;
        ((added = added.and_then([&] { return add(entity, components).transform([](auto*) {}); })), ...);
        if (added) return entity;
        destroy(entity);
        return fail(std::move(added).error());
    }
    /// Spawns a recipe that has no name; `def.recipe` is ignored.
    [[nodiscard]] Result<Entity> spawn(const Recipe& recipe, const EntityDef& def);

    /// An entity with this name, or null.
    [[nodiscard]] Entity named(Name name) const;
    /// Calls `visit` for each entity that fits.
    void select(const Selection& selection, FunctionRef<void(Entity)> visit);
    /// The flags of its `Status`; none if it has none.
    [[nodiscard]] StateFlags flags(Entity entity) const;
    [[nodiscard]] Result<> set_flags(Entity entity, StateFlags flags, bool on = true);
    /// Swaps the entity's behaviour and keeps its data. An empty name leaves it without.
    [[nodiscard]] Result<> set_behaviour(Entity entity, std::string_view behaviour);
    /// The entity's behaviour, or null.
    [[nodiscard]] const Behaviour* behaviour(Entity entity) const;

    // Fields by name, for specs, tools and Python

    /// Copies a component into `out`, which has the size of `Context::description`'s struct. False if it has
    /// none.
    bool read_bytes(Entity entity, Name component, std::span<std::byte> out) const;
    /// Validates and sets a whole component, adding it if it is missing. Transforms and bodies go through
    /// their setters; other managed components are refused.
    [[nodiscard]] Result<> write_bytes(Entity entity, Name component, std::span<const std::byte> bytes);
    /// A component's fields.
    [[nodiscard]] Result<Value> read(Entity entity, std::string_view component) const;
    /// Sets the fields that `values` names, adding the component if it is missing.
    [[nodiscard]] Result<> write(Entity entity, std::string_view component, const Value& values);
    /// The entity and its components, or the whole world, as lines of text.
    [[nodiscard]] std::string to_string(Entity entity) const;
    [[nodiscard]] std::string to_string() const;

    // Place. These are relative to the parent. Getters give the defaults for an entity that is not alive.

    [[nodiscard]] Vec2 position(Entity entity) const;
    [[nodiscard]] double angle(Entity entity) const;
    [[nodiscard]] Vec2 scale(Entity entity) const;
    /// Teleports: nothing on the way is hit, and drawing does not interpolate.
    [[nodiscard]] Result<> set_position(Entity entity, Vec2 position);
    [[nodiscard]] Result<> set_angle(Entity entity, double angle);
    /// Scales what is drawn and where children are, but not the body's shape.
    [[nodiscard]] Result<> set_scale(Entity entity, Vec2 scale);
    /// Like `set_position` and `set_angle`, but drawn as a smooth move from the last tick's pose.
    [[nodiscard]] Result<> move_to(Entity entity, Vec2 position, std::optional<double> angle = {});
    /// From the entity's own coordinates to the world's, as of now.
    [[nodiscard]] Affine world_pose(Entity entity) const;
    /// The same as drawn, `alpha` of the way between the last two ticks.
    [[nodiscard]] Affine drawn_pose(Entity entity, double alpha) const;

    /// Makes `child` the last child of `parent`, or a root if that is null. Its local transform stays as it
    /// is. Fails for a cycle, and for a child whose body is neither fixed nor kinematic.
    [[nodiscard]] Result<> set_parent(Entity child, Entity parent);
    [[nodiscard]] Entity parent(Entity entity) const;
    /// Visits those that were its children when this began and are still alive.
    void each_child(Entity entity, FunctionRef<void(Entity)> visit);

    // Bodies. Create and destroy them here; for everything else use `physics` with `body(entity)`.

    [[nodiscard]] Physics& physics() { return *physics_; }
    [[nodiscard]] const Physics& physics() const { return *physics_; }
    /// The entity's body, or null.
    [[nodiscard]] BodyId body(Entity entity) const {
        const BodyLink* const link = find<BodyLink>(entity);
        return link ? link->id : BodyId();
    }
    /// The entity that a physics event or query names by its tag; null for the map.
    [[nodiscard]] static Entity entity_of(std::uint64_t tag) { return Entity::from_bits(tag); }
    /// The entity's body, made without a shape if it has none.
    [[nodiscard]] Result<BodyId> obtain_body(Entity entity);
    [[nodiscard]] Result<> set_shape(Entity entity, const Shape& shape);
    [[nodiscard]] Vec2 velocity(Entity entity) const { return physics_->velocity(body(entity)); }
    /// Gives the entity a body if it has none. A child has no velocity of its own.
    [[nodiscard]] Result<> set_velocity(Entity entity, Vec2 velocity);
    /// A spring between two entities with bodies or, if `b` is null, from `a` to `def.anchor`.
    [[nodiscard]] Result<SpringId> spring(Entity a, Entity b, const SpringDef& def = {});

    // Messages. A message to an entity goes to its listeners, its behaviour, its top state, then the
    // context's receivers and the world-wide listeners, until one consumes it.

    /// Delivers at once. True if it was consumed.
    bool send(const Message& message);
    /// Delivers later: with no delay at the start of the next tick, otherwise at the exact time, with physics
    /// advanced to it. It is dropped if its target is destroyed first.
    [[nodiscard]] Result<Timer> post(const Message& message, Schedule schedule = {});
    /// Calls `handler` once after `seconds`, or every `seconds`, unless `owner` is given and destroyed first.
    [[nodiscard]] Result<Timer> after(double seconds, Handler handler, Entity owner = {});
    [[nodiscard]] Result<Timer> every(double seconds, Handler handler, Entity owner = {});
    [[nodiscard]] Result<Listener> listen(Topic topic, Handler handler, ListenOptions options = {});
    /// Each is false if the handle was stale.
    bool cancel(Timer timer);
    bool cancel(Listener listener);
    bool cancel(Tween tween);
    /// Seconds until the timer is due, if it is pending.
    [[nodiscard]] std::optional<double> remaining(Timer timer) const;
    /// The only part of a world that other threads may touch.
    [[nodiscard]] Inbox& inbox();

    /// Starts a tween, which replaces any other on the same field.
    [[nodiscard]] Result<Tween> tween(Entity entity, const TweenOptions& options);

    // Time

    /// Runs whole ticks. It stops after a tick in which a callback failed or threw, and returns that error;
    /// the tick is complete and the world usable. Fails inside a callback or an `each`.
    [[nodiscard]] Result<> step(std::int64_t ticks = 1);
    /// True inside a tick, a handler or an `each`, where the world cannot step, snapshot, restore or save.
    [[nodiscard]] bool busy() const { return deferring(); }
    /// Ticks completed.
    [[nodiscard]] std::int64_t ticks() const;
    /// Seconds on a clock since the world began; in a timer or a collision, the exact time of that.
    [[nodiscard]] double time(Clock clock = Clock::logic) const;
    /// How fast a clock runs, from 0 to 1,000. Changes take effect from the next tick.
    [[nodiscard]] Result<> set_clock_scale(Clock clock, double scale);
    [[nodiscard]] double clock_scale(Clock clock) const;
    void set_paused(Clock clock, bool paused);
    [[nodiscard]] bool paused(Clock clock) const;

    /// For callbacks, which cannot return errors: a failure becomes the result of the running or the next
    /// `step`. True if there was none.
    template <class T>
    bool check(const Result<T>& result) {
        if (!result) [[unlikely]]
            report(result.error());
        return result.has_value();
    }
    /// Keeps the first error for `step` to return.
    void report(const Error& error) const;
    /// Returns and forgets the error that `report` kept.
    [[nodiscard]] Result<> take_error() const;
    /// Runs a user's code, reporting an exception as an error.
    template <class Code>
    void guard(Code&& code) const {
        try {
            code();
        } catch (...) {
            report_exception();
        }
    }
    /// If set, is told as each part of a tick begins, and with no name when the tick ends. For profilers.
    std::function<void(std::string_view)> phase_observer;

    // Sound. It is not part of the simulation, so nothing can be read back.

    /// Plays a sound once: a spec's name, a file's path, or a built-in one such as "stock:coin". The first
    /// use loads it. A failure becomes the result of the running or the next `step`. No name plays nothing.
    template <std::convertible_to<std::string_view> Source>
    void play(const Source& sound, const SoundCue& cue = {}) {
        if (Name(sound) && check(context_->sounds.load(sound))) play(Name(sound), cue);
    }
    void play(Name sound, const SoundCue& cue = {});
    /// Chooses the music, or with no name silence. It is kept in the variable "music", so it rewinds and
    /// saves.
    [[nodiscard]] Result<> set_music(std::string_view music);
    /// What `set_music` chose, or else the map's `music` property; nothing if neither has a say.
    [[nodiscard]] std::optional<std::string_view> music() const;

    // Other state

    [[nodiscard]] Random& random();
    [[nodiscard]] Variables& variables();
    [[nodiscard]] const Variables& variables() const;

    /// The map, or null.
    [[nodiscard]] const Map* map() const;
    /// Its tiles as they are now; null without a map.
    [[nodiscard]] const TileEdits* tile_edits() const;
    /// The tile in a cell of the tile layer with this name, as a Tiled id with its flip bits; zero if none.
    [[nodiscard]] Result<std::uint32_t> tile(std::string_view layer, Vec2i cell) const;
    /// Changes a cell, for drawing and physics. The change rewinds and saves with the world.
    [[nodiscard]] Result<> set_tile(std::string_view layer, Vec2i cell, std::uint32_t tile);
    /// The entity that stands for the map object with this id, or null.
    [[nodiscard]] Entity object_entity(std::uint32_t object) const;
    /// If the map has a `stream_margin`, spawns the objects near these areas and drops those far from them,
    /// up to its `stream_budget` in one call. A game calls this each tick with what its cameras see.
    void stream_around(std::span<const Rect> areas);

    /// Keeps an object for the life of the world, for a module's scratch memory or its views of `state`.
    void attach(Name key, std::shared_ptr<void> object);
    /// What was attached under `key`, which must be a `T`; or null.
    template <class T>
    [[nodiscard]] T* attachment(Name key) const {
        return static_cast<T*>(find_attachment(key));
    }

    // Snapshots, hashes and saves

    [[nodiscard]] Result<> snapshot(WorldSnapshot& into) const;
    [[nodiscard]] Result<WorldSnapshot> snapshot() const;
    /// Whether `restore` would accept it: it must be of a world with the same options and assets.
    [[nodiscard]] Result<> accepts(const WorldSnapshot& snapshot) const;
    /// Runs no hooks and does not allocate.
    [[nodiscard]] Result<> restore(const WorldSnapshot& snapshot);
    /// Visits the anonymous callbacks that the world holds now.
    void each_callback(FunctionRef<void(const std::shared_ptr<const Handler>&)> visit) const;

    [[nodiscard]] std::uint64_t hash() const;
    /// Visits what `hash` is made of: each component type in use, physics, timers and so on, by name.
    void hash_parts(FunctionRef<void(std::string_view, std::uint64_t)> visit) const;

    /// Everything, keyed by names. Fails while the world holds an anonymous callback.
    [[nodiscard]] Result<Value> save() const;
    /// A new world from what `save` gave. Fields and components that the game no longer has are dropped; new
    /// ones come from the entity's recipe, or their defaults.
    [[nodiscard]] static Result<std::unique_ptr<World>> load(std::shared_ptr<Context> context,
                                                             const Value& saved);

    /// Use `make`.
    World(Passkey<detail::WorldParts> key, std::shared_ptr<Context> context, WorldOptions options);

private:
    friend struct detail::WorldParts;

    [[nodiscard]] Result<> require_idle(std::string_view action) const;
    [[nodiscard]] void* find_attachment(Name key) const;
    void report_exception() const;

    std::shared_ptr<Context> context_;
    WorldOptions options_;
    std::unique_ptr<Physics> physics_;
    std::unique_ptr<detail::WorldParts> parts_;
};

template <Component T, class Command>
void Context::on(Topic topic, Command command) {
    on(topic, component_id<T>, [command = std::move(command)](World& world, const Message& message) mutable {
        return command(world, message.target, *world.find<T>(message.target), message);
    });
}

}  // namespace tw
