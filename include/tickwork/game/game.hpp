#pragma once

#include <tickwork/game/camera.hpp>
#include <tickwork/game/scene.hpp>
#include <tickwork/game/settings.hpp>
#include <tickwork/input/input.hpp>
#include <tickwork/world/world.hpp>

#include <array>
#include <functional>
#include <memory>

namespace tw {

class InputMapper;
class Mixer;
struct Replay;
struct SampleSource;

namespace detail {
struct GameParts;
struct LiveScene;

/// Where a moment lies in the record of a game's input.
struct JournalMark {
    std::size_t changes = 0;
    std::size_t hashes = 0;
    std::size_t files = 0;
    std::uint64_t checksum = 0;
    bool lost = false;
};
}  // namespace detail

/// The newest save format that this build reads, and the one it writes.
inline constexpr int save_format = 1;

/// What the top world is told, on the next tick, of a `save_later` or a `load_later`.
namespace topics {
inline constexpr Name saved = "saved";
inline constexpr Name save_failed = "save_failed";
inline constexpr Name loaded = "loaded";
inline constexpr Name load_failed = "load_failed";
}  // namespace topics

/// A game's code: any callable of `()` or `(Game&)` that returns nothing or a `Result<>`.
class GameHook {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, GameHook> &&
                 (std::is_invocable_v<Callable&> || std::is_invocable_v<Callable&, Game&>))
    GameHook(Callable callable)
        : function_([callable = std::move(callable)](Game& game) mutable {
              if constexpr (std::is_invocable_v<Callable&, Game&>) {
                  return outcome(callable, game);
              } else {
                  return outcome(callable);
              }
          }) {}

    [[nodiscard]] Result<> operator()(Game& game) const { return function_(game); }

private:
    template <class Callable, class... Arguments>
    static Result<> outcome(Callable& callable, Arguments&... arguments) {
        if constexpr (std::is_void_v<std::invoke_result_t<Callable&, Arguments&...>>) {
            callable(arguments...);
            return {};
        } else {
            return callable(arguments...);
        }
    }

    std::function<Result<>(Game&)> function_;
};

/// Where an `on_draw` hook draws.
enum class DrawStage : std::uint8_t {
    world,    ///< Over the top scene's world, in its coordinates, once for each camera.
    screen,   ///< Over every scene, in the screen's pixels.
    overlay,  ///< The same, and over fades too.
};

/// How the game came to its present state.
enum class Progress : std::uint8_t {
    ticked,       ///< By a tick.
    resimulated,  ///< By a tick of a rollback or a seek, which should not be heard.
    jumped,       ///< By a restore, a rewind or a load.
};

/// Measured over the last half second of `Game::advance` calls.
struct FrameStats {
    double frames_per_second = 0;
    double ticks_per_second = 0;
    double longest_frame = 0;  ///< In seconds.
    /// These two are totals. Time is dropped when a stall is too long to catch up with.
    std::int64_t frames = 0;
    double dropped_seconds = 0;
};

/// A whole game at one moment, good only for the game that made it. Reusing one reuses its buffers.
struct GameSnapshot {
    StateSnapshot state;
    /// The scenes from the bottom up, which it keeps alive, and the states of their worlds.
    std::array<std::shared_ptr<detail::LiveScene>, max_scene_depth> stack;
    std::array<WorldSnapshot, max_scene_depth> worlds;
    detail::JournalMark mark;
};

/// A stack of scenes, with input, variables and a past. Only the top scene's world ticks.
class Game {
public:
    /// Adds components, systems and hooks to a game that has no world yet.
    using Part = std::function<Result<>(Game&)>;
    using Painter = std::function<void(DrawList&)>;
    /// Is given the scene's world, and how far it is shown between its last two ticks.
    using ScenePainter = std::function<void(const World&, DrawList&, double)>;

