#pragma once

#include <tickwork/core/fields.hpp>

#include <variant>

namespace tw {

/// How a tween's progress bends.
enum class Ease : std::uint8_t { linear, in, out, in_out, sine, back, elastic, bounce };

/// The eased progress, which is 0 at 0 and 1 at 1, but may overshoot between.
[[nodiscard]] double ease(Ease curve, double progress);

enum class TweenRepeat : std::uint8_t { once, loop, ping_pong };

/// Moves one field of a component from its present value to another, on the animation clock.
struct TweenOptions {
    Name component = "transform";
    Name field = "position";
    /// A number, a vector or a colour, to suit the field.
    std::variant<double, Vec2, Color> to;
    double duration = 1;
    Ease ease = Ease::in_out;
    TweenRepeat repeat = TweenRepeat::once;
    /// The topic of a message sent to the entity when a tween that plays once has ended.
    Name done;
};

using Tween = Handle<struct TweenTag>;

}  // namespace tw
