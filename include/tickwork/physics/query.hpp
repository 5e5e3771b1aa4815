#pragma once

#include <tickwork/physics/event.hpp>

#include <cstdint>

namespace tw {

/// What a query may find.
struct QueryFilter {
    /// The layers to look on. The map is on `scenery`.
    CollisionLayers mask = CollisionLayers::all();
    BodyId ignore;
    bool sensors = false;
    /// Whether one-way surfaces count. They stop only casts from above.
    bool one_way = true;
};

/// A body or a part of the map that a query found.
struct QueryHit {
    BodyId body;  ///< Null for the map.
    std::uint64_t tag = 0;
    MapPart part;

    // For casts only.

    Vec2 point;
    Vec2 normal;          ///< Out of the surface that was hit.
    double fraction = 0;  ///< How far along the cast, from 0 to 1.
};

}  // namespace tw
