#include <tickwork/audio/sound.hpp>
#include <tickwork/core/fields.hpp>

namespace tw {
namespace {

constexpr double longest_time = 3600;
constexpr double widest_sweep = 120;
constexpr double highest_frequency = 24000;
constexpr double furthest_loop_point = 1e15;

FieldOptions ranged(std::string doc, double min, double max) {
    return {.doc = std::move(doc), .min = min, .max = max};
}

FieldOptions one_of(std::string doc, std::vector<std::string> choices) {
    return {.doc = std::move(doc), .choices = std::move(choices)};
}

}  // namespace

const Description& SynthPatch::describe() {
    using P = SynthPatch;
    static const Description description =
        tw::describe<P>("patch", "A synthesized instrument.")
            .field("wave", &P::wave, one_of("The waveform.", {"square", "triangle", "saw", "sine", "noise"}))
            .field("duty", &P::duty, ranged("The share of a square wave's period that is high.", 0.01, 0.99))
            .field("level", &P::level, ranged("The peak amplitude.", 0, 1))
            .field("pan", &P::pan, ranged("From left to right.", -1, 1))
            .field("frequency", &P::frequency,
                   ranged("Hertz, when played without notes.", 1, highest_frequency))
            .field("length", &P::length,
                   ranged("Seconds to the release, when played without notes.", 0, longest_time))
            .field("gate", &P::gate, ranged("The share of a note's value before its release.", 0, 1))
            .field("attack", &P::attack, ranged("Seconds to reach the peak.", 0, longest_time))
            .field("decay", &P::decay, ranged("Seconds from the peak to the sustain.", 0, longest_time))
            .field("sustain", &P::sustain, ranged("The share of the peak that is held.", 0, 1))
            .field("release", &P::release, ranged("Seconds to die away.", 0, longest_time))
            .field("sweep", &P::sweep,
                   ranged("Semitones from the note at a sweep's end.", -widest_sweep, widest_sweep))
            .field("sweep_from", &P::sweep_from,
                   ranged("The same at its start.", -widest_sweep, widest_sweep))
            .field("sweep_time", &P::sweep_time,
                   ranged("Seconds for one way; 0 is the whole note.", 0, longest_time))
            .field("sweep_mode", &P::sweep_mode,
                   one_of("What follows a sweep.", {"once", "repeat", "to_and_fro"}))
            .field("filter", &P::filter,
                   one_of("The filter.", {"none", "low_pass", "high_pass", "band_pass"}))
            .field("cutoff", &P::cutoff, ranged("The filter's frequency in hertz.", 10, highest_frequency))
            .field("resonance", &P::resonance, ranged("The filter's Q.", 0.1, 40))
            .field("cutoff_sweep", &P::cutoff_sweep,
                   ranged("Semitones that the cutoff moves over a note.", -widest_sweep, widest_sweep));
    return description;
}

const Description& SoundOptions::describe() {
    using S = SoundOptions;
    static const Description description =
        tw::describe<S>("sound", "How a sound is played.")
            .field("volume", &S::volume, ranged("Scales the amplitude.", 0, loudest_volume))
            .field("pitch", &S::pitch, ranged("2 is an octave up.", lowest_pitch, highest_pitch))
            .field("pitch_spread", &S::pitch_spread, ranged("Semitones of random detuning.", 0, 12))
            .field("group", &S::group, {.doc = "The volume group; by default effects, or music."})
            .field("priority", &S::priority, {.doc = "Higher keeps its voice when all are busy."})
            .field("loop", &S::loop, {.doc = "Repeats until it is stopped."})
            .field("loop_start", &S::loop_start,
                   ranged("In frames, or a tune's quarter notes.", 0, furthest_loop_point))
            .field("loop_end", &S::loop_end, ranged("Likewise; 0 is the end.", 0, furthest_loop_point))
            .field("stream", &S::stream,
                   one_of("Decodes a file as it plays.", {"automatic", "always", "never"}));
    return description;
}

}  // namespace tw
