#pragma once

#include "solver.hpp"

namespace tw::detail::predictive {

/// Hands springs to the solver, and finds when they snap or pass their trigger lengths.
class Springs {
public:
    explicit Springs(Stage& stage);

    /// Takes note of a body's mass being new.
    void weigh(std::uint32_t body);
    /// Takes note of its springs being new.
    void refresh(std::uint32_t body);
    /// Wakes the bodies at the other ends.
    void tug(std::uint32_t body);

    /// The longest step that follows the stiffest spring of a resting body.
    [[nodiscard]] double longest_accurate_step() const;
    /// Adds those springs of a resting body that the other end will not.
    void add_coils(std::uint32_t body, Solver& solver);

    /// Bends the path of a swinging body that has changed course, to suit where its springs will now be.
    void follow(std::uint32_t body);

    /// When the next spring event of this step is.
    [[nodiscard]] double due() {
        if (stage_.progress.spring_due_stale) foresee();
        return stage_.progress.spring_due;
    }
    /// Carries out the events of now.
    void fire();

    [[nodiscard]] Value save() const;
    void load(const Value& saved);

private:
    [[nodiscard]] Vec2 span_at(const Spring& spring, double time) const;
    [[nodiscard]] bool snaps_at(const Spring& spring, double time) const;
    [[nodiscard]] bool triggers_at(SpringId id, const Spring& spring, double time) const;
    [[nodiscard]] double first_event(SpringId id, const Spring& spring) const;
    void foresee();
    void tell(PhysicsEventKind kind, SpringId id, const Spring& spring);

    Stage& stage_;
    /// For each spring, whether it was last known to be at least its trigger length.
    Array<bool> long_;
};

}  // namespace tw::detail::predictive
