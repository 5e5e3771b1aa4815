#pragma once

#include <tickwork/core/registry.hpp>
#include <tickwork/world/recipe.hpp>

namespace tw {

class World;

/// Brings a running world in line with its reloaded map and recipes. `earlier` has the recipes as they were.
///
/// Only what the files changed is changed: a field or shape that differs is set on the entities that came
/// from it, a moved object's entity is moved, a new object spawns and a deleted one's entity is destroyed.
/// A map with mistakes is reported, and the old one stays.
[[nodiscard]] Result<> refresh_world(World& world, const Registry<Recipe>& earlier);

}  // namespace tw
