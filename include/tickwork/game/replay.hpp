#pragma once

#include <tickwork/input/actions.hpp>
#include <tickwork/input/frame.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace tw {

/// The newest replay format that this build reads, and the one it writes.
inline constexpr int replay_format = 1;

/// A run of a game from its start: its input, and hashes that show whether it plays out the same.
struct Replay {
    /// From `tick` on, one of a row of numbers that began as zeros has these bits flipped.
    struct Change {
        std::uint32_t tick = 0;
        std::uint32_t channel = 0;
        std::uint64_t bits = 0;

        friend bool operator==(const Change&, const Change&) = default;
    };
    /// A save or a load after `tick` ticks. Playback takes it from here and leaves the disk alone.
    struct FileEvent {
        std::uint32_t tick = 0;
        Name topic;  ///< The message that told the game of it, if any.
        std::string loaded;

        friend bool operator==(const FileEvent&, const FileEvent&) = default;
    };

    std::string title;
    int simulation = 0;         ///< The `simulation_version` that recorded it.
    std::uint64_t content = 0;  ///< The `Game::content_hash` that recorded it.
    std::uint32_t ticks = 0;
    Actions actions;
    /// The channels are the words of an `InputFrame`. Ticks count from 1.
    std::vector<Change> input;
    std::vector<FileEvent> files;
    /// Ticks from one set of hashes to the next; zero if there are none.
    std::uint32_t hash_period = 0;
    /// The channels of `hashes`.
    std::vector<std::string> parts;
    std::vector<Change> hashes;

    /// The input of a tick, from 1 to `ticks`, under `actions`. It takes time in proportion to `tick`.
    [[nodiscard]] InputFrame frame(std::uint32_t tick) const;

    [[nodiscard]] Result<std::string> encode() const;
    [[nodiscard]] static Result<Replay> decode(std::string_view bytes);
    [[nodiscard]] Result<> write(const std::filesystem::path& path) const;
    [[nodiscard]] static Result<Replay> read(const std::filesystem::path& path);
};

}  // namespace tw
