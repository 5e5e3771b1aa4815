// What the interface and the effects need beyond their components.
#include <tickwork/kit/particles.hpp>
#include <tickwork/ui/ui.hpp>

#include "game.hpp"

namespace tw::python {
namespace {

/// Adds or replaces a spec and compiles it, so that a mistake is raised here.
void define_spec(const GameRef& self, std::string_view kind, std::string_view name, const Value& spec) {
    Context& context = self->context();
    take(context.assets.add_document(kind, name, spec));
    take(context.vocabulary().resolve(kind, name));
}

Inspector& inspector(const GameRef& self) {
    return *inspector_of(*self);
}

}  // namespace

void bind_ui(nb::class_<GameRef>& game) {
    game.def("define_spec", define_spec)
        .def("emit_particles",
             [](const GameRef& self, std::string_view emitter, Vec2 position, double angle) {
                 take(emit_particles(self->world(), emitter, position, angle));
             })
        .def("focused_widget",
             [](const GameRef& self) { return id_of(self->world(), focused_widget(self->world())); })
        .def("inspecting", [](const GameRef& self) { return inspector(self).visible; })
        .def("set_inspecting", [](const GameRef& self, bool visible) { inspector(self).visible = visible; })
        .def("disable_inspector", [](const GameRef& self) { inspector(self) = {.enabled = false}; });
}

}  // namespace tw::python
