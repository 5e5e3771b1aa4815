// A monster rests and wanders until it sees the hero, then hunts, crouches and lunges. A blow pushes
// `reeling` over whatever it was doing.
#include "dungeon.hpp"

namespace dungeon {
namespace {

using tw::Entity;
using tw::Machine;
using tw::Vec2;
using tw::World;

constexpr double lunge_range = 30;
constexpr double crouch_seconds = 0.4;
constexpr double lunge_seconds = 0.3;
constexpr double reel_seconds = 0.45;
/// How long it goes on towards where it last saw the hero.
constexpr double memory_seconds = 1.5;

struct Monster {
    double sight = 80;
    double wander_speed = 20;
    double hunt_speed = 40;
    double lunge_speed = 100;
    double heart_chance = 0.25;

    /// The `Machine::time` at which it tires of its present state.
    double patience = 0;
    Vec2 last_seen;

    static constexpr std::string_view component_name = "monster";
    static tw::Description describe() {
        return tw::describe<Monster>(component_name, "How a creature of the dungeon hunts")
            .field("sight", &Monster::sight, {.min = 0})
            .field("wander_speed", &Monster::wander_speed, {.min = 0})
            .field("hunt_speed", &Monster::hunt_speed, {.min = 0})
            .field("lunge_speed", &Monster::lunge_speed, {.min = 0})
            .field("heart_chance", &Monster::heart_chance, {.doc = "Of leaving a heart", .min = 0, .max = 1})
            .field("patience", &Monster::patience, {.internal = true})
            .field("last_seen", &Monster::last_seen, {.internal = true});
    }
};

/// One monster, with what its states do.
class Mind {
public:
    Mind(World& world, Entity self)
        : world_(world),
          self_(self),
          monster_(*world.find<Monster>(self)),
          machine_(*world.find<Machine>(self)) {}

    void begin_rest() { steer({}, 0, world_.random().uniform(0.4, 1.2)); }
    void rest() { idle_until("wandering"); }

    void begin_wander() {
        const Vec2 heading = tw::rotated({1, 0}, world_.random().uniform(-tw::pi, tw::pi));
        steer(heading, monster_.wander_speed, world_.random().uniform(0.8, 2));
    }
    void wander() { idle_until("resting"); }

    void begin_hunt() { steer(to_hero(), monster_.hunt_speed, memory_seconds); }
    void hunt() {
        if (sees_hero()) begin_hunt();
        if (length(to_hero()) < lunge_range) machine_.swap("crouching");
        when_tired("resting");
    }

    void begin_crouch() { steer({}, 0, crouch_seconds); }
    void crouch() { when_tired("lunging"); }

    void begin_lunge() {
        steer(to_hero(), monster_.lunge_speed, lunge_seconds);
        world_.check(world_.set_flags(self_, tw::StateFlag::attacking));
    }
    void lunge() { when_tired("resting"); }
    void end_lunge() { world_.check(world_.set_flags(self_, tw::StateFlag::attacking, false)); }

    void begin_reel() { steer({}, 0, reel_seconds); }
    void reel() {
        if (machine_.time >= monster_.patience) machine_.pop();
    }

private:
    void steer(Vec2 heading, double speed, double seconds) {
        tw::TopDown& legs = *world_.find<tw::TopDown>(self_);
        legs.move = normalized(heading);
        legs.speed = speed;
        monster_.patience = machine_.time + seconds;
    }

    void when_tired(tw::Name next) {
        if (machine_.time >= monster_.patience) machine_.swap(next);
    }

    void idle_until(tw::Name next) {
        when_tired(next);
        if (sees_hero()) machine_.swap("hunting");
    }

    bool sees_hero() {
        const Entity hero = world_.named("hero");
        const Vec2 eye = world_.position(self_);
        const Vec2 seen = world_.position(hero);
        if (!hero || length(seen - eye) > monster_.sight) return false;
        if (world_.physics().cast_ray(eye, seen, {.mask = tw::CollisionLayer::scenery})) return false;
        monster_.last_seen = seen;
        return true;
    }

    [[nodiscard]] Vec2 to_hero() const { return monster_.last_seen - world_.position(self_); }

    World& world_;
    Entity self_;
    Monster& monster_;
    Machine& machine_;
};

template <void (Mind::*Act)()>
void think(World& world, Entity self) {
    (Mind(world, self).*Act)();
}

/// A state that starts over when the monster has stopped reeling.
template <void (Mind::*Begin)(), void (Mind::*Execute)()>
tw::EntityState state() {
    return {.hooks = {.enter = think<Begin>, .execute = think<Execute>, .resume = think<Begin>}};
}

void on_monster_hurt(World& world, Entity self, Monster& /*monster*/, const tw::Message& /*blow*/) {
    Machine& machine = *world.find<Machine>(self);
    if (machine.state != "reeling") machine.push("reeling");
}

void on_monster_died(World& world, Entity /*self*/, Monster& monster, const tw::Message& death) {
    if (world.random().chance(monster.heart_chance))
        world.check(world.spawn({.recipe = "heart", .position = death.point}));
}

}  // namespace

tw::Result<> add_monsters(tw::Game& game) {
    TW_TRY(game.define<Monster>());
    tw::Context& context = game.context();
    context.on<Monster>(tw::topics::hurt, on_monster_hurt);
    context.on<Monster>(tw::topics::died, on_monster_died);

    tw::EntityState lunging = state<&Mind::begin_lunge, &Mind::lunge>();
    lunging.hooks.exit = think<&Mind::end_lunge>;
    TW_TRY(context.states.add("lunging", lunging));
    TW_TRY(context.states.add("resting", state<&Mind::begin_rest, &Mind::rest>()));
    TW_TRY(context.states.add("wandering", state<&Mind::begin_wander, &Mind::wander>()));
    TW_TRY(context.states.add("hunting", state<&Mind::begin_hunt, &Mind::hunt>()));
    TW_TRY(context.states.add("crouching", state<&Mind::begin_crouch, &Mind::crouch>()));
    return context.states.add("reeling", state<&Mind::begin_reel, &Mind::reel>());
}

}  // namespace dungeon
