// Runs behaviours and state machines, and keeps actors' flags and sprites up to date.
#include "world_parts.hpp"

namespace tw {
namespace detail {
namespace {

/// Pixels a second below which an actor stands still.
constexpr double still_speed = 1e-3;
constexpr StateFlags sideways{StateFlag::facing_left, StateFlag::facing_right};
constexpr StateFlags any_facing = sideways | StateFlags{StateFlag::facing_up, StateFlag::facing_down};

/// An entity's `Machine` as `apply_change` wants it. Hooks can destroy the entity, so each step looks it up.
struct MachineStack {
    World& world;
    Entity entity;
    Name next;

    [[nodiscard]] bool empty() const {
        const Machine* const machine = world.find<Machine>(entity);
        return machine == nullptr || !machine->state;
    }

    void push() const {
        Machine* const machine = world.find<Machine>(entity);
        if (machine == nullptr) return;
        machine->below_3 = std::exchange(machine->below_2, machine->below_1);
        machine->below_1 = std::exchange(machine->state, next);
        machine->time = 0;
    }

    void pop() const {
        Machine* const machine = world.find<Machine>(entity);
        if (machine == nullptr) return;
        machine->state = std::exchange(machine->below_1, machine->below_2);
        machine->below_2 = std::exchange(machine->below_3, Name());
        machine->time = 0;
    }

    void notify(StateEvent event) const {
        if (empty()) return;
        const EntityState* const state = world.context().states.find(world.find<Machine>(entity)->state);
        if (state == nullptr) {
            return world.report(
                {ErrorCode::not_found, "a machine is in a state that Context::states does not have"});
        }
        if (const auto& hook = hook_for(state->hooks, event)) world.guard([&] { hook(world, entity); });
    }
};

void face(StateFlags& flags, Vec2 velocity, Facing facing) {
    if (facing == Facing::manual) return;
    if (facing == Facing::horizontal) velocity.y = 0;
    const double across = std::abs(velocity.x);
    const double down = std::abs(velocity.y);
    const bool moving = std::max(across, down) > still_speed;
    flags.set(StateFlag::moving, moving);
    if (!moving) return;
    flags.set(facing == Facing::horizontal ? sideways : any_facing, false);
    if (across >= down) {
        flags.set(velocity.x < 0 ? StateFlag::facing_left : StateFlag::facing_right);
    } else {
        flags.set(velocity.y < 0 ? StateFlag::facing_up : StateFlag::facing_down);
    }
}

Vec2 apparent_velocity(const World& world, Entity entity) {
    if (const BodyId body = world.body(entity)) return world.physics().velocity(body);
    const Transform* const transform = world.find<Transform>(entity);
    return transform ? (transform->position - transform->previous_position) * world.options().tick_rate
                     : Vec2{};
}

Error not_loaded(std::string_view kind, Name name, const Vocabulary& vocabulary) {
    const std::string_view text = vocabulary.text(name);
    return make_error(ErrorCode::not_found,
                      "an entity has the {} '{}', which is not loaded; load it through Assets first", kind,
                      text.empty() ? "?" : text);
}

}  // namespace

void WorldParts::run_behaviours(Hook<World, Entity, double> Behaviour::* hook, double seconds) {
    const Registry<Behaviour>& behaviours = world.context().behaviours;
    world.each<Behaves>([&](Entity entity, const Behaves& behaves) {
        if (const Behaviour* const behaviour = behaviours.find(behaves.name)) {
            if (behaviour->*hook) world.guard([&] { (behaviour->*hook)(world, entity, seconds); });
        } else if (behaves.name) {
            world.report(
                {ErrorCode::not_found, "an entity has a behaviour that Context::behaviours does not have"});
        }
    });
}

void WorldParts::execute_machines(double seconds) {
    world.each<Machine>([&](Entity entity, Machine& machine) {
        const MachineStack stack{world, entity, {}};
        if (!std::exchange(machine.started, true)) stack.notify(StateEvent::enter);
        if (stack.empty()) return;
        machine.time += seconds;
        stack.notify(StateEvent::execute);
    });
}

void WorldParts::change_machines() {
    world.each<Machine>([&](Entity entity, Machine& machine) {
        if (machine.change == StateChange::none) return;
        const StateChange change = std::exchange(machine.change, StateChange::none);
        MachineStack stack{world, entity, std::exchange(machine.next, Name())};
        if (change == StateChange::push && machine.below_3) {
            return world.report(
                make_error(ErrorCode::limit, "a machine holds at most {} states", Machine::max_depth));
        }
        if (change != StateChange::pop && world.context().states.find(stack.next) == nullptr) {
            return world.report(
                {ErrorCode::not_found, "a machine was asked for a state that Context::states does not have"});
        }
        if (!std::exchange(machine.started, true)) stack.notify(StateEvent::enter);
        apply_change(change, stack);
    });
}

Result<> WorldParts::dress(Entity entity, const Actor& actor) {
    TW_LET(status, obtain<Status>(entity));
    TW_LET(visual, obtain<Visual>(entity));
    if (!actor.character) return {};
    const Character* const character = world.context().assets.find_character(actor.character);
    if (character == nullptr)
        return fail(not_loaded("character", actor.character, world.context().vocabulary()));
    if (const auto binding = character->choose(status->flags)) {
        visual->play(binding->sprite);
        visual->flip_x = binding->flip_x;
        visual->flip_y = binding->flip_y;
    }
    return {};
}

void WorldParts::update_actors() {
    world.each<Actor>([&](Entity entity, const Actor& actor) {
        const Behaviour* const behaviour = world.behaviour(entity);
        if (behaviour && behaviour->face) {
            world.guard([&] { behaviour->face(world, entity); });
            if (!world.has<Actor>(entity)) return;
        } else if (Status* const status = edit<Status>(entity)) {
            face(status->flags, apparent_velocity(world, entity), actor.facing);
        }
        world.check(dress(entity, actor));
    });
}

void WorldParts::animate_visuals(double seconds) {
    // Steps that add up to an animation's length end it, whichever way they rounded.
    constexpr double rounding = 1e-9;
    const Assets& assets = world.context().assets;
    world.each<Visual>([&](Entity entity, Visual& visual) {
        if (!visual.sprite) return;
        const SpriteClip* const clip = assets.find_sprite(visual.sprite);
        if (clip == nullptr) return world.report(not_loaded("sprite", visual.sprite, assets.vocabulary()));
        visual.time += seconds * visual.speed;
        const bool ended = visual.time + rounding >= clip->animation->length();
        if (!std::exchange(visual.ended, ended) && ended) {
            world.send({.topic = topics::animation_end, .target = entity, .word = visual.sprite});
        }
    });
}

}  // namespace detail

StateFlags World::flags(Entity entity) const {
    const Status* const status = find<Status>(entity);
    return status ? status->flags : StateFlags();
}

Result<> World::set_flags(Entity entity, StateFlags flags, bool on) {
    TW_LET(status, parts_->obtain<Status>(entity));
    status->flags.set(flags, on);
    return {};
}

Result<> World::set_behaviour(Entity entity, std::string_view behaviour) {
    TW_TRY(require(entity));
    if (behaviour.empty()) {
        remove<Behaves>(entity);
        return {};
    }
    TW_TRY(context_->behaviours.require(behaviour));
    return add(entity, Behaves{behaviour}).transform([](Behaves*) {});
}

const Behaviour* World::behaviour(Entity entity) const {
    const Behaves* const behaves = find<Behaves>(entity);
    return behaves ? context_->behaviours.find(behaves->name) : nullptr;
}

}  // namespace tw
