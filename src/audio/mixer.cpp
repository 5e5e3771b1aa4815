#include <tickwork/audio/mixer.hpp>
#include <tickwork/audio/sound_command.hpp>

#include "channel.hpp"
#include "limiter.hpp"

namespace tw {
namespace {

using detail::Glide;
using detail::MixerChannel;
using ChannelState = MixerChannel::State;

/// Few enough that no stream's ring can run dry between two updates.
constexpr std::size_t frames_between_updates = 4 * detail::block_frames;

Result<> check_range(std::string_view what, double value, double least, double most) {
    if (value >= least && value <= most) return {};
    return fail(ErrorCode::invalid_argument, "'{}' must be from {} to {}, not {}", what, least, most, value);
}

Result<> check_time(std::string_view what, double seconds) {
    return check_range(what, seconds, 0, Glide::longest_seconds);
}

Result<> check_options(const PlayOptions& options) {
    TW_TRY(check_cue({.volume = options.volume, .pitch = options.pitch, .pan = options.pan}));
    TW_TRY(check_time("fade_in", options.fade_in));
    return check_time("delay", options.delay);
}

Result<std::unique_ptr<detail::SoundStream>> open_stream(const Sound& sound, bool loop) {
    const auto* encoded = std::get_if<detail::EncodedClip>(&sound.content().data);
    if (!encoded) return nullptr;
    TW_LET(decoder, SoundDecoder::open(encoded->bytes));
    auto stream = std::make_unique<detail::SoundStream>(std::move(decoder), encoded->format, loop);
    stream->fill();
    return stream;
}

}  // namespace

Result<> check_cue(const SoundCue& cue) {
    if (cue.at && !is_finite(*cue.at))
        return fail(ErrorCode::invalid_argument, "a sound's place must be finite");
    TW_TRY(check_range("volume", cue.volume, 0, loudest_volume));
    TW_TRY(check_range("pitch", cue.pitch, lowest_pitch, highest_pitch));
    return check_range("pan", cue.pan, -1, 1);
}

struct Mixer::Parts {
    /// Twice the voices, so that one that is stolen can fade while its successor starts.
    explicit Parts(MixerOptions chosen)
        : options(chosen), strips(2 * chosen.voices), limiter(chosen.sample_rate) {
        for (Glide& volume : group_volumes) volume.reset(1);
    }

    Result<std::size_t> obtain_group(Name name) {
        auto* found = std::ranges::find(group_names, name);
        if (found == group_names.end()) found = std::ranges::find(group_names, Name());
        if (found == group_names.end())
            return fail(ErrorCode::limit, "a mixer has at most {} volume groups", max_groups);
        *found = name;
        return found - group_names.begin();
    }

    MixerChannel* find(Voice voice) {
        if (voice.index >= strips.size()) return nullptr;
        MixerChannel& channel = strips[voice.index];
        return channel.generation == voice.generation && channel.audible() ? &channel : nullptr;
    }

    /// A free channel, after stopping the least important voice if all are busy; or null.
    MixerChannel* make_room(std::int32_t priority) {
        MixerChannel* spare = nullptr;
        MixerChannel* weakest = nullptr;
        const auto rank = [](const MixerChannel* channel) {
            return std::pair(channel->priority, channel->serial);
        };
        int busy = 0;
        for (MixerChannel& channel : strips) {
            channel.reclaim();
            if (!spare && channel.state.load() == ChannelState::free) spare = &channel;
            if (!channel.audible() || channel.stopping()) continue;
            ++busy;
            if (!weakest || rank(&channel) < rank(weakest)) weakest = &channel;
        }
        if (!spare || busy < options.voices) return spare;
        if (weakest->priority > priority) return nullptr;
        weakest->stop(0);
        ++counts.stolen;
        return spare;
    }

    void mix_block(std::span<float> samples) {
        const std::size_t frames = samples.size() / channels;
        std::array<std::array<double, 2>, max_groups> gains{};
        for (std::size_t group = 0; group < gains.size(); ++group) {
            Glide& volume = group_volumes[group];
            const std::array<double, 2> master = group == 0 ? std::array{1.0, 1.0} : gains[0];
            gains[group][0] = master[0] * volume.value();
            gains[group][1] = master[1] * volume.advance(static_cast<double>(frames) / options.sample_rate);
        }
        bus = {};
        for (MixerChannel& channel : strips) {
            ChannelState state = channel.state.load();
            if (state == ChannelState::ready &&
                channel.state.compare_exchange_strong(state, ChannelState::playing)) {
                state = ChannelState::playing;
            }
            if (state != ChannelState::playing) continue;
            if (!channel.mix_into(bus, frames, gains[channel.group], options.sample_rate, workspace))
                starved_frames += frames;
        }
        const float peak =
            detail::interleave(bus.channels[0].data(), bus.channels[1].data(), samples.data(), frames);
        limited_frames += limiter.apply(samples, peak);
        mixed_frames += frames;
    }

    MixerOptions options;
    std::vector<MixerChannel> strips;
    std::array<Glide, max_groups> group_volumes;

    // The control thread's.
    std::array<Name, max_groups> group_names{sound_groups::master, sound_groups::effects,
                                             sound_groups::music};
    MixerStats counts;
    Random random;

