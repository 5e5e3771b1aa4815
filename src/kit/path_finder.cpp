#include <tickwork/assets/map.hpp>
#include <tickwork/kit/path_finder.hpp>
#include <tickwork/world/world.hpp>

#include <algorithm>
#include <bit>
#include <limits>

namespace tw {
namespace {

constexpr std::uint32_t most_cells = 1U << 24;
/// A cell is queued again when a shorter way to it turns up, which on average is less than twice.
constexpr std::size_t candidates_per_cell = 3;
constexpr float unreached = std::numeric_limits<float>::infinity();

/// Whether anything solid that is not one-way lies in a cell.
bool occupied(const Scenery& scenery, const MapGrid& grid, Vec2i cell) {
    if (scenery.contains(grid.cell_center(cell))) return true;
    // A box of half the size fits inside a diamond or a hexagon.
    const double part = grid.orientation == Orientation::orthogonal ? 0.99 : 0.49;
    const Rect inside = Rect::around(grid.cell_center(cell), grid.tile_size.as<double>() * part);
    bool crossed = false;
    scenery.each_edge(inside, [&](const Edge& edge) {
        const Vec2 reach{std::abs(edge.to.x - edge.from.x), std::abs(edge.to.y - edge.from.y)};
        const double spread =
            std::abs(edge.normal.x) * inside.width + std::abs(edge.normal.y) * inside.height;
        crossed |= !edge.one_way && Rect::around((edge.from + edge.to) / 2, reach).overlaps(inside) &&
                   2 * std::abs(dot(inside.center() - edge.from, edge.normal)) < spread;
    });
    return crossed;
}

}  // namespace

class PathFinder::Search {
public:
    Search(PathFinder& finder, const World& world, Vec2i goal, const PathOptions& options)
        : finder_(finder),
          nodes_(finder.nodes_),
          map_(*world.map()),
          scenery_(world.physics().scenery()),
          goal_(goal),
          staggered_(map_.grid.orientation == Orientation::staggered ||
                     map_.grid.orientation == Orientation::hexagonal),
          diagonal_(options.diagonal) {
        for (const Node& node : nodes_) finder_.slots_[node.slot] = 0;
        nodes_.clear();
        finder_.open_.clear();
    }

    /// The goal's node. The start's is the first.
    std::optional<std::uint32_t> run(Vec2i start) {
        nodes_[node_at(start)].blocked = false;
        offer(0, 0, 0);
        std::vector<Candidate>& open = finder_.open_;
        while (!open.empty() && !finder_.gave_up_) {
            std::ranges::pop_heap(open, later);
            const std::uint32_t best = open.back().node;
            open.pop_back();
            if (nodes_[best].cell == goal_) return best;
            if (std::exchange(nodes_[best].closed, true)) continue;
            staggered_ ? expand_staggered(best) : expand_square(best);
        }
        return {};
    }

private:
    static constexpr std::uint32_t no_node = std::numeric_limits<std::uint32_t>::max();

    /// Of equal estimates, the one nearer the goal goes first.
    static bool later(const Candidate& a, const Candidate& b) {
        if (a.estimate != b.estimate) return a.estimate > b.estimate;
        return a.cost != b.cost ? a.cost < b.cost : a.node > b.node;
    }

    [[nodiscard]] float distance(Vec2i from, Vec2i to) const {
        if (staggered_)
            return static_cast<float>(length(map_.grid.cell_center(to) - map_.grid.cell_center(from)));
        // A little short of √2, and exact in a float, so that equal paths have equal costs.
        constexpr float diagonal_extra = 53.0F / 128;
        const auto across = static_cast<float>(std::abs(to.x - from.x));
        const auto down = static_cast<float>(std::abs(to.y - from.y));
        return std::max(across, down) + std::min(across, down) * (diagonal_ ? diagonal_extra : 1);
    }

