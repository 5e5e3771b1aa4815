// Positions, angles and scales, local and composed.
#include "world_parts.hpp"

namespace tw {
namespace {

bool is_quantity(double value) {
    return std::abs(value) <= max_quantity;
}

bool is_quantity(Vec2 value) {
    return is_quantity(value.x) && is_quantity(value.y);
}

[[gnu::cold]] std::unexpected<Error> out_of_range(std::string_view name) {
    return fail(ErrorCode::invalid_argument, "'{}' must be finite and within ±{}", name, max_quantity);
}

}  // namespace

namespace detail {

Result<> WorldParts::place(Entity entity, const Vec2* position, const double* angle, bool teleport) {
    if (position && !is_quantity(*position)) return out_of_range("position");
    if (angle && !is_quantity(*angle)) return out_of_range("angle");
    TW_LET(transform, obtain<Transform>(entity));

    const BodyId body = world.body(entity);
    const bool body_leads = body && !world.parent(entity);
    if (position) {
        if (body_leads) TW_TRY(world.physics().set_position(body, *position));
        transform->position = *position;
        if (teleport) transform->previous_position = *position;
    }
    if (angle) {
        if (body_leads) TW_TRY(world.physics().set_angle(body, *angle));
        transform->angle = *angle;
        if (teleport) transform->previous_angle = *angle;
    }
    return body && !body_leads ? pin_body(body, world.world_pose(entity)) : Result<>();
}

Transform WorldParts::transform_now(Entity entity) const {
    const Transform* const stored = edit<Transform>(entity);
    Transform transform = stored ? *stored : Transform{};
    if (const BodyId body = world.body(entity); body && !world.parent(entity)) {
        const Motion motion = world.physics().motion(body);
        transform.position = motion.position;
        transform.angle = motion.angle;
    }
    return transform;
}

Affine WorldParts::local_pose(Entity entity, double alpha) const {
    const Transform* const transform = edit<Transform>(entity);
    if (transform == nullptr) return {};
    if (alpha >= 1) return Affine::from(transform->position, transform->angle, transform->scale);
    // The short way round, so that an angle that wraps does not spin backwards for a frame.
    const double turn = transform->angle == transform->previous_angle
                            ? 0
                            : wrap_angle(transform->angle - transform->previous_angle);
    return Affine::from(mix(transform->previous_position, transform->position, alpha),
                        transform->angle - turn * (1 - alpha), transform->scale);
}

void WorldParts::compose_poses(double alpha) {
    const ComponentStore& nodes = *world.store(component_id<Node>);
    if (poses.size() < nodes.extent()) poses.resize(nodes.extent());
    each_mutable<Node>([&](Entity root, const Node& node) {
        if (node.parent) return;
        poses[nodes.place_of(root.index)] = local_pose(root, alpha);
        for (Entity entity = node.first_child; entity; entity = next_in_tree(entity, root)) {
            const Affine& above = poses[nodes.place_of(world.parent(entity).index)];
            poses[nodes.place_of(entity.index)] = above * local_pose(entity, alpha);
        }
    });
}

Affine WorldParts::composed_pose(Entity entity, double alpha) const {
    const std::uint32_t place = world.store(component_id<Node>)->place_of(entity.index);
    return place < poses.size() ? poses[place] : local_pose(entity, alpha);
}

}  // namespace detail

Vec2 World::position(Entity entity) const {
    if (const BodyId leader = body(entity); leader && !parent(entity)) return physics_->position(leader);
    const Transform* const transform = find<Transform>(entity);
    return transform ? transform->position : Vec2{};
}

double World::angle(Entity entity) const {
    return parts_->transform_now(entity).angle;
}

Vec2 World::scale(Entity entity) const {
    const Transform* const transform = find<Transform>(entity);
    return transform ? transform->scale : Transform{}.scale;
}

Result<> World::set_position(Entity entity, Vec2 position) {
    return parts_->place(entity, &position, nullptr, true);
}

Result<> World::set_angle(Entity entity, double angle) {
    return parts_->place(entity, nullptr, &angle, true);
}

Result<> World::move_to(Entity entity, Vec2 position, std::optional<double> angle) {
    return parts_->place(entity, &position, angle ? &*angle : nullptr, false);
}

Result<> World::set_scale(Entity entity, Vec2 scale) {
    if (!is_quantity(scale)) return out_of_range("scale");
    TW_LET(transform, parts_->obtain<Transform>(entity));
    transform->scale = scale;
    return {};
}

Affine World::world_pose(Entity entity) const {
    Affine pose;
    for (; entity; entity = parent(entity)) {
        const Transform local = parts_->transform_now(entity);
        pose = Affine::from(local.position, local.angle, local.scale) * pose;
    }
    return pose;
}

Affine World::drawn_pose(Entity entity, double alpha) const {
    Affine pose = parts_->local_pose(entity, alpha);
    while ((entity = parent(entity))) pose = parts_->local_pose(entity, alpha) * pose;
    return pose;
}

}  // namespace tw
