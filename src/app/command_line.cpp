// The only file that knows CLI11.
#include <tickwork/app/command.hpp>

#include <tickwork/core/version.hpp>

#include <CLI/CLI.hpp>

#include "commands.hpp"

namespace tw {
namespace {

/// CLI11 would read a leading zero as octal, and name its own types in errors.
CLI::Validator count_up_to(std::int64_t most) {
    const auto check = [most](std::string& text) {
        std::int64_t count = -1;
        const char* const end = text.data() + text.size();
        if (std::from_chars(text.data(), end, count).ptr != end || count < 0 || count > most) {
            return "'" + text + "' is not a whole number from 0 to " + std::to_string(most);
        }
        text = std::to_string(count);
        return std::string();
    };
    return {check, ""};
}

void add_file(CLI::App& app, const std::string& name, std::filesystem::path& into, const std::string& help) {
    const auto store = [&into](const std::string& text) {
        const char* const caller = std::getenv(detail::caller_folder_variable);
        into = std::filesystem::path(caller != nullptr ? caller : "") / text;
    };
    app.add_option_function<std::string>(name, store, help)->type_name("FILE");
}

void add_run_options(CLI::App& app, RunOptions& options) {
    const auto store_ticks = [&options](std::int64_t ticks) { options.ticks = ticks; };
    app.add_flag("--headless", options.headless, "Run with no window or sound, as fast as possible");
    app.add_option_function<std::int64_t>("--ticks", store_ticks, "Stop after this many ticks")
        ->transform(count_up_to(std::numeric_limits<std::uint32_t>::max()))
        ->type_name("N");
    app.add_option("--renderer", options.renderer, "By default the best there is")
        ->check(CLI::IsMember({"cpu", "gpu"}));
    add_file(app, "--record", options.record, "Write a replay of the run");
    add_file(app, "--replay", options.replay, "Play a replay, comparing its hashes");
    add_file(app, "--screenshot", options.screenshot, "Write the last frame as a PNG");
    add_file(app, "--gif", options.gif, "Write the run as a GIF");
    app.add_option("--hash-period", options.hash_period, "Ticks between a recording's hashes; 0 for none")
        ->transform(count_up_to(std::numeric_limits<int>::max()))
        ->type_name("N");
    app.add_flag("--ignore-hashes", options.ignore_hashes, "Play only a replay's input");
    const auto has_equals = [](const std::string& text) {
        return text.contains('=') ? "" : "write NAME=VALUE";
    };
    app.add_option("--expect", options.expect,
                   "Fail unless a variable, or the scene, ends so; may be repeated")
        ->check(has_equals)
        ->allow_extra_args(false)
        ->type_name("NAME=VALUE");
    app.add_flag("--check", options.check, "Do not run; load everything and list every mistake");
    app.add_flag("--watch", options.watch, "Pick up images, specs and maps as they are saved");
}

void add_render_options(CLI::App& app, detail::RenderRequest& request) {
    app.add_option("MAP", request.map, "A Tiled map or world")->required();
    app.add_option("-o,--output", request.output, "The PNG to write")->required()->type_name("FILE");
    app.add_option("--region", request.region, "In map pixels; by default what Tiled draws")
        ->delimiter(',')
        ->expected(4)
        ->allow_extra_args(false)
        ->type_name("X,Y,W,H");
    app.add_option("--hide-layer", request.hidden, "Leave out a layer or a group; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
}

/// The status to exit with if there is nothing to do, which has been explained.
std::optional<int> parse(CLI::App& app, std::span<const std::string> arguments) {
    std::vector<std::string> last_first(arguments.rbegin(), arguments.rend());
    if (!last_first.empty()) last_first.pop_back();
    try {
        app.parse(last_first);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_success : exit_bad_usage;
    }
}

}  // namespace

std::expected<RunOptions, int> parse_run_options(std::span<const std::string> arguments,
                                                 RunOptions defaults) {
    CLI::App app("A Tickwork game", arguments.empty() ? "game" : arguments.front());
    add_run_options(app, defaults);
    add_file(app, "--schema", defaults.schema,
             "Do not run; write JSON Schemas and Tiled types into this folder");
    if (const auto status = parse(app, arguments)) return std::unexpected(*status);
    return defaults;
}

int run_command(std::span<const std::string> arguments, const CommandHost& host) {
    const std::string path_help = "A game's folder, or one map, sprite or character";
    std::string path = host.demo.string();
    std::string language = "data";
    detail::PackRequest pack_request;
    RunOptions options;
    detail::RenderRequest render_request;

    CLI::App app("A deterministic, rewindable 2D game engine", "tickwork");
    app.set_version_flag("--version", "tickwork " + version());
    app.require_subcommand(0, 1);

    CLI::App& run = *app.add_subcommand("run", "Play a game, fly over a map, or preview a sprite");
    run.add_option("PATH", path, path_help)->required();
    add_run_options(run, options);

    CLI::App& render = *app.add_subcommand("render", "Draw a map as Tiled exports it");
    add_render_options(render, render_request);

    CLI::App& check = *app.add_subcommand("check", "Load everything and list every mistake");
    check.add_option("PATH", path, path_help)->required();

    CLI::App& schema = *app.add_subcommand("schema", "Write JSON Schemas and Tiled types for a game");
    schema.add_option("PATH", path, "A game's folder")->required();
    add_file(schema, "-o,--output", options.schema, "The folder to write to; by default the game's schemas");

    CLI::App& show = *app.add_subcommand("demo", "Play a game or, with no display, write a GIF of its demo");
    show.add_option("PATH", path, "A game's folder");
    add_run_options(show, options);

    CLI::App& start = *app.add_subcommand("new", "Make a small game to start from");
    start.add_option("DIR", path, "A new or empty folder")->required();
    start.add_option("--lang", language, "By default data, which needs no code")
        ->check(CLI::IsMember({"data", "cpp", "python"}));

    CLI::App& pack = *app.add_subcommand("pack", "Make a folder that plays a game with nothing installed");
    pack.add_option("PATH", path, "A game's folder")->required();
    add_file(pack, "-o,--output", pack_request.output, "A new or empty folder; by default the game's pack");
    add_file(pack, "--program", pack_request.program,
             "The executable or script; by default build/game or main.py");

    if (const auto status = parse(app, arguments)) return *status;
    pack_request.game = path;
    if (start.parsed()) return detail::command_new(path, language, host);
    if (pack.parsed()) return detail::command_pack(pack_request, host);
    if (run.parsed() || (show.parsed() && options.check)) return detail::command_run(path, options);
    if (render.parsed()) return detail::command_render(render_request);
    if (check.parsed()) return detail::command_run(path, {.check = true});
    if (schema.parsed()) return detail::command_schema(path, options.schema);
    if (show.parsed()) return detail::command_demo(path, options);
    std::cerr << app.help();
    return exit_bad_usage;
}

}  // namespace tw
