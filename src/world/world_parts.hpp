#pragma once

#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/world/inbox.hpp>
#include <tickwork/world/world.hpp>

#include "listener_table.hpp"
#include "stage.hpp"
#include "timeline.hpp"
#include "timer_queue.hpp"
#include "tweens.hpp"

namespace tw::detail {

/// The keys that `WorldOptions::limits` may have.
[[nodiscard]] std::vector<std::string> limit_names(const Context& context);

/// The private half of a `World`: its parts, and the steps that its public functions share. Each group of
/// functions is defined in the file that its comment names.
struct WorldParts {
    explicit WorldParts(World& owner);

    [[nodiscard]] static WorldParts& of(const World& world) { return *world.parts_; }

    /// The world's protected access to managed components.
    template <Component T>
    [[nodiscard]] T* edit(Entity entity) const {
        return world.edit<T>(entity);
    }
    template <Component T>
    [[nodiscard]] Result<T*> obtain(Entity entity) {
        if (T* const existing = edit<T>(entity)) return existing;
        return world.put(entity, T{});
    }
    template <Component T, class Visit>
    void each_mutable(Visit&& visit) {
        world.walk<T>(visit, std::index_sequence<>());
    }
    [[nodiscard]] Result<std::byte*> obtain(Entity entity, ComponentStore& store) {
        return world.obtain(entity, store);
    }
    [[nodiscard]] auto& records() const { return world.records_; }

    // world.cpp

    /// A world with its map, but none of the map's objects.
    [[nodiscard]] static Result<std::unique_ptr<World>> make_empty(std::shared_ptr<Context> context,
                                                                   WorldOptions options);
    /// The limit with this name, or else `share` of `max_entities`.
    [[nodiscard]] std::uint32_t limit(std::string_view name, double share) const;
    void install_hooks();

    // spawning.cpp

    /// Gives a new entity a recipe's components, body and children.
    [[nodiscard]] Result<> build(Entity entity, const Recipe& recipe, const EntityDef& def);

    // places.cpp

    /// Sets the parts of the local pose that are not null, and the body's.
    [[nodiscard]] Result<> place(Entity entity, const Vec2* position, const double* angle, bool teleport);
    /// The transform as it is now, even in the middle of physics.
    [[nodiscard]] Transform transform_now(Entity entity) const;
    [[nodiscard]] Affine local_pose(Entity entity, double alpha) const;
    /// Fills `poses` for every node in one pass.
    void compose_poses(double alpha);
    /// The pose from `compose_poses`, or the local one of an entity that is not a node.
    [[nodiscard]] Affine composed_pose(Entity entity, double alpha) const;

    // hierarchy.cpp

    void unlink(Entity child);
    void destroy_descendants(Entity root);
    /// The entity after `entity` when the tree under `root` is walked parents first, or null.
    [[nodiscard]] Entity next_in_tree(Entity entity, Entity root) const;
    /// Visits the children or all descendants that `root` has now, skipping those destroyed meanwhile, until
    /// `visit` returns true.
    bool visit_below(Entity root, bool whole_tree, FunctionRef<bool(Entity)> visit);
    /// Fails unless the links that a save gave form trees.
    [[nodiscard]] Result<> check_links() const;

    // bodies.cpp

    /// Gives an entity that has no body one that is tagged with it.
    [[nodiscard]] Result<> link_body(Entity entity, BodyId body);
    /// Creates and links a body at the entity's pose; a child's becomes kinematic.
    [[nodiscard]] Result<BodyId> add_body(Entity entity, BodyDef def, const Shape& shape);
    [[nodiscard]] Result<> write_body(Entity entity, const BodyDef& def);
    /// Puts a child's body where the child is.
    [[nodiscard]] Result<> pin_body(BodyId body, const Affine& pose);
    void pin_child_bodies();
    void publish_bodies();
    /// Makes the entity's body report what its own and the world-wide listeners want.
    void listen_for(Entity entity);
    /// Makes every body report what named code and the world-wide listeners want.
    void listen_for_all();
    void dispatch(const PhysicsEvent& event);

    // messages.cpp

    [[nodiscard]] Result<Timer> schedule(const Message& message, Schedule when, Handler callback);
    /// Delivers a message whose time is filled in.
    bool route(const Message& message);
    bool deliver(const Message& message);
    bool call(const Handler& handler, const Message& message);
    void fire(Timer timer);
    void deliver_waiting_messages();
    void drop_listeners(Entity entity);

    // tick.cpp

    void tick();
    void run_systems(Phase phase, double seconds);
    void run_physics_and_timers();

    // actors.cpp

    void run_behaviours(Hook<World, Entity, double> Behaviour::* hook, double seconds);
    void execute_machines(double seconds);
    void change_machines();
    [[nodiscard]] Result<> dress(Entity entity, const Actor& actor);
    void update_actors();
    void animate_visuals(double seconds);

    World& world;
    Timeline& timeline;
    Random& random;
    Variables variables;
    TimerQueue timers;
    ListenerTable listeners;
    Tweens tweens;
    Inbox inbox;
    Stage stage;

    // Nothing below is state.

    const Description timer_fields = PendingMessage::describe();
    const Description tween_fields = TweenState::describe();
    /// By place in the `Node` store.
    std::vector<Affine> poses;
    /// Entities that `visit_below` has yet to visit, for each call in progress.
    std::vector<Entity> pending_visits;
    std::map<Name, std::shared_ptr<void>> attachments;
    std::optional<Error> error;
    int send_depth = 0;
};

}  // namespace tw::detail
