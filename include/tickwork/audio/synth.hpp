#pragma once

#include <tickwork/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

struct Description;

/// How many notes of one tune sound at once. A further note replaces the oldest.
inline constexpr std::size_t synth_voices = 16;
inline constexpr std::size_t max_tune_notes = 100'000;

enum class Waveform : std::uint8_t { square, triangle, saw, sine, noise };

/// What a sweep does on reaching its end: stay there, start again, or turn back.
enum class SweepMode : std::uint8_t { once, repeat, to_and_fro };

enum class FilterKind : std::uint8_t { none, low_pass, high_pass, band_pass };

/// A synthesized instrument. Times are in seconds. The default is a short beep.
struct SynthPatch {
    Waveform wave = Waveform::square;
    double duty = 0.5;    ///< The share of a square wave's period that is high.
    double level = 0.25;  ///< The peak amplitude.
    double pan = 0;
    /// The pitch in hertz and the time until the release, when the patch is played alone.
    double frequency = 440;
    double length = 0.2;
    /// In a tune, the share of each note's value that passes before its release.
    double gate = 0.9;

    double attack = 0.005;
    double decay = 0.05;
    double sustain = 0.7;
    double release = 0.05;

    /// The pitch glides from `sweep_from` to `sweep`, both in semitones from the note.
    double sweep = 0;
    double sweep_from = 0;
    double sweep_time = 0;  ///< For one way. Zero is the whole note, with its release.
    SweepMode sweep_mode = SweepMode::once;

    FilterKind filter = FilterKind::none;
    double cutoff = 2000;      ///< In hertz.
    double resonance = 0.707;  ///< The filter's Q.
    double cutoff_sweep = 0;   ///< Semitones that the cutoff moves over the whole note.

    static const Description& describe();
};

struct TuneTrack {
    SynthPatch patch;
    std::string notes;  ///< See `parse_notes`.
};

/// Tracks that play together. It lasts as long as the longest.
struct Tune {
    double tempo = 120;  ///< Quarter notes a minute.
    std::vector<TuneTrack> tracks;
};

/// Times are in quarter notes.
struct PhraseNote {
    double start = 0;
    double length = 0;
    double frequency = 0;
};

struct Phrase {
    std::vector<PhraseNote> notes;  ///< In order of `start`.
    double length = 0;              ///< With the rests at its end.
};

/// Reads a note string such as `c4/8 e g+c5/4. r | (f#3/16 -)*4`. A note is a letter, `#` or `b`, an octave
/// and a value; the last two carry over to later notes. `r` rests, `-` holds the last note on, `+` makes a
/// chord, `( )*n` repeats, and `|` is only for the eye.
[[nodiscard]] Result<Phrase> parse_notes(std::string_view text);

}  // namespace tw
