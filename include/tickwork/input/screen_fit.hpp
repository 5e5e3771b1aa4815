#pragma once

#include <tickwork/core/geometry.hpp>

#include <cstdint>

namespace tw {

enum class ScreenScaling : std::uint8_t {
    integer,  ///< The largest whole multiple that fits, with bars; as `fit` if even one does not.
    fit,      ///< As large as fits without changing shape, with bars.
    stretch,  ///< Fills the window.
};

/// Where the game's picture lies in a window. Presenting and the pointer both use it, so they agree.
/// The default one maps each point to itself.
class ScreenFit {
public:
    ScreenFit() = default;
    /// `window` is the window's size in the units of mouse events, and `pixels` its size in real pixels,
    /// which is larger under HiDPI. A size below 1 counts as 1.
    ScreenFit(Vec2i logical, Vec2i window, Vec2i pixels, ScreenScaling scaling = ScreenScaling::integer);

    /// The picture's place in the window's real pixels.
    [[nodiscard]] Recti area() const { return area_; }
    /// A mouse position in logical pixels. Over a bar it lies outside the picture.
    [[nodiscard]] Vec2 to_logical(Vec2 window_point) const;
    [[nodiscard]] Vec2 to_window(Vec2 logical_point) const;

    friend bool operator==(const ScreenFit&, const ScreenFit&) = default;

private:
    Vec2i logical_{1, 1};
    Vec2 density_{1, 1};
    Recti area_{0, 0, 1, 1};
};

}  // namespace tw
