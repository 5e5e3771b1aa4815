#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/geometry.hpp>

namespace tw {
class Context;
class World;
}  // namespace tw

namespace tw::detail {

/// Defines the camera component and the system that moves it, for a screen of this logical size.
[[nodiscard]] Result<> add_cameras(Context& context, Vec2i screen);

/// Streams the map's objects around what the world's cameras see.
void stream_around_cameras(World& world, Vec2i screen);

}  // namespace tw::detail
