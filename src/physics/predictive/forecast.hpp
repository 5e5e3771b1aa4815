#pragma once

#include "contacts.hpp"

namespace tw::detail::predictive {

/// Finds the next event of a body: its first impact, or the moment it leaves what was searched.
///
/// A search need not go past the other body's own next event, since that one searches again then. So of two
/// bodies that will meet, the one that looked last knows it.
class Forecast {
public:
    Forecast(Stage& stage, const Contacts& contacts) : stage_(stage), contacts_(contacts) {}

    /// Replaces the body's event. Returns how many solid neighbours it has.
    std::size_t look_ahead(std::uint32_t body);

private:
    struct Next {
        double time = never;
        std::uint32_t partner = the_solver;
        std::uint32_t piece = 0;
    };

    std::size_t search_bodies(std::uint32_t body, Next& next);
    void search_discs(std::uint32_t body, std::uint32_t other, Vec2 offset, Vec2 velocity, Next& next);
    void search_body(std::uint32_t body, std::uint32_t other, Next& next);
    void search_map(std::uint32_t body, Next& next);
    void sweep(std::uint32_t body, std::uint32_t other, double end, Next& next);
    [[nodiscard]] Watch watch_for(Couple couple, std::uint32_t piece) const;

    Stage& stage_;
    const Contacts& contacts_;
};

}  // namespace tw::detail::predictive
