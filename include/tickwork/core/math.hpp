#pragma once

// The C library's transcendental functions differ between systems in their last bits. These use only
// exactly rounded operations, so they give the same bits everywhere. `std::sqrt`, `floor`, `ceil`, `round`,
// `fmod` and `abs` are exact already.

#include <numbers>

namespace tw {

inline constexpr double pi = std::numbers::pi;

[[nodiscard]] constexpr double radians(double degrees) {
    return degrees * (pi / 180);
}
[[nodiscard]] constexpr double degrees(double radians) {
    return radians * (180 / pi);
}

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Sine and cosine together, within 1e-15 for angles up to a million radians.
[[nodiscard]] SinCos sin_cos(double angle);
[[nodiscard]] inline double sin(double angle) {
    return sin_cos(angle).sin;
}
[[nodiscard]] inline double cos(double angle) {
    return sin_cos(angle).cos;
}
/// The angle of (x, y), from -pi to pi; zero at the origin.
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double exp(double x);
/// The natural logarithm.
[[nodiscard]] double log(double x);
/// `base` to the power `exponent`, for a base that is not negative.
[[nodiscard]] double pow(double base, double exponent);

/// The same direction, from -pi to pi.
[[nodiscard]] double wrap_angle(double angle);

/// `from` at 0 and `to` at 1.
template <class T, class Fraction>
[[nodiscard]] constexpr T mix(T from, T to, Fraction fraction) {
    return from + (to - from) * fraction;
}

/// `value` moved towards `target` by at most `step`.
[[nodiscard]] constexpr double approach(double value, double target, double step) {
    if (value < target) return value + step < target ? value + step : target;
    return value - step > target ? value - step : target;
}

/// Division that rounds down, for a positive divisor.
[[nodiscard]] constexpr int floor_divide(int value, int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace tw
