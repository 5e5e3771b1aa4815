#pragma once

#include <tickwork/input/screen_fit.hpp>
#include <tickwork/render/renderer.hpp>

#include <functional>
#include <memory>
#include <span>
#include <string>

namespace tw {

class InputMapper;

/// Where a sound device gets its samples.
struct SampleSource {
    int sample_rate = 48000;
    /// Fills its argument with pairs of left and right samples. It is called on the device's own thread.
    std::function<void(std::span<float>)> pull;
};

/// What a game asks of a window.
struct DeviceOptions {
    std::string title;
    /// `picture.size` is the logical size, which the window scales up.
    RendererOptions picture;
    /// "cpu", "gpu" or, if empty, the best there is.
    std::string renderer;
    ScreenScaling scaling = ScreenScaling::integer;
    bool fullscreen = false;
    bool vsync = true;
    /// The content of the game's `gamecontrollerdb.txt`, if it has one.
    std::string pad_mappings;
};

/// All that the loop needs of the outside: events, a picture, time and sound.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    /// Feeds `mapper` what has happened since the last call. False once the user has asked to quit.
    [[nodiscard]] virtual bool poll(InputMapper& mapper) = 0;

    [[nodiscard]] virtual Renderer& renderer() = 0;
    /// Shows what `renderer` last drew.
    [[nodiscard]] virtual Result<> present() = 0;
    /// The display's frames a second, or zero if that is unknown. The loop sleeps for whatever part of a
    /// frame `present` does not wait.
    [[nodiscard]] virtual double refresh_rate() const { return 0; }

    /// Seconds on a clock that never goes back; by default the system's.
    [[nodiscard]] virtual double now();
    virtual void sleep(double seconds);

    /// Pulls from `source` until the next call. An empty source stops the sound, and the old one is not
    /// called once this has returned. After a failure the game carries on in silence.
    // NOLINTNEXTLINE(performance-unnecessary-value-param): a device with a speaker keeps it.
    [[nodiscard]] virtual Result<> play(SampleSource /*source*/) { return {}; }
};

/// A device with no window or sound, which draws on the CPU. Its clock moves only when it sleeps, which
/// takes no time.
class HeadlessDevice : public Device {
public:
    HeadlessDevice(std::unique_ptr<Renderer> renderer, double refresh_rate)
        : renderer_(std::move(renderer)), refresh_rate_(refresh_rate) {}

    [[nodiscard]] bool poll(InputMapper& /*mapper*/) override { return true; }
    [[nodiscard]] Renderer& renderer() override { return *renderer_; }
    [[nodiscard]] Result<> present() override { return {}; }
    [[nodiscard]] double refresh_rate() const override { return refresh_rate_; }
    [[nodiscard]] double now() override { return now_; }
    void sleep(double seconds) override { now_ += seconds; }

private:
    std::unique_ptr<Renderer> renderer_;
    double refresh_rate_;
    double now_ = 0;
};

}  // namespace tw
