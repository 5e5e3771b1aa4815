#pragma once

#include <tickwork/core/geometry.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tw {

class World;

struct PathOptions {
    /// Whether a step may be diagonal. It never cuts a corner.
    bool diagonal = true;
};

/// Finds shortest paths between the cells of a world's map, by A*. Only making one allocates, and it holds
/// nothing that affects a later search.
class PathFinder {
public:
    /// A search gives up when it has looked at `max_cells` cells.
    PathFinder() : PathFinder(4096) {}
    explicit PathFinder(std::uint32_t max_cells);

    /// Writes the centres of the cells on the way to the one that holds `to`, leaving out the one that holds
    /// `from`, and says how many there are. Only the first that fit in `steps` are written.
    [[nodiscard]] std::optional<std::size_t> find(const World& world, Vec2 from, Vec2 to,
                                                  std::span<Vec2> steps, const PathOptions& options = {});
    /// Whether the last search ended for want of room, so that there may be a path after all.
    [[nodiscard]] bool gave_up() const { return gave_up_; }

private:
    class Search;

    struct Node {
        Vec2i cell;
        float cost = 0;
        std::uint32_t parent = 0;
        std::uint32_t slot = 0;
        bool blocked = false;
        bool closed = false;
    };
    struct Candidate {
        float estimate = 0;
        float cost = 0;
        std::uint32_t node = 0;
    };

    std::uint32_t max_cells_;
    std::vector<Node> nodes_;
    /// A hash table of one more than each node's index.
    std::vector<std::uint32_t> slots_;
    std::vector<Candidate> open_;
    bool gave_up_ = false;
};

}  // namespace tw
