#pragma once

#include "core.hpp"

namespace tw::python {

/// Comes after `bind_game`, whose class it names.
void bind_sound(nb::module_& module, nb::class_<ContextRef>& context, nb::class_<WorldRef>& world);

}  // namespace tw::python
