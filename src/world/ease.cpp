#include <tickwork/world/tween.hpp>

namespace tw {
namespace {

double cube(double x) {
    return x * x * x;
}

/// A ball dropped at 0 that lands at 1, and rebounds three times, each with half the speed.
double bounce(double progress) {
    constexpr double fall_times = 1 + 2 * (0.5 + 0.25 + 0.125);
    double time = progress * fall_times;
    double speed = 1;
    while (time > speed && speed > 0.125) {
        time -= speed + speed / 2;
        speed /= 2;
    }
    return 1 - (speed * speed - time * time);
}

}  // namespace

double ease(Ease curve, double progress) {
    constexpr double overshoot = 1.7;
    constexpr double swings = 3.25;
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    const double left = 1 - progress;
    switch (curve) {
        case Ease::linear: break;
        case Ease::in: return cube(progress);
        case Ease::out: return 1 - cube(left);
        case Ease::in_out: return progress < 0.5 ? cube(2 * progress) / 2 : 1 - cube(2 * left) / 2;
        case Ease::sine: return (1 - tw::cos(pi * progress)) / 2;
        case Ease::back: return 1 - left * left * (left - overshoot * progress);
        case Ease::elastic: return 1 - cube(left) * left * tw::cos(2 * pi * swings * progress);
        case Ease::bounce: return bounce(progress);
    }
    return progress;
}

}  // namespace tw
