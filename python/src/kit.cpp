// What the kit needs beyond its components.
#include <tickwork/kit/kit.hpp>

#include "core.hpp"

namespace tw::python {
namespace {

/// The centres of the cells on the way, or null if there is none.
Value find_path(PathFinder& finder, const WorldRef& world, Vec2 from, Vec2 to, bool diagonal) {
    constexpr std::size_t usual_steps = 256;
    if (world->map() == nullptr) raise({ErrorCode::invalid_state, "a world needs a map to find a path in"});
    std::vector<Vec2> steps(usual_steps);
    const std::optional<std::size_t> count = finder.find(*world, from, to, steps, {.diagonal = diagonal});
    if (!count) return {};
    steps.resize(*count);
    if (*count > usual_steps) std::ignore = finder.find(*world, from, to, steps, {.diagonal = diagonal});

    Value::List points;
    for (const Vec2 step : steps) points.emplace_back(Value::List{step.x, step.y});
    return points;
}

}  // namespace

void bind_kit(nb::module_& module, nb::class_<ContextRef>& context) {
    context.def("add_kit", [](const ContextRef& self) { take(add_kit_to_worlds(self.core->context())); });
    nb::class_<PathFinder>(module, "PathFinder")
        .def(nb::init<std::uint32_t>())
        .def("find", find_path)
        .def("gave_up", &PathFinder::gave_up);
}

}  // namespace tw::python
