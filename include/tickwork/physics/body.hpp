#pragma once

#include <tickwork/core/flags.hpp>
#include <tickwork/core/geometry.hpp>
#include <tickwork/core/handle.hpp>

namespace tw {

struct Description;

using BodyId = Handle<struct BodyTag>;
using SpringId = Handle<struct SpringTag>;

/// Where a body is and how it moves.
struct Motion {
    Vec2 position;  ///< Of the body's origin.
    Vec2 velocity;  ///< Of its centre of mass.
    double angle = 0;
    double spin = 0;

    friend bool operator==(const Motion&, const Motion&) = default;
};

/// Everything about a body but its shape.
struct BodyDef {
    Vec2 position;
    double angle = 0;
    Vec2 velocity;
    double spin = 0;

    /// Never moves, and has no velocity.
    bool fixed = false;
    /// Moves by its velocity alone, pushing and carrying others: a moving platform.
    bool kinematic = false;
    /// Reports overlaps and blocks nothing.
    bool sensor = false;
    /// Blocks only what comes from above.
    bool one_way = false;
    /// Falls through one-way surfaces.
    bool drop_through = false;
    /// Contacts never turn it.
    bool upright = false;

    double mass = 1;
    double elasticity = 0;
    double friction = 0.3;
    double gravity_scale = 1;
    /// Added to gravity.
    Vec2 acceleration;

    /// Two bodies meet when each is on a layer of the other's mask. Maps are on the layer `scenery`.
    CollisionLayers layers = CollisionLayer::standard;
    CollisionLayers mask = CollisionLayers::all();
    /// The shape's origin, relative to the position.
    Vec2 offset;

    // The fields below act under `arcade` only.

    /// Speed decays as exp(-drag × seconds).
    double drag = 0;
    /// The greatest speed that gravity gives; zero for no limit.
    double terminal_velocity = 0;
    /// The wanted velocity as a part of `top_speed`; one longer than 1 counts as 1 long.
    Vec2 thrust;
    /// Zero turns thrust off. A body that gravity pulls is driven only across it.
    double top_speed = 0;
    /// How fast thrust gains speed, and loses it; zero for at once.
    double thrust_acceleration = 0;
    double thrust_deceleration = 0;
    /// Above zero the body is a walker: it stands on, and keeps to, ground up to this many radians steep.
    double max_slope = 0;

    /// The description named "body".
    [[nodiscard]] static const Description& description();

    friend bool operator==(const BodyDef&, const BodyDef&) = default;
};

/// What a body touched during the last tick. Up is against gravity, or up the screen without it.
struct Footing {
    bool grounded = false;
    bool ceiling = false;
    bool wall_left = false;
    bool wall_right = false;
    /// The ground is one-way, so `drop_through` would leave it.
    bool on_one_way = false;
    Vec2 ground_normal;
    /// Null on a map.
    BodyId ground;
};

/// A spring between the centres of mass of two bodies, or between one and `anchor`.
struct SpringDef {
    double stiffness = 40;
    double damping = 0;
    /// Below zero, the length that the spring has when it is made.
    double rest_length = -1;
    /// Passing this length, either way, is a `spring_reached` event; zero for none.
    double trigger_length = 0;
    /// At this length the spring is destroyed, with a `spring_snapped` event; zero for never.
    double snap_length = 0;
    /// The far end, when there is no second body.
    Vec2 anchor;

    /// The description named "spring".
    [[nodiscard]] static const Description& description();

    friend bool operator==(const SpringDef&, const SpringDef&) = default;
};

struct Spring {
    SpringDef def;
    BodyId a;
    BodyId b;  ///< Null for a spring to `def.anchor`.
    /// The next spring of `a`, and of `b`.
    SpringId next_of_a;
    SpringId next_of_b;
};

}  // namespace tw
