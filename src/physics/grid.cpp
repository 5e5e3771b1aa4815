// A multi-level grid. An item is filed under one cell, that of its top left corner, on a level whose cells
// are at least its size.
#include <algorithm>
#include <bit>
#include <ranges>

#include "grid_level.hpp"

namespace tw::detail {
namespace {

constexpr std::uint32_t max_levels = 24;
/// Enough that no two of a cell's eight neighbours share a bucket.
constexpr std::uint32_t fewest_buckets = 32;
/// A level with no more items than this is searched from end to end.
constexpr std::uint32_t few_items = 8;
constexpr std::uint32_t octaves = 256;

using Level = GridLevel;
/// Places in the sorted entries.
using Run = std::ranges::iota_view<std::uint32_t, std::uint32_t>;

/// An item's longer side, but never so small beside its distance that its cell's number would overflow.
float size_of(const Entry& entry) {
    const float distance = std::max(std::abs(entry.left), std::abs(entry.top));
    return std::max(std::max(entry.right - entry.left, entry.bottom - entry.top),
                    distance * 0x1p-22F + 1e-30F);
}

/// The exponent, from a float's bits.
std::uint32_t octave_of(std::uint32_t bits) {
    return bits >> 23;
}

class Grid final : public BatchPartitioner {
public:
    Grid(State& state, std::uint32_t capacity)
        : BatchPartitioner(state, capacity),
          levels_(state.array<Level>("grid levels", max_levels)),
          sides_{state.array<float>("grid lefts", capacity + EntryColumns::lanes),
                 state.array<float>("grid tops", capacity + EntryColumns::lanes),
                 state.array<float>("grid rights", capacity + EntryColumns::lanes),
                 state.array<float>("grid bottoms", capacity + EntryColumns::lanes)},
          ids_(state.array<std::uint32_t>("grid ids", capacity + EntryColumns::lanes)),
          sorted_{sides_[0].data(), sides_[1].data(), sides_[2].data(), sides_[3].data(), ids_.data()},
          starts_(state.array<std::uint32_t>("grid buckets", 2 * capacity + max_levels * fewest_buckets + 2)),
          keys_(std::make_unique_for_overwrite<std::uint32_t[]>(capacity)) {}

private:
    void arrange(std::span<const Entry> entries) override {
        const std::uint32_t buckets = choose_levels(entries);
        starts_.resize(buckets + 2);
        std::ranges::fill(starts_, 0);
        const auto readable = static_cast<std::uint32_t>(entries.size()) + EntryColumns::lanes;
        for (Array<float>& side : sides_) side.resize(readable);
        ids_.resize(readable);

        // A counting sort. Counts go two places up, so that placing the items leaves each bucket's start.
        std::uint32_t* const starts = starts_.data();
        std::uint32_t* const keys = keys_.get();
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const Level& level = levels_[level_of_octave_[octave_of(keys[index])]];
            keys[index] = level.first_bucket + level.bucket_at(entries[index].left, entries[index].top);
        }
        for (std::size_t index = 0; index < entries.size(); ++index) ++starts[keys[index] + 2];
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts_) start = total += start;
        for (std::size_t index = 0; index < entries.size(); ++index) keys[index] = starts[keys[index] + 1]++;
        const EntryColumns sorted = sorted_;
        for (std::size_t index = 0; index < entries.size(); ++index) sorted.set(keys[index], entries[index]);
    }

    /// Fits the levels to the sizes present, leaves the bits of each item's size in `keys_`, and counts the
    /// buckets.
    std::uint32_t choose_levels(std::span<const Entry> entries) {
        std::array<std::uint32_t, octaves> counts{};
        std::array<float, octaves> largest{};
        std::uint32_t lowest = octaves;
        std::uint32_t highest = 0;
        for (std::size_t index = 0; index < entries.size(); ++index)
            keys_[index] = std::bit_cast<std::uint32_t>(size_of(entries[index]));
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const auto size = std::bit_cast<float>(keys_[index]);
            const std::uint32_t octave = octave_of(keys_[index]);
            ++counts[octave];
            if (size > largest[octave]) {
                largest[octave] = size;
                lowest = std::min(lowest, octave);
                highest = std::max(highest, octave);
            }
        }

        levels_.clear();
        std::uint32_t first_octave = 0;
        for (std::uint32_t octave = lowest; octave <= highest; ++octave) {
            if (counts[octave] == 0) continue;
            if (levels_.empty() || (octave > first_octave + 1 && !levels_.full())) {
                levels_.push_back({});
                first_octave = octave;
            }
            levels_.back().count += counts[octave];
            levels_.back().cell_size = largest[octave];
            level_of_octave_[octave] = static_cast<std::uint8_t>(levels_.size() - 1);
        }

