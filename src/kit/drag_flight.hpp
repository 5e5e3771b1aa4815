#pragma once

#include <tickwork/core/math.hpp>

namespace tw::detail {

/// Motion under a steady acceleration and a drag in proportion to speed, after some time.
struct DragFlight {
    DragFlight(double drag, double seconds) {
        const double damping = drag * seconds;
        // The closed form cancels badly for little drag, where its series is as exact.
        constexpr double little = 1e-4;
        kept = damping == 0 ? 1 : tw::exp(-damping);
        by_velocity =
            damping < little ? seconds * (1 - damping / 2 + damping * damping / 6) : (1 - kept) / drag;
        by_acceleration =
            damping < little ? seconds * seconds * (0.5 - damping / 6) : (seconds - by_velocity) / drag;
    }

    template <class Quantity>
    [[nodiscard]] Quantity distance(Quantity velocity, Quantity acceleration) const {
        return velocity * by_velocity + acceleration * by_acceleration;
    }
    [[nodiscard]] double velocity(double start, double acceleration) const {
        return start * kept + acceleration * by_velocity;
    }

    double kept;
    double by_velocity;
    double by_acceleration;
};

}  // namespace tw::detail
