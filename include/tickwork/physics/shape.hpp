#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/geometry.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace tw {

class Value;

/// The largest size of any coordinate, speed or other quantity that physics accepts.
inline constexpr double max_quantity = 1e15;
inline constexpr std::size_t max_polygon_points = 64;
inline constexpr std::size_t max_outline_points = 4096;

/// Centred on the body's position.
struct Circle {
    double radius = 0;
};

/// Centred on the body's position.
struct Box {
    double width = 0;
    double height = 0;
};

/// A hollow box whose walls face inward. Its body is fixed unless it is kinematic.
struct KeepInside {
    double width = 0;
    double height = 0;
};

/// Points relative to the body's position, in either order. A concave one needs a fixed or kinematic body.
struct Polygon {
    std::vector<Vec2> points;
};

/// An open line, solid from both sides. Its body is fixed unless it is kinematic.
struct Polyline {
    std::vector<Vec2> points;
};

enum class ShapeKind : std::uint8_t {
    none,  ///< The body moves but touches nothing.
    circle,
    box,
    polygon,  ///< Convex, of at most `max_polygon_points`.
    keep_inside,
    outline,  ///< Any other `Polygon`.
    polyline,
};

/// True for a circle, a box or a convex polygon.
[[nodiscard]] constexpr bool is_convex(ShapeKind kind) {
    return kind >= ShapeKind::circle && kind <= ShapeKind::polygon;
}
/// True for the kinds that collide edge by edge, which forces never move.
[[nodiscard]] constexpr bool is_edged(ShapeKind kind) {
    return kind >= ShapeKind::keep_inside;
}

/// A shape whose points are borrowed.
struct ShapeView {
    ShapeKind kind = ShapeKind::none;
    /// Half the width and height of a box or keep-inside box; a circle's radius in both.
    Vec2 half;
    /// A closed shape's run clockwise on screen, so the edge `d` has the outward normal `{d.y, -d.x}`.
    std::span<const Vec2> points;
};

/// Any shape. Only those made of points allocate.
class Shape {
public:
    Shape() = default;
    Shape(Circle circle) : kind_(ShapeKind::circle), half_{circle.radius, circle.radius} {}
    Shape(Box box) : kind_(ShapeKind::box), half_{box.width / 2, box.height / 2} {}
    Shape(KeepInside box) : kind_(ShapeKind::keep_inside), half_{box.width / 2, box.height / 2} {}
    /// Drops repeated points and turns the rest clockwise.
    Shape(Polygon polygon);
    Shape(Polyline line);
    explicit Shape(const ShapeView& view);

    [[nodiscard]] ShapeKind kind() const { return kind_; }
    [[nodiscard]] ShapeView view() const { return {kind_, half_, points_}; }
    explicit operator bool() const { return kind_ != ShapeKind::none; }

    /// Fails, saying why, for a size that is not above zero, too few or too many points, or crossing edges.
    [[nodiscard]] Result<> validate() const;

    /// Reads and validates null, `{"circle": 8}`, `{"box": [16, 24]}`, `{"keep_inside": [320, 180]}`,
    /// `{"polygon": [[0, 0], [20, 0], [0, -20]]}` or `{"polyline": [[0, 0], [20, 0]]}`.
    [[nodiscard]] static Result<Shape> from_value(const Value& value);
    [[nodiscard]] Value to_value() const;

    friend bool operator==(const Shape&, const Shape&) = default;

private:
    ShapeKind kind_ = ShapeKind::none;
    Vec2 half_;
    std::vector<Vec2> points_;
};

/// The centre of mass, in the shape's own coordinates.
[[nodiscard]] Vec2 centroid(const ShapeView& shape);
/// The moment of inertia about the centroid for a mass of 1; zero unless the shape is convex.
[[nodiscard]] double unit_inertia(const ShapeView& shape);
/// The upright rectangle around the shape, turned by `angle` and with its origin at `origin`.
[[nodiscard]] Rect bounds(const ShapeView& shape, Vec2 origin = {}, double angle = 0);

}  // namespace tw
