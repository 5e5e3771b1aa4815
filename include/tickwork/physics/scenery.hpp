#pragma once

#include <tickwork/core/function_ref.hpp>
#include <tickwork/physics/event.hpp>
#include <tickwork/physics/shape.hpp>

#include <cstdint>
#include <memory>

namespace tw {

struct Map;
class TileEdits;

namespace detail {
struct SceneryParts;
}

/// A straight piece of a solid's surface. It blocks only what comes against `normal`.
struct Edge {
    /// The normal is a quarter turn anticlockwise of `to - from`: a floor runs from left to right.
    Vec2 from;
    Vec2 to;
    Vec2 normal;
    /// False where the surface goes on flat or turns inward, so that the end is no corner to catch on.
    bool corner_at_from = true;
    bool corner_at_to = true;
    /// The top of a one-way platform: it blocks only what was wholly in front of it.
    bool one_way = false;
    MapPart part;
    /// Tells this edge from the others of its map or body, from tick to tick.
    std::uint64_t key = 0;
};

using EdgeVisitor = FunctionRef<void(const Edge&)>;

/// Visits those edges of a shape that come near `area`: any kind but a circle. A polyline gives both sides.
void each_edge(const ShapeView& shape, Vec2 origin, double angle, const Rect& area, EdgeVisitor visit);

/// The solid parts of a map: tiles, as edited, and objects.
class Scenery {
public:
    /// What a map is made of.
    static constexpr double friction = 0.3;
    static constexpr double elasticity = 0;

    /// No map.
    Scenery();
    /// Both must outlive this; `edits` may be null.
    Scenery(const Map& map, const TileEdits* edits);
    Scenery(Scenery&&) noexcept;
    Scenery& operator=(Scenery&&) noexcept;
    ~Scenery();

    [[nodiscard]] bool empty() const { return !parts_; }
    /// The rectangle outside which nothing is solid.
    [[nodiscard]] Rect bounds() const;
    /// The shorter side of a tile: a guide to how large an area is cheap to ask about.
    [[nodiscard]] double grain() const;
    /// A hash of what is solid and where, edits aside. It reads the whole map.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// Visits, once each and in a fixed order, the exposed edges that touch `area`, and perhaps a few more.
    /// Edges between neighbouring solid tiles are left out.
    void each_edge(const Rect& area, EdgeVisitor visit) const;
    /// Whether `point` is inside a solid that is not one-way, and if so, which.
    [[nodiscard]] bool contains(Vec2 point, MapPart* part = nullptr) const;

    /// Private to the engine.
    [[nodiscard]] const detail::SceneryParts* parts() const { return parts_.get(); }

private:
    std::unique_ptr<detail::SceneryParts> parts_;
};

}  // namespace tw