        std::uint32_t buckets = 0;
        for (Level& level : levels_) buckets += lay_out(level, buckets);
        return buckets;
    }

    static std::uint32_t lay_out(Level& level, std::uint32_t first_bucket) {
        // The margin covers rounding, and is not round so that items on a lattice do not share buckets.
        constexpr double margin = 1.0137;
        // Rows that start this part of the table apart overlap each other least.
        constexpr double golden_section = 0.381966;
        const std::uint32_t buckets = std::bit_ceil(std::max(level.count, fewest_buckets));
        level.cell_size *= margin;
        level.cells_per_unit = 1 / level.cell_size;
        level.first_bucket = first_bucket;
        level.bucket_mask = buckets - 1;
        level.row_stride = static_cast<std::uint32_t>(buckets * golden_section) | 1;
        return buckets;
    }

    [[nodiscard]] Run items(const Level& level, std::uint32_t from, std::uint32_t to) const {
        return Run(starts_[level.first_bucket + from], starts_[level.first_bucket + to]);
    }
    [[nodiscard]] Run items(const Level& level) const { return items(level, 0, level.bucket_mask + 1); }

    /// Visits the items of `count` buckets from `first` on, in one or two runs.
    void each_run(const Level& level, std::uint32_t first, std::uint32_t count, auto&& visit) const {
        const std::uint32_t buckets = level.bucket_mask + 1;
        if (first + count <= buckets) [[likely]] {
            visit(items(level, first, first + count));
        } else {
            visit(items(level, first, buckets));
            visit(items(level, 0, first + count - buckets));
        }
    }

    void each_touching(const Level& level, const Entry& area, auto&& visit) const {
        if (level.count > few_items) {
            const std::int32_t left = level.nearest_cell(area.left - level.cell_size);
            const std::int32_t top = level.nearest_cell(area.top - level.cell_size);
            const std::int32_t bottom = level.nearest_cell(area.bottom);
            const std::int64_t columns = level.nearest_cell(area.right) - left + 1;
            if (columns <= 0) return;
            if (columns * (bottom - top + 1) < level.count) {
                for (std::int32_t row = top; row <= bottom; ++row) {
                    each_run(level, level.bucket(left, row), columns, [&](Run run) {
                        for (const std::uint32_t place : run) {
                            const Entry entry = sorted_.get(place);
                            // Two rows may share buckets, and an item counts only in its own.
                            if (entry.touches(area) && level.cell(entry.top) == row) visit(entry);
                        }
                    });
                }
                return;
            }
        }
        for (const std::uint32_t place : items(level)) {
            if (const Entry entry = sorted_.get(place); entry.touches(area)) visit(entry);
        }
    }

    void query_arranged(const Entry& area, FunctionRef<void(std::uint32_t)> visit) const override {
        for (const Level& level : levels_)
            each_touching(level, area, [&](const Entry& entry) { visit(entry.id); });
    }

    void pair_arranged(PairBatch& batch) const override {
        for (std::uint32_t fine = 0; fine < levels_.size(); ++fine) {
            pair_grid_level(levels_[fine], &starts_[levels_[fine].first_bucket], sorted_, batch);
            for (std::uint32_t coarse = fine + 1; coarse < levels_.size(); ++coarse)
                pair_between(levels_[fine], levels_[coarse], batch);
        }
    }

    /// Whichever level has fewer cells to look in does the looking.
    void pair_between(const Level& fine, const Level& coarse, PairBatch& batch) const {
        constexpr double cost_of_a_search = 16;
        const double span = coarse.cell_size / fine.cell_size + 1;
        const bool downward = coarse.count * (span * span + cost_of_a_search) < fine.count * cost_of_a_search;
        for (const std::uint32_t place : items(downward ? coarse : fine)) {
            const Entry entry = sorted_.get(place);
            each_touching(downward ? fine : coarse, entry,
                          [&](const Entry& other) { batch.add(entry.id, other.id); });
        }
    }

    Array<Level> levels_;
    std::array<Array<float>, 4> sides_;
    Array<std::uint32_t> ids_;
    EntryColumns sorted_;
    /// Where each bucket's items start in `sorted_`.
    Array<std::uint32_t> starts_;
    // Scratch for `arrange`.
    std::unique_ptr<std::uint32_t[]> keys_;
    std::array<std::uint8_t, octaves> level_of_octave_{};
};

}  // namespace

std::unique_ptr<Partitioner> make_grid(State& state, std::uint32_t capacity) {
    return std::make_unique<Grid>(state, capacity);
}

}  // namespace tw::detail
