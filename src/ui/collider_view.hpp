#pragma once

namespace tw {
class DrawList;
class World;
}  // namespace tw

namespace tw::detail {

/// Outlines the bodies and the map's edges that the list's view shows, and marks where each moving body will
/// next strike something that stays where it is.
void draw_colliders(const World& world, DrawList& list, double alpha);

}  // namespace tw::detail
