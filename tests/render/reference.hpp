#pragma once

#include <tickwork/render/draw_commands.hpp>

namespace tw::test {

/// Draws the passes that go to the frame in the plainest way: each command in turn, a pixel at a time.
[[nodiscard]] Image draw_reference(const DrawFrame& frame);

}  // namespace tw::test