    std::uint32_t node_at(Vec2i cell) {
        std::vector<std::uint32_t>& slots = finder_.slots_;
        const auto mask = static_cast<std::uint32_t>(slots.size() - 1);
        const std::uint32_t mixed =
            static_cast<std::uint32_t>(cell.x) * 0x9e3779b1 + static_cast<std::uint32_t>(cell.y) * 0x7feb352d;
        std::uint32_t slot = (mixed ^ mixed >> 15) & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (nodes_[slots[slot] - 1].cell == cell) return slots[slot] - 1;
        }
        finder_.gave_up_ |= nodes_.size() == finder_.max_cells_;
        if (finder_.gave_up_) return no_node;
        nodes_.push_back(
            {.cell = cell, .cost = unreached, .slot = slot, .blocked = occupied(scenery_, map_.grid, cell)});
        slots[slot] = static_cast<std::uint32_t>(nodes_.size());
        return slots[slot] - 1;
    }

    void offer(std::uint32_t node, std::uint32_t parent, float cost) {
        std::vector<Candidate>& open = finder_.open_;
        if (cost >= nodes_[node].cost) return;
        finder_.gave_up_ |= open.size() == candidates_per_cell * finder_.max_cells_;
        if (finder_.gave_up_) return;
        nodes_[node].cost = cost;
        nodes_[node].parent = parent;
        open.push_back({cost + distance(nodes_[node].cell, goal_), cost, node});
        std::ranges::push_heap(open, later);
    }

    /// False if the cell is blocked or off the map.
    bool step(std::uint32_t from, Vec2i by) {
        const Vec2i cell = nodes_[from].cell + by;
        const std::uint32_t node = map_.cells.contains(cell) ? node_at(cell) : no_node;
        if (node == no_node || nodes_[node].blocked) return false;
        offer(node, from, nodes_[from].cost + distance(nodes_[from].cell, cell));
        return true;
    }

    void expand_square(std::uint32_t from) {
        constexpr std::array<Vec2i, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        std::array<bool, 4> free{};
        for (std::size_t side = 0; side < 4; ++side) free[side] = step(from, sides[side]);
        for (std::size_t side = 0; side < 4 && diagonal_; ++side) {
            const std::size_t next = (side + 1) % 4;
            if (free[side] && free[next]) step(from, sides[side] + sides[next]);
        }
    }

    void expand_staggered(std::uint32_t from) {
        const MapGrid& grid = map_.grid;
        const Vec2i along = grid.stagger_columns ? Vec2i{0, 1} : Vec2i{1, 0};
        const Vec2i across{along.y, along.x};
        const bool shifted = (dot(nodes_[from].cell, across) % 2 == 0) == grid.stagger_even;
        for (const int side : {-1, 1}) {
            step(from, across * side);
            step(from, across * side + (shifted ? along : -along));
            if (grid.orientation == Orientation::hexagonal) step(from, along * side);
        }
    }

    PathFinder& finder_;
    std::vector<Node>& nodes_;
    const Map& map_;
    const Scenery& scenery_;
    Vec2i goal_;
    bool staggered_;
    bool diagonal_;
};

PathFinder::PathFinder(std::uint32_t max_cells)
    : max_cells_(std::clamp(max_cells, 1U, most_cells)), slots_(std::bit_ceil(2 * max_cells_)) {
    nodes_.reserve(max_cells_);
    open_.reserve(candidates_per_cell * max_cells_);
}

std::optional<std::size_t> PathFinder::find(const World& world, Vec2 from, Vec2 to, std::span<Vec2> steps,
                                            const PathOptions& options) {
    gave_up_ = false;
    const Map* map = world.map();
    if (!map || !is_finite(from) || !is_finite(to)) return {};
    const Vec2i start = map->grid.cell_at(from);
    const Vec2i goal = map->grid.cell_at(to);
    if (!map->cells.contains(start) || !map->cells.contains(goal) ||
        occupied(world.physics().scenery(), map->grid, goal))
        return {};

    const auto last = Search(*this, world, goal, options).run(start);
    if (!last) return {};
    std::size_t count = 0;
    for (std::uint32_t node = *last; node != 0; node = nodes_[node].parent) ++count;
    std::size_t place = count;
    for (std::uint32_t node = *last; node != 0; node = nodes_[node].parent) {
        if (--place < steps.size()) steps[place] = map->grid.cell_center(nodes_[node].cell);
    }
    return count;
}

}  // namespace tw
