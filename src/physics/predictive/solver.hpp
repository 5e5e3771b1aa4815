#pragma once

#include "stage.hpp"

#include <vector>

namespace tw::detail::predictive {

/// How many substeps a step has.
inline constexpr int substeps = 4;

/// A body during a step.
struct Mover {
    Vec2 velocity;
    double spin = 0;
    double inverse_mass = 0;
    double inverse_inertia = 0;
    /// How far it has moved and turned since the step began.
    Vec2 shift;
    double turn = 0;
};

/// A point of contact during a step. Its geometry is taken once, so its gap is linear in the movers' shifts.
struct Row {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t piece = 0;
    Vec2f normal;  ///< From `a` to `b`.
    /// Each body's lever arm for the normal, and for the tangent.
    float normal_arm_a = 0;
    float normal_arm_b = 0;
    float tangent_arm_a = 0;
    float tangent_arm_b = 0;
    float normal_mass = 0;
    float tangent_mass = 0;
    /// How much of a correction each body takes, over how easily it moves.
    float share_a = 0;
    float share_b = 0;
    float friction = 0;
    float gap = 0;
    /// What the pass in progress allows: a closing speed, or a gap.
    float goal = 0;
    /// The totals of one substep.
    float normal_impulse = 0;
    float friction_impulse = 0;
    std::uint8_t point = 0;
    bool touching = false;
    /// It and the next are the two ends of a face, whose pushes are found together; or it is that next one.
    bool leads = false;
    bool follows = false;
};

[[nodiscard]] inline double gap_of(const Row& row, const Mover& a, const Mover& b) {
    return row.gap + dot(b.shift - a.shift, row.normal.as<double>()) + b.turn * row.normal_arm_b -
           a.turn * row.normal_arm_a;
}

/// A spring during a step.
struct Coil {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Vec2 span;  ///< From `a` to `b` when the step began.
    double stiffness = 0;
    double damping = 0;
    double rest_length = 0;
};

/// Works out where contacts and springs take the resting bodies in one step. It keeps nothing between steps.
class Solver {
public:
    Solver(Stage& stage, std::uint32_t max_rows);

    /// The mover of `the_map`, and of springs' anchors.
    [[nodiscard]] std::uint32_t ground() const { return stage_.tracks.capacity(); }
    [[nodiscard]] const Mover& mover(std::uint32_t index) const { return movers_[index]; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::span<const Coil> coils() const { return coils_; }
    /// The gap after the shifts so far.
    [[nodiscard]] double gap(const Row& row) const { return gap_of(row, movers_[row.a], movers_[row.b]); }
    [[nodiscard]] bool full() const { return rows_.size() == max_rows_; }

    void clear();
    /// Takes a body as it is now. Every resting body, and every wall that one touches, must be added.
    void add_body(std::uint32_t index, const Party& party);
    Row& add_row() { return rows_.emplace_back(); }
    /// Says that the last two rows are the ends of one face.
    void pair_last_rows();
    void add_coil(const Coil& coil) { coils_.push_back(coil); }

    /// Moves the movers through a step.
    void solve(double step);
    /// Shifts them out of their overlaps, leaving their velocities. It spoils the rows' impulses.
    void part_overlaps(double step);

private:
    template <class Visitor>
    void each_row(Visitor&& visit);
    void accelerate(double seconds, double swinging_seconds);
    void damp(double seconds);
    void warm_start(double substep);
    void solve_velocities(double eagerness);
    void share_out();
    void steady();
    void move(double substep);
    [[nodiscard]] bool aim_at_gaps(double step);

    Stage& stage_;
    std::uint32_t max_rows_;
    /// By body index, and then the ground.
    std::vector<Mover> movers_;
    std::vector<Row> rows_;
    std::vector<Coil> coils_;
    std::vector<std::uint32_t> driven_;
};

}  // namespace tw::detail::predictive
