#include <tickwork/physics/shape.hpp>
#include <tickwork/world/components.hpp>

namespace tw {
namespace {

FieldOptions quantity(std::string doc) {
    return {.doc = std::move(doc), .min = -max_quantity, .max = max_quantity};
}

FieldOptions internal_name(std::string refers) {
    return {.refers = std::move(refers), .internal = true};
}

}  // namespace

Description Transform::describe() {
    return tw::describe<Transform>(component_name, "Where the entity is, relative to its parent")
        .field("position", &Transform::position, quantity("Pixels"))
        .field("angle", &Transform::angle, quantity("Radians, clockwise"))
        .field("scale", &Transform::scale, quantity("Of what is drawn, and of where children are"));
}

Description Node::describe() {
    return tw::describe<Node>(component_name, "Links to parent and children")
        .field("parent", &Node::parent, {.internal = true})
        .field("first_child", &Node::first_child, {.internal = true})
        .field("last_child", &Node::last_child, {.internal = true})
        .field("previous_sibling", &Node::previous_sibling, {.internal = true})
        .field("next_sibling", &Node::next_sibling, {.internal = true});
}

Description BodyLink::describe() {
    return tw::describe<BodyLink>(component_name);
}

Description Named::describe() {
    return tw::describe<Named>(component_name, "Lets code find the entity")
        .field("name", &Named::name, {.doc = "What World::named finds it by"});
}

Description Origin::describe() {
    return tw::describe<Origin>(component_name, "The recipe it was spawned from")
        .field("recipe", &Origin::recipe, {.internal = true});
}

Description Placed::describe() {
    return tw::describe<Placed>(component_name, "The map object it stands for")
        .field("object", &Placed::object, {.internal = true});
}

Description Status::describe() {
    return tw::describe<Status>(component_name, "What the entity is doing")
        .field("flags", &Status::flags, {.doc = "Such as moving, grounded and hurt"});
}

Description Visual::describe() {
    constexpr double farthest_layer = 1e9;
    return tw::describe<Visual>(component_name, "Draws a sprite, a tile or the body's shape")
        .field("sprite", &Visual::sprite,
               {.doc = "A sprite, SPRITE:ANIMATION or an image", .refers = "sprite"})
        .field("color", &Visual::color, {.doc = "Tints the sprite, or fills the shape"})
        .field("opacity", &Visual::opacity, {.doc = "Multiplies what is drawn", .min = 0, .max = 1})
        .field("layer", &Visual::layer,
               {.doc = "Higher is drawn later", .min = -farthest_layer, .max = farthest_layer})
        .field("speed", &Visual::speed, {.doc = "Of the animation", .min = 0, .max = max_quantity})
        .field("offset", &Visual::offset, quantity("From the entity's position"))
        .field("time", &Visual::time, {.doc = "Seconds into the animation", .min = 0})
        .field("tile", &Visual::tile, {.internal = true})
        .field("blend", &Visual::blend,
               {.doc = "How it is mixed with what is under it",
                .choices = {"alpha", "add", "multiply", "screen"}})
        .field("visible", &Visual::visible, {.doc = "Whether it is drawn"})
        .field("flip_x", &Visual::flip_x, {.doc = "Mirrors it left to right"})
        .field("flip_y", &Visual::flip_y, {.doc = "Mirrors it top to bottom"})
        .field("y_sort", &Visual::y_sort, {.doc = "Draw over what is higher up in the same layer"})
        .field("ended", &Visual::ended, {.internal = true});
}

Description Actor::describe() {
    return tw::describe<Actor>(component_name, "Picks the sprite from a character and the status flags")
        .field("character", &Actor::character, {.doc = "The name of a character spec", .refers = "character"})
        .field(
            "facing", &Actor::facing,
            {.doc = "How it turns to face where it moves", .choices = {"horizontal", "four_ways", "manual"}});
}

Description Behaves::describe() {
    return tw::describe<Behaves>(component_name, "The code that drives the entity")
        .field("name", &Behaves::name,
               {.doc = "A behaviour that the game has defined", .refers = "behaviour"});
}

Description Machine::describe() {
    return tw::describe<Machine>(component_name, "A stack of states")
        .field("state", &Machine::state, {.doc = "The state it starts in", .refers = "state"})
        .field("time", &Machine::time, {.internal = true})
        .field("below_1", &Machine::below_1, internal_name("state"))
        .field("below_2", &Machine::below_2, internal_name("state"))
        .field("below_3", &Machine::below_3, internal_name("state"))
        .field("next", &Machine::next, internal_name("state"))
        .field("change", &Machine::change, {.choices = {"none", "push", "pop", "swap"}, .internal = true})
        .field("started", &Machine::started, {.internal = true});
}

}  // namespace tw
