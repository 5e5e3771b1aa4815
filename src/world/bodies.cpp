// Ties entities to physics: their bodies, their poses and the events they hear.
#include "world_parts.hpp"

namespace tw {
namespace detail {
namespace {

/// By `PhysicsEventKind`.
constexpr std::array event_topics{topics::collision,     topics::contact_begin, topics::contact_stay,
                                  topics::contact_end,   topics::crushed,       topics::spring_reached,
                                  topics::spring_snapped};

/// What a behaviour or state with a message hook hears. It leaves out the event that comes every tick.
constexpr PhysicsEventKinds hooked_events = PhysicsEventKinds::from_bits((1U << event_topics.size()) - 1) &
                                            ~PhysicsEventKinds(PhysicsEventKind::stay);

/// The kinds of event for whose topic `wanted` holds.
template <class Wanted>
PhysicsEventKinds kinds_where(Wanted wanted) {
    PhysicsEventKinds kinds;
    for (std::size_t kind = 0; kind < event_topics.size(); ++kind) {
        kinds.set(static_cast<PhysicsEventKind>(kind), wanted(event_topics[kind]));
    }
    return kinds;
}

void listen_also(World& world, Entity entity, PhysicsEventKinds kinds) {
    const BodyId body = world.body(entity);
    const PhysicsEventKinds before = world.physics().listening(body);
    if (body && !before.has(kinds)) world.physics().listen(body, before | kinds);
}

double angle_of(const Affine& pose) {
    return tw::atan2(pose.x_axis.y, pose.x_axis.x);
}

Result<> refuse_child_motion(const BodyDef& def) {
    if (def.velocity == Vec2{} && def.spin == 0 && (def.fixed || def.kinematic)) return {};
    return fail(ErrorCode::invalid_argument,
                "a child moves with its parent, so its body cannot move by itself");
}

}  // namespace

Result<> WorldParts::link_body(Entity entity, BodyId body) {
    TW_TRY(obtain<Transform>(entity));
    TW_TRY(world.put(entity, BodyLink{body}));
    listen_for(entity);
    return {};
}

Result<BodyId> WorldParts::add_body(Entity entity, BodyDef def, const Shape& shape) {
    if (world.parent(entity)) {
        const Affine pose = world.world_pose(entity);
        def.position = pose.origin;
        def.angle = angle_of(pose);
        def.kinematic = !def.fixed;
        TW_TRY(refuse_child_motion(def));
    } else {
        const Transform transform = transform_now(entity);
        def.position = transform.position;
        def.angle = transform.angle;
    }
    TW_LET(body, world.physics().create(def, shape, entity.bits()));
    if (Result<> linked = link_body(entity, body); !linked) {
        world.physics().destroy(body);
        return fail(std::move(linked).error());
    }
    return body;
}

Result<> WorldParts::write_body(Entity entity, const BodyDef& def) {
    const BodyId body = world.body(entity);
    if (!body) return add_body(entity, def, {}).transform([](BodyId) {});
    if (world.parent(entity)) {
        TW_TRY(refuse_child_motion(def));
        return world.physics().write(body, def);
    }
    const Motion before = world.physics().motion(body);
    TW_TRY(world.physics().write(body, def));
    if (def.position != before.position) TW_TRY(world.set_position(entity, def.position));
    if (def.angle != before.angle) TW_TRY(world.set_angle(entity, def.angle));
    return {};
}

Result<> WorldParts::pin_body(BodyId body, const Affine& pose) {
    TW_TRY(world.physics().set_position(body, pose.origin));
    return world.physics().set_angle(body, angle_of(pose));
}

void WorldParts::pin_child_bodies() {
    bool composed = false;
    world.each<Node, BodyLink>([&](Entity entity, const Node& node, const BodyLink& link) {
        if (!node.parent) return;
        if (!std::exchange(composed, true)) compose_poses(1);
        world.check(pin_body(link.id, composed_pose(entity, 1)));
    });
}

void WorldParts::publish_bodies() {
    const ComponentStore& transforms = *world.store(component_id<Transform>);
    const bool any_children = world.count<Node>() > 0;
    world.physics().take_moved([&](std::uint64_t tag, Vec2 position, double angle) {
        const Entity entity = World::entity_of(tag);
        auto* const transform = reinterpret_cast<Transform*>(world.find(entity, transforms));
        if (transform == nullptr || (any_children && world.parent(entity))) return;
        transform->position = position;
        transform->angle = angle;
    });
}

void WorldParts::listen_for(Entity entity) {
    if (listeners.size() == 0) return;
    const Listening* const own = edit<Listening>(entity);
    listen_also(world, entity, kinds_where([&](Name topic) {
                    return listeners.has(listeners.world_list(topic), topic) ||
                           (own && listeners.has(*own, topic));
                }));
}

void WorldParts::listen_for_all() {
    if (world.count<BodyLink>() == 0) return;
    const Context& context = world.context();
    PhysicsEventKinds everywhere =
        kinds_where([&](Name topic) { return listeners.has(listeners.world_list(topic), topic); });
    for (std::size_t number = 0; number < event_topics.size(); ++number) {
        const auto* const receivers = context.receivers(event_topics[number]);
        if (receivers == nullptr) continue;
        const auto kind = static_cast<PhysicsEventKind>(number);
        for (const Context::Receiver& receiver : *receivers) {
            if (receiver.component) {
                world.select({.component = receiver.component},
                             [&](Entity entity) { listen_also(world, entity, kind); });
            } else {
                everywhere.set(kind);
            }
        }
    }
    if (!everywhere.empty()) {
        world.each<BodyLink>([&](Entity entity, const BodyLink&) { listen_also(world, entity, everywhere); });
    }
    world.each<Behaves>([&](Entity entity, const Behaves& behaves) {
        const Behaviour* const behaviour = context.behaviours.find(behaves.name);
        if (behaviour && behaviour->message) listen_also(world, entity, hooked_events);
    });
    world.each<Machine>([&](Entity entity, const Machine& machine) {
        const EntityState* const state = context.states.find(machine.state);
        if (state && state->message) listen_also(world, entity, hooked_events);
    });
}

void WorldParts::dispatch(const PhysicsEvent& event) {
    const auto tell = [&](BodyId body, std::uint64_t tag, std::uint64_t other, Vec2 normal) {
        if (!world.physics().listening(body).has(event.kind)) return;
        route({.topic = event_topics[static_cast<std::size_t>(event.kind)],
               .target = World::entity_of(tag),
               .sender = World::entity_of(other),
               .value = event.impulse,
               .point = event.point,
               .direction = normal,
               .time = event.time});
    };
    tell(event.a, event.tag_a, event.tag_b, event.normal);
    if (event.kind != PhysicsEventKind::crushed) tell(event.b, event.tag_b, event.tag_a, -event.normal);
}

}  // namespace detail

Result<BodyId> World::obtain_body(Entity entity) {
    if (const BodyId existing = body(entity)) return existing;
    return parts_->add_body(entity, {}, {});
}

Result<> World::set_shape(Entity entity, const Shape& shape) {
    if (const BodyId existing = body(entity)) return physics_->set_shape(existing, shape);
    return parts_->add_body(entity, {}, shape).transform([](BodyId) {});
}

Result<> World::set_velocity(Entity entity, Vec2 velocity) {
    if (parent(entity)) return detail::refuse_child_motion({.velocity = velocity, .kinematic = true});
    if (const BodyId existing = body(entity)) return physics_->set_velocity(existing, velocity);
    return parts_->add_body(entity, {.velocity = velocity}, {}).transform([](BodyId) {});
}

Result<SpringId> World::spring(Entity a, Entity b, const SpringDef& def) {
    TW_TRY(get<BodyLink>(a));
    if (b) TW_TRY(get<BodyLink>(b));
    return physics_->create_spring(body(a), body(b), def);
}

}  // namespace tw
