#include <tickwork/assets/cells.hpp>

namespace tw {
namespace {

Recti bounds_of(std::span<const CellBlock> blocks) {
    Recti bounds;
    for (const CellBlock& block : blocks) {
        if (!block.area.empty()) bounds = bounds.empty() ? block.area : bounds.merged(block.area);
    }
    return bounds;
}

}  // namespace

CellGrid::CellGrid(CellBlock block)
    : bounds_(bounds_of({&block, 1})), runs_(runs_of({&block, 1}, bounds_)), cells_(std::move(block.cells)) {
    cells_.resize(static_cast<std::size_t>(bounds_.width) * bounds_.height);
}

CellGrid::CellGrid(std::span<const CellBlock> blocks)
    : bounds_(bounds_of(blocks)), runs_(runs_of(blocks, bounds_)) {
    if (runs_.empty()) return;
    cells_.resize(runs_.back().first + runs_.back().count);
    for (const auto& [area, cells] : blocks) {
        if (area.empty()) continue;
        for (int row = 0; row < area.height; ++row) {
            const Run& run = runs_[area.y + row - bounds_.y];
            std::copy_n(cells.data() + static_cast<std::size_t>(row) * area.width, area.width,
                        cells_.data() + run.first + (area.x - run.x));
        }
    }
}

std::size_t CellGrid::stored_size(std::span<const CellBlock> blocks) {
    const std::vector<Run> runs = runs_of(blocks, bounds_of(blocks));
    // An empty row costs its run.
    return runs.empty() ? 0
                        : runs.back().first + runs.back().count + runs.size() * (sizeof(Run) / sizeof(Cell));
}

std::vector<CellGrid::Run> CellGrid::runs_of(std::span<const CellBlock> blocks, Recti bounds) {
    std::vector<Run> runs(bounds.height);
    for (const CellBlock& block : blocks) {
        if (block.area.empty()) continue;
        for (Run& run : std::span(runs).subspan(block.area.y - bounds.y, block.area.height)) {
            if (run.count == 0) run.x = block.area.x;
            const int right = std::max(block.area.right(), run.x + static_cast<int>(run.count));
            run.x = std::min(run.x, block.area.x);
            run.count = right - run.x;
        }
    }
    std::size_t first = 0;
    for (Run& run : runs) {
        run.first = first;
        first += run.count;
    }
    return runs;
}

}  // namespace tw
