#pragma once

#include <tickwork/game/game.hpp>

#include "track.hpp"

namespace tw::detail {

/// What has gone into a game since its start. It follows the game back through restores and rewinds.
class Journal {
public:
    Journal();

    /// Lets the journal grow without limit, and adds hashes every `hash_period` ticks unless that is zero.
    void keep_everything(std::uint32_t hash_period);

    /// Notes the tick that `game` has just run.
    void add_tick(const Game& game);
    void add_file(Replay::FileEvent event);

    [[nodiscard]] JournalMark mark() const;
    /// If the marked moment's past has been overwritten since, the journal is lost until the next good mark.
    void return_to(const JournalMark& mark);

    /// Fills in the input, files and hashes.
    [[nodiscard]] Result<> write_to(Replay& replay) const;

private:
    void add_hashes(const Game& game, std::uint32_t tick);

    Track input_{FrameWords().size()};
    Track hashes_{max_hash_parts};
    NameIndex parts_;
    std::vector<Replay::FileEvent> files_;
    std::size_t file_count_ = 0;
    std::uint32_t hash_period_ = 0;
    bool unlimited_ = false;
    bool lost_ = false;
};

}  // namespace tw::detail
