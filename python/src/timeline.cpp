// A game's past: snapshots, rewinding, replays and saves.
#include <tickwork/game/replay.hpp>

#include <nanobind/stl/filesystem.h>

#include "game.hpp"

namespace tw::python {
namespace {

using Path = std::filesystem::path;

struct GameSnapshotRef {
    GameSnapshotRef() = default;
    GameSnapshotRef(const GameSnapshotRef&) = delete;
    GameSnapshotRef& operator=(const GameSnapshotRef&) = delete;
    ~GameSnapshotRef() {
        data = {};
        if (core) core->release_callbacks();
    }

    std::shared_ptr<Core> core;
    GameSnapshot data;
};

void take_game_snapshot(const GameRef& self, GameSnapshotRef& into) {
    if (into.core) into.core->check_thread();
    take(self->snapshot(into.data));
    into.core = self.core;
}

void restore_game(const GameRef& self, const GameSnapshotRef& snapshot) {
    if (snapshot.core != self.core)
        raise({ErrorCode::invalid_argument, "the snapshot is of another game; a save would load"});
    self.core->run([&] { return self.game->restore(snapshot.data); });
}

void rollback(const GameRef& self, std::int64_t ticks, nb::handle function) {
    const Callback callback(*self.core, function);
    const auto correct = [&](std::int64_t tick, InputFrame& frame) {
        const Locked locked;
        const nb::object corrected = callback.call(nb::make_tuple(tick, nb::bytes(&frame, sizeof frame)));
        if (!corrected.is_none()) frame = frame_from(corrected);
    };
    self.core->run([&] { return self.game->rollback(ticks, correct); });
}

}  // namespace

void bind_timeline(nb::module_& module, nb::class_<GameRef>& game) {
    nb::class_<GameSnapshotRef>(module, "GameSnapshot").def(nb::init<>());
    game.def("snapshot", take_game_snapshot)
        .def("restore", restore_game)
        .def("hash", [](const GameRef& self) { return self->hash(); })
        .def("past_ticks", [](const GameRef& self) { return self->past_ticks(); })
        .def("rewind", running<&Game::rewind, std::int64_t>)
        .def("rollback", rollback)
        .def("record", [](const GameRef& self, int hash_period) { take(self->record(hash_period)); })
        .def("write_recording",
             [](const GameRef& self, const Path& path) { take(take(self->recording()).write(path)); })
        .def("play", [](const GameRef& self,
                        const Path& path) { return running<&Game::play>(self, take(Replay::read(path))); })
        .def("replay_ticks_left", [](const GameRef& self) { return self->replay_ticks_left(); })
        .def("seek", running<&Game::seek, std::int64_t>)
        .def("save_bytes", [](const GameRef& self) { return bytes_of(take(self->save_bytes())); })
        .def("load_bytes", [](const GameRef& self,
                              const nb::bytes& bytes) { running<&Game::load_bytes>(self, text_of(bytes)); })
        .def("save",
             [](const GameRef& self, std::string_view slot) {
                 self->busy() ? self->save_later(slot) : take(self->save(slot));
             })
        .def("load",
             [](const GameRef& self, std::string_view slot) {
                 self->busy() ? self->load_later(slot) : running<&Game::load>(self, slot);
             })
        .def("has_save", [](const GameRef& self, std::string_view slot) { return self->has_save(slot); });
}

}  // namespace tw::python
