#pragma once

#include <tickwork/world/context.hpp>

namespace tw::detail {

/// Gives a new context the `sound_loop` component and the `play_sound` message.
void install_sounds(Context& context);

}  // namespace tw::detail
