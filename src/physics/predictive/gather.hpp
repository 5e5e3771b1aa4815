#pragma once

#include "contacts.hpp"
#include "solver.hpp"
#include "springs.hpp"

namespace tw::detail::predictive {

/// What a step has found out about a resting body.
struct Marks {
    /// Its path and its mover start now.
    bool prepared : 1 = false;
    bool gathered : 1 = false;
    /// It had halted, so the solver takes all of its contacts however fast they close.
    bool jammed : 1 = false;
    /// Something near it is not in the solver's hands, so it must look ahead even if it barely moves.
    bool watchful : 1 = false;
    bool has_rows : 1 = false;
    bool overlapping : 1 = false;
    /// A contact bears a load at the end of the step.
    bool loaded : 1 = false;
    /// A driven body or an undamped spring keeps it from sleeping.
    bool restless : 1 = false;
    /// As `Ledger::company`.
    std::uint8_t company = 0;
};

/// Finds the contacts and springs of the resting bodies for the solver, waking the sleepers that they reach.
class Gather {
public:
    Gather(Stage& stage, const Contacts& contacts, Springs& springs, Solver& solver, std::span<Marks> marks)
        : stage_(stage), contacts_(contacts), springs_(springs), solver_(solver), marks_(marks) {}

    /// Starts each resting body's path, and its mover, from now.
    void prepare_all();
    void run();

private:
    void prepare(std::uint32_t body);
    [[nodiscard]] std::span<const std::uint32_t> partners_of(std::uint32_t body);
    void gather_bodies(std::uint32_t body);
    void gather_pieces(Couple couple, double margin);
    void consider(Couple couple, std::uint32_t piece, const Manifold& manifold, Vec2 other_center,
                  double margin);
    [[nodiscard]] bool admit(Couple couple, const Manifold& manifold, bool touching, double margin);
    [[nodiscard]] bool is_impact(Couple couple, double closing, double gap, double elasticity,
                                 bool touching) const;
    void watch(Couple couple);

    Stage& stage_;
    const Contacts& contacts_;
    Springs& springs_;
    Solver& solver_;
    std::span<Marks> marks_;
    /// How many bodies the one being gathered is buried in.
    int buried_in_ = 0;
};

}  // namespace tw::detail::predictive
