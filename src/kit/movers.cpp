// Patrolling, chasing and following paths.
#include <tickwork/assets/map.hpp>

#include "kit_parts.hpp"

namespace tw::detail {
namespace {

constexpr double giving_up = 1.5;
constexpr double rethink_seconds = 0.25;

const Body* body_of(const World& world, Entity entity) {
    return world.physics().bodies().find(world.body(entity));
}

bool falls(const World& world, Entity entity) {
    const Body* body = body_of(world, entity);
    return body && fall_rate(world, *body) != 0;
}

bool has_controller(const World& world, Entity entity) {
    return world.has<Platformer>(entity) || world.has<TopDown>(entity);
}

bool is_chasing(const World& world, Entity entity) {
    const Chase* chase = world.find<Chase>(entity);
    return chase && chase->chasing;
}

/// Sends an entity along `direction`, which is at most 1 long. What gravity holds is only sent across.
void steer(World& world, Entity entity, Vec2 direction, double speed) {
    if (Platformer* runner = world.find<Platformer>(entity)) {
        runner->move = {direction.x, 0};
    } else if (TopDown* walker = world.find<TopDown>(entity)) {
        walker->move = direction;
    } else if (const Body* body = body_of(world, entity); !body || steerable_body(world, entity)) {
        const bool thrown = body && body->dynamic() && world.flags(entity).has(StateFlag::hurt);
        if (thrown) return;
        Vec2 velocity = in_control(world, entity) ? direction * speed : Vec2{};
        if (falls(world, entity)) velocity.y = world.velocity(entity).y;
        world.check(world.set_velocity(entity, velocity));
    }
}

bool blocked_ahead(const Footing& footing, Vec2 direction, bool falling) {
    if (direction.x < 0 ? footing.wall_left : direction.x > 0 && footing.wall_right) return true;
    return !falling && (direction.y < 0 ? footing.ceiling : direction.y > 0 && footing.grounded);
}

bool at_ledge(const World& world, Entity entity, Vec2 direction) {
    const Physics& physics = world.physics();
    const BodyId id = world.body(entity);
    if (!physics.footing(id).grounded || !falls(world, entity)) return false;
    const Rect bounds = physics.bounds(id);
    const Vec2 toe{direction.x < 0 ? bounds.x : bounds.right(), bounds.center().y};
    // Above a slope its leading corner is about as far from the ground as it is wide.
    const double small_step = bounds.width / 2;
    const double reach = bounds.height / 2 + bounds.width * 1.25;
    const Body& body = *body_of(world, entity);
    const Vec2 down{0, std::copysign(reach, fall_rate(world, body))};
    const auto ground = physics.cast_ray(toe, toe + down, {.mask = body.mask, .ignore = id});
    if (!ground) return true;
    const bool sloping = ground->normal.x != 0 || physics.footing(id).ground_normal.x != 0;
    return !sloping && ground->fraction * reach > bounds.height / 2 + small_step;
}

Entity nearest_player(World& world, Vec2 position) {
    Entity nearest;
    double least = 0;
    world.each<Avatar>([&](Entity player, const Avatar&) {
        const double distance = length(world.world_pose(player).origin - position);
        if (is_dead(world, player) || (nearest && distance >= least)) return;
        nearest = player;
        least = distance;
    });
    return nearest;
}

bool notices(const World& world, const Chase& chase, Vec2 position, Vec2 goal) {
    if (chase.sight == 0) return true;
    if (length(goal - position) > chase.sight * (chase.chasing ? giving_up : 1)) return false;
    return chase.chasing ||
           !world.physics().cast_ray(position, goal, {.mask = CollisionLayer::scenery, .one_way = false});
}

/// Where to head for to reach `goal`: straight there, or else as far along a path as it can go straight.
Vec2 next_waypoint(const World& world, PathFinder& paths, Entity entity, Vec2 goal) {
    const Physics& physics = world.physics();
    const Body* body = body_of(world, entity);
    if (!body || !body->meets_scenery() || !is_convex(body->kind)) return goal;
    const Vec2 from = world.position(entity);
    const auto clear_to = [&](Vec2 point) {
        return !physics.cast_shape(physics.shape(world.body(entity)), from + body->offset,
                                   point + body->offset, {.mask = CollisionLayer::scenery});
    };
    if (clear_to(goal)) return goal;

    std::array<Vec2, 4> steps;
    const std::size_t count = paths.find(world, from + body->offset, goal + body->offset, steps).value_or(0);
    for (std::size_t step = std::min(count, steps.size()); step > 0; --step) {
        if (const Vec2 point = steps[step - 1] - body->offset; clear_to(point)) return point;
    }
    if (count == 0) return goal;
    // It is caught on a corner, and the middle of its own cell is clear of that.
    const MapGrid& grid = world.map()->grid;
    return grid.cell_center(grid.cell_at(from + body->offset)) - body->offset;
}

/// The points that a `FollowPath` goes through.
class Route {
public:
    Route(const MapObject* object, const FollowPath& follower) : object_(object), follower_(follower) {}