    /// A game with only `parts`. `make_game` gives one with the stock parts.
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(GameSettings settings = {},
                                                            std::span<const Part> parts = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    [[nodiscard]] const GameSettings& settings() const;
    [[nodiscard]] Vec2i size() const { return settings().size; }
    [[nodiscard]] Context& context() const;
    /// The top scene's world. It changes with the scene.
    [[nodiscard]] World& world() const;
    /// Values that carry from scene to scene, and rewind and save with the game.
    [[nodiscard]] Variables& variables() const;
    /// Leaves only the variables of the settings, as they began.
    [[nodiscard]] Result<> reset_variables();
    /// This tick's input. Reading an action that does not exist makes the tick fail.
    [[nodiscard]] const Input& input() const;
    /// The world point under the mouse.
    [[nodiscard]] Vec2 pointer() const;
    /// Feed it events, change its controls, or inject actions.
    [[nodiscard]] InputMapper& mapper() const;

    /// Defines a component type for every world, present and future.
    template <Component T>
    [[nodiscard]] Result<> define(ComponentOptions options = {}) {
        TW_TRY(context().define<T>(options));
        adopt_components();
        return {};
    }
    /// Makes room in the present worlds for what the context has gained. Each tick does this first.
    void adopt_components();

    /// Expires with the game. For code in the context, which a world can keep for longer.
    [[nodiscard]] std::weak_ptr<Game> weak() const { return life_; }
    /// Keeps an object until the game's end.
    void attach(Name key, std::shared_ptr<void> object);
    /// What was attached under `key`, which must be a `T`; or null.
    template <class T>
    [[nodiscard]] T* attachment(Name key) const {
        return static_cast<T*>(find_attachment(key));
    }

    // Hooks. They are code, not state: they never rewind and do not prevent saving.

    /// Runs once, in `start`, when the specs have been read and before recipes are compiled.
    void on_start(GameHook hook);
    /// Runs in every tick, after the behaviours and before physics.
    void on_tick(GameHook hook);
    void on_draw(Painter painter, DrawStage stage = DrawStage::screen);
    /// Draws over each visible scene, under those above it, in the screen's pixels.
    void on_draw_scene(ScenePainter painter);
    /// Runs after every tick and every jump. It must not change the state.
    void on_progress(std::function<void(Progress)> observer);
    /// Runs at the start of every `advance`, even while paused. It is outside the simulation.
    void on_frame(GameHook hook);
    /// The same, but only once in every `seconds` of real time.
    void on_interval(double seconds, GameHook hook);
    /// Replaces how a world is drawn through one camera, which by default is `draw_view`.
    void set_view_painter(std::function<void(const World&, DrawList&, const CameraView&)> painter);
    /// What a device should play while it runs this game.
    [[nodiscard]] SampleSource& sample_source() const;

    /// For hooks that cannot return errors: a failure becomes the result of the running or the next `step` or
    /// `draw`. True if there was none.
    template <class T>
    bool check(const Result<T>& result) {
        if (!result) [[unlikely]]
            report(result.error());
        return result.has_value();
    }
    void report(const Error& error);

    // Scenes. A change takes effect after this tick or, outside one, before the next. While one is waiting,
    // others are ignored and return false. If the scene cannot be loaded, `step` fails and the stack stays.

    /// Register scenes here. A map's name works without that.
    [[nodiscard]] Registry<Scene>& scenes() const;
    bool go_to(SceneName scene, const Transition& transition = {});
    bool push(SceneName scene, const Transition& transition = {});
    /// Popping the only scene quits.
    bool pop(const Transition& transition = {});
    /// Enters the top scene afresh, by the same entrance unless another is given.
    bool restart(const Transition& transition = {});
    /// The scene of this name, or one that shows the map of this name, which is loaded.
    [[nodiscard]] Result<const Scene*> find_scene(std::string_view name);

    [[nodiscard]] int depth() const;
    /// The name of the scene that is `below` under the top; none for the first world, or past the bottom.
    [[nodiscard]] Name scene(int below = 0) const;
    /// The same as text.
    [[nodiscard]] std::string_view scene_text(int below = 0) const;
    /// That scene's world, or null. Once the game is gone, it stands alone.
    [[nodiscard]] std::shared_ptr<World> shared_world(int below = 0) const;
    [[nodiscard]] Name entrance() const;
    [[nodiscard]] bool changing_scene() const;

    // Running

    /// Reads the folder's specs and enters the first scene, reporting every mistake. The first tick does this
    /// if need be. Later calls only carry out a waiting change of scene.
    [[nodiscard]] Result<> start();
    /// Runs ticks on the mapper's input or a replay's, until one fails or quits. While the `rewind` action is
    /// held in a game that keeps its past, each goes one tick back instead.
    [[nodiscard]] Result<> step(std::int64_t ticks = 1);
    /// Runs one tick on this input.
    [[nodiscard]] Result<> step(const InputFrame& frame);
    /// For a loop: runs the ticks that fall in `seconds` of real time, but no more than `max_ticks`, and says
    /// how many those were. Of a stall, only a quarter of a second is caught up with.
    [[nodiscard]] Result<int> advance(double seconds, int max_ticks = std::numeric_limits<int>::max());
    /// Begins `list` and adds the game's picture, as far between its last two ticks as `advance` has come.
    [[nodiscard]] Result<> draw(DrawList& list);
    /// The picture, drawn on the CPU. It is good until the next call.
    [[nodiscard]] Result<ImageView> picture();

    /// Hands the mixer the music, the loops and the sounds of the ticks since the last call. `advance` ends
    /// with this; a host that calls `step` calls it once a frame. Ticks run again between two calls repeat no
    /// sound.
    [[nodiscard]] Result<> present_sound();
    /// For volumes, and for a host or a test to pull samples from. It is outside the simulation, so in a tick
    /// use `World::play`.
    [[nodiscard]] Mixer& mixer() const;

    /// Ticks since the start. A restore or a rewind changes it; a load does not.
    [[nodiscard]] std::int64_t ticks() const;
    /// True in a tick or a draw, where the game cannot step, snapshot, restore, save or load.
    [[nodiscard]] bool busy() const;
    [[nodiscard]] bool resimulating() const;
    [[nodiscard]] const FrameStats& frame_stats() const;
    /// While paused, `advance` runs no ticks; `step` still does.
    void set_paused(bool paused);
    [[nodiscard]] bool paused() const;
    /// Ends `step` and the loop after this tick. Both forget it when they next begin.
    void quit();
    [[nodiscard]] bool quitting() const;

    // Snapshots and the past

    [[nodiscard]] Result<> snapshot(GameSnapshot& into) const;
    [[nodiscard]] Result<GameSnapshot> snapshot() const;
    /// Runs no scene's hooks and does not allocate. On failure nothing changes.
    [[nodiscard]] Result<> restore(const GameSnapshot& snapshot);
    [[nodiscard]] std::uint64_t hash() const;
    /// Visits what `hash` is made of, by name.
    void hash_parts(FunctionRef<void(std::string_view, std::uint64_t)> visit) const;

    /// How many ticks back `rewind` and `rollback` can go now.
    [[nodiscard]] std::int64_t past_ticks() const;
    /// Goes back by up to `ticks`, and says how far that was.
    [[nodiscard]] Result<std::int64_t> rewind(std::int64_t ticks = 1);
    /// Runs the last `ticks` again. `correct` is given the number of each, from 1, and may change its input.
    [[nodiscard]] Result<> rollback(std::int64_t ticks, FunctionRef<void(std::int64_t, InputFrame&)> correct);

    // Replays

    /// Input is always kept, up to a limit. This lifts the limit, and keeps hashes every `hash_period` ticks
    /// unless that is zero. Call it before the first tick.
    [[nodiscard]] Result<> record(int hash_period = 1);
    /// The run so far, less what was rewound.
    [[nodiscard]] Result<Replay> recording() const;
    /// Takes input from `replay` until it ends; call it before the first tick. A tick whose hashes differ
    /// fails as `diverged`. If they do not apply to this game, it logs why and returns false.
    [[nodiscard]] Result<bool> play(Replay replay);
    /// Ticks of the replay that are still to come.
    [[nodiscard]] std::int64_t replay_ticks_left() const;
    /// Goes to the moment after a tick of the replay, forwards or back.
    [[nodiscard]] Result<> seek(std::int64_t tick);
    /// Identifies the game's files as `start` found them.
    [[nodiscard]] std::uint64_t content_hash() const;

    // Saves. A load that fails changes nothing.

    [[nodiscard]] Result<std::string> save_bytes() const;
    [[nodiscard]] Result<> load_bytes(std::string_view bytes);
    /// A slot is a plain name, which becomes a file in `data_folder`.
    [[nodiscard]] Result<> save(std::string_view slot = "quick") const;
    [[nodiscard]] Result<> load(std::string_view slot = "quick");
    [[nodiscard]] bool has_save(std::string_view slot = "quick") const;
    /// For use in a tick: each happens after it and any change of scene. A failure is logged and sent as a
    /// message, and does not stop the game.
    void save_later(std::string_view slot = "quick");
    void load_later(std::string_view slot = "quick");
    [[nodiscard]] Result<std::filesystem::path> data_folder() const;

    /// The engine's own view of the game.
    [[nodiscard]] detail::GameParts& parts() const { return *parts_; }

private:
    explicit Game(GameSettings settings);
    [[nodiscard]] void* find_attachment(Name key) const;

    std::unique_ptr<detail::GameParts> parts_;
    /// It owns nothing.
    std::shared_ptr<Game> life_{this, [](Game*) {}};
};

/// Draws `world` as one camera sees it, leaving the list's view and clip set for that.
void draw_view(const World& world, DrawList& list, const CameraView& view);

}  // namespace tw
