#pragma once

#include "contacts.hpp"
#include "springs.hpp"
#include "touches.hpp"

namespace tw::detail::predictive {

/// Keeps the tracks in step with what is done to bodies from outside.
class Bodies {
public:
    Bodies(Stage& stage, Contacts& contacts, Springs& springs, Touches& touches)
        : stage_(stage), contacts_(contacts), springs_(springs), touches_(touches) {}

    void add(std::uint32_t body);
    void remove(std::uint32_t body);
    void change(std::uint32_t body, BodyChanges changes);
    void change_gravity();
    /// Suits the grid to the bodies.
    void tune_grid();

    [[nodiscard]] Footing footing(std::uint32_t body) const;

private:
    void enter(std::uint32_t body);
    void leave(std::uint32_t body);
    void change_forces(std::uint32_t body);
    [[nodiscard]] Rect present_bounds(std::uint32_t body) const;

    Stage& stage_;
    Contacts& contacts_;
    Springs& springs_;
    Touches& touches_;
};

}  // namespace tw::detail::predictive
