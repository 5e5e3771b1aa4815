#include <tickwork/assets/tile_edits.hpp>

#include "kit_parts.hpp"

namespace tw::detail {
namespace {

constexpr double usual_max_slope = radians(50);
/// How far up or down a stick must be to count.
constexpr double tilted = 0.5;
/// Long enough to get below the top of a one-way platform, and too short to reach the next.
constexpr double drop_seconds = 0.08;

/// The middle of the ladder at `point`, across.
std::optional<double> ladder_at(const World& world, Vec2 point) {
    const Map* map = world.map();
    if (!map) return {};
    for (std::uint32_t index = 0; index < map->layers.size(); ++index) {
        const MapLayer& layer = map->layers[index];
        if (layer.kind != LayerKind::tiles) continue;
        const Vec2i place = map->grid.cell_at(point - layer.offset);
        const Cell cell = world.tile_edits()->get(*map, index, place);
        if (cell.empty()) continue;
        if (map->tile_properties(cell)["ladder"].boolean() == true ||
            layer.properties["ladder"].boolean() == true)
            return map->grid.cell_center(place).x + layer.offset.x;
    }
    return {};
}

/// One tick of one platformer.
class Stride {
public:
    Stride(World& world, Entity entity, Platformer& self, const Body& body, double seconds)
        : world_(world),
          physics_(world.physics()),
          entity_(entity),
          id_(world.body(entity)),
          self_(self),
          body_(body),
          seconds_(seconds),
          footing_(physics_.footing(id_)),
          velocity_(physics_.velocity(id_)),
          controlled_(in_control(world, entity)) {
        if (controlled_) move_ = {std::clamp(self.move.x, -1.0, 1.0), std::clamp(self.move.y, -1.0, 1.0)};
    }

    void take() {
        if (body_.max_slope == 0) become_walker();
        keep_time();
        self_.climbing ? climb() : run();
        if (!self_.climbing) grab_ladder();
        const bool jumped = jump();

        const bool passing = self_.climbing || self_.drop_left > 0;
        if (body_.flags.has(BodyFlag::drop_through) != passing)
            world_.check(physics_.set(id_, &BodyDef::drop_through, passing));
        world_.check(physics_.set_velocity(id_, velocity_));
        if (jumped)
            world_.send({.topic = topics::jumped, .target = entity_, .point = physics_.position(id_)});
    }

private:
    void become_walker() {
        BodyDef def = physics_.read(id_);
        def.max_slope = usual_max_slope;
        def.upright = true;
        world_.check(physics_.write(id_, def));
    }

    void keep_time() {
        runs_out(self_.coyote_left, seconds_);
        runs_out(self_.buffer_left, seconds_);
        runs_out(self_.drop_left, seconds_);
        const bool pressed = self_.jump && !self_.was_jump && controlled_;
        self_.was_jump = self_.jump;
        if (pressed) self_.buffer_left = std::max(self_.jump_buffer, seconds_);
        // The tick in which it steps off does not count against it.
        if (footing_.grounded || self_.climbing) self_.coyote_left = self_.coyote_time + seconds_;
    }

    void run() {
        // Whoever is thrown flies free until control comes back.
        if (!controlled_ && !footing_.grounded) return;
        const double target = move_.x * self_.speed;
        const bool gaining = target * velocity_.x >= 0 && std::abs(target) > std::abs(velocity_.x);
        const double rate = gaining ? self_.acceleration : self_.deceleration;
        const double grip = footing_.grounded ? 1 : self_.air_control;
        velocity_.x = rate == 0 ? target : approach(velocity_.x, target, rate * grip * seconds_);
    }

    [[nodiscard]] std::optional<double> ladder_by_feet(double below) const {
        const Rect bounds = physics_.bounds(id_);
        return ladder_at(world_, {bounds.center().x, bounds.bottom() + below});
    }

