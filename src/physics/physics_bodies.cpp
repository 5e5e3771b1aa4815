// Making, reading and writing bodies.
#include <tickwork/core/fields.hpp>
#include <tickwork/physics/physics.hpp>

#include "quantities.hpp"

namespace tw {
namespace {

using detail::gone;
using detail::senseless;
using detail::sensible;

Motion motion_of(const BodyDef& def) {
    return {def.position, def.velocity, def.angle, def.spin};
}

/// `def` as a body of this shape would hold it.
Result<BodyDef> fitted(BodyDef def, ShapeKind kind) {
    TW_TRY(BodyDef::description().validate(&def));
    if (is_edged(kind) && !def.fixed && !def.kinematic) {
        if (kind == ShapeKind::outline) {
            return fail(ErrorCode::invalid_argument,
                        "a polygon that is concave, or has over {} points, needs a fixed or kinematic body",
                        max_polygon_points);
        }
        def.fixed = true;
    }
    if (def.fixed) {
        def.velocity = {};
        def.spin = 0;
    }
    return def;
}

void assign(Body& body, const BodyDef& def) {
    body.motion = motion_of(def);
    body.flags.set(BodyFlag::fixed, def.fixed);
    body.flags.set(BodyFlag::kinematic, def.kinematic);
    body.flags.set(BodyFlag::sensor, def.sensor);
    body.flags.set(BodyFlag::one_way, def.one_way);
    body.flags.set(BodyFlag::drop_through, def.drop_through);
    body.flags.set(BodyFlag::upright, def.upright);
    body.mass = def.mass;
    body.elasticity = def.elasticity;
    body.friction = def.friction;
    body.gravity_scale = def.gravity_scale;
    body.acceleration = def.acceleration;
    body.layers = def.layers;
    body.mask = def.mask;
    body.offset = def.offset;
    body.drag = def.drag;
    body.terminal_velocity = def.terminal_velocity;
    body.thrust = def.thrust;
    body.top_speed = def.top_speed;
    body.thrust_acceleration = def.thrust_acceleration;
    body.thrust_deceleration = def.thrust_deceleration;
    body.max_slope = def.max_slope;
}

BodyChanges differences(BodyDef old, const BodyDef& def) {
    BodyChanges changes;
    // Each field is copied over once compared, so that what still differs at the end is a property.
    const auto compare = [&](auto field, BodyChange change) {
        if (std::exchange(old.*field, def.*field) != def.*field) changes.set(change);
    };
    compare(&BodyDef::position, BodyChange::pose);
    compare(&BodyDef::angle, BodyChange::pose);
    compare(&BodyDef::velocity, BodyChange::velocity);
    compare(&BodyDef::spin, BodyChange::velocity);
    compare(&BodyDef::acceleration, BodyChange::forces);
    compare(&BodyDef::thrust, BodyChange::forces);
    compare(&BodyDef::gravity_scale, BodyChange::forces);
    compare(&BodyDef::offset, BodyChange::shape);
    if (old != def) changes.set(BodyChange::properties);
    return changes;
}

}  // namespace

Result<BodyId> Physics::create(const BodyDef& def, const Shape& shape, std::uint64_t tag) {
    TW_TRY(shape.validate());
    TW_LET(fit, fitted(def, shape.kind()));
    TW_LET(index, scene_.bodies.add(shape.view()));
    assign(scene_.bodies[index], fit);
    scene_.bodies[index].tag = tag;
    backend_->added(index);
    return scene_.bodies.id(index);
}

bool Physics::destroy(BodyId body) {
    const Body* found = scene_.bodies.find(body);
    if (!found) return false;
    while (found->first_spring) destroy(found->first_spring);
    backend_->removing(body.index);
    scene_.bodies.remove(body.index);
    return true;
}

BodyDef Physics::read(BodyId body) const {
    const Body* found = scene_.bodies.find(body);
    if (!found) return {};
    const Motion now = motion(body);
    return {
        .position = now.position,
        .angle = now.angle,
        .velocity = now.velocity,
        .spin = now.spin,
        .fixed = found->flags.has(BodyFlag::fixed),
        .kinematic = found->flags.has(BodyFlag::kinematic),
        .sensor = found->flags.has(BodyFlag::sensor),
        .one_way = found->flags.has(BodyFlag::one_way),
        .drop_through = found->flags.has(BodyFlag::drop_through),
        .upright = found->flags.has(BodyFlag::upright),
        .mass = found->mass,
        .elasticity = found->elasticity,
        .friction = found->friction,
        .gravity_scale = found->gravity_scale,
        .acceleration = found->acceleration,
        .layers = found->layers,
        .mask = found->mask,
        .offset = found->offset,
        .drag = found->drag,
        .terminal_velocity = found->terminal_velocity,
        .thrust = found->thrust,
        .top_speed = found->top_speed,
        .thrust_acceleration = found->thrust_acceleration,
        .thrust_deceleration = found->thrust_deceleration,
        .max_slope = found->max_slope,
    };
}

Result<> Physics::write(BodyId body, const BodyDef& def) {
    Body* found = scene_.bodies.find(body);
    if (!found) return gone("body");
    TW_LET(fit, fitted(def, found->kind));
    const BodyChanges changes = differences(read(body), fit);
    if (changes.empty()) return {};
    assign(*found, fit);
    scene_.bodies.mark_moved(body.index);
    backend_->changed(body.index, changes);
    return {};
}

Vec2 Physics::center_of_mass(BodyId body) const {
    const Body* found = scene_.bodies.find(body);
    if (!found) return {};
    const Motion now = motion(body);
    return now.position + rotated(scene_.bodies.local_center(*found), now.angle);
}

Rect Physics::bounds(BodyId body) const {
    const Body* found = scene_.bodies.find(body);
    return found ? scene_.bodies.bounds(*found, motion(body)) : Rect{};
}

ShapeView Physics::shape(BodyId body) const {
    const Body* found = scene_.bodies.find(body);
    return found ? scene_.bodies.shape(*found) : ShapeView{};
}

std::uint64_t Physics::tag(BodyId body) const {
    const Body* found = scene_.bodies.find(body);
    return found ? found->tag : 0;
}

bool Physics::asleep(BodyId body) const {
    const Body* found = scene_.bodies.find(body);
    return found && found->flags.has(BodyFlag::asleep);
}

Footing Physics::footing(BodyId body) const {
    return contains(body) ? backend_->footing(body.index) : Footing{};
}

PhysicsEventKinds Physics::listening(BodyId body) const {
    const Body* found = scene_.bodies.find(body);
    return found ? found->listening : PhysicsEventKinds{};
}

void Physics::catch_up(std::uint32_t index) {
    Body& body = scene_.bodies[index];
    if (!body.flags.has(BodyFlag::in_flight)) return;
    body.motion = backend_->motion(index);
    scene_.bodies.mark_moved(index);
}

template <class T>
Result<> Physics::set_motion(BodyId body, T Motion::* field, T value, BodyChange change,
                             std::string_view name) {
    Body* found = scene_.bodies.find(body);
    if (!found) return gone("body");
    if (!sensible(value)) return senseless(name, value);
    if (change == BodyChange::velocity && found->flags.has(BodyFlag::fixed)) return {};
    catch_up(body.index);
    if (found->motion.*field == value) return {};
    found->motion.*field = value;
    if (change == BodyChange::pose) scene_.bodies.mark_moved(body.index);
    backend_->changed(body.index, change);
    return {};
}

Result<> Physics::set_position(BodyId body, Vec2 position) {
    return set_motion(body, &Motion::position, position, BodyChange::pose, "position");
}

Result<> Physics::set_angle(BodyId body, double angle) {
    return set_motion(body, &Motion::angle, angle, BodyChange::pose, "angle");
}

Result<> Physics::set_velocity(BodyId body, Vec2 velocity) {
    return set_motion(body, &Motion::velocity, velocity, BodyChange::velocity, "velocity");
}

Result<> Physics::set_spin(BodyId body, double spin) {
    return set_motion(body, &Motion::spin, spin, BodyChange::velocity, "spin");
}

Result<> Physics::set_thrust(BodyId body, Vec2 thrust) {
    Body* found = scene_.bodies.find(body);
    if (!found) return gone("body");
    if (!sensible(thrust)) return senseless("thrust", thrust);
    if (std::exchange(found->thrust, thrust) == thrust) return {};
    catch_up(body.index);
    backend_->changed(body.index, BodyChange::forces);
    return {};
}

Result<> Physics::set_shape(BodyId body, const Shape& shape) {
    Body* found = scene_.bodies.find(body);
    if (!found) return gone("body");
    TW_TRY(shape.validate());
    const BodyDef old = read(body);
    TW_LET(fit, fitted(old, shape.kind()));
    TW_TRY(scene_.bodies.reshape(body.index, shape.view()));
    assign(*found, fit);
    scene_.bodies.mark_moved(body.index);
    backend_->changed(body.index, differences(old, fit) | BodyChange::shape);
    return {};
}

Result<> Physics::apply_impulse(BodyId body, Vec2 impulse, std::optional<Vec2> point) {
    Body* found = scene_.bodies.find(body);
    if (!found) return gone("body");
    if (!sensible(impulse)) return senseless("impulse", impulse);
    if (point && !sensible(*point)) return senseless("point", *point);
    if (!found->dynamic() || impulse == Vec2{}) return {};

    Motion pushed = motion(body);
    pushed.velocity += impulse / found->mass;
    if (point && is_convex(found->kind) && !found->flags.has(BodyFlag::upright))
        pushed.spin +=
            cross(*point - center_of_mass(body), impulse) / (found->mass * unit_inertia(shape(body)));
    if (!sensible(pushed.velocity)) return senseless("velocity", pushed.velocity);
    if (!sensible(pushed.spin)) return senseless("spin", pushed.spin);

    catch_up(body.index);
    found->motion = pushed;
    backend_->changed(body.index, BodyChange::velocity);
    return {};
}

Result<> Physics::apply_force(BodyId body, Vec2 force) {
    Body* found = scene_.bodies.find(body);
    if (!found) return gone("body");
    if (!sensible(found->force + force)) return senseless("force", found->force + force);
    if (!found->dynamic() || force == Vec2{}) return {};

    catch_up(body.index);
    found->force += force;
    if (!found->flags.has(BodyFlag::forced)) forced_.push_back(body.index);
    found->flags.set(BodyFlag::forced);
    backend_->changed(body.index, BodyChange::forces);
    return {};
}

void Physics::listen(BodyId body, PhysicsEventKinds kinds) {
    Body* found = scene_.bodies.find(body);
    if (!found || std::exchange(found->listening, kinds) == kinds) return;
    catch_up(body.index);
    backend_->changed(body.index, BodyChange::listening);
}

}  // namespace tw
