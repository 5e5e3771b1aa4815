#include "parts.hpp"

namespace tw {
namespace {

/// A seek leaves a snapshot every so many ticks, and never more than about `most_keyframes`.
constexpr std::int64_t least_keyframe_gap = 600;
constexpr std::int64_t most_keyframes = 64;

Result<> require_unplayed(const Game& game, std::string_view action) {
    if (game.ticks() == 0) return {};
    return fail(ErrorCode::invalid_state, "cannot {} from tick {}: a replay begins at the start", action,
                game.ticks());
}

/// Why a replay's hashes say nothing about this game; empty if they do.
std::string why_hashes_differ(const Replay& replay, const Game& game) {
    if (replay.title != game.settings().title) return std::format("it is of the game '{}'", replay.title);
    if (replay.simulation != simulation_version) {
        return std::format("it is of simulation version {}, and this is {}", replay.simulation,
                           simulation_version);
    }
    return replay.content == game.content_hash() ? "" : "the game's files have changed since it was recorded";
}

}  // namespace

void detail::GameParts::replay_file_events() {
    file_request.reset();
    for (const Replay::FileEvent& event : playback->files_after(status.ticks)) {
        if (event.loaded.empty() || game.check(load(event.loaded))) conclude(event);
    }
}

Result<> Game::record(int hash_period) {
    if (hash_period < 0)
        return fail(ErrorCode::invalid_argument, "the hash period cannot be {}", hash_period);
    TW_TRY(require_unplayed(*this, "record"));
    parts_->journal.keep_everything(static_cast<std::uint32_t>(hash_period));
    return {};
}

Result<Replay> Game::recording() const {
    TW_TRY(parts_->require_idle("take the recording"));
    Replay replay{.title = settings().title,
                  .simulation = simulation_version,
                  .content = content_hash(),
                  .ticks = static_cast<std::uint32_t>(ticks()),
                  .actions = mapper().actions()};
    TW_TRY(parts_->journal.write_to(replay));
    return replay;
}

Result<bool> Game::play(Replay replay) {
    TW_TRY(require_unplayed(*this, "play a replay"));
    TW_TRY(detail::validate(replay));
    TW_TRY(parts_->prepare_to_step());
    const std::string reason = why_hashes_differ(replay, *this);
    if (!reason.empty() && std::exchange(replay.hash_period, 0) > 0) {
        context().log.write(LogLevel::warning, "the replay's hashes do not apply: {}", reason);
    }
    parts_->playback = std::make_unique<detail::Playback>(std::move(replay));
    parts_->replay_file_events();
    TW_TRY(parts_->take_error());
    TW_TRY(snapshot(parts_->playback->keyframes[0]));
    return reason.empty();
}

std::int64_t Game::replay_ticks_left() const {
    return parts_->playing() ? parts_->playback->ticks() - ticks() : 0;
}

Result<> Game::seek(std::int64_t tick) {
    TW_TRY(parts_->prepare_to_step());
    if (!parts_->playback) return fail(ErrorCode::invalid_state, "cannot seek: no replay is playing");
    detail::Playback& playback = *parts_->playback;
    if (tick < 0 || tick > playback.ticks()) {
        return fail(ErrorCode::invalid_argument, "cannot seek to tick {}: the replay has {}", tick,
                    playback.ticks());
    }
    if (tick < ticks()) TW_TRY(restore(std::prev(playback.keyframes.upper_bound(tick))->second));

    const std::int64_t gap = std::max(least_keyframe_gap, playback.ticks() / most_keyframes);
    const detail::Raised resimulating(parts_->resimulating);
    while (ticks() < tick) {
        TW_TRY(parts_->step_once());
        if (ticks() % gap == 0) TW_TRY(snapshot(playback.keyframes[ticks()]));
    }
    parts_->sound.skip();
    return {};
}

}  // namespace tw