    [[nodiscard]] std::uint32_t size() const {
        return object_ ? static_cast<std::uint32_t>(object_->points.size()) : 2;
    }
    [[nodiscard]] Vec2 operator[](std::uint32_t index) const {
        if (object_) return object_->transform.point(object_->points[index]);
        return index == 0 ? follower_.home : follower_.home + follower_.travel;
    }
    [[nodiscard]] bool loops() const {
        return follower_.repeat == PathRepeat::loop || (object_ && object_->shape == ObjectShape::polygon);
    }

private:
    const MapObject* object_;
    const FollowPath& follower_;
};

/// Aims at the next point. True if the one just reached was an end.
bool pass_point(FollowPath& self, const Route& route) {
    const std::uint32_t last = route.size() - 1;
    const bool at_end = self.next_point == (self.returning ? 0 : last);
    if (at_end) self.wait_left = self.pause;
    if (at_end && self.repeat == PathRepeat::once) {
        self.finished = true;
    } else if (at_end && (route.loops() || last == 0)) {
        self.next_point = 0;
        self.returning = false;
    } else {
        self.returning = self.returning != at_end;
        self.next_point = self.returning ? self.next_point - 1 : self.next_point + 1;
    }
    return at_end;
}

void follow(World& world, Entity entity, FollowPath& self, const Route& route, double seconds) {
    const Vec2 from = world.position(entity);
    const bool grounded = falls(world, entity);
    Vec2 reached = from;
    bool ended = false;
    runs_out(self.wait_left, seconds);
    self.next_point = std::min(self.next_point, route.size() - 1);

    // A controller cannot stop on a point, so coming near has to do.
    const double near = has_controller(world, entity) ? length(world.velocity(entity)) * seconds + 1 : 0;
    double left = self.speed * seconds;
    for (std::uint32_t passed = 0; passed <= route.size() && self.wait_left == 0 && !self.finished;
         ++passed) {
        Vec2 way = route[self.next_point] - reached;
        if (grounded) way.y = 0;
        reached += limited(way, left);
        if (length(way) > std::max(left, near)) break;
        left = std::max(left - length(way), 0.0);
        ended |= pass_point(self, route);
    }

    if (has_controller(world, entity)) {
        steer(world, entity, normalized(reached - from), self.speed);
    } else if (world.body(entity) && !world.parent(entity)) {
        steer(world, entity, reached - from, 1 / seconds);
    } else {
        world.check(world.move_to(entity, reached));
    }
    if (ended) world.send({.topic = topics::path_end, .target = entity, .point = reached});
}

}  // namespace

void run_patrols(World& world) {
    world.each<Patrol>([&](Entity entity, Patrol& self) {
        const Vec2 position = world.position(entity);
        if (!std::exchange(self.started, true)) self.home = position;
        if (is_chasing(world, entity)) return;

        const bool too_far =
            self.range > 0 && dot(position - self.home, normalized(self.direction)) >= self.range;
        const Footing footing = world.physics().footing(world.body(entity));
        if (too_far || blocked_ahead(footing, self.direction, falls(world, entity)) ||
            (self.turn_at_ledges && at_ledge(world, entity, self.direction)))
            self.direction = -self.direction;
        steer(world, entity, normalized(self.direction), self.speed);
    });
}

void run_chases(World& world, KitHost& host, double seconds) {
    world.each<Chase>([&](Entity entity, Chase& self) {
        const Vec2 position = world.position(entity);
        const Entity target = self.target ? self.target : nearest_player(world, position);
        const Vec2 goal = world.world_pose(target).origin;
        const bool chasing =
            world.alive(target) && !is_dead(world, entity) && notices(world, self, position, goal);
        if (std::exchange(self.chasing, chasing) != chasing) {
            self.rethink_in = 0;
            world.check(world.set_flags(entity, StateFlag::attacking, chasing));
            steer(world, entity, {}, 0);
        }
        if (!chasing) return;

        const double stride = std::max(self.speed * seconds, 1.0);
        runs_out(self.rethink_in, seconds);
        if (falls(world, entity)) {
            self.waypoint = {goal.x, position.y};
        } else if (self.rethink_in == 0 || length(self.waypoint - position) <= stride) {
            self.waypoint = next_waypoint(world, host.paths, entity, goal);
            self.rethink_in = rethink_seconds;
        }
        steer(world, entity, limited((self.waypoint - position) / stride, 1), self.speed);
    });
}

void run_paths(World& world, double seconds) {
    world.each<FollowPath>([&](Entity entity, FollowPath& self) {
        if (!std::exchange(self.started, true)) self.home = world.position(entity);
        if (is_chasing(world, entity)) return;
        const MapObject* object =
            self.path != 0 && world.map() ? world.map()->find_object(self.path) : nullptr;
        if (self.path != 0 && (!object || object->points.empty())) {
            world.report(make_error(ErrorCode::not_found,
                                    "follow_path: the map has no polyline or polygon with the id {}",
                                    self.path)
                             .at("{}", world.options().map));
            return;
        }
        if (object || self.travel != Vec2{}) follow(world, entity, self, Route(object, self), seconds);
    });
}

}  // namespace tw::detail
