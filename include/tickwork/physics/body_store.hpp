#pragma once

#include <tickwork/core/pool.hpp>
#include <tickwork/core/state.hpp>
#include <tickwork/physics/body.hpp>
#include <tickwork/physics/event.hpp>
#include <tickwork/physics/settings.hpp>
#include <tickwork/physics/shape.hpp>

#include <cstdint>
#include <span>

namespace tw {

enum class BodyFlag : std::uint8_t {
    fixed,
    kinematic,
    sensor,
    one_way,
    drop_through,
    upright,
    asleep,     ///< Set and cleared by the backend.
    in_flight,  ///< Set by a backend while `Body::motion` may be out of date; see `PhysicsBackend::motion`.
    moved,      ///< The body is on the list of poses to publish.
    forced,     ///< The body is on the list of forces to clear.
};
using BodyFlags = Flags<BodyFlag>;

/// A body as backends see it. `BodyDef` explains the fields. The most used come first.
struct alignas(State::alignment) Body {
    Motion motion;
    BodyFlags flags;
    ShapeKind kind = ShapeKind::none;
    std::uint16_t point_count = 0;
    std::uint32_t generation = 0;  ///< Odd while the body lives.
    PhysicsEventKinds listening;

    Vec2 half;  ///< As `ShapeView::half`.
    Vec2 offset;
    CollisionLayers layers;
    CollisionLayers mask;
    std::uint64_t tag = 0;
    double gravity_scale = 1;
    double max_slope = 0;

    Vec2 acceleration;
    Vec2 force;  ///< Acts until the tick ends.
    double drag = 0;
    double terminal_velocity = 0;
    double top_speed = 0;
    double elasticity = 0;

    double mass = 1;
    double friction = 0;
    Vec2 thrust;
    double thrust_acceleration = 0;
    double thrust_deceleration = 0;
    SpringId first_spring;
    std::uint32_t first_point = 0;
    std::uint32_t link = 0;  ///< Its place among the live bodies, or the next free slot.

    [[nodiscard]] bool alive() const { return generation % 2 == 1; }
    /// Moved by forces and contacts.
    [[nodiscard]] bool dynamic() const { return !flags.has_any({BodyFlag::fixed, BodyFlag::kinematic}); }
    [[nodiscard]] double inverse_mass() const { return dynamic() ? 1 / mass : 0; }
    /// Its acceleration in free flight.
    [[nodiscard]] Vec2 pull(Vec2 gravity) const {
        return dynamic() ? gravity * gravity_scale + acceleration + force / mass : Vec2{};
    }
    /// Where the shape's origin is when the body has the pose `at`.
    [[nodiscard]] Vec2 origin(const Motion& at) const {
        return at.position + (at.angle == 0 ? offset : rotated(offset, at.angle));
    }
    /// Whether layers and masks let it meet `other`, or the map.
    [[nodiscard]] bool meets(const Body& other) const {
        return layers.has_any(other.mask) && other.layers.has_any(mask);
    }
    [[nodiscard]] bool meets_scenery() const { return mask.has(CollisionLayer::scenery); }
};

/// The bodies of a world. A body keeps its index for life, so backends can keep arrays beside this one.
class BodyStore {
public:
    BodyStore(State& state, const PhysicsSettings& settings);

    [[nodiscard]] std::uint32_t capacity() const { return bodies_.capacity(); }
    /// One more than the highest index ever used.
    [[nodiscard]] std::uint32_t extent() const { return bodies_.size(); }
    /// The indices of the live bodies.
    [[nodiscard]] std::span<const std::uint32_t> live() const { return live_.span(); }

    [[nodiscard]] Body& operator[](std::uint32_t index) const { return bodies_[index]; }
    [[nodiscard]] BodyId id(std::uint32_t index) const { return {index, bodies_[index].generation}; }
    /// The body, or null if the handle is stale or null.
    [[nodiscard]] Body* find(BodyId id) const {
        const bool found =
            id.index < extent() && bodies_[id.index].generation == id.generation && id.generation % 2 == 1;
        return found ? &bodies_[id.index] : nullptr;
    }

    /// Every slot: the live ones in their order, then the free ones in the order they will be reused.
    [[nodiscard]] std::vector<BodyId> slots() const;

