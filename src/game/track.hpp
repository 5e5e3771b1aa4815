#pragma once

#include <tickwork/game/replay.hpp>

#include <bit>
#include <span>
#include <vector>

namespace tw::detail {

/// An `InputFrame` as the channels of a track. Replays depend on this layout.
using FrameWords = std::array<std::uint64_t, 31>;
static_assert(sizeof(FrameWords) == sizeof(InputFrame) && std::endian::native == std::endian::little,
              "a changed InputFrame needs a new replay format");

/// How many parts of a game's hash a replay can tell apart.
inline constexpr std::size_t max_hash_parts = 256;

/// A part's hash as a replay keeps it. Zero is left for a part that is absent.
[[nodiscard]] constexpr std::uint64_t short_hash(std::uint64_t hash) {
    return hash >> 36 | 1;
}

/// A row of numbers over time, kept as its changes, with a cursor that moves either way.
class Track {
public:
    /// Every change must be to one of the `channels`.
    explicit Track(std::size_t channels, std::vector<Replay::Change> changes = {})
        : changes_(std::move(changes)), values_(channels) {}

    /// The numbers at the cursor, and the changes that led there.
    [[nodiscard]] std::span<const std::uint64_t> values() const { return values_; }
    [[nodiscard]] std::span<const Replay::Change> past() const {
        return std::span(changes_).first(position_);
    }
    [[nodiscard]] std::uint64_t checksum() const { return checksum_; }
    [[nodiscard]] InputFrame frame() const;

    /// Goes as near to a count of changes as there are changes.
    void move_to(std::size_t position);
    void move_to_tick(std::int64_t tick);

    void reserve(std::size_t changes) { changes_.reserve(changes); }
    /// Sets every number from `tick` on, in place of whatever lay past the cursor.
    void set(std::uint32_t tick, std::span<const std::uint64_t> values);

private:
    void forward();
    void back();

    std::vector<Replay::Change> changes_;
    std::vector<std::uint64_t> values_;
    std::size_t position_ = 0;
    std::uint64_t checksum_ = 0;
};

}  // namespace tw::detail
