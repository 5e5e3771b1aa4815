#pragma once

#include <tickwork/core/function_ref.hpp>
#include <tickwork/core/geometry.hpp>
#include <tickwork/core/handle.hpp>

namespace tw {

class DrawList;
class World;

/// How a world is being looked at.
struct WorldView {
    /// Changes an entity's pose, and what is added to its `sort_y`, as perspective does. False hides it.
    using Projection = FunctionRef<bool(Entity, Affine& pose, double& sort_y)>;

    /// How far between the last two ticks to show things, from 0 to 1.
    double alpha = 1;
    /// The world point in the middle of the view.
    Vec2 center;
    const Projection* projection = nullptr;
};

/// Adds the world's map, its entities and its painters' work to `list`, through the list's present view and
/// clip. It does not change the world.
void draw_world(const World& world, DrawList& list, const WorldView& view = {});

/// Adds one entity's `Visual` to `list`, ignoring its behaviour's `draw` hook, which may call this.
void draw_visual(const World& world, Entity entity, DrawList& list, const Affine& pose);

}  // namespace tw
