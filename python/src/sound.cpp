// Sounds, mixers, and what a world or a game plays.
#include "sound.hpp"

#include <tickwork/assets/file.hpp>
#include <tickwork/assets/sound_file.hpp>
#include <tickwork/audio/mixer.hpp>

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>

#include "game.hpp"

namespace tw::python {
namespace {

using SampleArray = Numbers<const float, -1, -1>;

/// What Python holds of a mixer. A game's has the game's `core`; the GIL guards one that stands alone.
struct MixerRef {
    [[nodiscard]] Mixer* operator->() const {
        if (core) core->check_thread();
        return mixer.get();
    }

    std::shared_ptr<Core> core;
    std::shared_ptr<Mixer> mixer;
};

int channels_of(const SampleArray& samples) {
    return static_cast<int>(std::min<std::size_t>(samples.shape(1), std::numeric_limits<int>::max()));
}

Sound from_spec(const Value& spec) {
    return take(Sound::from_spec(spec, {}, [](std::string_view path) { return read_file(path); }));
}

Sound from_samples(const SampleArray& samples, int sample_rate, const Value& values) {
    SoundOptions options;
    Vocabulary names;
    take(SoundOptions::describe().write(&options, values, names));
    return take(Sound::from_samples(rows_of<float>(samples), channels_of(samples), sample_rate, options));
}

std::uint64_t play(const MixerRef& self, const Sound& sound, double volume, double pitch, double pan,
                   double fade_in, double delay, std::optional<bool> loop,
                   std::optional<std::int32_t> priority, std::string_view group) {
    return take(self->play(sound, {volume, pitch, pan, fade_in, delay, loop, priority, group})).bits();
}

template <auto Setter>
void glide(const MixerRef& self, std::uint64_t voice, double value, double seconds) {
    take((self.operator->()->*Setter)(Voice::from_bits(voice), value, seconds));
}

Value stats(const MixerRef& self) {
    const MixerStats counts = self->stats();
    return Value::List{counts.started, counts.stolen,         counts.refused,
                       counts.frames,  counts.limited_frames, counts.starved_frames};
}

void play_in_world(const WorldRef& self, std::string_view sound, nb::handle at, double volume, double pitch,
                   double pan) {
    SoundCue cue{.volume = volume, .pitch = pitch, .pan = pan};
    if (!at.is_none()) read(at, cue.at.emplace());
    self.dispatch([&] { self->play(sound, cue); });
}

void bind_mixer(nb::module_& module) {
    nb::class_<MixerRef>(module, "Mixer")
        .def("__init__",
             [](MixerRef* self, int sample_rate, int voices) {
                 new (self) MixerRef{nullptr, take(Mixer::make({sample_rate, voices}))};
             })
        .def_static("of_game",
                    [](const GameRef& game) { return MixerRef{game.core, {game.game, &game->mixer()}}; })
        .def("play", play, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg().none(), nb::arg())
        .def("playing",
             [](const MixerRef& self, std::uint64_t voice) { return self->playing(Voice::from_bits(voice)); })
        .def("stop", [](const MixerRef& self, std::uint64_t voice,
                        double fade) { self->stop(Voice::from_bits(voice), fade); })
        .def("set_volume", glide<&Mixer::set_volume>)
        .def("set_pitch", glide<&Mixer::set_pitch>)
        .def("set_pan", glide<&Mixer::set_pan>)
        .def("stop_group",
             [](const MixerRef& self, std::string_view group, double fade) { self->stop_group(group, fade); })
        .def("group_volume",
             [](const MixerRef& self, std::string_view group) { return self->group_volume(group); })
        .def("set_group_volume", [](const MixerRef& self, std::string_view group, double volume,
                                    double seconds) { take(self->set_group_volume(group, volume, seconds)); })
        .def("render",
             [](const MixerRef& self, const Numbers<float, -1, Mixer::channels>& out) {
                 self->render({out.data(), out.size()});
             })
        .def("sample_rate", [](const MixerRef& self) { return self->sample_rate(); })
        .def("active_voices", [](const MixerRef& self) { return self->active_voices(); })
        .def("stats", stats);
}

}  // namespace

void bind_sound(nb::module_& module, nb::class_<ContextRef>& context, nb::class_<WorldRef>& world) {
    nb::class_<Sound>(module, "Sound")
        .def_static("from_spec", from_spec)
        .def_static("from_samples", from_samples)
        .def("duration", &Sound::duration)
        .def("streamed", &Sound::streamed);
    bind_mixer(module);
    module.def("present_sound", [](const GameRef& game) { take(game->present_sound()); });
    module.def("save_wav", [](const std::filesystem::path& path, const SampleArray& samples,
                              int sample_rate) {
        take(write_file(path, take(encode_wav(rows_of<float>(samples), channels_of(samples), sample_rate))));
    });
    context.def("add_sound", [](const ContextRef& self, std::string_view name, const Sound& sound) {
        take(self.core->context().sounds.add(name, sound));
    });
    world.def("play", play_in_world, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg())
        .def("music", [](const WorldRef& self) { return self->music(); })
        .def("set_music", [](const WorldRef& self, std::string_view music) { take(self->set_music(music)); });
}

}  // namespace tw::python
