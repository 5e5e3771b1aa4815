// The fields of the controllers and stock behaviours.
#include <tickwork/input/frame.hpp>
#include <tickwork/kit/kit.hpp>

namespace tw {
namespace {

constexpr double largest = 1e9;

FieldOptions ranged(const char* doc, double max = largest) {
    return {.doc = doc, .min = 0, .max = max};
}

FieldOptions offset(const char* doc) {
    return {.doc = doc, .min = -largest, .max = largest};
}

FieldOptions name_of(const char* kind, const char* doc) {
    return {.doc = doc, .refers = kind};
}

FieldOptions internal() {
    return {.internal = true};
}

}  // namespace

Description Avatar::describe() {
    return tw::describe<Avatar>(component_name, "Hands a player's input to the entity's controller.")
        .field("number", &Avatar::number, ranged("Which player, from 0.", max_players - 1))
        .field("move_action", &Avatar::move_action, {.doc = "The vector action that moves it."})
        .field("jump_action", &Avatar::jump_action, {.doc = "The button action that jumps."})
        .field("arrived", &Avatar::arrived, internal());
}

Description Platformer::describe() {
    return tw::describe<Platformer>(component_name, "Runs, jumps and climbs.")
        .field("speed", &Platformer::speed, ranged("Pixels a second."))
        .field("acceleration", &Platformer::acceleration, ranged("How fast it gains speed; 0 for at once."))
        .field("deceleration", &Platformer::deceleration, ranged("How fast it stops; 0 for at once."))
        .field("air_control", &Platformer::air_control, ranged("Multiplies both of those in the air."))
        .field("jump_height", &Platformer::jump_height, ranged("In pixels, when the button is held."))
        .field("jump_cut", &Platformer::jump_cut, ranged("The part of its rise that letting go keeps.", 1))
        .field("coyote_time", &Platformer::coyote_time, ranged("Seconds off a ledge in which it can jump."))
        .field("jump_buffer", &Platformer::jump_buffer,
               ranged("Seconds before landing in which a press counts."))
        .field("climb_speed", &Platformer::climb_speed,
               ranged("Pixels a second on a ladder; 0 for no climbing."))
        .field("move", &Platformer::move, offset("Where it is asked to go, from -1 to 1 on each axis."))
        .field("jump", &Platformer::jump, {.doc = "Whether the jump button is held."})
        .field("was_jump", &Platformer::was_jump, internal())
        .field("was_airborne", &Platformer::was_airborne, internal())
        .field("rising", &Platformer::rising, internal())
        .field("climbing", &Platformer::climbing, internal())
        .field("coyote_left", &Platformer::coyote_left, internal())
        .field("buffer_left", &Platformer::buffer_left, internal())
        .field("drop_left", &Platformer::drop_left, internal())
        .field("usual_gravity_scale", &Platformer::usual_gravity_scale, internal());
}

Description TopDown::describe() {
    return tw::describe<TopDown>(component_name,
                                 "Walks in any direction, sliding along walls and round corners.")
        .field("speed", &TopDown::speed, ranged("Pixels a second."))
        .field("acceleration", &TopDown::acceleration, ranged("How fast it gains speed; 0 for at once."))
        .field("deceleration", &TopDown::deceleration, ranged("How fast it stops; 0 for at once."))
        .field("corner_slip", &TopDown::corner_slip, ranged("How far it steps aside to pass a corner."))
        .field("move", &TopDown::move, offset("Where it is asked to go, at most 1 long."));
}

Description Patrol::describe() {
    return tw::describe<Patrol>(component_name, "Goes to and fro, turning at whatever is in its way.")
        .field("speed", &Patrol::speed, ranged("Pixels a second."))
        .field("direction", &Patrol::direction, offset("The way it goes first."))
        .field("range", &Patrol::range, ranged("How far from its start it goes; 0 for any distance."))
        .field("turn_at_ledges", &Patrol::turn_at_ledges, {.doc = "Turns where the ground ends."})
        .field("started", &Patrol::started, internal())
        .field("home", &Patrol::home, internal());
}

Description Chase::describe() {
    return tw::describe<Chase>(component_name, "Goes after a target that is in sight.")
        .field("target", &Chase::target, {.doc = "By default the nearest living player."})
        .field("speed", &Chase::speed, ranged("Pixels a second."))
        .field("sight", &Chase::sight,
               ranged("How near it must see the target; it gives up at 1.5 times that. With 0 it always "
                      "knows the way."))
        .field("chasing", &Chase::chasing, internal())
        .field("waypoint", &Chase::waypoint, internal())
        .field("rethink_in", &Chase::rethink_in, internal());
}

Description FollowPath::describe() {
    return tw::describe<FollowPath>(component_name, "Follows a polyline or polygon of the map.")
        .field("path", &FollowPath::path, name_of("object", "The map object to follow."))
        .field("travel", &FollowPath::travel, offset("Without a path, how far it goes from its start."))
        .field("speed", &FollowPath::speed, ranged("Pixels a second."))
        .field("pause", &FollowPath::pause, ranged("Seconds to wait at each end."))
        .field("repeat", &FollowPath::repeat,
               {.doc = "What it does at the end. A polygon loops.", .choices = {"ping_pong", "loop", "once"}})
        .field("started", &FollowPath::started, internal())
        .field("returning", &FollowPath::returning, internal())
        .field("finished", &FollowPath::finished, internal())
        .field("next_point", &FollowPath::next_point, internal())
        .field("wait_left", &FollowPath::wait_left, internal())
        .field("home", &FollowPath::home, internal());
}

Description Mortal::describe() {
    return tw::describe<Mortal>(component_name, "Can be hurt and die.")
        .field("points", &Mortal::points, ranged("It dies when none is left."))
        .field("safe_time", &Mortal::safe_time, ranged("Seconds for which it cannot be hurt again."))
        .field("stun_time", &Mortal::stun_time, ranged("Seconds without control after being hurt."))
        .field("death_time", &Mortal::death_time, ranged("Seconds for which it lies dead."))
        .field("variable", &Mortal::variable, {.doc = "A variable that holds its points."})
        .field("lives", &Mortal::lives, {.doc = "A variable that each death takes one from."})
        .field("game_over", &Mortal::game_over, name_of("scene", "Where the game goes when no life is left."))
        .field("effect", &Mortal::effect, name_of("recipe", "Spawned where it dies."))
        .field("full", &Mortal::full, internal())
        .field("safe_left", &Mortal::safe_left, internal())
        .field("stun_left", &Mortal::stun_left, internal())
        .field("death_left", &Mortal::death_left, internal())
        .field("respawn_at", &Mortal::respawn_at, internal());
}

Description Hazard::describe() {
    return tw::describe<Hazard>(component_name, "Hurts what touches it.")
        .field("damage", &Hazard::damage, ranged("The points it takes."))
        .field("knockback", &Hazard::knockback, ranged("The speed at which the victim is thrown back."))
        .field("victims", &Hazard::victims,
               {.doc = "Whom it hurts.", .choices = {"players", "others", "all"}})
        .field("stompable", &Hazard::stompable, {.doc = "Landing on it hurts it instead."})
        .field("bounce_height", &Hazard::bounce_height, ranged("How high a stomp bounces."));
}

Description Pickup::describe() {
    return tw::describe<Pickup>(component_name, "A player that touches it takes it.")
        .field("variable", &Pickup::variable, {.doc = "The variable that it adds to."})
        .field("amount", &Pickup::amount, offset("How much it adds."))
        .field("heal", &Pickup::heal, ranged("The points of health it gives."))
        .field("effect", &Pickup::effect, name_of("recipe", "Spawned in its place."));
}

Description Checkpoint::describe() {
    return tw::describe<Checkpoint>(component_name, "A player comes back at the one it touched last.")
        .field("respawn_offset", &Checkpoint::respawn_offset, offset("From it to where the player will be."));
}

Description Door::describe() {
    return tw::describe<Door>(component_name, "Opens for a player, and may lead to another scene.")
        .field("scene", &Door::scene, name_of("scene", "The scene or map that it leads to."))
        .field("entrance", &Door::entrance, {.doc = "The map object at which the player starts there."})
        .field("needs", &Door::needs, {.doc = "It stays shut while this variable is below the count."})
        .field("count", &Door::count, ranged("How much of the variable it needs."))
        .field("spend", &Door::spend, {.doc = "Opening takes that much from the variable."})
        .field("delay", &Door::delay, ranged("Seconds from opening to leaving."))
        .field("fade", &Door::fade, ranged("Seconds of the fade.", 60))
        .field("open", &Door::open, internal())
        .field("delay_left", &Door::delay_left, internal());
}

Description Expiry::describe() {
    return tw::describe<Expiry>(component_name, "Destroys the entity after a time.")
        .field("seconds", &Expiry::seconds, ranged("The time left; 0 to last as long as its animation."));
}

}  // namespace tw
