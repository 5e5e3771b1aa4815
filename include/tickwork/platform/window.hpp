#pragma once

#include <tickwork/game/device.hpp>

#include <memory>

namespace tw {

/// Opens a window with the keyboard, mouse, gamepads and sound. It fails with `ErrorCode::device` where there
/// is no display, and in a build without SDL; a game can then run on a `HeadlessDevice`. Use it on the main
/// thread.
[[nodiscard]] Result<std::unique_ptr<Device>> open_window(const DeviceOptions& options);

}  // namespace tw
