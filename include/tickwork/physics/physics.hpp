#pragma once

#include <tickwork/physics/backend.hpp>
#include <tickwork/physics/query.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace tw {

class Hasher;
class Vocabulary;

/// The bodies, springs and scenery of one world. All that affects a later tick is in the `State` it is given,
/// so restoring that state rewinds it. Only `make`, `set_scenery` and saves allocate.
///
/// A call that returns a `Result` refuses a stale handle or a senseless value and then changes nothing.
/// Getters give default values for a stale handle.
class Physics {
public:
    [[nodiscard]] static Result<std::unique_ptr<Physics>> make(State& state,
                                                               const PhysicsSettings& settings = {},
                                                               const PhysicsFactories& factories = {});
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics();

    /// With every limit filled in.
    [[nodiscard]] const PhysicsSettings& settings() const { return scene_.settings; }
    [[nodiscard]] Vec2 gravity() const { return scene_.gravity; }
    [[nodiscard]] Result<> set_gravity(Vec2 gravity);
    /// How many ticks ran out of budget or of room for contacts.
    [[nodiscard]] std::uint64_t overloaded_ticks() const { return scene_.overloaded_ticks; }
    /// Hashes what is alive, whatever slots it lives in.
    void hash(Hasher& hasher) const;
    /// All but the scenery and the time, between ticks.
    [[nodiscard]] Value save(const Vocabulary& vocabulary) const;
    /// Fills a world that has its scenery and has had no body. It goes on as the saved one would, bit for
    /// bit. After a failure it is fit only to be destroyed.
    [[nodiscard]] Result<> load(const Value& saved, double time, Vocabulary& vocabulary);

    // Bodies

    /// `tag` is the caller's own; events, queries and poses give it back.
    [[nodiscard]] Result<BodyId> create(const BodyDef& def, const Shape& shape, std::uint64_t tag = 0);
    /// Also destroys its springs. False if the handle was stale.
    bool destroy(BodyId body);
    [[nodiscard]] bool contains(BodyId body) const { return scene_.bodies.find(body) != nullptr; }
    [[nodiscard]] std::size_t body_count() const { return scene_.bodies.live().size(); }
    /// For reading many bodies at once. `motion` has the present pose.
    [[nodiscard]] const BodyStore& bodies() const { return scene_.bodies; }

    /// The body as it is now.
    [[nodiscard]] BodyDef read(BodyId body) const;
    /// Sets every field; those that are as `read` gave them disturb nothing.
    [[nodiscard]] Result<> write(BodyId body, const BodyDef& def);
    /// Sets one field, as in `set(body, &BodyDef::mass, 2)`. The named setters are quicker.
    template <class T>
    [[nodiscard]] Result<> set(BodyId body, T BodyDef::* field, std::type_identity_t<T> value) {
        BodyDef def = read(body);
        def.*field = value;
        return write(body, def);
    }

    [[nodiscard]] Motion motion(BodyId body) const {
        const Body* found = scene_.bodies.find(body);
        if (!found) return {};
        return found->flags.has(BodyFlag::in_flight) ? backend_->motion(body.index) : found->motion;
    }
    [[nodiscard]] Vec2 position(BodyId body) const { return part_of_motion(body, &Motion::position); }
    [[nodiscard]] Vec2 velocity(BodyId body) const { return part_of_motion(body, &Motion::velocity); }
    [[nodiscard]] double angle(BodyId body) const { return part_of_motion(body, &Motion::angle); }
    [[nodiscard]] double spin(BodyId body) const { return part_of_motion(body, &Motion::spin); }
    [[nodiscard]] Vec2 center_of_mass(BodyId body) const;
    [[nodiscard]] Rect bounds(BodyId body) const;
    /// Its points are valid until a body is next made or reshaped.
    [[nodiscard]] ShapeView shape(BodyId body) const;
    [[nodiscard]] std::uint64_t tag(BodyId body) const;
    [[nodiscard]] bool asleep(BodyId body) const;
    [[nodiscard]] Footing footing(BodyId body) const;
    [[nodiscard]] PhysicsEventKinds listening(BodyId body) const;

