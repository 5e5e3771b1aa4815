#include "session.hpp"

#include <tickwork/app/app.hpp>
#include <tickwork/app/schemas.hpp>
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/gif_writer.hpp>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/assets/json.hpp>
#include <tickwork/game/loop.hpp>
#include <tickwork/game/replay.hpp>
#include <tickwork/platform/window.hpp>
#include <tickwork/render/draw_list.hpp>

#include "crash_report.hpp"
#include "watch.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

/// How long a run goes on that has no window, no replay and no count of ticks.
constexpr double unattended_seconds = 10;
constexpr double gif_frames_per_second = 30;

/// Finds now, rather than after an hour's play, that a file has nowhere to go.
Result<> check_destination(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        return fail(make_error(ErrorCode::io, "cannot write: it is a folder").at("{}", path.string()));
    }
    if (!path.has_parent_path() || fs::is_directory(path.parent_path(), ignored)) return {};
    return fail(make_error(ErrorCode::io, "cannot write: its folder does not exist").at("{}", path.string()));
}

Result<> check_options(const RunOptions& options) {
    if (options.ticks.value_or(0) < 0) {
        return fail(ErrorCode::invalid_argument, "cannot run for {} ticks", options.ticks.value_or(0));
    }
    const std::array<std::string, 2> renderers{"cpu", "gpu"};
    if (!options.renderer.empty() && !std::ranges::contains(renderers, options.renderer)) {
        return fail(unknown_name("renderer", options.renderer, renderers));
    }
    for (const fs::path& path : {options.record, options.screenshot, options.gif})
        TW_TRY(check_destination(path));
    return {};
}

Result<> prepare(Game& game, const RunOptions& options) {
    if (!options.record.empty()) TW_TRY(game.record(options.hash_period));
    if (!options.replay.empty()) {
        TW_LET(replay, Replay::read(options.replay));
        if (options.ignore_hashes) replay.hash_period = 0;
        TW_TRY(game.play(std::move(replay)));
    }
    if (options.watch) detail::watch_files(game);
    return {};
}

std::optional<std::int64_t> ticks_to_run(const Game& game, const RunOptions& options, bool has_window) {
    if (options.ticks) return options.ticks;
    if (!options.replay.empty()) return game.replay_ticks_left();
    if (has_window) return std::nullopt;
    const auto ticks = static_cast<std::int64_t>(unattended_seconds * game.settings().world.tick_rate);
    game.context().log.write(LogLevel::warning,
                             "with no window this stops after {} ticks; --ticks sets how many", ticks);
    return ticks;
}

Result<> run_in_window(Game& game, Device& window, std::optional<std::int64_t> ticks, GifWriter* gif) {
    LoopOptions loop{.ticks = ticks};
    if (gif != nullptr) {
        loop.after_render = [gif](Renderer& renderer, double seconds) {
            return renderer.read_frame().and_then([&](ImageView frame) { return gif->add(frame, seconds); });
        };
    }
    return run_loop(game, window, loop);
}

/// As fast as it goes, drawing only what the GIF needs.
Result<> run_without_window(Game& game, std::int64_t ticks, GifWriter* gif) {
    const double rate = game.settings().world.tick_rate;
    const auto ticks_per_frame = static_cast<std::int64_t>(std::ceil(rate / gif_frames_per_second));
    const auto add_frame = [&](ImageView frame) {
        return gif->add(frame, static_cast<double>(ticks_per_frame) / rate);
    };
    TW_TRY(game.step(0));
    for (std::int64_t tick = 0; tick < ticks && !game.quitting(); ++tick) {
        TW_TRY(game.advance(1 / rate, 1));
        if (gif != nullptr && tick % ticks_per_frame == 0) TW_TRY(game.picture().and_then(add_frame));
    }
    if (gif != nullptr && ticks == 0) TW_TRY(game.picture().and_then(add_frame));
    return {};
}

Result<ImageView> last_frame(Game& game, Device* window) {
    if (window == nullptr) return game.picture();
    DrawList list(game.settings().draw_limits);
    TW_TRY(game.draw(list));
    TW_TRY(window->renderer().render(list));
    return window->renderer().read_frame();
}

