#include "kit_parts.hpp"

namespace tw::detail {
namespace {

/// The way to step aside from a corner that blocks `ahead`, scaled by how far that is; zero if there is none.
Vec2 way_round(const Physics& physics, BodyId id, const Body& body, Vec2 ahead, double slip) {
    constexpr int tries = 6;
    const ShapeView shape = physics.shape(id);
    const Motion motion = physics.motion(id);
    const Vec2 origin = body.origin(motion);
    const QueryFilter solids{.mask = body.mask, .ignore = id, .one_way = false};
    const auto cast = [&](Vec2 from, Vec2 by) {
        return physics.cast_shape(shape, from, from + by, solids, motion.angle);
    };

    // It pushes what can be pushed, and what is slanted turns it aside anyway.
    const auto wall = cast(origin, ahead * (slip / tries));
    if (!wall || dot(wall->normal, ahead) > -0.99) return {};
    if (const Body* other = physics.bodies().find(wall->body); other && other->dynamic()) return {};

    for (int step = 1; step <= tries; ++step) {
        for (const double side : {-1.0, 1.0}) {
            const Vec2 aside = perpendicular(ahead) * (side * slip * step / tries);
            if (!cast(origin, aside) && !cast(origin + aside, ahead * (2 * slip / tries))) return aside;
        }
    }
    return {};
}

}  // namespace

void run_top_downs(World& world, double seconds) {
    Physics& physics = world.physics();
    world.each<TopDown>([&](Entity entity, const TopDown& self) {
        const Body* body = steerable_body(world, entity);
        if (!body) return;
        const BodyId id = world.body(entity);
        const Vec2 move = in_control(world, entity) ? limited(self.move, 1) : Vec2{};
        const Vec2 target = move * self.speed;
        const double rate = move == Vec2{} ? self.deceleration : self.acceleration;
        Vec2 velocity = physics.velocity(id);
        // Thrown back, it slows at its own pace, or at the usual one if that is at once.
        const double slowing = rate == 0 && !in_control(world, entity) ? TopDown{}.deceleration : rate;
        velocity = slowing == 0 ? target : velocity + limited(target - velocity, slowing * seconds);

        const bool straight = (move.x == 0) != (move.y == 0);
        const Footing footing = physics.footing(id);
        const bool touching = footing.grounded || footing.ceiling || footing.wall_left || footing.wall_right;
        if (straight && touching && self.corner_slip > 0) {
            const Vec2 ahead = normalized(move);
            const Vec2 aside = way_round(physics, id, *body, ahead, self.corner_slip);
            if (aside != Vec2{})
                velocity = ahead * dot(velocity, ahead) + limited(aside / seconds, length(target));
        }
        if (body->dynamic() && (body->friction != 0 || !body->flags.has(BodyFlag::upright))) {
            BodyDef def = physics.read(id);
            def.friction = 0;
            def.upright = true;
            world.check(physics.write(id, def));
        }
        world.check(physics.set_velocity(id, velocity));
    });
}

}  // namespace tw::detail
