#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "content.hpp"

namespace tw::detail {

/// One play of an encoded recording: a ring that the control thread decodes into and the audio thread reads.
/// Frames are counted from the start of the play, so a loop is simply more frames.
class SoundStream {
public:
    SoundStream(SoundDecoder decoder, const SoundFormat& format, bool loop);

    /// For the control thread: decodes until the ring is full.
    void fill();

    // For the audio thread.

    /// Whether the frames before `end` have been decoded, or never will be.
    [[nodiscard]] bool has(std::int64_t end) const { return ended_.load() || end <= written_.load(); }
    [[nodiscard]] bool ended_before(std::int64_t frame) const {
        return ended_.load() && written_.load() <= frame;
    }
    /// Copies frames from `first` on, with silence before the start and past the end.
    void copy(int channel, std::int64_t first, std::span<float> into) const;
    /// Gives up the frames before this one.
    void release_before(std::int64_t frame) { oldest_.store(frame); }

private:
    /// False at the end of the file or of the loop.
    bool decode_piece();

    SoundDecoder decoder_;
    SoundFormat format_;
    bool loop_;
    std::int64_t file_frame_ = 0;
    std::int64_t capacity_;  ///< A power of two.
    std::array<std::vector<float>, 2> ring_;
    std::atomic<std::int64_t> written_ = 0;
    std::atomic<std::int64_t> oldest_ = 0;
    std::atomic<bool> ended_ = false;
};

}  // namespace tw::detail
