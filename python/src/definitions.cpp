// A context, and the components, recipes and code that Python adds to it.
#include <tickwork/render/draw_list.hpp>

#include <nanobind/stl/filesystem.h>

#include "core.hpp"

namespace tw::python {
namespace {

struct FieldKind {
    std::string_view name;
    std::uint32_t size = 0;
};

/// In the order of `FieldType`.
constexpr std::array<FieldKind, 15> field_kinds{{{"boolean", sizeof(bool)},
                                                 {"int32", sizeof(std::int32_t)},
                                                 {"uint32", sizeof(std::uint32_t)},
                                                 {"int64", sizeof(std::int64_t)},
                                                 {"float32", sizeof(float)},
                                                 {"float64", sizeof(double)},
                                                 {"fixed", sizeof(Fixed)},
                                                 {"vec2", sizeof(Vec2)},
                                                 {"vec2i", sizeof(Vec2i)},
                                                 {"color", sizeof(Color)},
                                                 {"name", sizeof(Name)},
                                                 {"entity", sizeof(Entity)},
                                                 {"choice", 1},
                                                 {"flags", sizeof(StateFlags)},
                                                 {"text", Variables::max_text}}};

/// Makes a field from an object of its "kind" and "choices", and puts it at `offset` or soon after.
Field make_field(const Member& member, std::size_t offset) {
    const Value& spec = member.value;
    const auto* const kind =
        std::ranges::find_if(field_kinds, [&](const FieldKind& each) { return spec["kind"] == each.name; });
    if (kind == field_kinds.end())
        raise(make_error(ErrorCode::invalid_argument, "'{}' has no kind", member.key));
    const std::size_t alignment = std::min<std::size_t>(std::bit_floor(kind->size), alignof(double));
    Field field{.name = member.key,
                .type = static_cast<FieldType>(kind - field_kinds.begin()),
                .offset = static_cast<std::uint32_t>((offset + alignment - 1) / alignment * alignment),
                .size = kind->size};
    for (const Value& choice : spec["choices"].items()) {
        if (choice.text() != nullptr) field.options.choices.push_back(*choice.text());
    }
    return field;
}

void define_component(const ContextRef& self, const std::string& name, const Value& fields,
                      const Value& defaults) {
    Context& context = self.core->context();
    Description description{.name = name};
    std::size_t size = 0;
    for (const Member& member : fields.members()) {
        const Field& field = description.fields.emplace_back(make_field(member, size));
        size = field.offset + field.size;
    }
    const std::size_t words = std::max<std::size_t>(1, (size + alignof(double) - 1) / alignof(double));
    description.defaults.resize(words * alignof(double));
    take(description.write(description.defaults.data(), defaults, context.vocabulary()));
    take(context.define({std::move(description)}));
}

/// The kind of each field, by name.
Value describe_component(const ContextRef& self, std::string_view name) {
    Value::Object kinds;
    for (const Field& field : take(self.core->context().description(name))->fields) {
        kinds.push_back({field.name, field_kinds[std::to_underlying(field.type)].name});
    }
    return kinds;
}

/// Makes the engine's hooks from a dict of Python's. One that the dict lacks stays empty.
struct HookMaker {
    template <class... Rest>
    void on_entity(const char* name, Hook<World, Entity, Rest...>& hook) const {
        if (!hooks.contains(name)) return;
        hook = [callback = Callback(core, hooks[name])](World& world, Entity entity, Rest... rest) {
            callback(address_of(world), id_of(world, entity), rest...);
        };
    }

    [[nodiscard]] MessageHook on_message() const {
        if (!hooks.contains("message")) return {};
        return [callback = Callback(core, hooks["message"])](World& world, Entity entity, Message message) {
            // A message on its way down a tree is offered to others than its target.
            message.target = entity;
            return deliver(callback, world, message);
        };
    }

    Core& core;
    const nb::dict& hooks;
};

void define_behaviour(const ContextRef& self, std::string_view name, const nb::dict& hooks) {
    const HookMaker maker{*self.core, hooks};
    Behaviour behaviour{.message = maker.on_message()};
    maker.on_entity("update", behaviour.update);
    maker.on_entity("move", behaviour.move);
    maker.on_entity("face", behaviour.face);
    if (hooks.contains("draw")) {
        behaviour.draw = [callback = Callback(*self.core, hooks["draw"])](
                             const World& world, Entity entity, DrawList& list, const Affine& pose) {
            const ViewScope scope(list);
            list.set_view(list.view() * pose);
            paint(callback, list, world, entity);
        };
    }
    take(self.core->context().behaviours.add(name, std::move(behaviour)));
}

void define_state(const ContextRef& self, std::string_view name, const nb::dict& hooks) {
    const HookMaker maker{*self.core, hooks};
    EntityState state{.message = maker.on_message()};
    maker.on_entity("enter", state.hooks.enter);
    maker.on_entity("execute", state.hooks.execute);
    maker.on_entity("exit", state.hooks.exit);
    maker.on_entity("suspend", state.hooks.suspend);
    maker.on_entity("resume", state.hooks.resume);
    take(self.core->context().states.add(name, std::move(state)));
}

void define_recipe(const ContextRef& self, std::string_view name, const Value& spec) {
    Context& context = self.core->context();
    take(context.vocabulary().intern(name));
    take(context.recipes.add(name, take(context.compile_recipe(spec))));
}

void define_receiver(const ContextRef& self, std::string_view topic, nb::handle function) {
    const Callback callback(*self.core, function);
    Context& context = self.core->context();
    context.on(take(context.vocabulary().intern(topic)), [callback](World& world, const Message& message) {
        return deliver(callback, world, message);
    });
}

void set_log_level(const ContextRef& self, std::string_view level) {
    self.core->context().log.set_level(
        choose<LogLevel>("log level", level, {"debug", "info", "warning", "error", "off"}));
}

}  // namespace

void bind_definitions(nb::class_<ContextRef>& context) {
    context
        .def("__init__",
             [](ContextRef* self, const std::filesystem::path& folder, nb::object callbacks) {
                 new (self) ContextRef{
                     std::make_shared<Core>(std::make_shared<Context>(folder), std::move(callbacks))};
             })
        .def("define_component", define_component)
        .def("describe_component", describe_component)
        .def("component_names",
             [](const ContextRef& self) { return list_of(self.core->context().components().names()); })
        .def("define_behaviour", define_behaviour)
        .def("define_state", define_state)
        .def("define_recipe", define_recipe)
        .def("define_receiver", define_receiver)
        .def("define_flag",
             [](const ContextRef& self, std::string_view set, std::string_view flag) {
                 take(self.core->context().vocabulary().add_flag(set, flag));
             })
        .def("intern", [](const ContextRef& self,
                          std::string_view word) { take(self.core->context().vocabulary().intern(word)); })
        .def("set_log_level", set_log_level);
}

}  // namespace tw::python
