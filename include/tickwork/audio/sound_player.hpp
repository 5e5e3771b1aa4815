#pragma once

#include <tickwork/audio/mixer.hpp>
#include <tickwork/audio/sound_command.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace tw {

class SoundBank;

/// The mixer's volume and pan for a cue, heard by a camera that shows `view` of the world. A sound at the
/// view's edge is panned most of the way; outside, it fades to nothing over one width of the view.
[[nodiscard]] PlayOptions heard_from(const Rect& view, const SoundCue& cue);

/// Carries sound commands from a simulation, whose ticks may run more than once, to a mixer. Tell it of every
/// tick that runs, and call `present` once for each frame that the player experiences. Then a rollback
/// between two frames repeats no sound, and play that resumes after a rewind is heard afresh. It allocates
/// only when it is made and when a stream starts.
class SoundPlayer {
public:
    /// A sound that a rollback moves by up to this many ticks is still the same sound.
    static constexpr std::int64_t drift_ticks = 4;
    /// A sound that a rollback discovers is played late, unless it is older than this.
    static constexpr std::int64_t stale_ticks = 12;
    /// The most copies of one sound that start in one frame.
    static constexpr int most_copies = 4;

    /// Both must outlive this.
    SoundPlayer(Mixer& mixer, const SoundBank& bank);

    /// Notes what the tick with this number played. Call it for a silent tick too.
    void add_tick(std::int64_t tick, std::span<const SoundCommand> commands);
    /// Notes sounds that were played outside any tick.
    void add(std::span<const SoundCommand> commands);
    /// Drops what has been noted and not yet presented, as after a seek.
    void discard() { pending_.clear(); }

    /// Loops a sound through the next `present`. One that is not renewed under the same `key` fades out.
    void sustain(std::uint64_t key, const SoundCommand& command, const Rect& view);
    /// Loops this music, crossfading over `fade` seconds if it is not the one playing. No name is silence.
    void set_music(Name music, double fade = 1);
    [[nodiscard]] Name music() const { return music_; }

    /// Starts the sounds noted since the last call and updates the mixer. `tick` is the last that has run.
    void present(std::int64_t tick, const Rect& view);

private:
    struct Pending {
        std::optional<std::int64_t> tick;
        SoundCommand command;
    };
    struct Heard {
        std::int64_t tick = 0;
        Name sound;
        bool undone = false;  ///< Its tick was rolled back, and has not played it again.
    };
    struct Loop {
        std::uint64_t key = 0;
        Name sound;
        Voice voice;
        bool renewed = true;
    };

    void undo_from(std::int64_t tick);
    [[nodiscard]] bool was_heard(std::int64_t tick, Name sound);
    void queue(std::optional<std::int64_t> tick, const SoundCommand& command);
    Voice start(Name sound, const PlayOptions& options);

    Mixer& mixer_;
    const SoundBank& bank_;
    std::vector<Pending> pending_;
    std::vector<Heard> history_;
    std::size_t next_heard_ = 0;
    std::vector<Loop> loops_;
    std::int64_t last_tick_ = -1;
    std::int64_t presented_tick_ = -1;
    Name music_;
    Voice music_voice_;
};

}  // namespace tw
