#pragma once

#include <tickwork/ui/inspector.hpp>
#include <tickwork/ui/label.hpp>
#include <tickwork/ui/rule.hpp>
#include <tickwork/ui/widgets.hpp>

namespace tw {

/// The part that gives a game labels, widgets, rules and the inspector. `make_game` adds it.
[[nodiscard]] Result<> add_ui(Game& game);

}  // namespace tw
