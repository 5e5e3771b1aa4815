#pragma once

#include <tickwork/game/game.hpp>
#include <tickwork/render/draw_list.hpp>

#include "support/scratch.hpp"

namespace tw::test {

/// The platformer with a small level that uses nearly every component, and all that each physics backend
/// remembers.
class Yard {
public:
    enum class Outcome : std::uint8_t { played, refused, refused_but_changed };

    Yard();

    /// For each backend, saves with ever more in them.
    [[nodiscard]] std::span<const std::string> saves() const { return saves_; }
    /// Loads a save and, if that works, runs, changes, draws and saves the game, though each may fail.
    Outcome play(std::string_view save);

private:
    void keep_saves_of(const char* scene);

    Scratch folder_;
    std::unique_ptr<Game> game_;
    GameSnapshot start_;
    DrawList list_;
    std::vector<std::string> saves_;
};

}  // namespace tw::test
