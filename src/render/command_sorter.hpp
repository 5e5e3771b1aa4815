#pragma once

#include <tickwork/render/draw_commands.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace tw::detail {

/// Sorts the commands of a pass by their keys, stably and without allocating.
class CommandSorter {
public:
    void reserve(int count);
    void clear() { keys_.clear(); }

    /// Gives the key of the next command.
    void add(std::uint64_t key) { keys_.push_back(key); }

    /// Sorts `commands`, one for each key. More may be added afterwards.
    void sort(std::span<DrawCommand> commands);

private:
    struct Entry {
        std::uint64_t key;
        std::uint32_t index;
    };

    void sort_entries();
    void sort_by_byte(int shift);

    std::vector<std::uint64_t> keys_;
    std::vector<Entry> entries_;
    std::vector<Entry> spare_entries_;
    std::vector<DrawCommand> unsorted_;
};

}  // namespace tw::detail
