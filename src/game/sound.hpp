#pragma once

#include <tickwork/audio/sound_player.hpp>
#include <tickwork/game/game.hpp>

namespace tw::detail {

/// Carries what a game's worlds play, loop and choose as music to its mixer.
class GameSound {
public:
    /// `settings` must be valid.
    GameSound(const GameSettings& settings, Context& context);

    [[nodiscard]] Mixer& mixer() const { return *mixer_; }

    void before_tick(const Game& game);
    void after_tick(const Game& game);
    /// Forgets the sounds of the ticks since the last `present`.
    void skip() { player_.discard(); }
    void present(const Game& game);

private:
    void take_commands_outside_ticks();
    void follow_reload();
    void follow_music(const Game& game);
    void follow_loops(const World& world, const Rect& view);

    Context& context_;
    std::unique_ptr<Mixer> mixer_;
    SoundPlayer player_;
    const World* ticking_world_ = nullptr;
    std::uint64_t assets_generation_ = 0;
    /// Tells when the music's spec has been saved anew.
    const Document* music_spec_ = nullptr;
};

}  // namespace tw::detail
