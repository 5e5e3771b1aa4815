#pragma once

#include "forecast.hpp"
#include "gather.hpp"
#include "touches.hpp"

namespace tw::detail::predictive {

/// Steps the resting bodies. A step solves their contacts and springs ahead of time, and gives each body the
/// path that takes it there. Along those paths they meet everything else at the exact time, as any body does.
class Resting {
public:
    Resting(Stage& stage, Contacts& contacts, Springs& springs, Forecast& forecast, Touches& touches);

    /// Begins the step that starts now.
    void step();

private:
    void drop_departed();
    void plan_step();
    void sort_upward();
    void mark_swinging();
    void store_contacts();
    void tell_meeting(const Row& row, Couple couple, bool is_new);
    void take_result(std::uint32_t body);
    void sleep_still_islands();
    [[nodiscard]] std::uint32_t island_of(std::uint32_t body);
    void look_ahead();

    Stage& stage_;
    Contacts& contacts_;
    Springs& springs_;
    Forecast& forecast_;
    Touches& touches_;
    // By body index, and meaningful during a step only.
    std::vector<Marks> marks_;
    std::vector<std::uint32_t> island_parents_;
    Solver solver_;
    Gather gather_;
};

}  // namespace tw::detail::predictive
