// The platform of a build without SDL.
#include <tickwork/platform/speaker.hpp>
#include <tickwork/platform/window.hpp>

namespace tw {

Result<std::unique_ptr<Device>> open_window(const DeviceOptions& /*options*/) {
    return fail(ErrorCode::device, "cannot open a window: Tickwork was built with TICKWORK_SDL=OFF");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a real speaker keeps it
Result<std::unique_ptr<Speaker>> Speaker::open(SampleSource /*source*/) {
    return fail(ErrorCode::device, "cannot play sound: Tickwork was built with TICKWORK_SDL=OFF");
}

}  // namespace tw
