#include "parts.hpp"

namespace tw {
namespace detail {

Result<> GameParts::prepare_to_step() {
    TW_TRY(require_started("step"));
    quitting = false;
    alpha = 1;
    return {};
}

Result<> GameParts::step_once() {
    const InputFrame sampled = mapper.sample();
    if (playing()) return tick(playback->frame(status.ticks + 1, mapper.actions()));
    if (history.capacity() == 0 || !Input(mapper.actions(), sampled).held("rewind")) return tick(sampled);

    TW_LET(rewound, game.rewind(1));
    motion = rewound > 0 ? Motion::backwards : Motion::still;
    return {};
}

Result<> GameParts::tick(const InputFrame& frame) {
    game.adopt_components();
    game.check(remember());
    const bool from_replay = playing();
    ++status.ticks;
    status.input = frame;
    input.set_frame(frame);
    sound.before_tick(game);
    simulate();
    sound.after_tick(game);

    journal.add_tick(game);
    if (from_replay) {
        game.check(playback->verify(game));
        replay_file_events();
    } else {
        serve_file_request();
    }
    const Raised observing(busy);
    Progress progress = resimulating ? Progress::resimulated : Progress::ticked;
    call(observers, progress);
    return take_error();
}

void GameParts::simulate() {
    const Raised ticking(busy);
    change_scene_if_due();
    motion = Motion::still;
    if (!status.change.fades) {
        notify(StateEvent::execute);
        tick_hooks_due = true;
        game.check(world().step());
        // A world whose logic clock is paused sends no tick, and a hook may be what resumes it.
        run_tick_hooks();
        motion = Motion::forwards;
    }
    advance_fade();
    change_scene_if_due();
    game.check(input.check());
}

void GameParts::run_tick_hooks() {
    if (std::exchange(tick_hooks_due, false)) call(tick_hooks, game);
}

}  // namespace detail

Result<> Game::step(std::int64_t ticks) {
    if (ticks < 0) return fail(ErrorCode::invalid_argument, "cannot step by {} ticks; see rewind", ticks);
    TW_TRY(parts_->prepare_to_step());
    for (; ticks > 0 && !quitting(); --ticks) TW_TRY(parts_->step_once());
    return {};
}

Result<> Game::step(const InputFrame& frame) {
    TW_TRY(parts_->prepare_to_step());
    mapper().continue_from(frame);
    return parts_->tick(frame);
}

Result<int> Game::advance(double seconds, int max_ticks) {
    if (!(seconds >= 0 && std::isfinite(seconds))) {
        return fail(ErrorCode::invalid_argument, "cannot advance by {} seconds", seconds);
    }
    TW_TRY(parts_->prepare_to_step());
    detail::FrameClock& clock = parts_->clock;
    clock.count_frame(seconds);
    parts_->call(parts_->frame_hooks, *this);
    TW_TRY(parts_->take_error());
    if (paused()) return present_sound().transform([] { return 0; });

    const int due = std::min(clock.ticks_due(seconds), max_ticks);
    int done = 0;
    for (; done < due && !quitting(); ++done) TW_TRY(parts_->step_once());
    clock.count_ticks(done);
    // A run that has reached its last tick shows that tick itself.
    if (done < max_ticks) parts_->alpha = clock.alpha();
    TW_TRY(present_sound());
    return done;
}

}  // namespace tw
