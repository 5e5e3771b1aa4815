#pragma once

#include "path.hpp"

#include <tickwork/core/state.hpp>

#include <cstdint>

namespace tw::detail::predictive {

// These stand where a body's index could.
inline constexpr std::uint32_t nobody = 0xffff'ffff;
inline constexpr std::uint32_t the_map = 0xffff'fffe;
/// The body leaves its cell, or reaches the end of what was searched.
inline constexpr std::uint32_t lookout = 0xffff'fffc;
/// Nothing happens to the body before the solver's next step.
inline constexpr std::uint32_t the_solver = 0xffff'fffd;

enum class Mode : std::uint8_t {
    absent,   ///< The slot is free.
    fixed,    ///< It stands, and nothing can push it.
    driven,   ///< It moves, and nothing can push it.
    flying,   ///< It follows its parabola from impact to impact.
    resting,  ///< It has contacts or springs, so the solver gives it a new path at every step.
    asleep,   ///< It stands until something disturbs it.
};

/// What a search needs to know of a body: where it goes, and what it expects to happen next.
struct alignas(State::alignment) Track {
    Path path;
    /// The distance from its centre to its farthest point.
    double reach = 0;
    /// When it next looks for impacts at the latest, and whom it expects to meet then.
    double due = never;
    std::uint32_t partner = nobody;
    /// The expectation is stale once the partner's `version`, which counts its paths, differs from this.
    std::uint32_t partner_version = 0;
    std::uint32_t version = 0;

    std::uint32_t next_in_bucket = nobody;
    Vec2i cell;
    /// Half the sides of an upright box around its centre that holds it.
    Vec2f extent;
    /// The distance from its centre to its nearest surface.
    float size = 0;
    std::uint8_t level = 0;
    Mode mode = Mode::absent;

    bool filed : 1 = false;  ///< It has a shape, so it is in the grid.
    bool solid : 1 = false;
    bool disc : 1 = false;
    bool edged : 1 = false;
    bool centered : 1 = false;  ///< Its position is its centre of mass.
    bool sprung : 1 = false;
    /// Its path only says where it goes. Its momentum is in `Body::motion`.
    bool held : 1 = false;
    /// It has stopped short until the next step.
    bool halted : 1 = false;
    /// Its path begins at the pose that the user wrote, which reads back without rounding.
    bool as_written : 1 = false;
    bool listed : 1 = false;  ///< It is on the list of resting bodies.
    /// Though it is `held`, its path bends with its springs, so it has the better velocity between steps.
    bool swinging : 1 = false;
    bool lifted : 1 = false;  ///< It is filed on a higher level than its size needs.
    /// Cells it has crossed in a row with nothing near.
    std::uint8_t lonely_cells : 4 = 0;

    [[nodiscard]] bool dynamic() const { return mode >= Mode::flying; }
    [[nodiscard]] bool moving() const { return mode >= Mode::driven && mode <= Mode::resting; }
    [[nodiscard]] Rect swept(double begin, double end) const {
        return path.swept(begin, end, extent.as<double>());
    }
};
static_assert(sizeof(Track) == 2 * State::alignment);

/// A body with this much company is in a crowd, where dull impacts are left to the solver.
inline constexpr std::uint8_t crowd = 2;

/// The rest of what is kept for a body, apart because searches do not read it.
struct Ledger {
    double inverse_inertia = 0;
    /// When it next looks for sensors.
    double sense_due = never;
    /// The key of the edge that it expects to meet.
    std::uint32_t piece = 0;
    /// Its own run of the stored contacts.
    std::uint32_t first_contact = 0;
    std::uint32_t contact_count = 0;
    /// Names what it has come to rest on since the last step; zero for nothing.
    std::uint32_t landed_on = 0;
    /// The size of its acceleration in free flight.
    float pull = 0;
    /// A bound on the angular frequency that its springs can give it.
    float frequency = 0;
    float seconds_still = 0;
    /// Steps in a row in which no contact pushed it.
    std::uint8_t idle_steps = 0;
    /// Events of this step that count toward halting it.
    std::uint8_t strain = 0;
    /// It was put inside another body, and has yet to get clear.
    bool embedded = false;
    /// How many other dynamic bodies' contacts it had at the last step, up to `crowd`.
    std::uint8_t company = 0;
};

}  // namespace tw::detail::predictive
