// What a world asks to be heard.
#include "sounds.hpp"

#include <tickwork/world/sound_loop.hpp>

#include "world_parts.hpp"

namespace tw {
namespace {

constexpr Name music_variable = "music";

/// Loads the sound if need be, which takes the text behind its name.
Result<> require_sound(Context& context, Name sound) {
    if (context.sounds.find(sound)) [[likely]]
        return {};
    const std::string text(context.vocabulary().text(sound));
    if (text.empty()) return fail(ErrorCode::not_found, "no sound is loaded with the id {:#x}", sound.id());
    TW_TRY(context.sounds.load(text));
    return {};
}

}  // namespace

Description SoundLoop::describe() {
    return tw::describe<SoundLoop>(component_name, "Loops a sound while the entity lives")
        .field("sound", &SoundLoop::sound,
               {.doc = "A sound spec, a file or a stock sound", .refers = "sound"})
        .field("volume", &SoundLoop::volume, {.doc = "Scales the amplitude", .min = 0, .max = loudest_volume})
        .field("pitch", &SoundLoop::pitch,
               {.doc = "2 is an octave up", .min = lowest_pitch, .max = highest_pitch})
        .field("positional", &SoundLoop::positional, {.doc = "Pan and fade it by where the entity is"});
}

void detail::install_sounds(Context& context) {
    context.sound_commands.reserve(Context::max_sound_commands);
    std::ignore = context.define<SoundLoop>({.share = 0.01});
    std::ignore = context.vocabulary().intern("music");
    context.on(topics::play_sound, [](World& world, const Message& message) {
        SoundCue cue;
        if (world.alive(message.sender)) cue.at = world.world_pose(message.sender).origin;
        world.play(message.word, cue);
    });
}

void World::play(Name sound, const SoundCue& cue) {
    if (!sound || !check(check_cue(cue)) || !check(require_sound(*context_, sound))) return;
    std::vector<SoundCommand>& commands = context_->sound_commands;
    if (commands.size() < Context::max_sound_commands) commands.push_back({sound, cue});
}

Result<> World::set_music(std::string_view music) {
    if (!music.empty()) TW_TRY(context_->sounds.load(music));
    return variables().set_text(music_variable, music);
}

std::optional<std::string_view> World::music() const {
    if (variables().find(music_variable)) return variables().text(music_variable);
    const Name of_map = parts_->stage.plan().settings.music;
    return of_map ? std::optional(context_->vocabulary().text(of_map)) : std::nullopt;
}

}  // namespace tw
