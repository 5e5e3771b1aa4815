#include "sound.hpp"

#include <tickwork/world/sound_loop.hpp>

#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

/// With a split screen, what any camera shows is heard.
Rect heard_area(const Game& game) {
    std::optional<Rect> area;
    each_view(game.world(), game.size(), 1,
              [&](const CameraView& view) { area = area.value_or(view.area()).merged(view.area()); });
    return area.value_or(Rect());
}

/// The topmost scene that has a say decides, so a pause menu leaves the level's music on.
std::string_view chosen_music(const Game& game) {
    for (int below = 0; below < game.depth(); ++below) {
        if (const auto music = game.shared_world(below)->music()) return *music;
    }
    return game.settings().music;
}

}  // namespace

GameSound::GameSound(const GameSettings& settings, Context& context)
    : context_(context),
      mixer_(Mixer::make({.sample_rate = settings.sample_rate, .voices = settings.max_voices}).value()),
      player_(*mixer_, context.sounds) {}

void GameSound::take_commands_outside_ticks() {
    player_.add(context_.sound_commands);
    context_.sound_commands.clear();
}

void GameSound::before_tick(const Game& game) {
    take_commands_outside_ticks();
    ticking_world_ = &game.world();
}

void GameSound::after_tick(const Game& game) {
    // A door's place in the old level means nothing to the new level's camera.
    if (&game.world() != ticking_world_) {
        for (SoundCommand& command : context_.sound_commands) command.cue.at.reset();
    }
    player_.add_tick(game.ticks(), context_.sound_commands);
    context_.sound_commands.clear();
}

void GameSound::follow_reload() {
    if (std::exchange(assets_generation_, context_.assets.generation()) == context_.assets.generation())
        return;
    if (const Result<> loaded = context_.sounds.load_all(); !loaded) {
        context_.log.write(LogLevel::error, "{}", loaded.error().text());
    } else if (context_.assets.find_document("sound", player_.music()) != music_spec_) {
        player_.set_music({}, 0);
    }
}

void GameSound::follow_music(const Game& game) {
    const std::string_view music = chosen_music(game);
    if (Name(music) == player_.music()) return;
    // A loaded save may name music that has not been loaded, or that the game no longer has.
    if (const auto loaded = music.empty() ? nullptr : context_.sounds.load(music); !loaded) {
        context_.log.write(LogLevel::warning, "no music: {}", loaded.error().text());
    }
    player_.set_music(music);
    music_spec_ = context_.assets.find_document("sound", player_.music());
}

void GameSound::follow_loops(const World& world, const Rect& view) {
    world.each<SoundLoop>([&](Entity entity, const SoundLoop& loop) {
        SoundCue cue{.volume = loop.volume, .pitch = loop.pitch};
        if (loop.positional) cue.at = world.world_pose(entity).origin;
        player_.sustain(entity.bits(), {loop.sound, cue}, view);
    });
}

void GameSound::present(const Game& game) {
    const Rect view = heard_area(game);
    take_commands_outside_ticks();
    follow_reload();
    follow_music(game);
    follow_loops(game.world(), view);
    player_.present(game.ticks(), view);
}

}  // namespace detail

Mixer& Game::mixer() const {
    return parts_->sound.mixer();
}

Result<> Game::present_sound() {
    TW_TRY(parts_->require_idle("present sound"));
    parts_->sound.present(*this);
    return {};
}

}  // namespace tw
