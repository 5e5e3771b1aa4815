#include <tickwork/assets/file.hpp>
#include <tickwork/assets/json.hpp>
#include <tickwork/audio/mixer.hpp>
#include <tickwork/core/vocabulary.hpp>
#include <tickwork/input/controls.hpp>
#include <tickwork/world/variables.hpp>

#include "scene_spec.hpp"

namespace tw {
namespace {

constexpr std::size_t max_title = 200;
constexpr std::size_t max_path = 1024;
constexpr double max_side = 8192;
constexpr double max_rewind_ticks = 100'000;

/// The settings that one field description covers.
struct PlainSettings {
    Text<max_title> title;
    Vec2 size;
    Color background;
    Text<max_path> start;
    double rewind = 0;
    std::int32_t rewind_megabytes = 0;
    Text<max_path> demo;
    ScreenScaling scaling{};
    bool fullscreen = false;
    bool vsync = false;
    std::int32_t threads = 0;
    std::uint32_t max_variables = 0;
    std::int32_t max_commands = 0;
    std::int32_t max_tiles = 0;
    std::int32_t max_vertices = 0;
    std::int32_t max_passes = 0;
    Text<max_path> music;
    std::int32_t sample_rate = 0;
    std::int32_t max_voices = 0;
};

Description describe_plain() {
    using Plain = PlainSettings;
    // The most that a draw list takes, so that too much is found at load and not by the first frame.
    const auto limit = [](std::string doc, double most) {
        return FieldOptions{.doc = std::move(doc), .min = 1, .max = most};
    };
    return describe<Plain>("game", "A game's settings")
        .field("title", &Plain::title,
               {.doc = "Names the window and the saves; in a file, by default its folder's name"})
        .field("size", &Plain::size, {.doc = "In logical pixels", .min = 1, .max = max_side})
        .field("background", &Plain::background, {.doc = "Behind scenes with no colour of their own"})
        .field("start", &Plain::start, {.doc = "The first scene or map"})
        .field("rewind", &Plain::rewind, {.doc = "Seconds of the past to keep", .min = 0, .max = 600})
        .field("rewind_megabytes", &Plain::rewind_megabytes,
               {.doc = "The memory for them", .min = 1, .max = 4096})
        .field("demo", &Plain::demo, {.doc = "The replay to play where there is no display"})
        .field("scaling", &Plain::scaling,
               {.doc = "How the picture fills the window", .choices = {"integer", "fit", "stretch"}})
        .field("music", &Plain::music, {.doc = "The sound that loops in scenes that choose none"})
        .field("sample_rate", &Plain::sample_rate,
               {.doc = "Of the mixer, in hertz", .min = Mixer::lowest_rate, .max = Mixer::highest_rate})
        .field("max_voices", &Plain::max_voices,
               {.doc = "Sounds at once", .min = 1, .max = Mixer::most_voices})
        .field("fullscreen", &Plain::fullscreen, {.doc = "Whether the window opens so"})
        .field("vsync", &Plain::vsync, {.doc = "Waits for the display before each frame"})
        .field("threads", &Plain::threads, {.doc = "For the CPU renderer", .min = 1, .max = 64})
        .field("max_variables", &Plain::max_variables, {.doc = "Game variables", .min = 1, .max = 65536})
        .field("max_commands", &Plain::max_commands, limit("Visible sprites, glyphs and shapes", 0x1p22))
        .field("max_tiles", &Plain::max_tiles, limit("Visible cells of tile layers", 0x1p27))
        .field("max_vertices", &Plain::max_vertices, limit("Corners of visible polygons and lines", 0x1p24))
        .field("max_passes", &Plain::max_passes, {.doc = "Barriers in a frame", .min = 1, .max = 65536});
}

Result<PlainSettings> to_plain(const GameSettings& settings) {
    PlainSettings plain{.size = settings.size.as<double>(),
                        .background = settings.background,
                        .rewind = settings.rewind,
                        .rewind_megabytes = settings.rewind_megabytes,
                        .scaling = settings.scaling,
                        .fullscreen = settings.fullscreen,
                        .vsync = settings.vsync,
                        .threads = settings.threads,
                        .max_variables = settings.max_variables,
                        .max_commands = settings.draw_limits.max_commands,
                        .max_tiles = settings.draw_limits.max_tiles,
                        .max_vertices = settings.draw_limits.max_vertices,
                        .max_passes = settings.draw_limits.max_passes,
                        .sample_rate = settings.sample_rate,
                        .max_voices = settings.max_voices};
    if (settings.title.empty() || !plain.title.assign(settings.title)) {
        return fail(ErrorCode::invalid_argument, "'title' must have from 1 to {} bytes", max_title);
    }
    if (!plain.start.assign(settings.start) || !plain.demo.assign(settings.demo) ||
        !plain.music.assign(settings.music)) {
        return fail(ErrorCode::invalid_argument, "'start', 'demo' and 'music' can have at most {} bytes",
                    max_path);
    }
    return plain;
}

void from_plain(const PlainSettings& plain, GameSettings& settings) {
    settings.title = plain.title.view();
    settings.size = plain.size.as<int>();
    settings.background = plain.background;
    settings.start = plain.start.view();
    settings.rewind = plain.rewind;
    settings.rewind_megabytes = plain.rewind_megabytes;
    settings.demo = plain.demo.view();
    settings.music = plain.music.view();
    settings.sample_rate = plain.sample_rate;
    settings.max_voices = plain.max_voices;
    settings.scaling = plain.scaling;
    settings.fullscreen = plain.fullscreen;
    settings.vsync = plain.vsync;
    settings.threads = plain.threads;
    settings.max_variables = plain.max_variables;
    settings.draw_limits = {plain.max_commands, plain.max_tiles, plain.max_vertices, plain.max_passes};
}

Result<> write_plain(GameSettings& settings, const Field& field, const Value& value) {
    TW_LET(plain, to_plain(settings));
    Vocabulary no_names;
    TW_TRY(write_field(field, &plain, value, no_names));
    if (plain.size != plain.size.as<int>().as<double>()) {
        return fail(ErrorCode::bad_data, "'size' must be in whole pixels");
    }
    if (plain.title.view().empty()) return fail(ErrorCode::bad_data, "'title' cannot be empty");
    from_plain(plain, settings);
    return {};
}

Result<> write_flags(std::vector<std::string>& into, std::string_view set, const Member& member) {
    TW_LET(names, detail::read_names(member.key, member.value));
    Vocabulary trial;
    for (const std::string& name : names) TW_TRY(trial.add_flag(set, name));
    into = std::move(names);
    return {};
}

/// Tries each variable alone, so that each mistake gets its own line.
Result<> write_variables(GameSettings& settings, const Value& values) {
    if (!values.object()) {
        return fail(ErrorCode::bad_data, "'variables' must be an object, not {}", values.summary());
    }
    State memory;
    Variables trial(memory, settings.max_variables, "max_variables");
    Vocabulary names;
    Problems problems;
    for (const Member& member : values.members()) {
        if (Result<> written = trial.write(Value::Object{member}, names)) {
            settings.variables.set(member.key, member.value);
        } else {
            problems.add(detail::placed_in(settings, member.value, std::move(written).error()));
        }
    }
    return problems.result();
}

/// A scene with a mistake keeps its name, so that what refers to it is not reported too.
Result<> write_scenes(GameSettings& settings, const Value& specs) {
    const auto check = [&](const Value& some) {
        Registry<Scene> trial("scene");
        return detail::read_scenes(some, settings, trial);
    };
    Result<> outcome = check(specs);
    if (specs.object() || outcome) settings.scenes = specs;
    if (outcome) return outcome;
    for (const Member& scene : specs.members()) {
        if (!check(Value::Object{scene})) settings.scenes.set(scene.key, Value::Object());
    }
    return outcome;
}

/// Settings that others depend on, and so are read before them wherever they stand.
bool comes_first(const Member& member) {
    return member.key == "world" || member.key == "max_variables";
}

Result<> write_member(GameSettings& settings, const Description& plain, const Member& member) {
    const auto& [key, value] = member;
    if (const Field* field = plain.find(key)) return write_plain(settings, *field, value);
    if (key == "world") return settings.world.write(value, settings.file);
    if (key == "flags") return write_flags(settings.flags, "state", member);
    if (key == "layers") return write_flags(settings.layers, "layer", member);
    if (key == "variables") return write_variables(settings, value);
    if (key == "controls") {
        TW_TRY(Controls().apply(value, settings.file));
        settings.controls = value;
    } else if (key == "scenes") {
        return write_scenes(settings, value);
    } else if (WorldOptions().read().find(key)) {
        return fail(ErrorCode::bad_data, "'{}' belongs inside 'world'", key);
    } else if (key != "$schema") {
        std::vector<std::string> keys{"world", "flags", "layers", "variables", "controls", "scenes"};
        for (const Field& field : plain.fields) keys.push_back(field.name);
        return fail(unknown_name("setting", key, keys));
    }
    return {};
}

}  // namespace

Description GameSettings::describe() {
    Description description = describe_plain();
    if (const Result<PlainSettings> defaults = to_plain({})) {
        std::ranges::copy(std::as_bytes(std::span(&*defaults, 1)), description.defaults.begin());
    }
    return description;
}

Result<> GameSettings::validate() const {
    TW_LET(plain, to_plain(*this));
    TW_TRY(describe_plain().validate(&plain));
    TW_TRY(WorldOptions().write(world.read()));
    if (rewind * world.tick_rate > max_rewind_ticks) {
        return fail(ErrorCode::limit, "'rewind' asks for more than {} ticks", max_rewind_ticks);
    }
    return {};
}

Result<> GameSettings::write(const Value& values) {
    if (!values.object()) {
        Error error =
            make_error(ErrorCode::bad_data, "the settings must be an object, not {}", values.summary());
        return fail(detail::placed_in(*this, values, std::move(error)));
    }
    const Description plain = describe_plain();
    Problems problems;
    for (const bool first : {true, false}) {
        for (const Member& member : values.members()) {
            if (comes_first(member) != first) continue;
            if (Result<> written = write_member(*this, plain, member); !written) {
                problems.add(detail::placed_in(*this, member.value, std::move(written).error()));
            }
        }
    }
    return problems.result();
}

Result<GameSettings> GameSettings::read(const std::filesystem::path& path) {
    Problems problems;
    GameSettings settings = read_leniently(path, problems);
    TW_TRY(problems.result());
    return settings;
}

GameSettings GameSettings::read_leniently(const std::filesystem::path& path, Problems& problems) {
    std::error_code ignored;
    const std::filesystem::path source =
        std::filesystem::is_directory(path, ignored) ? path / "game.json" : path;
    GameSettings settings{.folder = source.has_parent_path() ? source.parent_path() : ".",
                          .file = source.lexically_normal().generic_string()};
    // Untitled games would otherwise share their saves.
    const std::string folder_name = std::filesystem::canonical(settings.folder, ignored).filename().string();
    if (!folder_name.empty() && folder_name.size() <= max_title) settings.title = folder_name;

    const auto parse = [&](const std::string& text) { return parse_json(text, {.file = settings.file}); };
    const auto write = [&](const Value& values) { return settings.write(values); };
    problems.check(read_file(source).and_then(parse).and_then(write));
    return settings;
}

}  // namespace tw
