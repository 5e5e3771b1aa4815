#pragma once

#include "block.hpp"
#include "oscillator.hpp"

namespace tw::detail {

/// Plays a score, starting each note on its own frame.
class ScoreSource {
public:
    ScoreSource(const Score& score, bool loop) : score_(&score), loop_(loop) {}

    [[nodiscard]] Rendered render(std::size_t frames, double pitch, int output_rate, Workspace& workspace);

private:
    /// Starts the notes that are due, and returns the frames until more may be.
    [[nodiscard]] std::int64_t start_notes(int rate);

    const Score* score_;
    bool loop_;
    std::int64_t frame_ = 0;  ///< In the score; it goes back at the loop's end.
    std::size_t next_note_ = 0;
    std::array<Oscillator, synth_voices> oscillators_{};
};

}  // namespace tw::detail
