#pragma once

#include "contacts.hpp"
#include "springs.hpp"
#include "touches.hpp"

namespace tw::detail::predictive {

/// Carries out impacts: the bounce, or the hand-over to the solver when there would be next to none.
class Impacts {
public:
    Impacts(Stage& stage, Contacts& contacts, Springs& springs, Touches& touches)
        : stage_(stage), contacts_(contacts), springs_(springs), touches_(touches) {}

    /// The couple touches now, at `piece`. Both must then look ahead.
    void strike(Couple couple, std::uint32_t piece);

private:
    [[nodiscard]] std::optional<Meeting> find_meeting(Couple couple, std::uint32_t piece);
    [[nodiscard]] bool jams(Couple couple);
    [[nodiscard]] Vec2 acceleration_of(std::uint32_t body) const;
    void carry_on(std::uint32_t body, const Party& party);
    void come_to_rest(Couple couple, std::uint32_t piece, Vec2 normal);

    Stage& stage_;
    Contacts& contacts_;
    Springs& springs_;
    Touches& touches_;
};

}  // namespace tw::detail::predictive
