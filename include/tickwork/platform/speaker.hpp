#pragma once

#include <tickwork/game/device.hpp>

#include <memory>

namespace tw {

/// The default sound device, for a program that has no window of the engine's. It plays until it is
/// destroyed, and follows the system's choice of device.
class Speaker {
public:
    /// Fails with `ErrorCode::device` where there is no sound, and in a build without SDL.
    [[nodiscard]] static Result<std::unique_ptr<Speaker>> open(SampleSource source);

    Speaker() = default;
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    virtual ~Speaker() = default;
};

}  // namespace tw
