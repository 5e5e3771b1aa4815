#pragma once

#include "sweep.hpp"
#include "track.hpp"

#include <tickwork/physics/backend.hpp>

#include <array>
#include <optional>

namespace tw::detail::predictive {

/// Two things that may touch. `body` is convex; `other` may be edged, or `the_map`.
struct Couple {
    std::uint32_t body = 0;
    std::uint32_t other = 0;
};

/// Where a couple touches.
struct Meeting {
    Manifold manifold;
    MapPart part;
};

/// Turns bodies and the map into the convex pieces that sweeps and manifolds work on.
class Pieces {
public:
    /// Is given the piece of `Couple::body` and one of the other. It must not call back.
    using Visitor = FunctionRef<void(const Piece&, const Piece&)>;

    Pieces(const PhysicsScene& scene, Array<Track> tracks) : scene_(scene), tracks_(tracks) {}

    /// Fills in what a track says about the shape of its body, whose path and mode are set.
    void measure(std::uint32_t body);

    [[nodiscard]] Couple couple(std::uint32_t body, std::uint32_t other) const {
        return tracks_[body].edged && other != the_map ? Couple{other, body} : Couple{body, other};
    }

    /// Visits the pieces that may come within `margin` of each other between two times.
    void each(Couple couple, double begin, double end, double margin, Visitor visit);
    /// How the couple stands now at the piece named `key`, if that is within `margin`.
    [[nodiscard]] std::optional<Meeting> meeting(Couple couple, std::uint32_t key, double margin);
    /// The same at the nearest piece, from whichever side.
    [[nodiscard]] std::optional<Meeting> nearest(Couple couple, double margin);

    /// Whether `area` is near enough to the map for the body to meet it there.
    [[nodiscard]] bool near_map(std::uint32_t body, const Rect& area) const;
    /// The time, at most `end`, up to which the part of the map along a body's way is cheap to search.
    [[nodiscard]] double map_horizon(const Track& track, double begin, double end) const;
    /// Against gravity, or up the screen without it.
    [[nodiscard]] Vec2 up() const;

private:
    struct Outline {
        std::array<Vec2, max_polygon_points> points;
        std::array<Vec2, max_polygon_points> normals;
    };

    [[nodiscard]] Piece whole(std::uint32_t body, Outline& outline) const;
    void visit_edge(const Piece& mover, const Edge& edge, const Path& path, bool one_way,
                    Visitor visit) const;

    const PhysicsScene& scene_;
    Array<Track> tracks_;
    Outline of_body_;
    Outline of_other_;
};

}  // namespace tw::detail::predictive
