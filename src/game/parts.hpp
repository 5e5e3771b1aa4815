#pragma once

#include <tickwork/game/device.hpp>
#include <tickwork/game/game.hpp>
#include <tickwork/input/mapper.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>

#include <deque>
#include <map>

#include "frame_clock.hpp"
#include "history.hpp"
#include "journal.hpp"
#include "playback.hpp"
#include "sound.hpp"

namespace tw::detail {

/// A scene that has been entered. Snapshots share it, so restoring across a change of scene loads nothing.
struct LiveScene {
    Name name;
    Name entrance;
    const Scene* scene = nullptr;
    std::shared_ptr<World> world;
};
using LiveScenes = std::array<std::shared_ptr<LiveScene>, max_scene_depth>;

/// A change of scene that has been asked for.
struct SceneChange {
    StateChange kind = StateChange::none;
    bool whole_stack = false;
    bool fades = false;
    Name scene;
    Name entrance;
};

/// How far the picture is covered, from 0 to 1, and by how much that changes in a tick.
struct Fade {
    double level = 0;
    double step = 0;
    Color color;
};

/// What a game has to rewind besides its worlds and variables.
struct GameStatus {
    std::int64_t ticks = 0;
    std::int64_t scenes_entered = 0;
    SceneChange change;
    Fade fade;
    InputFrame input;
};

struct GameState {
    explicit GameState(std::uint32_t max_variables)
        : status(memory.value<GameStatus>("status")), variables(memory, max_variables, "max_variables") {}

    State memory;
    GameStatus& status;
    Variables variables;
};

/// A `save_later` or a `load_later`.
struct FileRequest {
    static constexpr std::size_t max_slot = 64;

    bool load = false;
    Text<max_slot> slot;
};

/// Which way the top world last moved, and so how to draw it between ticks.
enum class Motion : std::uint8_t { still, forwards, backwards };

/// Sets a flag for as long as it lives.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag), was_(std::exchange(flag, true)) {}
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = was_; }

private:
    bool& flag_;
    bool was_;
};

/// The exception being handled, as an error.
[[nodiscard]] Error caught_error();

/// The result of `code`, or the exception that it threw.
template <class Code>
[[nodiscard]] Result<> guarded(Code&& code) {
    try {
        if constexpr (std::is_void_v<decltype(code())>) {
            code();
            return {};
        } else {
            return code();
        }
    } catch (...) {
        return fail(caught_error());
    }
}

/// The inside of a `Game`. Each group of functions is defined in the file named above it.
struct GameParts {
    GameParts(Game& owner, GameSettings given);

    [[nodiscard]] LiveScene& top() const { return *stack[depth - 1]; }
    [[nodiscard]] World& world() const { return *top().world; }

    /// Calls each of `hooks`, which may add to them meanwhile, and reports failures.
    template <class Hook, class... Arguments>
    void call(const std::deque<Hook>& hooks, Arguments&... arguments) {
        for (std::size_t index = 0, count = hooks.size(); index < count; ++index) {
            game.check(guarded([&] { return hooks[index](arguments...); }));
        }
    }

    // game.cpp
    [[nodiscard]] Result<> require_idle(std::string_view action) const;
    /// The same, and starts the game if need be.
    [[nodiscard]] Result<> require_started(std::string_view action) const;
    [[nodiscard]] Result<> take_error();

    // scenes.cpp
    [[nodiscard]] Result<std::shared_ptr<LiveScene>> make_scene(Name name, Name entrance);
    [[nodiscard]] Result<const Scene*> scene_named(Name name);
    bool request(StateChange kind, SceneName scene, const Transition& transition);
    void notify(StateEvent event);
    void advance_fade();
    void change_scene_if_due();
    void set_stack(const LiveScenes& from);

    // start.cpp
    [[nodiscard]] Result<> load_content();

    // ticking.cpp
    [[nodiscard]] Result<> prepare_to_step();
    [[nodiscard]] Result<> step_once();
    [[nodiscard]] Result<> tick(const InputFrame& frame);
    void simulate();
    void run_tick_hooks();

    // snapshots.cpp
    void reserve_history();
    [[nodiscard]] Result<> remember();
    [[nodiscard]] Result<> restore(const GameSnapshot& snapshot);
    void announce_jump();

    // saves.cpp
    [[nodiscard]] Result<> load(std::string_view bytes);
    void request_file(bool is_load, std::string_view slot);
    void serve_file_request();
    void conclude(Replay::FileEvent event);

    // recording.cpp
    [[nodiscard]] bool playing() const { return playback && status.ticks < playback->ticks(); }
    void replay_file_events();

    Game& game;
    GameSettings settings;
    std::map<Name, std::shared_ptr<void>> attachments;
    std::shared_ptr<Context> context;
    InputMapper mapper;
    Input input;
    GameState state;
    GameStatus& status;

    Registry<Scene> scenes{"scene"};
    /// The scenes that maps stand for, and that of the world the game is made with.
    Registry<Scene> map_scenes{"map"};
    Scene first_scene;
    LiveScenes stack;
    int depth = 0;

    std::deque<GameHook> start_hooks;
    std::deque<GameHook> tick_hooks;
    std::deque<GameHook> frame_hooks;
    std::deque<std::function<void(Progress)>> observers;
    std::array<std::deque<Game::Painter>, 3> painters;  ///< By `DrawStage`.
    std::deque<Game::ScenePainter> scene_painters;
    std::function<void(const World&, DrawList&, const CameraView&)> view_painter = draw_view;
    GameSound sound{settings, *context};
    SampleSource sample_source{settings.sample_rate,
                               [this](std::span<float> samples) { sound.mixer().mix(samples); }};

    Journal journal;
    History history;
    GameSnapshot scratch;
    std::vector<InputFrame> rollback_frames;
    std::uint64_t history_generation = 0;
    std::unique_ptr<Playback> playback;
    std::optional<FileRequest> file_request;

    FrameClock clock;
    double alpha = 1;
    Motion motion = Motion::still;
    std::unique_ptr<DrawList> picture_list;
    std::unique_ptr<CpuRenderer> picture_renderer;

    std::optional<Error> error;
    std::uint64_t content_hash = 0;
    std::size_t component_types = 0;
    bool content_loaded = false;
    bool busy = false;
    bool tick_hooks_due = false;
    bool resimulating = false;
    bool paused = false;
    bool quitting = false;
};

}  // namespace tw::detail
