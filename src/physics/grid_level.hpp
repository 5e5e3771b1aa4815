#pragma once

#include "batch_partitioner.hpp"

namespace tw::detail {

/// One level of the grid. Its cells share a table of buckets by wrapping round it, so the world has no edge
/// and empty space costs nothing, while the cells of a row stay side by side.
struct GridLevel {
    double cell_size = 0;
    double cells_per_unit = 0;
    std::uint32_t first_bucket = 0;
    std::uint32_t bucket_mask = 0;
    std::uint32_t row_stride = 0;
    std::uint32_t count = 0;

    /// For a coordinate whose cell's number fits.
    [[nodiscard]] std::int32_t cell(double coordinate) const {
        // Truncating rounds down only above zero.
        constexpr std::int32_t bias = 1 << 30;
        return static_cast<std::int32_t>(coordinate * cells_per_unit + bias) - bias;
    }
    /// For any coordinate.
    [[nodiscard]] std::int32_t nearest_cell(double coordinate) const {
        const double far = cell_size * (1 << 24);
        return cell(std::clamp(coordinate, -far, far));
    }
    [[nodiscard]] std::uint32_t bucket(std::int32_t column, std::int32_t row) const {
        return (static_cast<std::uint32_t>(row) * row_stride + static_cast<std::uint32_t>(column)) &
               bucket_mask;
    }
    [[nodiscard]] std::uint32_t bucket_at(float left, float top) const {
        return bucket(cell(left), cell(top));
    }
};

/// Entries with each field in an array of its own, so that several can be tested at once.
struct EntryColumns {
    /// The most that are read at once, and so how far past its end each array must be readable.
    static constexpr std::uint32_t lanes = 8;

    float* left;
    float* top;
    float* right;
    float* bottom;
    std::uint32_t* id;

    [[nodiscard]] Entry get(std::uint32_t place) const {
        return {left[place], top[place], right[place], bottom[place], id[place]};
    }
    void set(std::uint32_t place, const Entry& entry) const {
        left[place] = entry.left;
        top[place] = entry.top;
        right[place] = entry.right;
        bottom[place] = entry.bottom;
        id[place] = entry.id;
    }
};

/// Adds the touching pairs within one level. `starts` says where each of its buckets starts in `sorted`.
void pair_grid_level(const GridLevel& level, const std::uint32_t* starts, const EntryColumns& sorted,
                     PairBatch& batch);

}  // namespace tw::detail