/// What `name` is now, as `--expect` writes it.
Result<Value> expected_subject(const Game& game, const std::string& name) {
    const Vocabulary& vocabulary = game.context().vocabulary();
    std::vector<std::string> known{"scene"};
    for (const Variables* variables : {&game.variables(), &game.world().variables()}) {
        if (variables->find(Name(name)) != nullptr) {
            TW_TRY(game.context().vocabulary().intern(name));
            return variables->read(vocabulary)[name];
        }
        for (const Variables::Variable& each : variables->all())
            known.emplace_back(vocabulary.text(each.name));
    }
    if (name == "scene") return Value(game.scene_text());
    return fail(unknown_name("variable", name, known).at("--expect"));
}

Result<> check_expectation(const Game& game, const std::string& expectation) {
    const std::size_t equals = std::min(expectation.find('='), expectation.size());
    const std::string wanted = expectation.substr(std::min(equals + 1, expectation.size()));
    TW_LET(found, expected_subject(game, expectation.substr(0, equals)));
    const Value parsed = found.text() ? Value(wanted) : parse_json(wanted).value_or(Value());
    if (found.number() ? found.number() == parsed.number() : found == parsed) return {};
    return fail(ErrorCode::diverged, "expected {}, but after {} ticks it is {}", expectation, game.ticks(),
                to_string(found));
}

/// Whether the game itself stopped, rather than what plays or films it.
bool is_crash(const Error& error) {
    return error.code() != ErrorCode::diverged && error.code() != ErrorCode::io;
}

}  // namespace

Result<std::unique_ptr<Device>> detail::open_window_if_any(Game& game, const RunOptions& options) {
    TW_TRY(check_options(options));
    const GameSettings& settings = game.settings();
    const Log& log = game.context().log;
    if (options.headless) {
        if (options.renderer == "gpu") log.write(LogLevel::warning, "with no window the CPU draws");
        return nullptr;
    }
    DeviceOptions wanted{.title = settings.title,
                         .picture = {settings.size, settings.threads, settings.draw_limits},
                         .renderer = options.renderer,
                         .scaling = settings.scaling,
                         .fullscreen = settings.fullscreen,
                         .vsync = settings.vsync};
    std::error_code ignored;
    if (const fs::path pads = settings.folder / "gamecontrollerdb.txt"; fs::exists(pads, ignored)) {
        TW_LET(mappings, read_file(pads));
        wanted.pad_mappings = std::move(mappings);
    }
    Result<std::unique_ptr<Device>> window = open_window(wanted);
    if (window || window.error().code() != ErrorCode::device) return window;
    log.write(LogLevel::warning, "running with no window: {}", window.error().text());
    return nullptr;
}

Result<> detail::run_session(Game& game, const RunOptions& options, Device* window) {
    const LogTail log(game.context().log);
    TW_TRY(prepare(game, options));
    std::optional<GifWriter> gif;
    if (!options.gif.empty()) {
        TW_LET(opened, GifWriter::open(options.gif, game.size()));
        gif = std::move(opened);
    }

    const std::optional<std::int64_t> ticks = ticks_to_run(game, options, window != nullptr);
    GifWriter* const film = gif ? &*gif : nullptr;
    const Result<> played = window != nullptr ? run_in_window(game, *window, ticks, film)
                                              : run_without_window(game, ticks.value_or(0), film);

    // The files are written after a failure too, when they are of most use.
    Problems problems;
    if (!played)
        problems.add(is_crash(played.error()) ? report_crash(game, played.error(), log) : played.error());
    for (const std::string& expectation : options.expect) {
        if (played) problems.check(check_expectation(game, expectation));
    }
    if (gif) problems.check(gif->finish());
    if (!options.record.empty()) {
        problems.check(
            game.recording().and_then([&](const Replay& replay) { return replay.write(options.record); }));
    }
    if (!options.screenshot.empty()) {
        const auto write = [&](ImageView frame) { return write_png(options.screenshot, frame); };
        problems.check(last_frame(game, window).and_then(write));
    }
    return problems.result();
}

Result<> run(Game& game, const RunOptions& options) {
    if (options.check) return check_game(game);
    if (!options.schema.empty()) return write_schemas(game, options.schema);
    TW_TRY(game.start());
    TW_LET(window, detail::open_window_if_any(game, options));
    return detail::run_session(game, options, window.get());
}

std::string run_summary(const Game& game, const RunOptions& options) {
    if (options.check) return "no problems found";
    if (!options.schema.empty()) return std::format("wrote schemas to {}", options.schema.string());
    return std::format("ticks={} hash={:016x}", game.ticks(), game.hash());
}

}  // namespace tw
