#include <SDL3/SDL.h>
#include <tickwork/audio/mixer.hpp>
#include <tickwork/input/input.hpp>
#include <tickwork/input/mapper.hpp>
#include <tickwork/platform/sdl_input.hpp>
#include <tickwork/platform/window.hpp>
#include <tickwork/render/draw_list.hpp>

#include <cstring>

#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

/// A window on SDL's dummy driver, which needs no display and whose pixels can be read back.
class Window : public testing::Test {
protected:
    Window() {
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    }
    ~Window() override {
        device.reset();
        SDL_Quit();
    }

    void open(DeviceOptions options = {}) {
        options.picture.size = {40, 30};
        options.vsync = false;
        device = must(open_window(options));
        SDL_Window** all = SDL_GetWindows(nullptr);
        window = all[0];
        SDL_free(static_cast<void*>(all));
    }

    Input tick() {
        EXPECT_TRUE(device->poll(mapper));
        return Input(mapper.actions(), mapper.sample());
    }

    static void push(SDL_Event event) { SDL_PushEvent(&event); }
    static void push_key(SDL_Scancode key, SDL_Keymod modifiers = 0) {
        push({.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = key, .mod = modifiers, .down = true}});
    }

    Color shown_at(int x, int y) const {
        const SDL_Rect pixel{x, y, 1, 1};
        SDL_Surface* surface = SDL_RenderReadPixels(SDL_GetRenderer(window), &pixel);
        Color color;
        SDL_ReadSurfacePixel(surface, 0, 0, &color.r, &color.g, &color.b, nullptr);
        SDL_DestroySurface(surface);
        return color;
    }

    void show(Color dot) {
        DrawList list;
        list.begin({40, 30}, Color::rgb(0x102030));
        list.rectangle({5, 2, 1, 1}, {.color = dot});
        must(device->renderer().render(list));
        must(device->present());
    }

    static SDL_JoystickID plug_in(SDL_JoystickType type) {
        SDL_VirtualJoystickDesc pad;
        SDL_INIT_INTERFACE(&pad);
        pad.type = type;
        pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
        pad.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
        return SDL_AttachVirtualJoystick(&pad);
    }

    std::unique_ptr<Device> device;
    SDL_Window* window = nullptr;
    InputMapper mapper;
};

TEST_F(Window, ThePictureAndThePointerAgreeAfterAResize) {
    open();
    SDL_SetWindowSize(window, 150, 100);
    push({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 32, .y = 11}});
    EXPECT_EQ(tick().pointer(), (Vec2{5, 2}));
    const Color red = Color::rgb(0xff0000);
    show(red);
    EXPECT_EQ(shown_at(30, 11), red);
    EXPECT_EQ(shown_at(32, 13), red);
    EXPECT_EQ(shown_at(33, 13), Color::rgb(0x102030));
    EXPECT_EQ(shown_at(14, 50), Color::rgb(0));
}

TEST_F(Window, ItDrawsOnAfterTheDeviceIsReset) {
    open();
    SDL_SetWindowSize(window, 40, 30);
    tick();
    show(Color::rgb(0xff0000));
    push({.type = SDL_EVENT_RENDER_DEVICE_RESET});
    tick();
    show(Color::rgb(0x00ff00));
    EXPECT_EQ(shown_at(5, 2), Color::rgb(0x00ff00));
}

TEST_F(Window, KeysTextAndClicksReachTheMapperAndClosingQuits) {
    open();
    push_key(SDL_SCANCODE_Z, SDL_KMOD_RSHIFT);
    push({.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "Ž"}});
    push({.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_LEFT, .down = true}});
    const Input input = tick();
    EXPECT_TRUE(input.pressed("jump") && input.pressed("click"));
    EXPECT_EQ(input.typed().front().text.view(), "Ž");
    EXPECT_EQ(mapper.keystrokes().pop()->modifiers(), KeyModifiers(KeyModifier::shift));
    push({.type = SDL_EVENT_WINDOW_FOCUS_LOST});
    EXPECT_TRUE(tick().released("jump"));
    push({.type = SDL_EVENT_QUIT});
    EXPECT_FALSE(device->poll(mapper));
}

