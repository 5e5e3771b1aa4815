#include <tickwork/audio/sound_bank.hpp>
#include <tickwork/audio/sound_player.hpp>

namespace tw {
namespace {

constexpr std::size_t most_pending = 256;
constexpr std::size_t most_remembered = 1024;
constexpr std::size_t most_loops = 32;
constexpr double pan_at_edge = 0.7;
constexpr double loop_fade = 0.05;
/// About a frame, so that a moving source glides from one update to the next.
constexpr double loop_glide = 0.02;
constexpr std::int32_t music_priority = 1000;

}  // namespace

PlayOptions heard_from(const Rect& view, const SoundCue& cue) {
    PlayOptions options{.volume = cue.volume, .pitch = cue.pitch, .pan = cue.pan};
    if (!cue.at || view.empty()) return options;
    const Vec2 offset = *cue.at - view.center();
    const Vec2 outside{std::max(std::abs(offset.x) - view.width / 2, 0.0),
                       std::max(std::abs(offset.y) - view.height / 2, 0.0)};
    options.volume *= std::max(1 - length(outside) / view.width, 0.0);
    options.pan = std::clamp(cue.pan + pan_at_edge * offset.x / (view.width / 2), -1.0, 1.0);
    return options;
}

SoundPlayer::SoundPlayer(Mixer& mixer, const SoundBank& bank)
    : mixer_(mixer), bank_(bank), history_(most_remembered) {
    pending_.reserve(most_pending);
    loops_.reserve(most_loops);
}

void SoundPlayer::undo_from(std::int64_t tick) {
    std::erase_if(pending_, [&](const Pending& pending) { return pending.tick >= tick; });
    for (Heard& heard : history_) heard.undone |= heard.tick >= tick;
}

bool SoundPlayer::was_heard(std::int64_t tick, Name sound) {
    if (tick > presented_tick_ + drift_ticks) return false;
    Heard* earliest = nullptr;
    for (Heard& heard : history_) {
        const bool matches =
            heard.undone && heard.sound == sound && std::abs(heard.tick - tick) <= drift_ticks;
        if (matches && (!earliest || heard.tick < earliest->tick)) earliest = &heard;
    }
    if (earliest) *earliest = {tick, sound};
    return earliest != nullptr;
}

void SoundPlayer::queue(std::optional<std::int64_t> tick, const SoundCommand& command) {
    if (pending_.size() < most_pending) pending_.push_back({tick, command});
}

void SoundPlayer::add_tick(std::int64_t tick, std::span<const SoundCommand> commands) {
    if (tick <= last_tick_) undo_from(tick);
    last_tick_ = tick;
    for (const SoundCommand& command : commands) {
        if (!was_heard(tick, command.sound)) queue(tick, command);
    }
}

void SoundPlayer::add(std::span<const SoundCommand> commands) {
    for (const SoundCommand& command : commands) queue(std::nullopt, command);
}

Voice SoundPlayer::start(Name sound, const PlayOptions& options) {
    const Sound* found = bank_.find(sound);
    return found ? mixer_.play(*found, options).value_or(Voice()) : Voice();
}

void SoundPlayer::sustain(std::uint64_t key, const SoundCommand& command, const Rect& view) {
    PlayOptions options = heard_from(view, command.cue);
    if (!(options.volume > 0)) return;
    const auto loop = std::ranges::find_if(
        loops_, [&](const Loop& each) { return each.key == key && each.sound == command.sound; });
    if (loop != loops_.end()) {
        loop->renewed = mixer_.playing(loop->voice) &&
                        mixer_.set_volume(loop->voice, options.volume, loop_glide) &&
                        mixer_.set_pitch(loop->voice, options.pitch, loop_glide) &&
                        mixer_.set_pan(loop->voice, options.pan, loop_glide);
    } else if (loops_.size() < most_loops) {
        options.loop = true;
        options.fade_in = loop_fade;
        loops_.push_back({key, command.sound, start(command.sound, options)});
    }
}

void SoundPlayer::set_music(Name music, double fade) {
    if (music == music_) return;
    const bool crossfades = mixer_.playing(music_voice_);
    mixer_.stop(music_voice_, fade);
    music_ = music;
    music_voice_ = {};
    if (const Sound* sound = bank_.find(music)) {
        const Name group = sound->options().group ? sound->options().group : sound_groups::music;
        music_voice_ = start(
            music,
            {.fade_in = crossfades ? fade : 0, .loop = true, .priority = music_priority, .group = group});
    }
}

void SoundPlayer::present(std::int64_t tick, const Rect& view) {
    const bool went_back = tick < presented_tick_;
    if (went_back) {
        // The player has seen those ticks undone, so what they played may be heard again.
        for (Heard& heard : history_) heard = heard.tick > tick ? Heard() : heard;
    }
    std::erase_if(pending_, [&](const Pending& pending) {
        const bool stale = pending.tick <= presented_tick_ && pending.tick < tick - stale_ticks;
        return pending.tick && (went_back || stale || pending.tick > tick);
    });

    std::size_t started = 0;
    for (const Pending& pending : pending_) {
        const Name sound = pending.command.sound;
        if (pending.tick) history_[next_heard_++ % history_.size()] = {*pending.tick, sound};
        const PlayOptions options = heard_from(view, pending.command.cue);
        const auto copies = std::ranges::count(std::span(pending_).first(started), sound,
                                               [](const Pending& each) { return each.command.sound; });
        if (options.volume > 0 && copies < most_copies && start(sound, options))
            pending_[started++] = pending;
    }
    pending_.clear();
    last_tick_ = tick;
    presented_tick_ = tick;

    for (const Loop& loop : loops_) {
        if (!loop.renewed) mixer_.stop(loop.voice, loop_fade);
    }
    std::erase_if(loops_, [](const Loop& loop) { return !loop.renewed; });
    for (Loop& loop : loops_) loop.renewed = false;
    mixer_.update();
}

}  // namespace tw
