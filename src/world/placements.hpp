#pragma once

#include <tickwork/assets/map.hpp>
#include <tickwork/world/context.hpp>
#include <tickwork/world/world_options.hpp>

namespace tw::detail {

/// A map object whose class names a recipe, compiled so that spawning it needs no allocation.
struct Placement {
    /// A field that holds the entity of another placement.
    struct Link {
        Name component;
        std::uint32_t offset = 0;
        std::uint32_t object = 0;
    };

    const MapObject* object = nullptr;
    /// With the object's properties, shape, tile and name applied.
    Recipe recipe;
    std::vector<Link> links;
    /// It is never streamed.
    bool pinned = false;
};

/// What a map's properties ask of the world.
struct StageSettings {
    /// Objects spawn within this many pixels of a camera; zero spawns them all at load.
    double stream_margin = 0;
    std::int32_t stream_budget = 16;
    /// The scale of actors at the map's top and bottom edges.
    double depth_scale_top = 1;
    double depth_scale_bottom = 1;
    /// Sorts every entity and tile object by y.
    bool y_sort = false;
    Name music;
};

struct StagePlan {
    StageSettings settings;
    /// In the file's order.
    std::vector<Placement> placements;
    /// The index of the map layer that is drawn as layer zero.
    std::uint32_t base_layer = 0;
};

/// Lets the map's `physics`, `partitioner`, `gravity`, `gravity_x` and `gravity_y` properties override
/// `options`.
[[nodiscard]] Result<> apply_map_properties(const Map& map, const Context& context, WorldOptions& options);

/// Reports every mistake in the map's properties and objects.
[[nodiscard]] Result<StagePlan> plan_stage(const Map& map, Context& context);

}  // namespace tw::detail