    // The audio thread's.
    std::atomic_flag mixing;
    detail::StereoBlock bus;
    detail::Workspace workspace;
    detail::Limiter limiter;
    std::atomic<std::uint64_t> mixed_frames = 0;
    std::atomic<std::uint64_t> limited_frames = 0;
    std::atomic<std::uint64_t> starved_frames = 0;
};

Mixer::Mixer(MixerOptions options) : parts_(std::make_unique<Parts>(options)) {}
Mixer::~Mixer() = default;

Result<std::unique_ptr<Mixer>> Mixer::make(MixerOptions options) {
    TW_TRY(check_range("sample_rate", options.sample_rate, lowest_rate, highest_rate));
    TW_TRY(check_range("voices", options.voices, 1, most_voices));
    return std::unique_ptr<Mixer>(new Mixer(options));
}

Result<Voice> Mixer::play(const Sound& sound, const PlayOptions& options) {
    TW_TRY(check_options(options));
    const SoundOptions& own = sound.options();
    const bool loop = options.loop.value_or(own.loop);
    const std::int32_t priority = options.priority.value_or(own.priority);
    const Name own_group = own.group ? own.group : sound_groups::effects;
    TW_LET(group, parts_->obtain_group(options.group ? options.group : own_group));
    TW_LET(stream, open_stream(sound, loop));
    MixerChannel* channel = parts_->make_room(priority);
    if (!channel) {
        ++parts_->counts.refused;
        return Voice();
    }

    channel->sound = sound;
    channel->stream = std::move(stream);
    channel->group = group;
    channel->priority = priority;
    channel->serial = ++parts_->counts.started;
    channel->generation = (channel->generation + 1) | 1;
    channel->detune = own.pitch * std::exp2(parts_->random.uniform(-own.pitch_spread, own.pitch_spread) / 12);
    channel->volume.reset(own.volume * options.volume);
    channel->pitch.reset(channel->detune * options.pitch);
    channel->pan.reset(options.pan);
    channel->fade.reset(options.fade_in > 0 ? 0 : 1);
    channel->fade.aim(1, options.fade_in);
    channel->start(loop, std::llround(options.delay * sample_rate()));
    return Voice{static_cast<std::uint32_t>(channel - parts_->strips.data()), channel->generation};
}

void Mixer::stop(Voice voice, double fade) {
    if (MixerChannel* channel = parts_->find(voice)) channel->stop(fade);
}

void Mixer::stop_group(Name group, double fade) {
    for (MixerChannel& channel : parts_->strips) {
        const bool belongs = group == sound_groups::master || parts_->group_names[channel.group] == group;
        if (belongs && channel.audible()) channel.stop(fade);
    }
}

bool Mixer::playing(Voice voice) const {
    return parts_->find(voice) != nullptr;
}

int Mixer::active_voices() const {
    return static_cast<int>(std::ranges::count_if(parts_->strips, &MixerChannel::audible));
}

Result<> Mixer::set_volume(Voice voice, double volume, double seconds) {
    TW_TRY(check_cue({.volume = volume}));
    TW_TRY(check_time("seconds", seconds));
    if (MixerChannel* channel = parts_->find(voice))
        channel->volume.aim(channel->sound->options().volume * volume, seconds);
    return {};
}

Result<> Mixer::set_pitch(Voice voice, double pitch, double seconds) {
    TW_TRY(check_cue({.pitch = pitch}));
    TW_TRY(check_time("seconds", seconds));
    if (MixerChannel* channel = parts_->find(voice)) channel->pitch.aim(channel->detune * pitch, seconds);
    return {};
}

Result<> Mixer::set_pan(Voice voice, double pan, double seconds) {
    TW_TRY(check_cue({.pan = pan}));
    TW_TRY(check_time("seconds", seconds));
    if (MixerChannel* channel = parts_->find(voice)) channel->pan.aim(pan, seconds);
    return {};
}

Result<> Mixer::set_group_volume(Name group, double volume, double seconds) {
    if (!group) return fail(ErrorCode::invalid_argument, "a volume group needs a name");
    TW_TRY(check_cue({.volume = volume}));
    TW_TRY(check_time("seconds", seconds));
    TW_LET(index, parts_->obtain_group(group));
    parts_->group_volumes[index].aim(volume, seconds);
    return {};
}

double Mixer::group_volume(Name group) const {
    const auto& names = parts_->group_names;
    const auto* found = std::ranges::find(names, group);
    return found == names.end() ? 1 : parts_->group_volumes[found - names.begin()].target();
}

void Mixer::update() {
    for (MixerChannel& channel : parts_->strips) {
        channel.reclaim();
        if (channel.stream) channel.stream->fill();
    }
}

void Mixer::mix(std::span<float> samples) {
    const bool alone = !parts_->mixing.test_and_set();
    while (alone && samples.size() >= channels) {
        const std::size_t count = std::min(samples.size() / channels, detail::block_frames) * channels;
        parts_->mix_block(samples.first(count));
        samples = samples.subspan(count);
    }
    std::ranges::fill(samples, 0.0F);
    if (alone) parts_->mixing.clear();
}

void Mixer::render(std::span<float> samples) {
    while (!samples.empty()) {
        const std::size_t count = std::min(samples.size(), frames_between_updates * channels);
        update();
        mix(samples.first(count));
        samples = samples.subspan(count);
    }
}

int Mixer::sample_rate() const {
    return parts_->options.sample_rate;
}

MixerStats Mixer::stats() const {
    MixerStats stats = parts_->counts;
    stats.frames = parts_->mixed_frames.load();
    stats.limited_frames = parts_->limited_frames.load();
    stats.starved_frames = parts_->starved_frames.load();
    return stats;
}

}  // namespace tw