    /// Teleports.
    [[nodiscard]] Result<> set_position(BodyId body, Vec2 position);
    [[nodiscard]] Result<> set_angle(BodyId body, double angle);
    /// A fixed body ignores these two, and impulses and forces.
    [[nodiscard]] Result<> set_velocity(BodyId body, Vec2 velocity);
    [[nodiscard]] Result<> set_spin(BodyId body, double spin);
    [[nodiscard]] Result<> set_thrust(BodyId body, Vec2 thrust);
    [[nodiscard]] Result<> set_shape(BodyId body, const Shape& shape);
    /// Changes the momentum at once. Given a `point` in the world, it turns the body too.
    [[nodiscard]] Result<> apply_impulse(BodyId body, Vec2 impulse, std::optional<Vec2> point = {});
    /// Pushes at the centre of mass until the end of this tick or, between ticks, of the next.
    [[nodiscard]] Result<> apply_force(BodyId body, Vec2 force);
    /// Says which events to report for this body; none at first.
    void listen(BodyId body, PhysicsEventKinds kinds);

    // Springs

    /// With a null `b`, the spring ends at `def.anchor`.
    [[nodiscard]] Result<SpringId> create_spring(BodyId a, BodyId b, const SpringDef& def);
    bool destroy(SpringId spring);
    [[nodiscard]] Result<> write(SpringId spring, const SpringDef& def);
    /// `springs().find(id)` reads one.
    [[nodiscard]] const SpringStore& springs() const { return scene_.springs; }
    [[nodiscard]] double length(SpringId spring) const;

    // Scenery

    /// Makes a map's solid tiles and objects collide. Both must outlive their use here; either may be null.
    void set_scenery(const Map* map, const TileEdits* edits = nullptr);
    /// Call after editing the tiles inside `area`, in pixels.
    void scenery_changed(const Rect& area);
    [[nodiscard]] const Scenery& scenery() const { return scene_.scenery; }

    // Time

    [[nodiscard]] double time() const { return scene_.clock.now; }
    /// Starts a tick that runs from now until `end_time`.
    void begin_tick(double end_time);
    /// Moves on to `time`, at most the tick's end, but returns early with events that bodies listen for. Call
    /// it again until it returns none. The events stay valid, whatever is done to bodies, until the next
    /// call.
    [[nodiscard]] std::span<const PhysicsEvent> advance(double time);
    /// A whole tick, for use without a world.
    void step(double seconds, FunctionRef<void(const PhysicsEvent&)> on_event);
    void step(double seconds);

    /// Calls `visit(tag, position, angle)` for each body whose pose may have changed since the last call.
    template <class Visitor>
    void take_moved(Visitor&& visit) {
        backend_->publish();
        scene_.bodies.take_moved(
            [&](const Body& body) { visit(body.tag, body.motion.position, body.motion.angle); });
    }

    // Queries. They never change what happens later, and find nothing for senseless arguments.

    /// The first surface on the way from `from` to `to`. What the ray starts inside is ignored.
    [[nodiscard]] std::optional<QueryHit> cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
    /// The same for a circle, box or convex polygon.
    [[nodiscard]] std::optional<QueryHit> cast_shape(const ShapeView& shape, Vec2 from, Vec2 to,
                                                     const QueryFilter& filter = {}, double angle = 0) const;

    /// Each of these visits the bodies that it overlaps, by index, and then the map, at most once. The
    /// visitor may do anything.
    using HitVisitor = FunctionRef<void(const QueryHit&)>;
    void query_point(Vec2 point, HitVisitor visit, const QueryFilter& filter = {}) const;
    void query_area(const Rect& area, HitVisitor visit, const QueryFilter& filter = {}) const;
    void query_shape(const ShapeView& shape, Vec2 position, HitVisitor visit, const QueryFilter& filter = {},
                     double angle = 0) const;

private:
    Physics(State& state, const PhysicsSettings& resolved);

    template <class T>
    [[nodiscard]] T part_of_motion(BodyId body, T Motion::* field) const {
        const Body* found = scene_.bodies.find(body);
        if (!found) return {};
        if (!found->flags.has(BodyFlag::in_flight)) return found->motion.*field;
        return backend_->motion(body.index).*field;
    }
    /// Brings `Body::motion` up to date before a write.
    void catch_up(std::uint32_t index);
    template <class T>
    [[nodiscard]] Result<> set_motion(BodyId body, T Motion::* field, T value, BodyChange change,
                                      std::string_view name);
    void spring_changed(const Spring& spring);
    void clear_forces();
    [[nodiscard]] Result<> load_bodies(const Value& saved, Vocabulary& vocabulary);
    [[nodiscard]] Result<> load_springs(const Value& saved);

    PhysicsScene scene_;
    /// The bodies that have a force this tick.
    Array<std::uint32_t> forced_;
    std::unique_ptr<PhysicsBackend> backend_;
    /// What the queries in progress found, innermost last.
    mutable std::vector<BodyId> found_;
};

}  // namespace tw
