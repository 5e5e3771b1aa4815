#pragma once

#include <tickwork/audio/mixer.hpp>

#include <optional>

#include "clip_source.hpp"
#include "glide.hpp"
#include "score_source.hpp"

namespace tw::detail {

/// The place where one voice plays. The two threads hand it to and fro through `state`: the control thread
/// owns all of it while it is free or finished, and otherwise only its own part and the glides' aims.
class MixerChannel {
public:
    enum class State : std::uint8_t { free, ready, playing, finished };

    std::atomic<State> state = State::free;
    Glide volume;
    Glide pitch;
    Glide pan;
    Glide fade;  ///< The voice ends when this has been taken to zero.
    std::size_t group = 0;

    // The control thread's part.

    std::uint32_t generation = 0;
    std::int32_t priority = 0;
    std::uint64_t serial = 0;
    double detune = 1;
    std::optional<Sound> sound;
    std::unique_ptr<SoundStream> stream;

    [[nodiscard]] bool audible() const {
        const State now = state.load();
        return now == State::ready || now == State::playing;
    }
    [[nodiscard]] bool stopping() const { return fade.target() == 0; }

    /// Sets up the source for `sound` and `stream`, and hands the channel over.
    void start(bool loop, std::int64_t delay_frames);
    void stop(double seconds);
    /// Frees the channel if it has finished.
    void reclaim();

    /// For the audio thread: adds a block to `bus`. The group's gain is given for its start and its end.
    /// False if a stream had nothing to give.
    bool mix_into(StereoBlock& bus, std::size_t frames, std::array<double, 2> group_gain, int rate,
                  Workspace& workspace);

private:
    [[nodiscard]] std::array<float, 2> gains(double group_gain) const;

    std::optional<std::variant<ClipSource, ScoreSource>> source_;
    std::int64_t delay_ = 0;
};

}  // namespace tw::detail
