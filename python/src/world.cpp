// A world as a whole: time, messages, variables, tiles, snapshots and saves.
#include <tickwork/assets/json.hpp>
#include <tickwork/world/inbox.hpp>

#include "core.hpp"

namespace tw::python {
namespace {

struct SnapshotRef {
    SnapshotRef() = default;
    SnapshotRef(const SnapshotRef&) = delete;
    SnapshotRef& operator=(const SnapshotRef&) = delete;
    ~SnapshotRef() {
        data = {};
        if (core) core->release_callbacks();
    }

    std::shared_ptr<Core> core;
    WorldSnapshot data;
};

void make_world(WorldRef* self, const ContextRef& context, const Value& values) {
    WorldOptions options;
    take(options.write(values));
    std::shared_ptr<World> world;
    context.core->run([&]() -> Result<> {
        TW_LET(made, World::make(context.core->shared_context(), options));
        world = std::move(made);
        return {};
    });
    new (self) WorldRef{context.core, std::move(world)};
}

void step(const WorldRef& self, std::int64_t ticks) {
    self.core->run([&]() -> Result<> {
        if (ticks <= 1) return self.world->step(ticks);
        for (; ticks > 0 && !self.core->interrupted(); --ticks) TW_TRY(self.world->step());
        return {};
    });
}

Clock clock_named(std::string_view name) {
    return choose<Clock>("clock", name, {"logic", "physics", "animation"});
}

// Messages

Message make_message(const WorldRef& self, std::string_view topic, EntityId target, EntityId sender,
                     double value, Vec2 point, Vec2 direction, std::string_view word, bool down_tree) {
    Vocabulary& words = self->context().vocabulary();
    return {.topic = take(words.intern(topic)),
            .target = self.entity_or_null(target),
            .sender = Entity::from_bits(sender.first),
            .value = value,
            .point = point,
            .direction = direction,
            .word = take(words.intern(word)),
            .down_tree = down_tree};
}

bool send(const WorldRef& self, const Message& message) {
    bool consumed = false;
    self.dispatch([&] { consumed = self->send(message); });
    return consumed;
}

std::uint64_t start_timer(const WorldRef& self, double seconds, bool repeats, nb::handle function,
                          EntityId owner) {
    Handler handler = [callback = Callback(*self.core, function)] { callback(); };
    const Entity entity = self.entity_or_null(owner);
    return take(repeats ? self->every(seconds, std::move(handler), entity)
                        : self->after(seconds, std::move(handler), entity))
        .bits();
}

std::uint64_t listen(const WorldRef& self, std::string_view topic, nb::handle function, EntityId target,
                     EntityId sender) {
    Handler handler = [callback = Callback(*self.core, function)](World& world, const Message& message) {
        return deliver(callback, world, message);
    };
    const ListenOptions options{self.entity_or_null(target), self.entity_or_null(sender)};
    return take(self->listen(take(self->context().vocabulary().intern(topic)), std::move(handler), options))
        .bits();
}

template <class Handle>
bool cancel(const WorldRef& self, std::uint64_t handle) {
    const bool cancelled = self->cancel(Handle::from_bits(handle));
    self.core->release_callbacks();
    return cancelled;
}

Value remaining(const WorldRef& self, std::uint64_t timer) {
    const std::optional<double> seconds = self->remaining(Timer::from_bits(timer));
    return seconds ? Value(*seconds) : Value();
}

// Variables

Variables& variables_of(const VariablesRef& self) {
    self.core->check_thread();
    return *self.variables;
}

Value read_variable(const VariablesRef& self, std::string_view name) {
    const Variables::Content* const content = variables_of(self).find(name);
    if (content == nullptr) return {};
    if (const auto* flag = std::get_if<bool>(content)) return *flag;
    if (const auto* integer = std::get_if<std::int64_t>(content)) return *integer;
    if (const auto* number = std::get_if<double>(content)) return *number;
    if (const auto* vector = std::get_if<Vec2>(content)) return Value::List{vector->x, vector->y};
    if (const auto* entity = std::get_if<Entity>(content)) return Value::Object{{"entity", entity->bits()}};
    return self.variables->text(name);
}

void bind_variables(nb::module_& module) {
    nb::class_<VariablesRef>(module, "Variables")
        .def("read", read_variable)
        .def("read_all",
             [](const VariablesRef& self) {
                 return variables_of(self).read(self.core->context().vocabulary());
             })
        .def("write",
             [](const VariablesRef& self, const Value& values) {
                 take(variables_of(self).write(values, self.core->context().vocabulary()));
             })
        .def("erase",
             [](const VariablesRef& self, std::string_view name) { return variables_of(self).erase(name); });
}

// Snapshots and saves

void take_snapshot(const WorldRef& self, SnapshotRef& into) {
    take(self->snapshot(into.data));
    into.core = self.core;
    self.core->release_callbacks();
}

void restore(const WorldRef& self, const SnapshotRef& snapshot) {
    const auto holds_any = [](const auto& callbacks) {
        return std::ranges::any_of(callbacks, [](const auto& callback) { return callback != nullptr; });
    };
    const bool has_callbacks =
        holds_any(snapshot.data.timer_callbacks) || holds_any(snapshot.data.listener_callbacks);
    if (has_callbacks && snapshot.core != self.core) {
        raise({ErrorCode::invalid_argument,
               "the snapshot holds callbacks, so only its own world can restore it"});
    }
    take(self->restore(snapshot.data));
    self.core->release_callbacks();
}

/// All of a snapshot that has no callbacks but its state's bytes.
Value snapshot_header(const SnapshotRef& self) {
    return Value::List{self.data.setting, self.data.births, self.data.timer_callbacks.size(),
                       self.data.listener_callbacks.size()};
}

void fill_snapshot(SnapshotRef& self, const nb::bytes& state, std::int64_t setting, std::uint32_t births,
                   std::uint32_t timers, std::uint32_t listeners) {
    const auto bytes = std::as_bytes(std::span(text_of(state)));
    self.data = {.state = {{bytes.begin(), bytes.end()}},
                 .setting = static_cast<std::uint64_t>(setting),
                 .births = births};
    self.data.timer_callbacks.resize(std::min(timers, largest_limit));
    self.data.listener_callbacks.resize(std::min(listeners, largest_limit));
}

WorldRef load(const ContextRef& context, std::string_view text) {
    context.core->check_thread();
    return {context.core, take(World::load(context.core->shared_context(), take(parse_json(text))))};
}

Value hash_parts(const WorldRef& self) {
    Value::Object parts;
    self->hash_parts(
        [&](std::string_view name, std::uint64_t hash) { parts.push_back({std::string(name), hash}); });
    return parts;
}

void bind_snapshots(nb::module_& module, nb::class_<WorldRef>& world) {
    nb::class_<SnapshotRef>(module, "Snapshot")
        .def(nb::init<>())
        .def("header", snapshot_header)
        .def("state",
             [](const SnapshotRef& self) {
                 return nb::bytes(self.data.state.bytes.data(), self.data.state.bytes.size());
             })
        .def("fill", fill_snapshot);
    world.def("snapshot", take_snapshot)
        .def("restore", restore)
        .def("hash", [](const WorldRef& self) { return self->hash(); })
        .def("hash_parts", hash_parts)
        .def("save", [](const WorldRef& self) { return to_string(take(self->save())); })
        .def_static("load", load);
}

void bind_messages(nb::class_<WorldRef>& world) {
    world.def("message", make_message)
        .def("send", send)
        .def("post", [](const WorldRef& self, const Message& message, double delay,
                        double period) { return take(self->post(message, {delay, period})).bits(); })
        .def("post_to_inbox",
             [](const WorldRef& self, std::string_view topic, double value, Vec2 point) {
                 take(self.world->inbox().post({.topic = topic, .value = value, .point = point}));
             })
        .def("start_timer", start_timer)
        .def("remaining", remaining)
        .def("listen", listen)
        .def("cancel_timer", cancel<Timer>)
        .def("cancel_listener", cancel<Listener>)
        .def("cancel_tween", cancel<Tween>);
}

void bind_time(nb::class_<WorldRef>& world) {
    world.def("step", step)
        .def("ticks", [](const WorldRef& self) { return self->ticks(); })
        .def("time",
             [](const WorldRef& self, std::string_view clock) { return self->time(clock_named(clock)); })
        .def("clock_scale", [](const WorldRef& self,
                               std::string_view clock) { return self->clock_scale(clock_named(clock)); })
        .def("set_clock_scale", [](const WorldRef& self, std::string_view clock,
                                   double scale) { take(self->set_clock_scale(clock_named(clock), scale)); })
        .def("paused",
             [](const WorldRef& self, std::string_view clock) { return self->paused(clock_named(clock)); })
        .def("set_paused", [](const WorldRef& self, std::string_view clock, bool paused) {
            self->set_paused(clock_named(clock), paused);
        });
}

}  // namespace

void bind_world(nb::module_& module, nb::class_<WorldRef>& world) {
    const nb::class_<Message> message(module, "Message");
    bind_variables(module);
    world.def("__init__", make_world)
        .def("address", [](const WorldRef& self) { return address_of(*self.world); })
        .def("options", [](const WorldRef& self) { return self->options().read(); })
        .def("adopt_components", [](const WorldRef& self) { self->adopt_components(); })
        .def("reserved_bytes", [](const WorldRef& self) { return self->reserved_bytes(); })
        .def("describe", [](const WorldRef& self) { return self->to_string(); })
        .def("variables",
             [](const WorldRef& self) { return VariablesRef{self.core, {self.world, &self->variables()}}; })
        .def("random_uniform", [](const WorldRef& self) { return self->random().uniform(); })
        .def("random_bits", [](const WorldRef& self) { return self->random().next(); })
        .def("seed", [](const WorldRef& self, std::uint64_t seed) { self->random() = Random(seed); })
        .def("tile", [](const WorldRef& self, std::string_view layer,
                        Vec2i cell) { return take(self->tile(layer, cell)); })
        .def("set_tile", [](const WorldRef& self, std::string_view layer, Vec2i cell, std::uint32_t tile) {
            take(self->set_tile(layer, cell, tile));
        });
    bind_time(world);
    bind_messages(world);
    bind_snapshots(module, world);
}

}  // namespace tw::python
