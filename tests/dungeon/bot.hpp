#pragma once

#include <tickwork/tickwork.hpp>

namespace tw::test {

/// Plays the dungeon through its controls: it fights what is near, gathers everything, then makes for the
/// door.
class Bot {
public:
    /// Injects this tick's input.
    void act(Game& game);

private:
    [[nodiscard]] Vec2 way_to(const World& world, Vec2 from, Vec2 goal);

    PathFinder paths_;
};

}  // namespace tw::test
