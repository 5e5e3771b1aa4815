#pragma once

#include <tickwork/audio/synth.hpp>
#include <tickwork/core/function_ref.hpp>
#include <tickwork/core/name.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace tw {

class Value;

namespace detail {
struct SoundContent;
}

/// The most that a volume can be, and the range of a pitch.
inline constexpr double loudest_volume = 16;
inline constexpr double lowest_pitch = 1.0 / 16;
inline constexpr double highest_pitch = 16;

/// Whether a file is decoded as it plays. `automatic` streams those longer than 10 seconds.
enum class Streaming : std::uint8_t { automatic, always, never };

struct SoundOptions {
    double volume = 1;
    /// 2 is an octave up. A recording's speed follows its pitch; a tune keeps its tempo.
    double pitch = 1;
    /// Each play is detuned at random by up to this many semitones.
    double pitch_spread = 0;
    /// The volume group; by default "effects", or "music" when played as music.
    Name group;
    /// When every voice is busy, a sound replaces one whose priority is no higher.
    std::int32_t priority = 0;
    bool loop = false;
    /// The part that repeats, its end not included: in frames for a recording and in quarter notes for a
    /// tune. An end of zero is the sound's end. With both zero, a WAV file's own loop is used.
    double loop_start = 0;
    double loop_end = 0;
    Streaming stream = Streaming::automatic;

    static const Description& describe();
};

/// A recording, a stream or a synthesized sound, ready to play. It never changes; copies share their data.
class Sound {
public:
    /// The most samples that are decoded ahead: about 11 minutes of stereo at 48 kHz.
    static constexpr std::int64_t max_samples = std::int64_t{1} << 26;

    /// From interleaved mono or stereo samples whose full scale is 1.
    [[nodiscard]] static Result<Sound> from_samples(std::span<const float> samples, int channels,
                                                    int sample_rate, const SoundOptions& options = {});
    /// From the bytes of a WAV, Ogg, FLAC or MP3 file. Errors are placed in `file`.
    [[nodiscard]] static Result<Sound> decode(std::string bytes, std::string_view file = {},
                                              const SoundOptions& options = {});
    [[nodiscard]] static Result<Sound> from_patch(const SynthPatch& patch = {},
                                                  const SoundOptions& options = {});
    [[nodiscard]] static Result<Sound> from_tune(const Tune& tune, const SoundOptions& options = {});
    /// From a sound spec, reporting every mistake as in `file`. `read` fetches the file that the spec names.
    [[nodiscard]] static Result<Sound> from_spec(const Value& spec, std::string_view file,
                                                 FunctionRef<Result<std::string>(std::string_view)> read);

    [[nodiscard]] const SoundOptions& options() const { return options_; }
    /// Seconds from start to end when it is played once at its own rate.
    [[nodiscard]] double duration() const;
    [[nodiscard]] bool streamed() const;
    [[nodiscard]] const detail::SoundContent& content() const { return *content_; }

private:
    Sound(detail::SoundContent content, const SoundOptions& options);

    std::shared_ptr<const detail::SoundContent> content_;
    SoundOptions options_;
};

}  // namespace tw
