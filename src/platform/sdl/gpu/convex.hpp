#pragma once

#include <tickwork/core/geometry.hpp>

#include <array>
#include <span>

namespace tw::detail {

/// A triangle or rectangle, cut down by up to two rectangles. Clipping like this, and not with the GPU's
/// scissors, lets figures with different clips share a draw call.
class Convex {
public:
    explicit Convex(const Rect& area)
        : corners_{{area.position(),
                    {area.right(), area.y},
                    {area.right(), area.bottom()},
                    {area.x, area.bottom()}}},
          count_(4) {}
    Convex(Vec2 a, Vec2 b, Vec2 c) : corners_{{a, b, c}}, count_(3) {}

    /// Keeps the points that `map` takes into `area`.
    void keep_within(const Affine& map, const Rect& area) {
        const Vec2 along_x{map.x_axis.x, map.y_axis.x};
        const Vec2 along_y{map.x_axis.y, map.y_axis.y};
        keep_side(along_x, map.origin.x - area.x);
        keep_side(-along_x, area.right() - map.origin.x);
        keep_side(along_y, map.origin.y - area.y);
        keep_side(-along_y, area.bottom() - map.origin.y);
    }

    /// None if nothing is left.
    [[nodiscard]] std::span<const Vec2> corners() const { return {corners_.data(), count_ < 3 ? 0 : count_}; }

    static constexpr std::size_t max_corners = 12;

private:
    /// Keeps the points whose product with `normal`, plus `offset`, is not negative.
    void keep_side(Vec2 normal, double offset) {
        std::array<Vec2, max_corners> kept;
        std::size_t count = 0;
        for (std::size_t index = 0; index < count_; ++index) {
            const Vec2 from = corners_[index];
            const Vec2 to = corners_[index + 1 == count_ ? 0 : index + 1];
            const double from_depth = dot(from, normal) + offset;
            const double to_depth = dot(to, normal) + offset;
            if (from_depth >= 0 && count < max_corners) kept[count++] = from;
            if (from_depth * to_depth < 0 && count < max_corners) {
                kept[count++] = mix(from, to, from_depth / (from_depth - to_depth));
            }
        }
        corners_ = kept;
        count_ = count;
    }

    std::array<Vec2, max_corners> corners_;
    std::size_t count_;
};

}  // namespace tw::detail
