#include "sweep.hpp"

#include "tolerance.hpp"

namespace tw::detail::predictive {
namespace {

constexpr int max_steps = 48;
/// Well above the rounding of a few operations, relative to their operands.
constexpr double noise = 1e-13;
constexpr double last_bits = 4 * std::numeric_limits<double>::epsilon();

double spin_of(const Piece& piece) {
    return piece.hull.is_disc() ? 0 : piece.path.spin;
}

double magnitude(Vec2 a) {
    return std::abs(a.x) + std::abs(a.y);
}

/// A search in the frame of the first piece's centre, with time counted from its beginning, so that its
/// precision does not depend on where and when it is.
class Sweep {
public:
    Sweep(const Piece& a, const Piece& b, double begin, const Watch& watch)
        : a_(a), b_(b), watch_(watch), size_(std::min(a.hull.size, b.hull.size)) {
        const Path first = a.path.from(begin);
        const Path second = b.path.from(begin);
        turning_ = {.angle = first.angle, .spin = spin_of(a)};
        relative_ = {.position = second.position - first.position,
                     .velocity = second.velocity - first.velocity,
                     .acceleration = second.acceleration - first.acceleration,
                     .angle = second.angle,
                     .spin = spin_of(b)};
        touching_ = noise * (magnitude(relative_.position) + a.hull.reach + b.hull.reach) +
                    last_bits * magnitude(first.position);
        const double rim_speeds = std::abs(first.spin) * a.hull.reach + std::abs(second.spin) * b.hull.reach;
        standstill_ = noise * (magnitude(first.velocity) + magnitude(second.velocity) + rim_speeds);
    }

    Touch run(double duration) const {
        double time = 0;
        for (int step = 0; step < max_steps; ++step) {
            const Touch next = advance(time, duration - time);
            if (next.found) return {time, true};
            time += next.time;
            if (!(time <= duration)) return {};
        }
        return {time, false};
    }

private:
    struct Pair {
        Placed a;
        Placed b;
    };

    Pair place(double time) const {
        return {{a_.hull, {}, turning_.angle_at(time)},
                {b_.hull, relative_.position_at(time), relative_.angle_at(time)}};
    }

    /// A touch at `time`, or else how long there is sure to be none.
    Touch advance(double time, double remaining) const {
        const Vec2 offset = relative_.position_at(time);
        const double distance = length(offset);
        const double reaches = a_.hull.reach + b_.hull.reach;
        if (constexpr double far = 1.25; distance > far * reaches) {
            const Vec2 toward = offset / distance;
            return {time_to_close(distance - reaches, dot(toward, relative_.velocity_at(time)),
                                  dot(toward, relative_.acceleration))};
        }

        const Pair pair = place(time);
        const Axis axis = separating_axis(pair.a, pair.b);
        double allowance = watch_.kind == Watch::Kind::resting ? tolerance::graze : tolerance::hop;
        if (axis.gap <= touching_) {
            if (watch_.kind == Watch::Kind::any) return {0, true};
            const Manifold manifold = find_manifold(pair.a, pair.b, axis);
            if (strikes(manifold, time)) return {0, true};
            if (manifold.count == 0) allowance = tolerance::passing;
        }
        return {safe_step(pair, axis, time, remaining, allowance * size_)};
    }

    bool strikes(const Manifold& manifold, double time) const {
        const Vec2 center = relative_.position_at(time);
        const Vec2 velocity = relative_.velocity_at(time);
        for (const Manifold::Point& point : manifold.span()) {
            if (point.gap > 2 * touching_) continue;
            const Vec2 of_a = velocity_of(point.position, {}, turning_.spin);
            const Vec2 of_b = velocity_of(point.position - center, velocity, relative_.spin);
            const double closing = dot(of_a - of_b, manifold.normal);
            if (watch_.kind == Watch::Kind::flying) {
                const bool pressed =
                    closing >= -standstill_ && dot(relative_.acceleration, manifold.normal) < 0;
                if (closing > standstill_ || pressed || point.gap < -tolerance::overlap * size_) return true;
            } else if (closing > standstill_) {
                if (point.gap < -watch_.depth) return true;
                if (closing > watch_.speed && !grazes(time, closing)) return true;
            }
        }
        return false;
    }

    /// Whether going on would never take the pair as deep as its closing speed suggests.
    bool grazes(double time, double closing) const {
        if (!watch_.against_wall) return false;
        const double depth = tolerance::graze * size_;
        const Pair later = place(time + 2 * depth / closing);
        return separating_axis(later.a, later.b).gap > -depth;
    }

    /// How long every point of the other hull stays beyond `axis`, which turns with its owner. A point that
    /// is on it already may sink by `allowance`.
    double safe_step(const Pair& pair, const Axis& axis, double time, double remaining,
                     double allowance) const {
        const Placed& other = axis.on_b ? pair.a : pair.b;
        const double side = axis.on_b ? -1 : 1;
        const Vec2 offset = pair.b.center * side;
        const Vec2 velocity = relative_.velocity_at(time) * side;
        const Vec2 acceleration = relative_.acceleration * side;
        const double spin = axis.on_b ? relative_.spin : turning_.spin;
        const double relative_spin = (axis.on_b ? turning_.spin : relative_.spin) - spin;

        const double gap = dot(axis.normal, offset) - axis.offset;
        const double rate = dot(axis.normal, velocity) + spin * cross(axis.normal, offset);
        double bend = dot(axis.normal, acceleration);
        double window = never;
        if (const double turning = std::abs(spin); turning > 0) {
            // What the axis's turning can add to the gap's second derivative, within one radian.
            window = 1 / turning;
            const double span = std::min(window, remaining);
            const double gained = length(acceleration) * span;
            const double speed = length(velocity) + gained;
            bend -= turning * (gained + 2 * speed + turning * (length(offset) + speed * span));
        }

        const double arm = other.hull.reach - other.hull.radius;
        const double point_bend = bend - relative_spin * relative_spin * arm;
        double step = never;
        for (const Vec2 local : other.hull.points) {
            const Vec2 point = rotated(local, other.turn);
            const double point_rate = rate + relative_spin * cross(point, axis.normal);
            step =
                std::min(step, point_step(gap + dot(axis.normal, point), point_rate, point_bend, allowance));
        }
        // However fast it spins, a hull stays inside its circle.
        if (gap > arm) step = std::max(step, time_to_close(gap - arm, rate, bend));
        return std::min(step, window);
    }

    double point_step(double gap, double rate, double bend, double allowance) const {
        if (gap > touching_) return time_to_close(gap, rate, bend);
        const bool hops_clear = rate > 0 && rate * rate > -2 * bend * allowance;
        return time_to_close(hops_clear ? std::max(gap, 0.0) : allowance, rate, bend);
    }

    const Piece& a_;
    const Piece& b_;
    const Watch& watch_;
    double size_;
    Path turning_;
    Path relative_;
    /// A gap and a closing speed that rounding alone could explain.
    double touching_;
    double standstill_;
};

}  // namespace

Touch first_touch(const Piece& a, const Piece& b, double begin, double end, const Watch& watch) {
    const Touch touch = Sweep(a, b, begin, watch).run(end - begin);
    return {begin + touch.time, touch.found};
}

}  // namespace tw::detail::predictive
