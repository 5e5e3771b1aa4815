#pragma once

// For a host that has its own SDL3 window and event loop. A build without SDL lacks all of this.

#include <tickwork/core/error.hpp>
#include <tickwork/input/screen_fit.hpp>

#include <string_view>
#include <vector>

union SDL_Event;
struct SDL_Gamepad;
struct SDL_Window;

namespace tw {

class InputMapper;

/// Turns SDL's events into a mapper's, and keeps open the gamepads that they announce. Destroy it before SDL
/// quits.
class SdlInput {
public:
    /// Opens the gamepads that are already plugged in, if SDL's gamepad subsystem is running.
    SdlInput();
    SdlInput(const SdlInput&) = delete;
    SdlInput& operator=(const SdlInput&) = delete;
    ~SdlInput();

    /// Feeds `mapper` what `event` means to it. False if that is nothing.
    bool feed(const SDL_Event& event, InputMapper& mapper);

private:
    void open_pad(unsigned id);
    void close_pad(unsigned id);

    std::vector<SDL_Gamepad*> pads_;
};

/// Where a picture of `logical` size lies in `window` now. Feed it as a `ScreenFitEvent` when it changes.
[[nodiscard]] ScreenFit screen_fit(SDL_Window* window, Vec2i logical,
                                   ScreenScaling scaling = ScreenScaling::integer);

/// Teaches SDL the lines of a `gamecontrollerdb.txt` that are for this system, and says how many were new.
[[nodiscard]] Result<int> add_pad_mappings(std::string_view text);

}  // namespace tw
