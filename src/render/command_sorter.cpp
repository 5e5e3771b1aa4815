#include "command_sorter.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace tw::detail {
namespace {

/// Below this many entries, comparing them beats counting through 256 buckets.
constexpr std::size_t least_for_radix = 96;

}  // namespace

void CommandSorter::reserve(int count) {
    keys_.reserve(count);
    entries_.reserve(count);
    spare_entries_.reserve(count);
    unsorted_.reserve(count);
}

void CommandSorter::sort(std::span<DrawCommand> commands) {
    if (std::ranges::is_sorted(keys_)) return;

    entries_.resize(keys_.size());
    for (std::uint32_t index = 0; index < keys_.size(); ++index) entries_[index] = {keys_[index], index};
    sort_entries();

    unsorted_.assign(commands.begin(), commands.end());
    for (std::size_t index = 0; index < commands.size(); ++index) {
        commands[index] = unsorted_[entries_[index].index];
        keys_[index] = entries_[index].key;
    }
}

void CommandSorter::sort_entries() {
    if (entries_.size() < least_for_radix) {
        std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
            return std::tie(a.key, a.index) < std::tie(b.key, b.index);
        });
        return;
    }
    std::uint64_t differing = 0;
    for (const std::uint64_t key : keys_) differing |= key ^ keys_.front();
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) != 0) sort_by_byte(shift);
    }
}

void CommandSorter::sort_by_byte(int shift) {
    std::array<std::uint32_t, 256> places{};
    for (const Entry& entry : entries_) ++places[entry.key >> shift & 255];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);

    spare_entries_.resize(entries_.size());
    for (const Entry& entry : entries_) spare_entries_[places[entry.key >> shift & 255]++] = entry;
    entries_.swap(spare_entries_);
}

}  // namespace tw::detail