TEST_F(Window, AltEnterTogglesFullscreenAndConfirmsNothing) {
    open();
    push_key(SDL_SCANCODE_RETURN, SDL_KMOD_LALT);
    EXPECT_FALSE(tick().held("confirm"));
    EXPECT_TRUE(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN);
    push_key(SDL_SCANCODE_F11);
    tick();
    EXPECT_FALSE(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN);
}

TEST_F(Window, PadsArePluggedInAndOutWhileItRuns) {
    open();
    const SDL_JoystickID first = plug_in(SDL_JOYSTICK_TYPE_GAMEPAD);
    const SDL_JoystickID second = plug_in(SDL_JOYSTICK_TYPE_GAMEPAD);
    tick();
    tick();
    SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(first), SDL_GAMEPAD_BUTTON_SOUTH, true);
    EXPECT_TRUE(tick().pressed("jump", 0));
    SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(second), SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    EXPECT_EQ(tick().vector("move", 1), (Vec2{0, -1}));
    SDL_DetachVirtualJoystick(first);
    EXPECT_TRUE(tick().released("jump", 0));
    EXPECT_FALSE(mapper.pad_of(0));
    EXPECT_EQ(mapper.pad_of(1), second);
}

TEST_F(Window, AMappingFromTheGamesDatabaseMakesAJoystickAPad) {
    ASSERT_TRUE(SDL_InitSubSystem(SDL_INIT_JOYSTICK));
    const SDL_JoystickID stick = plug_in(SDL_JOYSTICK_TYPE_FLIGHT_STICK);
    std::array<char, 33> guid{};
    SDL_GUIDToString(SDL_GetJoystickGUIDForID(stick), guid.data(), guid.size());
    open({.pad_mappings = std::format("\xef\xbb\xbf{},Odd stick,a:b7,platform:{},\r\n# A comment\r\n",
                                      guid.data(), SDL_GetPlatform())});
    tick();
    SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(stick), 7, true);
    EXPECT_TRUE(tick().pressed("jump"));
}

TEST_F(Window, WithoutADisplayOrSoundItFailsCleanly) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "absent", SDL_HINT_OVERRIDE);
    open();
    EXPECT_TRUE(
        fails(device->play({.pull = [](std::span<float>) {}}), ErrorCode::device, {"cannot play sound"}));
    show(Color());
    device.reset();
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "absent", SDL_HINT_OVERRIDE);
    EXPECT_TRUE(fails(open_window({}), ErrorCode::device, {"cannot open a window"}));
}

TEST_F(Window, TheDiskDriverCapturesExactlyWhatTheMixerMade) {
    const Scratch scratch;
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, (scratch.path() / "heard.raw").c_str());
    SDL_SetHint(SDL_HINT_AUDIO_DISK_TIMESCALE, "0.1");
    const Sound tune =
        must(Sound::from_tune({.tempo = 600, .tracks = {{{.pan = -0.5, .attack = 0}, "c e+g c5"}}}));
    const auto mixer = must(Mixer::make());
    std::vector<float> expected(2 * 20000);
    must(mixer->play(tune));
    mixer->render(expected);

    open();
    must(mixer->play(tune));
    must(device->play({mixer->sample_rate(), [&](std::span<float> samples) { mixer->mix(samples); }}));
    for (int waits = 0; waits < 2000 && mixer->stats().frames < 45000; ++waits) SDL_Delay(5);
    must(device->play({}));

    const std::string bytes = scratch.read("heard.raw");
    std::vector<float> heard(bytes.size() / sizeof(float));
    std::memcpy(heard.data(), bytes.data(), heard.size() * sizeof(float));
    ASSERT_GT(std::ranges::max(expected), 0.2F);
    EXPECT_FALSE(std::ranges::search(heard, expected).empty());
}

}  // namespace
}  // namespace tw::test
