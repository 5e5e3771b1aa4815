#pragma once

#include <tickwork/core/fields.hpp>
#include <tickwork/core/function_ref.hpp>

#include <string_view>

namespace tw {

class World;

/// How many of a world's cameras can be active.
inline constexpr int max_cameras = 8;

/// Shows a part of the world in a part of the screen. It follows `target`, or else the entity named `follow`,
/// or else the entity that carries it. A world with no camera shows the logical screen at its origin.
struct Camera {
    Entity target;
    Name follow;
    /// From what it follows to where it looks.
    Vec2 offset;
    /// The size of the box, in the middle of the view, within which the target moves freely.
    Vec2 dead_zone;
    /// Seconds to close about two thirds of the distance; zero follows rigidly.
    double smoothing = 0;
    double zoom = 1;
    double angle = 0;
    /// The view stays inside these or, if they enclose nothing and `keep_in_map` is set, inside the map.
    Vec2 bounds_min;
    Vec2 bounds_max;
    /// Its part of the screen, as fractions.
    Vec2 viewport_position;
    Vec2 viewport_size{1, 1};
    /// Higher ones are drawn later.
    std::int32_t order = 0;
    bool keep_in_map = true;
    bool active = true;

    // Running state

    bool placed = false;
    Vec2 center;
    Vec2 previous_center;
    double shown_zoom = 1;
    double previous_zoom = 1;
    double shown_angle = 0;
    double previous_angle = 0;
    Vec2 followed;  ///< Where the target was after the last tick.
    double shake_size = 0;
    double shake_left = 0;
    Vec2 shake_offset;

    /// Shakes the picture by up to `pixels`, dying away over `seconds`. A stronger shake goes on instead.
    void shake(double pixels, double seconds = 0.3);
    /// Jumps to the target, without smoothing.
    void cut() { placed = false; }

    static constexpr std::string_view component_name = "camera";
    static Description describe();
};

namespace topics {
/// Shakes every camera of the world by `value` pixels, for `point.x` seconds if that is above zero.
inline constexpr Name shake = "shake";
}  // namespace topics

/// What one camera shows.
struct CameraView {
    Entity camera;  ///< Null in a world that has none.
    Recti viewport;
    Affine to_screen;
    Vec2 center;
    double alpha = 1;

    /// The upright rectangle of the world around what is shown.
    [[nodiscard]] Rect area() const { return to_screen.inverse().bounds(viewport.as<double>()); }
    [[nodiscard]] Vec2 to_world(Vec2 screen_point) const { return to_screen.inverse().point(screen_point); }
};

/// Visits the world's views in drawing order, `alpha` of the way between its last two ticks. There is always
/// at least one.
void each_view(const World& world, Vec2i screen, double alpha, FunctionRef<void(const CameraView&)> visit);

/// The world point under a point of the screen, as the topmost camera there sees it.
[[nodiscard]] Vec2 screen_to_world(const World& world, Vec2i screen, Vec2 point);

}  // namespace tw
