#pragma once

#include <tickwork/physics/shape.hpp>
#include <tickwork/world/components.hpp>

#include <optional>
#include <span>
#include <vector>

namespace tw {

/// Everything needed to spawn one kind of entity, from a `NAME.recipe.json` or from code:
///
///     Recipe{.shape = Circle{4}}.with(Visual{.sprite = "coin"}).with(Health{3})
///
/// To extend one, copy it.
struct Recipe {
    /// A component's type and bytes.
    struct Part {
        Name type;
        std::vector<std::byte> bytes;
    };

    /// Relative to where it is spawned.
    Transform transform;
    /// With a shape or a body, the entity gets a body.
    Shape shape;
    std::optional<BodyDef> body;
    std::vector<Part> components;
    std::vector<Recipe> children;

    /// A copy with this component added or replaced.
    template <Component T>
        requires(!ManagedComponent<T>)
    [[nodiscard]] Recipe with(const T& component) const {
        const auto bytes = std::as_bytes(std::span(&component, 1));
        Recipe copy = *this;
        copy.obtain(component_id<T>, bytes).bytes.assign(bytes.begin(), bytes.end());
        return copy;
    }

    /// The part of this type, or null.
    [[nodiscard]] const Part* find(Name type) const;
    /// The part of this type, added with `defaults` if it is missing.
    Part& obtain(Name type, std::span<const std::byte> defaults);
};

}  // namespace tw
