// A game: its hooks, scenes and loop; and the command.
#include "game.hpp"

#include <tickwork/app/app.hpp>
#include <tickwork/app/command.hpp>

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include <deque>

namespace tw::python {
namespace {

using Path = std::filesystem::path;

/// `source` is a game's folder, its `game.json` or a map; or empty, for a game made of `values` alone.
Result<std::unique_ptr<Game>> open(const Path& source, const Path& folder, const Path& data_folder,
                                   const Value& values) {
    if (!source.empty() && values.members().empty() && data_folder.empty()) return open_game(source);
    TW_LET(settings, source.empty() ? GameSettings{.folder = folder} : GameSettings::read(source));
    TW_TRY(settings.write(values));
    settings.data_folder = data_folder;
    return make_game(std::move(settings));
}

void make(GameRef* self, const std::string& source, const Path& folder, const std::string& data_folder,
          const Value& values, nb::object callbacks) {
    const std::shared_ptr<Game> game = take(open(source, folder, data_folder, values));
    const auto core = std::make_shared<Core>(game->world().shared_context(), std::move(callbacks));
    new (self) GameRef{core, game};

    core->stop = [weak = std::weak_ptr(game)] {
        if (const std::shared_ptr<Game> alive = weak.lock()) alive->quit();
    };
    const auto poll = [&state = *core, &running = *game, asked = self->quit_asked] {
        if (asked->exchange(false) || state.interrupted()) running.quit();
    };
    game->on_progress([poll](Progress /*progress*/) { poll(); });
    game->on_frame([poll, &state = *core] {
        state.borrowed.clear();
        poll();
    });
}

Value settings_of(const GameRef& self) {
    const GameSettings& settings = self.game->settings();
    return Value::Object{{"title", settings.title},
                         {"size", Value::List{settings.size.x, settings.size.y}},
                         {"folder", settings.folder.string()},
                         {"tick_rate", settings.world.tick_rate}};
}

WorldRef world_below(const GameRef& self, int below) {
    std::shared_ptr<World> world = self->shared_world(below);
    if (!world) raise(make_error(ErrorCode::not_found, "there is no scene {} below the top one", below));
    return {self.core, std::move(world)};
}

std::string text_of(const GameRef& self, Name name) {
    return std::string(self->context().vocabulary().text(name));
}

// Hooks and scenes

void add_hook(const GameRef& self, std::string_view moment, nb::handle function, double seconds) {
    const auto hook = [callback = Callback(*self.core, function)] { callback(); };
    enum class Moment { start, tick, frame, interval };
    switch (choose<Moment>("hook", moment, {"start", "tick", "frame", "interval"})) {
        case Moment::start: return self->on_start(hook);
        case Moment::tick: return self->on_tick(hook);
        case Moment::frame: return self->on_frame(hook);
        case Moment::interval: return self->on_interval(seconds, hook);
    }
}

void add_painter(const GameRef& self, nb::handle function, std::string_view stage) {
    const Callback callback(*self.core, function);
    self->on_draw([callback, &game = *self](DrawList& list) { paint(callback, list, game.world()); },
                  choose<DrawStage>("stage", stage, {"world", "screen", "overlay"}));
}

void add_scene(const GameRef& self, std::string_view name, std::string map, std::vector<std::string> spawn,
               bool overlay, const nb::dict& parts) {
    Scene scene{.map = std::move(map), .spawn = std::move(spawn), .overlay = overlay};
    if (parts.contains("background")) read(parts["background"], scene.background.emplace());
    if (parts.contains("music")) scene.music = nb::cast<std::string>(parts["music"]);
    if (parts.contains("world")) {
        Value options;
        read(parts["world"], options);
        take(scene.world.emplace(self->settings().world).write(options));
    }
    StateHooks<Game>& hooks = scene.hooks;
    for (const auto& [key, hook] : {std::pair{"enter", &hooks.enter},
                                    {"execute", &hooks.execute},
                                    {"exit", &hooks.exit},
                                    {"suspend", &hooks.suspend},
                                    {"resume", &hooks.resume}}) {
        if (parts.contains(key))
            *hook = [callback = Callback(*self.core, parts[key])](Game& /*game*/) { callback(); };
    }
    if (parts.contains("draw")) {
        scene.draw = [callback = Callback(*self.core, parts["draw"])](const World& world, DrawList& list) {
            paint(callback, list, world);
        };
    }
    take(self->context().vocabulary().intern(name));
    take(self->scenes().add(name, std::move(scene)));
}

bool change_scene(const GameRef& self, std::string_view change, std::string_view scene, double fade,
                  Color color, std::string_view entrance, bool whole_stack) {
    const Transition transition{fade, color, take(self->context().vocabulary().intern(entrance)),
                                whole_stack};
    enum class Change { go_to, push, pop, restart };
    switch (choose<Change>("change", change, {"go_to", "push", "pop", "restart"})) {
        case Change::go_to: return self->go_to(scene, transition);
        case Change::push: return self->push(scene, transition);
        case Change::pop: return self->pop(transition);
        default: return self->restart(transition);
    }
}

// Running

Result<> draw_into(const GameRef& self, const PixelArray& out) {
    if (!self.game->busy()) self.core->borrowed.clear();
    return self.game->picture().and_then([&](ImageView frame) { return copy_pixels(frame, out); });
}

/// Steps each game and then draws it into its array, if there are arrays, all in one go without the GIL.
void step_each(const std::vector<GameRef>& games, std::int64_t ticks, const std::vector<PixelArray>& frames) {
    std::deque<Core::Call> calls;
    for (const GameRef& game : games) calls.emplace_back(*game.core);
    std::vector<Result<>> outcomes(games.size());
    {
        const Unlocked unlocked;
        for (std::size_t index = 0; index < games.size(); ++index) {
            outcomes[index] = games[index].game->step(ticks);
            if (outcomes[index] && index < frames.size())
                outcomes[index] = draw_into(games[index], frames[index]);
        }
    }
    for (std::size_t index = 0; index < games.size(); ++index) calls[index].finish(outcomes[index]);
}

void step_game(const GameRef& self, std::int64_t ticks) {
    self.core->run([&] { return self.game->step(ticks); });
}

void step_and_draw(const GameRef& self, std::int64_t ticks, const PixelArray& out) {
    self.core->run([&] { return self.game->step(ticks).and_then([&] { return draw_into(self, out); }); });
}

void quit(const GameRef& self) {
    if (self.core->used_by_another_thread()) {
        *self.quit_asked = true;
    } else {
        self->quit();
    }
}

/// Runs the game with the options of a command line, and gives the line to print.
std::string run_game(const GameRef& self, const std::vector<std::string>& arguments, const Value& defaults) {
    const auto text = [&](std::string_view key) {
        return defaults[key].text() ? *defaults[key].text() : std::string();
    };
    const auto flag = [&](std::string_view key) { return defaults[key].boolean().value_or(false); };
    const auto options = parse_run_options(arguments, {.headless = flag("headless"),
                                                       .ticks = defaults["ticks"].integer(),
                                                       .renderer = text("renderer"),
                                                       .record = text("record"),
                                                       .replay = text("replay"),
                                                       .screenshot = text("screenshot"),
                                                       .gif = text("gif"),
                                                       .watch = flag("watch"),
                                                       .check = flag("check")});
    if (!options) {
        PyErr_SetObject(PyExc_SystemExit, nb::int_(options.error()).ptr());
        throw nb::python_error();
    }
    self.core->run([&] { return run(*self.game, *options); });
    return run_summary(*self, *options);
}

Value frame_stats(const GameRef& self) {
    const FrameStats& stats = self->frame_stats();
    return Value::List{stats.frames_per_second, stats.ticks_per_second, stats.longest_frame, stats.frames,
                       stats.dropped_seconds};
}

void bind_running(nb::class_<GameRef>& game) {
    game.def("start", running<&Game::start>)
        .def("step", step_game)
        .def("step_frame",
             [](const GameRef& self, const nb::bytes& bytes) {
                 const InputFrame frame = frame_from(bytes);
                 self.core->run([&] { return self.game->step(frame); });
             })
        .def("step_and_draw", step_and_draw)
        .def_static("step_each", step_each)
        .def("advance", running<&Game::advance, double, int>)
        .def("draw", [](const GameRef& self,
                        const PixelArray& out) { self.core->run([&] { return draw_into(self, out); }); })
        .def("run", run_game)
        .def("quit", quit)
        .def("quitting", [](const GameRef& self) { return self->quitting(); })
        .def("ticks", [](const GameRef& self) { return self->ticks(); })
        .def("paused", [](const GameRef& self) { return self->paused(); })
        .def("set_paused", [](const GameRef& self, bool paused) { self->set_paused(paused); })
        .def("resimulating", [](const GameRef& self) { return self->resimulating(); })
        .def("frame_stats", frame_stats);
}

}  // namespace

void bind_game(nb::module_& module) {
    nb::class_<GameRef> game(module, "Game");
    game.def("__init__", make)
        .def("context", [](const GameRef& self) { return ContextRef{self.core}; })
        .def("settings", settings_of)
        .def("world", world_below)
        .def("world_address", [](const GameRef& self) { return address_of(self->world()); })
        .def("variables",
             [](const GameRef& self) { return VariablesRef{self.core, {self.game, &self->variables()}}; })
        .def("adopt_components", [](const GameRef& self) { self->adopt_components(); })
        .def("add_hook", add_hook)
        .def("add_painter", add_painter)
        .def("add_scene", add_scene)
        .def("change_scene", change_scene)
        .def("depth", [](const GameRef& self) { return self->depth(); })
        .def("scene", [](const GameRef& self, int below) { return self->scene_text(below); })
        .def("entrance", [](const GameRef& self) { return text_of(self, self->entrance()); })
        .def("screen_to_world", [](const GameRef& self, Vec2 point) {
            return screen_to_world(self->world(), self->size(), point);
        });
    bind_running(game);
    bind_timeline(module, game);
    bind_input(game);
    bind_ui(game);

    module.def("run_command", [](const std::vector<std::string>& arguments, const std::string& demo,
                                 const std::string& python) {
        const Unlocked unlocked;
        return run_command(arguments,
                           {.demo = demo, .tickwork = {python, "-m", "tickwork"}, .python = {python}});
    });
}

}  // namespace tw::python