    void grab_ladder() {
        if (std::abs(move_.y) < tilted || self_.climb_speed == 0 || self_.rising) return;
        const bool downward = move_.y > 0;
        if (!ladder_by_feet(downward ? 1 : -0.01)) return;
        self_.climbing = true;
        self_.usual_gravity_scale = body_.gravity_scale;
        world_.check(physics_.set(id_, &BodyDef::gravity_scale, 0));
        velocity_ = {0, move_.y * self_.climb_speed};
    }

    void climb() {
        const auto middle = ladder_by_feet(-0.01);
        const bool stepped_down = footing_.grounded && move_.y >= 0;
        if (!middle || stepped_down || !controlled_) {
            leave_ladder(world_, entity_, self_);
            if (controlled_) velocity_.y = 0;
            return;
        }
        velocity_ = move_ * self_.climb_speed;
        if (std::abs(move_.y) < tilted) return;
        // It lines up with the ladder, so as to fit through the gap that one usually leads to.
        const double aside = (*middle - physics_.bounds(id_).center().x) / seconds_;
        velocity_.x = std::clamp(aside, -self_.climb_speed, self_.climb_speed);
    }

    bool jump() {
        const bool ready = self_.buffer_left > 0 && self_.coyote_left > 0 && controlled_;
        if (!ready) {
            const bool going_up = velocity_.y * fall_rate(world_, body_) < 0;
            if (self_.rising && going_up && !self_.jump) velocity_.y *= self_.jump_cut;
            self_.rising = self_.rising && going_up && self_.jump;
            return false;
        }
        self_.buffer_left = 0;
        self_.coyote_left = 0;
        leave_ladder(world_, entity_, self_);
        if (move_.y >= tilted && footing_.on_one_way) {
            self_.drop_left = std::max(drop_seconds, seconds_);
            return false;
        }
        self_.rising = true;
        velocity_.y = launch_speed(fall_rate(world_, body_), self_.jump_height);
        return true;
    }

    World& world_;
    Physics& physics_;
    Entity entity_;
    BodyId id_;
    Platformer& self_;
    const Body& body_;
    double seconds_;
    Footing footing_;
    Vec2 velocity_;
    Vec2 move_;
    bool controlled_;
};

}  // namespace

void leave_ladder(World& world, Entity entity, Platformer& platformer) {
    if (!std::exchange(platformer.climbing, false)) return;
    world.check(
        world.physics().set(world.body(entity), &BodyDef::gravity_scale, platformer.usual_gravity_scale));
}

void run_platformers(World& world, double seconds) {
    world.each<Platformer>([&](Entity entity, Platformer& platformer) {
        if (const Body* body = steerable_body(world, entity))
            Stride(world, entity, platformer, *body, seconds).take();
    });
}

void flag_platformers(World& world) {
    world.each<Platformer>([&](Entity entity, Platformer& self) {
        using enum StateFlag;
        const Body* body = steerable_body(world, entity);
        if (!body) return;
        const Footing footing = world.physics().footing(world.body(entity));
        const bool airborne = !footing.grounded && !self.climbing;
        const bool going_up = world.velocity(entity).y * fall_rate(world, *body) < 0;
        const bool against = self.move.x < 0 ? footing.wall_left : self.move.x > 0 && footing.wall_right;

        StateFlags flags;
        flags.set(grounded, footing.grounded);
        flags.set(going_up ? jumping : falling, airborne);
        flags.set(climbing, self.climbing);
        flags.set(pushing, footing.grounded && against);
        const StateFlags old =
            world.flags(entity) & StateFlags{grounded, jumping, falling, climbing, pushing};
        if (old != flags) {
            world.check(world.set_flags(entity, old, false));
            world.check(world.set_flags(entity, flags));
        }
        if (std::exchange(self.was_airborne, airborne) && footing.grounded)
            world.send({.topic = topics::landed, .target = entity, .point = world.position(entity)});
    });
}

}  // namespace tw::detail
