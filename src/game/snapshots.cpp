#include <tickwork/core/hasher.hpp>

#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

/// The most that a snapshot of `state` can need. What is reserved and not used is never touched.
void reserve_for(const State& state, StateSnapshot& snapshot) {
    snapshot.bytes.reserve(state.reserved_bytes() + State::alignment);
}

/// Goes back to the newest moment of the history, which leaves it.
Result<> restore_newest(GameParts& parts) {
    parts.history.read_newest(parts.scratch);
    TW_TRY(parts.restore(parts.scratch));
    parts.history.drop_newest();
    return {};
}

}  // namespace

void GameParts::reserve_history() {
    if (history.capacity() == 0) return;
    reserve_for(state.memory, scratch.state);
    for (int level = 0; level < depth; ++level) {
        reserve_for(stack[level]->world->state(), scratch.worlds[level].state);
    }
}

Result<> GameParts::remember() {
    if (history.capacity() == 0) return {};
    const std::uint64_t generation = context->assets.generation();
    if (std::exchange(history_generation, generation) != generation) history.clear();
    TW_TRY(game.snapshot(scratch));
    return history.push(scratch);
}

Result<> GameParts::restore(const GameSnapshot& snapshot) {
    if (!snapshot.stack[0] || snapshot.stack[0]->world->shared_context() != context) {
        return fail(ErrorCode::invalid_argument,
                    "the snapshot is empty or of another game; a save would load");
    }
    const auto levels =
        static_cast<std::size_t>(std::ranges::find(snapshot.stack, nullptr) - snapshot.stack.begin());
    TW_TRY(state.memory.accepts(snapshot.state));
    for (std::size_t level = 0; level < levels; ++level) {
        World& kept = *snapshot.stack[level]->world;
        if (kept.busy()) return fail(ErrorCode::invalid_state, "cannot restore a world that is in use");
        kept.adopt_components();
        TW_TRY(kept.accepts(snapshot.worlds[level]));
    }

    TW_TRY(state.memory.restore(snapshot.state));
    for (std::size_t level = 0; level < levels; ++level) {
        TW_TRY(snapshot.stack[level]->world->restore(snapshot.worlds[level]));
    }
    set_stack(snapshot.stack);
    journal.return_to(snapshot.mark);
    input.set_frame(status.input);
    mapper.continue_from(status.input);
    file_request.reset();
    return {};
}

void GameParts::announce_jump() {
    const Raised observing(busy);
    Progress progress = Progress::jumped;
    call(observers, progress);
}

}  // namespace detail

Result<> Game::snapshot(GameSnapshot& into) const {
    TW_TRY(parts_->require_started("take a snapshot"));
    for (int level = 0; level < depth(); ++level) {
        TW_TRY(parts_->stack[level]->world->snapshot(into.worlds[level]));
    }
    for (WorldSnapshot& unused : std::span(into.worlds).subspan(depth())) {
        unused.timer_callbacks.clear();
        unused.listener_callbacks.clear();
    }
    parts_->state.memory.snapshot(into.state);
    into.stack = parts_->stack;
    into.mark = parts_->journal.mark();
    return {};
}

Result<GameSnapshot> Game::snapshot() const {
    GameSnapshot taken;
    TW_TRY(snapshot(taken));
    return taken;
}

Result<> Game::restore(const GameSnapshot& snapshot) {
    TW_TRY(parts_->require_idle("restore"));
    TW_TRY(parts_->restore(snapshot));
    // The kept past need not be this moment's.
    parts_->history.clear();
    parts_->announce_jump();
    return {};
}

void Game::hash_parts(FunctionRef<void(std::string_view, std::uint64_t)> visit) const {
    const detail::GameStatus& status = parts_->status;
    Hasher hasher;
    for (int level = 0; level < depth(); ++level) {
        const detail::LiveScene& live = *parts_->stack[level];
        hasher.add(live.name);
        hasher.add(live.entrance);
        if (level + 1 < depth()) hasher.add(live.world->hash());
    }
    hasher.add(status.scenes_entered);
    hasher.add(status.change.kind);
    hasher.add(status.change.whole_stack);
    hasher.add(status.change.fades);
    hasher.add(status.change.scene);
    hasher.add(status.change.entrance);
    hasher.add(status.fade.level);
    hasher.add(status.fade.step);
    visit("scenes", hasher.digest());

    Hasher values;
    variables().hash(values);
    visit("game variables", values.digest());
    world().hash_parts(visit);
}

std::uint64_t Game::hash() const {
    // A sum, so that the order in which components were defined does not count.
    std::uint64_t sum = 0;
    hash_parts([&](std::string_view name, std::uint64_t part) {
        sum += hash_bytes(std::as_bytes(std::span(name)), part);
    });
    return sum;
}

std::int64_t Game::past_ticks() const {
    // Reloading a file makes older snapshots invalid.
    if (parts_->history_generation != context().assets.generation()) return 0;
    return static_cast<std::int64_t>(parts_->history.size());
}

Result<std::int64_t> Game::rewind(std::int64_t ticks) {
    TW_TRY(parts_->require_idle("rewind"));
    if (ticks < 0) return fail(ErrorCode::invalid_argument, "cannot rewind by {} ticks", ticks);
    if (parts_->history.capacity() == 0) {
        return fail(ErrorCode::invalid_state,
                    "the game keeps no past to rewind; set 'rewind' to some seconds");
    }
    ticks = std::min(ticks, past_ticks());
    if (ticks == 0) return 0;
    for (std::int64_t skipped = 1; skipped < ticks; ++skipped) parts_->history.drop_newest();
    TW_TRY(detail::restore_newest(*parts_));
    parts_->announce_jump();
    return ticks;
}

Result<> Game::rollback(std::int64_t ticks, FunctionRef<void(std::int64_t, InputFrame&)> correct) {
    detail::GameParts& parts = *parts_;
    TW_TRY(parts.require_idle("roll back"));
    if (ticks < 0 || ticks > past_ticks()) {
        return fail(ErrorCode::limit, "cannot roll back {} ticks: {} are kept; see the 'rewind' setting",
                    ticks, past_ticks());
    }
    // Each moment holds the input of the tick that led to it, so walking back gathers them, the latest first.
    std::vector<InputFrame>& frames = parts.rollback_frames;
    frames.clear();
    for (; ticks > 0; --ticks) {
        frames.push_back(parts.status.input);
        TW_TRY(detail::restore_newest(parts));
    }

    const detail::Raised resimulating(parts.resimulating);
    for (; !frames.empty(); frames.pop_back()) {
        InputFrame& frame = frames.back();
        {
            const detail::Raised correcting(parts.busy);
            check(detail::guarded([&] { correct(parts.status.ticks + 1, frame); }));
        }
        mapper().continue_from(frame);
        TW_TRY(parts.tick(frame));
    }
    return {};
}

}  // namespace tw