    /// Its points are valid until a body is next added or reshaped.
    [[nodiscard]] ShapeView shape(const Body& body) const {
        return {body.kind, body.half, {points_.data() + body.first_point, body.point_count}};
    }
    /// The centre of mass, relative to the position, at angle zero.
    [[nodiscard]] Vec2 local_center(const Body& body) const { return body.offset + centroid(shape(body)); }
    /// The upright rectangle around the body when it has the pose `at`.
    [[nodiscard]] Rect bounds(const Body& body, const Motion& at) const {
        return tw::bounds(shape(body), body.origin(at), at.angle);
    }

    /// Says that the pose in `Body::motion` is new, so that it gets published.
    void mark_moved(std::uint32_t index) {
        BodyFlags& flags = bodies_[index].flags;
        if (flags.has(BodyFlag::moved)) return;
        flags.set(BodyFlag::moved);
        moved_.push_back(index);
    }
    /// Calls `visit(body)` for each live body marked since the last call.
    template <class Visitor>
    void take_moved(Visitor&& visit) {
        for (const std::uint32_t index : moved_) {
            Body& body = bodies_[index];
            body.flags.set(BodyFlag::moved, false);
            if (body.alive()) visit(body);
        }
        moved_.clear();
    }

    // Only `Physics` calls these.

    /// A default body with a valid shape.
    [[nodiscard]] Result<std::uint32_t> add(const ShapeView& shape);
    /// On failure the body keeps its shape.
    [[nodiscard]] Result<> reshape(std::uint32_t index, const ShapeView& shape);
    void remove(std::uint32_t index);

private:
    struct Header;

    [[nodiscard]] Result<> check_room(const ShapeView& shape, std::uint32_t freed) const;
    void store_shape(std::uint32_t index, const ShapeView& shape);
    void release_points(Body& body);
    void compact_points();

    Array<Body> bodies_;
    Array<std::uint32_t> live_;
    Array<std::uint32_t> moved_;
    Array<Vec2> points_;
    Header* header_;
    std::string point_limit_;
};

/// The springs of a world, each on a list at both of its bodies, where the highest slot comes first.
class SpringStore {
public:
    SpringStore(State& state, BodyStore& bodies, const PhysicsSettings& settings);

    [[nodiscard]] std::uint32_t size() const { return pool_.size(); }
    [[nodiscard]] std::uint32_t capacity() const { return pool_.capacity(); }
    /// The spring, or null if the handle is stale or null.
    [[nodiscard]] Spring* find(SpringId id) const { return pool_.find(id); }

    /// Calls `visit(id, spring)` for every spring. It may remove the one it is given.
    template <class Visitor>
    void each(Visitor&& visit) const {
        for (std::uint32_t index = 0; size() > 0 && index < pool_.extent(); ++index) {
            if (const SpringId id = pool_.handle_at(index)) visit(id, pool_[index]);
        }
    }
    /// The same for the springs of one body.
    template <class Visitor>
    void each_of(std::uint32_t body, Visitor&& visit) const {
        for (SpringId id = (*bodies_)[body].first_spring; id;) {
            Spring& spring = pool_[id.index];
            const SpringId next = spring.a.index == body ? spring.next_of_a : spring.next_of_b;
            visit(id, spring);
            id = next;
        }
    }

    [[nodiscard]] Result<SpringId> add(BodyId a, BodyId b, const SpringDef& def);
    /// A backend calls this for a spring that snaps.
    void remove(SpringId id);

    /// As `Pool::slots`.
    [[nodiscard]] std::vector<SpringId> slots() const { return pool_.slots(); }
    /// Fills an empty store with `springs`, which take the live slots from the lowest up.
    [[nodiscard]] Result<> rebuild(std::span<const SpringId> slots, std::span<const Spring> springs);

private:
    /// The link, on the list of `body`, that leads to the first spring whose slot is not above `index`.
    [[nodiscard]] SpringId& link_to(std::uint32_t index, std::uint32_t body) const;
    void link(SpringId id);

    BodyStore* bodies_;
    Pool<Spring, SpringTag> pool_;
};

}  // namespace tw
