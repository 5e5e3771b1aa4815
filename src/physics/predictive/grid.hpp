#pragma once

#include "track.hpp"

#include <tickwork/core/value.hpp>
#include <tickwork/physics/body_store.hpp>

#include <array>
#include <span>
#include <vector>

namespace tw::detail::predictive {

/// Files each body under the one cell that holds its centre, on a level whose cells are wider than it.
///
/// Until its centre leaves that cell, which is an event, a body stays inside its *territory*. So only bodies
/// whose territories meet can collide, and on one level those are in the nine cells around.
class Grid {
public:
    static constexpr std::size_t max_levels = 128;

    Grid(State& state, Array<Track> tracks);

    /// `lift` files it that many levels higher than it needs, so that it leaves its cell less often.
    void insert(std::uint32_t body, double now, int lift = 0);
    void remove(std::uint32_t body);
    /// How many levels higher than it needs the body is.
    [[nodiscard]] int lift(const Track& track) const;
    /// Files a body anew after its centre has left its cell.
    void cross(std::uint32_t body, double now);

    /// When the centre leaves its cell.
    [[nodiscard]] double exit_time(const Track& track, double now) const;
    [[nodiscard]] bool holds(const Track& track, Vec2 center) const;
    [[nodiscard]] double cell_size(const Track& track) const { return layout_.cell_sizes[track.level]; }
    [[nodiscard]] Rect territory(const Track& track) const;

    // Each result holds a body at most once, perhaps with a few that are farther, until the next call.

    /// The other bodies whose territories meet this one's.
    [[nodiscard]] std::span<std::uint32_t> neighbours(std::uint32_t body);
    /// The bodies whose territories meet `area`.
    [[nodiscard]] std::span<const std::uint32_t> near(const Rect& area);

    /// Starts to fetch the tracks that `neighbours` will read.
    void fetch_around(const Track& track) const;

    /// Counts a search that found so many solid neighbours.
    void note_search(std::size_t found) {
        ++layout_.searches;
        layout_.found += found;
    }
    [[nodiscard]] bool outgrown() const { return 2 * layout_.solids > 3 * layout_.solids_when_tuned; }
    /// Whether there have been enough searches to judge the cells by.
    [[nodiscard]] bool has_evidence() const {
        constexpr std::uint64_t searches_per_body = 4;
        constexpr std::uint64_t fewest_searches = 256;
        return layout_.searches >= std::max(searches_per_body * layout_.solids, fewest_searches);
    }
    /// Suits the cells to the bodies' number, sizes and spacing. True if every body was filed anew.
    [[nodiscard]] bool tune(double now);

    [[nodiscard]] Value save() const;
    /// Files the bodies again, where their tracks say.
    [[nodiscard]] Result<> load(const Value& saved, const BodyStore& bodies);

private:
    static constexpr double smallest_cell = 0x1p-60;
    static constexpr std::size_t max_giants = 12;

    /// A body above the lowest level, and the cells there from which it can be reached.
    struct Giant {
        Vector<std::uint32_t> first_cell;
        Vector<std::uint32_t> more_cells;
        std::uint32_t body = nobody;
    };

    struct Layout {
        std::array<double, max_levels> cell_sizes{};
        std::array<std::uint32_t, max_levels> populations{};
        /// The levels that have bodies.
        std::array<std::uint8_t, max_levels> levels{};
        std::uint32_t level_count = 0;
        /// Often all bodies but a few walls are on the lowest level. While this list has all the others,
        /// going through it is quicker than looking in their cells.
        std::array<Giant, max_giants> giants{};
        std::uint32_t giants_listed = 0;
        std::uint32_t giant_count = 0;
        /// How many buckets apart two rows of cells are.
        std::uint32_t stride = 0;
        std::uint32_t solids = 0;
        std::uint32_t solids_when_tuned = 0;
        // Since the cells were last judged:
        std::uint64_t searches = 0;
        std::uint64_t found = 0;
        std::uint64_t crossings = 0;
    };

    [[nodiscard]] std::uint32_t& bucket(int level, Vec2i cell) const;
    void enlist_giant(std::uint32_t body);
    void delist_giant(std::uint32_t body);
    /// Enters a body under the level and cell that its track names.
    void file(std::uint32_t body);
    void link(std::uint32_t body);
    void unlink(std::uint32_t body);
    [[nodiscard]] std::size_t collect_around(std::uint32_t body);
    [[nodiscard]] std::size_t collect_level(int level, const Rect& area, std::size_t count);
    [[nodiscard]] double smallest_useful_cell() const;
    [[nodiscard]] std::uint32_t stride_for(double cell_size, double now) const;
    /// Leaves it empty, with buckets for so many solids.
    void clear(double cell_size, std::uint32_t solids);
    void rebuild(double cell_size, double now);

    Array<Track> tracks_;
    /// Each is the head of a list through `Track::next_in_bucket`. Far cells share buckets.
    Array<std::uint32_t> buckets_;
    Layout& layout_;
    std::vector<std::uint32_t> found_;
};

}  // namespace tw::detail::predictive
