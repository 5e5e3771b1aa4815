#include <tickwork/audio/sound.hpp>
#include <tickwork/core/fields.hpp>

#include <tuple>

#include "content.hpp"
#include "sinc.hpp"

namespace tw {
namespace {

using detail::Clip;
using detail::EncodedClip;
using detail::Score;

constexpr double streamed_above_seconds = 10;
/// A shorter loop would spend its time seeking.
constexpr std::int64_t shortest_streamed_loop = 4096;
constexpr std::size_t decoded_at_once = 8192;
constexpr double slowest_tempo = 1;
constexpr double fastest_tempo = 2000;
constexpr double shortest_score_loop = 0.001;

std::unexpected<Error> too_many_samples() {
    return fail(ErrorCode::limit, "it has more than {} samples, which is too many unless it is streamed",
                Sound::max_samples);
}

/// The loop's end, once the options' loop is known to lie within `length`.
Result<double> checked_loop_end(const SoundOptions& options, double length, std::string_view unit) {
    const double end = options.loop_end > 0 ? options.loop_end : length;
    const bool is_set = options.loop_start > 0 || options.loop_end > 0;
    if (is_set && (options.loop_start >= end || end > length * (1 + 1e-12))) {
        return fail(ErrorCode::invalid_argument, "the loop from {} to {} does not fit the sound's {} {}",
                    options.loop_start, end, length, unit);
    }
    return end;
}

Result<> set_loop(SoundFormat& format, const SoundOptions& options) {
    if (options.loop_start != std::floor(options.loop_start) ||
        options.loop_end != std::floor(options.loop_end)) {
        return fail(ErrorCode::invalid_argument,
                    "a recording's loop is given in whole frames, not in seconds");
    }
    TW_TRY(checked_loop_end(options, static_cast<double>(format.frames), "frames"));
    const bool marked = format.loop_end > 0 && format.loop_end <= format.frames;
    if (marked && options.loop_start == 0 && options.loop_end == 0) return {};
    format.loop_start = static_cast<std::int64_t>(options.loop_start);
    format.loop_end = options.loop_end > 0 ? static_cast<std::int64_t>(options.loop_end) : format.frames;
    return {};
}

void append(Clip& clip, std::span<const float> samples) {
    const std::size_t stride = clip.format.channels;
    const std::size_t frames = samples.size() / stride;
    for (std::size_t channel = 0; channel < stride; ++channel) {
        std::vector<float>& plane = clip.channels[channel];
        plane.resize(plane.size() + frames);
        const std::span<float> added = std::span(plane).last(frames);
        for (std::size_t frame = 0; frame < frames; ++frame)
            added[frame] = detail::tamed(samples[frame * stride + channel]);
    }
    clip.format.frames = std::ssize(clip.channels[0]);
}

Result<Clip> read_clip(SoundDecoder& decoder) {
    Clip clip{.format = decoder.format()};
    const int channels = clip.format.channels;
    clip.format.frames = 0;
    std::vector<float> piece(decoded_at_once);
    while (const std::int64_t frames = decoder.read(piece)) {
        if ((clip.format.frames + frames) * channels > Sound::max_samples) return too_many_samples();
        append(clip, std::span(piece).first(frames * channels));
    }
    if (clip.format.frames == 0) return fail(ErrorCode::bad_data, "it holds no samples");
    for (std::vector<float>& plane : clip.channels) plane.shrink_to_fit();
    return clip;
}

bool should_stream(const SoundFormat& format, Streaming wish) {
    if (wish == Streaming::never || format.loop_end - format.loop_start < shortest_streamed_loop)
        return false;
    return wish == Streaming::always ||
           static_cast<double>(format.frames) > streamed_above_seconds * format.sample_rate;
}

Result<detail::SoundContent> decode_content(std::string bytes, const SoundOptions& options) {
    TW_TRY(SoundOptions::describe().validate(&options));
    SoundFormat format;
    {
        TW_LET(decoder, SoundDecoder::open(bytes));
        format = decoder.format();
        TW_TRY(set_loop(format, options));
        if (!should_stream(format, options.stream)) {
            TW_LET(clip, read_clip(decoder));
            TW_TRY(set_loop(clip.format, options));
            return detail::SoundContent{std::move(clip)};
        }
    }
    return detail::SoundContent{EncodedClip{format, std::move(bytes)}};
}

Result<> check_patch(const SynthPatch& patch) {
    if (patch.wave > Waveform::noise || patch.sweep_mode > SweepMode::to_and_fro ||
        patch.filter > FilterKind::band_pass) {
        return fail(ErrorCode::invalid_argument, "the patch has an unknown wave, sweep mode or filter");
    }
    return SynthPatch::describe().validate(&patch);
}

Result<> add_track(Score& score, const TuneTrack& track, double beat) {
    TW_TRY(check_patch(track.patch));
    TW_LET(phrase, parse_notes(track.notes));
    if (score.notes.size() + phrase.notes.size() > max_tune_notes) {
        return fail(ErrorCode::limit, "a tune has at most {} notes", max_tune_notes);
    }
    for (const PhraseNote& note : phrase.notes) {
        const double gate = note.length * beat * track.patch.gate;
        score.notes.push_back({note.start * beat, gate, note.frequency, score.patches.size()});
    }
    score.patches.push_back(track.patch);
    score.length = std::max(score.length, phrase.length * beat);
    return {};
}

}  // namespace

Sound::Sound(detail::SoundContent content, const SoundOptions& options)
    : content_(std::make_shared<const detail::SoundContent>(std::move(content))), options_(options) {
    // The first use builds the resampler's filters, which must not fall to the audio thread.
    if (!std::holds_alternative<Score>(content_->data)) std::ignore = detail::sinc_kernel(1);
}

Result<Sound> Sound::from_samples(std::span<const float> samples, int channels, int sample_rate,
                                  const SoundOptions& options) {
    TW_TRY(SoundOptions::describe().validate(&options));
    if (channels < 1 || channels > 2 || samples.empty() || samples.size() % channels != 0) {
        return fail(ErrorCode::invalid_argument,
                    "a sound needs whole frames of 1 or 2 channels, not {} samples in {}", samples.size(),
                    channels);
    }
    if (sample_rate < lowest_sample_rate || sample_rate > highest_sample_rate) {
        return fail(ErrorCode::invalid_argument, "a sample rate must be from {} to {}, not {}",
                    lowest_sample_rate, highest_sample_rate, sample_rate);
    }
    if (std::ssize(samples) > max_samples) return too_many_samples();
    Clip clip{.format = {.sample_rate = sample_rate, .channels = channels}};
    append(clip, samples);
    TW_TRY(set_loop(clip.format, options));
    return Sound({std::move(clip)}, options);
}

Result<Sound> Sound::decode(std::string bytes, std::string_view file, const SoundOptions& options) {
    auto content = decode_content(std::move(bytes), options);
    if (!content) return fail(std::move(content).error().at("{}", file));
    return Sound(std::move(*content), options);
}

Result<Sound> Sound::from_patch(const SynthPatch& patch, const SoundOptions& options) {
    TW_TRY(SoundOptions::describe().validate(&options));
    TW_TRY(check_patch(patch));
    if (options.loop_start > 0 || options.loop_end > 0) {
        return fail(ErrorCode::invalid_argument, "a lone patch repeats whole, so it takes no loop points");
    }
    Score score{.patches = {patch},
                .notes = {{.gate = patch.length, .frequency = patch.frequency}},
                .length = patch.length,
                .loop_end = std::max(patch.length, shortest_score_loop)};
    return Sound({std::move(score)}, options);
}

Result<Sound> Sound::from_tune(const Tune& tune, const SoundOptions& options) {
    TW_TRY(SoundOptions::describe().validate(&options));
    if (!(tune.tempo >= slowest_tempo && tune.tempo <= fastest_tempo)) {
        return fail(ErrorCode::invalid_argument, "'tempo' must be from {} to {}, not {}", slowest_tempo,
                    fastest_tempo, tune.tempo);
    }
    const double beat = 60 / tune.tempo;
    Score score;
    for (const TuneTrack& track : tune.tracks) {
        auto added = add_track(score, track, beat);
        if (!added)
            return fail(std::move(added).error().during("reading track {}", score.patches.size() + 1));
    }
    if (score.length == 0) return fail(ErrorCode::invalid_argument, "the tune has no notes");
    std::ranges::stable_sort(score.notes, {}, &detail::ScoreNote::start);
    TW_LET(loop_end, checked_loop_end(options, score.length / beat, "quarter notes"));
    score.loop_start = options.loop_start * beat;
    score.loop_end = std::max(loop_end * beat, score.loop_start + shortest_score_loop);
    return Sound({std::move(score)}, options);
}

double Sound::duration() const {
    if (const auto* score = std::get_if<Score>(&content_->data)) {
        double end = score->length;
        for (const auto& note : score->notes)
            end = std::max(end, note.start + note.gate + score->patches[note.patch].release);
        return end;
    }
    const SoundFormat& format =
        streamed() ? std::get<EncodedClip>(content_->data).format : std::get<Clip>(content_->data).format;
    return static_cast<double>(format.frames) / format.sample_rate;
}

bool Sound::streamed() const {
    return std::holds_alternative<EncodedClip>(content_->data);
}

}  // namespace tw
