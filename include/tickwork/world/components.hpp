#pragma once

// The components that every world has.

#include <tickwork/physics/body.hpp>
#include <tickwork/render/draw_options.hpp>
#include <tickwork/world/component_store.hpp>
#include <tickwork/world/state_machine.hpp>

namespace tw {

/// Where an entity is, relative to its parent if it has one. An entity that was never placed stores none.
struct Transform {
    Vec2 position;
    double angle = 0;
    Vec2 scale{1, 1};
    /// The pose when this tick began, which drawing interpolates from.
    Vec2 previous_position;
    double previous_angle = 0;

    /// Makes the present pose the previous one too.
    void hold() {
        previous_position = position;
        previous_angle = angle;
    }

    static constexpr std::string_view component_name = "transform";
    static constexpr bool managed = true;
    static Description describe();
};

/// The links of an entity that has, or had, a parent or children.
struct Node {
    Entity parent;
    Entity first_child;
    Entity last_child;
    Entity previous_sibling;
    Entity next_sibling;

    static constexpr std::string_view component_name = "node";
    static constexpr bool managed = true;
    static Description describe();
};

/// Ties an entity to its body in `World::physics`. By name, its fields are those of `BodyDef`.
struct BodyLink {
    BodyId id;

    static constexpr std::string_view component_name = "body";
    static constexpr bool managed = true;
    static Description describe();
};

/// What `World::named` finds.
struct Named {
    Name name;

    static constexpr std::string_view component_name = "named";
    static Description describe();
};

/// The recipe that an entity was spawned from.
struct Origin {
    Name recipe;

    static constexpr std::string_view component_name = "origin";
    static Description describe();
};

/// The map object that an entity stands for.
struct Placed {
    std::uint32_t object = 0;  ///< Its id in Tiled.

    static constexpr std::string_view component_name = "placed";
    static constexpr bool managed = true;
    static Description describe();
};

/// What an entity is doing.
struct Status {
    StateFlags flags;

    static constexpr std::string_view component_name = "status";
    static Description describe();
};

inline constexpr std::int32_t map_layer_spacing = 100;

/// Draws an entity: its sprite, or else its tile, or else its body's shape.
struct Visual {
    Name sprite;
    /// Tints the sprite or tile; fills the shape.
    Color color;
    float opacity = 1;
    /// Higher layers are drawn later. A map's layers are `map_layer_spacing` apart, with the first that has
    /// entities at zero; if none has, the whole map is below zero.
    std::int32_t layer = 0;
    /// Of the animation.
    float speed = 1;
    Vec2 offset;
    /// Seconds into the animation.
    double time = 0;
    /// A tile of the world's map, as a Tiled id with its flip bits.
    std::uint32_t tile = 0;
    Blend blend = Blend::alpha;
    bool visible = true;
    bool flip_x = false;
    bool flip_y = false;
    /// Within its layer, it is drawn over what is higher up the screen.
    bool y_sort = false;
    /// The animation has played for the last time.
    bool ended = false;

    /// Shows another sprite from its first frame. Does nothing if it is already showing.
    void play(Name next) {
        if (next == sprite) return;
        sprite = next;
        time = 0;
        ended = false;
    }

    static constexpr std::string_view component_name = "visual";
    static Description describe();
};

/// Which of the facing flags follow an actor's velocity. With `manual` none does, nor does `moving`.
enum class Facing : std::uint8_t { horizontal, four_ways, manual };

/// Picks the entity's sprite from a character and the entity's `Status`, in which it keeps the facing flags
/// and `moving` up to date. Adds the `Status` and `Visual` if they are missing.
struct Actor {
    Name character;
    Facing facing = Facing::horizontal;

    static constexpr std::string_view component_name = "actor";
    static Description describe();
};

/// Names the `Behaviour` that drives an entity. Changing the name swaps the code and keeps all data.
struct Behaves {
    Name name;

    static constexpr std::string_view component_name = "behaviour";
    static Description describe();
};

/// An entity's own stack of states, each the name of an `EntityState`. The last change asked for in a tick
/// takes effect at the end of it.
struct Machine {
    static constexpr int max_depth = 4;

    /// The top state. One given here at the start is entered on the entity's first tick.
    Name state;
    /// Seconds on the logic clock for which it has executed since it was entered or resumed.
    double time = 0;
    /// The suspended states, nearest first.
    Name below_1;
    Name below_2;
    Name below_3;
    Name next;
    StateChange change = StateChange::none;
    bool started = false;

    void swap(Name to) { request(StateChange::swap, to); }
    void push(Name to) { request(StateChange::push, to); }
    void pop() { request(StateChange::pop, {}); }
    void request(StateChange kind, Name to) {
        change = kind;
        next = to;
    }

    static constexpr std::string_view component_name = "machine";
    static Description describe();
};

}  // namespace tw
