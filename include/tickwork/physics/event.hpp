#pragma once

#include <tickwork/physics/body.hpp>

#include <cstdint>

namespace tw {

enum class PhysicsEventKind : std::uint8_t {
    impact,          ///< Two solids struck each other. Resting makes none.
    begin,           ///< Two things, sensors included, started to touch.
    stay,            ///< They still touch; once a tick.
    end,             ///< They parted, or one was destroyed.
    crushed,         ///< `b` squeezed `a` against something solid.
    spring_reached,  ///< A spring passed its `trigger_length`.
    spring_snapped,  ///< A spring reached its `snap_length` and is gone.
};
using PhysicsEventKinds = Flags<PhysicsEventKind>;

/// A part of a map: a tile, or a solid object.
struct MapPart {
    Vec2i cell;
    /// The index of the tile's layer, or -1.
    std::int32_t layer = -1;
    /// The object's id, or 0.
    std::int32_t object = 0;

    friend bool operator==(const MapPart&, const MapPart&) = default;
};

/// Reported once for a pair, when either body listens for its kind.
struct PhysicsEvent {
    PhysicsEventKind kind = PhysicsEventKind::impact;
    /// Either may have been destroyed since. `b` is null for the map and for a spring's anchor.
    BodyId a;
    BodyId b;
    std::uint64_t tag_a = 0;
    std::uint64_t tag_b = 0;
    Vec2 point;
    Vec2 normal;  ///< From `b` to `a`.
    double impulse = 0;
    double time = 0;
    MapPart part;
    SpringId spring;
};

}  // namespace tw
