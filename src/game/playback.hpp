#pragma once

#include <tickwork/game/game.hpp>

#include <map>

#include "track.hpp"

namespace tw::detail {

/// A replay that a game is playing.
class Playback {
public:
    /// `replay` must have passed `validate`.
    explicit Playback(Replay replay);

    [[nodiscard]] std::int64_t ticks() const { return replay_.ticks; }
    /// The input of a tick, for a game with these actions.
    [[nodiscard]] InputFrame frame(std::int64_t tick, const Actions& actions);
    [[nodiscard]] std::span<const Replay::FileEvent> files_after(std::int64_t tick) const;
    /// Fails if the replay has other hashes for the tick that `game` has just run.
    [[nodiscard]] Result<> verify(const Game& game);

    /// Moments to seek back to, by tick.
    std::map<std::int64_t, GameSnapshot> keyframes;

private:
    Replay replay_;
    Track input_;
    Track hashes_;
    NameIndex parts_;
};

/// Fails unless every tick and channel of `replay` is in order and in range.
[[nodiscard]] Result<> validate(const Replay& replay);

}  // namespace tw::detail
