#include <tickwork/game/game.hpp>
#include <tickwork/game/loop.hpp>
#include <tickwork/render/draw_list.hpp>

#include <chrono>
#include <thread>

namespace tw {
namespace {

constexpr double assumed_refresh_rate = 60;

/// Keeps the loop at the display's rate, and takes the noise out of its clock.
class Pacer {
public:
    explicit Pacer(Device& device) : device_(device), last_(device.now()), deadline_(last_) {}

    /// The seconds that this frame stands for. A frame is on the screen for exactly one refresh however early
    /// or late it was drawn, so small differences are paid back slowly instead of showing as jitter.
    double begin_frame() {
        constexpr double tolerance = 0.5;
        constexpr double payback = 0.01;
        const double now = device_.now();
        owed_ += now - std::exchange(last_, now);
        const double excess = owed_ - period();
        const double seconds = std::abs(excess) < period() * tolerance ? period() + excess * payback : owed_;
        owed_ -= seconds;
        return std::max(0.0, seconds);
    }

    void end_frame() {
        const double now = device_.now();
        deadline_ = std::max(deadline_ + period(), now);
        if (deadline_ > now) device_.sleep(deadline_ - now);
    }

private:
    [[nodiscard]] double period() const {
        return 1 / (device_.refresh_rate() > 0 ? device_.refresh_rate() : assumed_refresh_rate);
    }

    Device& device_;
    double last_;
    double deadline_;
    double owed_ = 0;
};

Result<> run_frames(Game& game, Device& device, const LoopOptions& options) {
    DrawList list(game.settings().draw_limits);
    Pacer pacer(device);
    std::int64_t ticks_left = options.ticks.value_or(std::numeric_limits<std::int64_t>::max());
    while (device.poll(game.mapper())) {
        const double seconds = pacer.begin_frame();
        const auto most = std::clamp<std::int64_t>(ticks_left, 0, std::numeric_limits<int>::max());
        TW_LET(ticks, game.advance(seconds, static_cast<int>(most)));
        ticks_left -= ticks;

        TW_TRY(game.draw(list));
        TW_TRY(device.renderer().render(list));
        if (options.after_render) TW_TRY(options.after_render(device.renderer(), seconds));
        TW_TRY(device.present());
        if (ticks_left <= 0 || game.quitting()) break;
        pacer.end_frame();
    }
    return {};
}

}  // namespace

double Device::now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Device::sleep(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

Result<> run_loop(Game& game, Device& device, const LoopOptions& options) {
    TW_TRY(game.step(0));
    if (game.sample_source().pull) {
        if (const Result<> playing = device.play(game.sample_source()); !playing) {
            game.context().log.write(LogLevel::warning, "no sound: {}", playing.error().text());
        }
    }
    const Result<> outcome = run_frames(game, device, options);
    // The device may outlive the game whose samples it pulls.
    std::ignore = device.play({});
    return outcome;
}

}  // namespace tw
