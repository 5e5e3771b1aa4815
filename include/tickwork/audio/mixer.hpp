#pragma once

#include <tickwork/audio/sound.hpp>
#include <tickwork/core/handle.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace tw {

/// One playing of a sound. It goes stale when the sound ends, and calls on it then do nothing.
using Voice = Handle<struct VoiceTag>;

namespace sound_groups {
inline constexpr Name master = "master";  ///< Scales every other group.
inline constexpr Name effects = "effects";
inline constexpr Name music = "music";
}  // namespace sound_groups

struct MixerOptions {
    int sample_rate = 48000;
    /// How many sounds play at once, from 1 to 1,024. A whole tune takes one.
    int voices = 64;
};

/// `volume` and `pitch` multiply the sound's own; the rest replace them if they are given.
struct PlayOptions {
    double volume = 1;
    double pitch = 1;
    double pan = 0;      ///< From -1, left, to 1, right.
    double fade_in = 0;  ///< Seconds.
    double delay = 0;    ///< Seconds from the next frame mixed, to the nearest frame.
    std::optional<bool> loop;
    std::optional<std::int32_t> priority;
    Name group;
};

/// Counts since the mixer was made.
struct MixerStats {
    std::uint64_t started = 0;
    std::uint64_t stolen = 0;   ///< Voices that made way for another.
    std::uint64_t refused = 0;  ///< Sounds that found no voice.
    std::uint64_t frames = 0;
    std::uint64_t limited_frames = 0;  ///< Frames that were turned down so as not to clip.
    std::uint64_t starved_frames = 0;  ///< Frames for which a stream had not been decoded in time.
};

/// Mixes sounds to interleaved stereo, with or without a device. One thread may call `mix` while another
/// calls the rest. Changes take at least 5 ms, so that none clicks.
class Mixer {
public:
    static constexpr int channels = 2;
    static constexpr int max_groups = 16;
    static constexpr int most_voices = 1024;
    static constexpr int lowest_rate = 8000;
    static constexpr int highest_rate = 384000;

    [[nodiscard]] static Result<std::unique_ptr<Mixer>> make(MixerOptions options = {});
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// Starts a sound, and keeps it alive while it plays. The voice is null if all are busy with higher
    /// priorities. Only a stream allocates.
    [[nodiscard]] Result<Voice> play(const Sound& sound, const PlayOptions& options = {});
    /// Fades a voice out and ends it.
    void stop(Voice voice, double fade = 0);
    /// Stops every voice of a group.
    void stop_group(Name group = sound_groups::master, double fade = 0);
    [[nodiscard]] bool playing(Voice voice) const;
    /// How many voices are playing or fading out.
    [[nodiscard]] int active_voices() const;

    /// Each glides over `seconds`, and fails for a value out of range.
    [[nodiscard]] Result<> set_volume(Voice voice, double volume, double seconds = 0);
    [[nodiscard]] Result<> set_pitch(Voice voice, double pitch, double seconds = 0);
    [[nodiscard]] Result<> set_pan(Voice voice, double pan, double seconds = 0);
    /// A group is made by its first use.
    [[nodiscard]] Result<> set_group_volume(Name group, double volume, double seconds = 0);
    /// The volume last asked for.
    [[nodiscard]] double group_volume(Name group) const;

    /// Decodes about a second ahead for each stream and lets go of finished sounds. Call it every frame.
    void update();
    /// Writes the next frames, each sample from -1 to 1. It never locks, waits or allocates, so a
    /// second thread that calls it meanwhile gets silence.
    void mix(std::span<float> samples);
    /// `update` and `mix` in turns, for a caller that has no audio thread.
    void render(std::span<float> samples);

    [[nodiscard]] int sample_rate() const;
    [[nodiscard]] MixerStats stats() const;

private:
    struct Parts;

    explicit Mixer(MixerOptions options);

    std::unique_ptr<Parts> parts_;
};

}  // namespace tw
