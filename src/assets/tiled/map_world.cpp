#include <tickwork/assets/json.hpp>

#include <charconv>
#include <regex>

#include "tiled/map_reader.hpp"

namespace tw::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_pattern_size = 256;
constexpr std::size_t max_patterns = 64;

std::vector<std::string> files_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error)) {
        names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

std::regex compile(std::string_view pattern) {
    auto syntax = std::regex::ECMAScript;
#ifdef __GLIBCXX__
    // Otherwise a pattern such as (a*)*b backtracks for ever. Other libraries throw when it does.
    syntax |= std::regex_constants::__polynomial;
#endif
    return {pattern.begin(), pattern.end(), syntax};
}

void add_matches(const Node& pattern, std::span<const std::string> names, MapWorld& world) {
    const Node source = pattern["regexp"].required();
    if (source.text().size() > max_pattern_size) {
        return source.report(
            make_error(ErrorCode::limit, "a pattern has at most {} characters", max_pattern_size));
    }
    const std::regex expression = compile(source.text());
    if (expression.mark_count() != 2) return source.report("a pattern must capture two numbers, x and y");

    const auto axis = [&](const std::string& digits, std::string_view multiplier, std::string_view offset) {
        int index = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), index);
        const double pixels =
            index * pattern[multiplier].number(1, pixel_range) + pattern[offset].number(0, pixel_range);
        return static_cast<int>(std::clamp(pixels, pixel_range.min, pixel_range.max));
    };
    for (const std::string& name : names) {
        std::smatch match;
        if (!std::regex_search(name, match, expression)) continue;
        world.maps.push_back(
            {path_beside(pattern.file().path, name),
             {axis(match[1], "multiplierX", "offsetX"), axis(match[2], "multiplierY", "offsetY")}});
    }
}

}  // namespace

Result<MapWorld> read_map_world(Sources& sources, std::string_view path) {
    Problems problems;
    TW_LET(text, sources.text(path));
    const std::string shown = sources.shown(path);
    TW_LET(value, parse_json(text, {.file = shown}));
    const ParsedFile file{std::string(path), shown, std::move(value), &problems};
    const Node root(file);
    if (!root["maps"] && !root["patterns"])
        root.report("this is not a Tiled world: it has no 'maps' or 'patterns'");

    MapWorld world;
    for (const Node entry : root["maps"].items()) {
        world.maps.push_back({entry["fileName"].required().path(),
                              {entry["x"].integer(0, pixel_range), entry["y"].integer(0, pixel_range)}});
    }

    const Node patterns = root["patterns"];
    if (patterns.value().items().size() > max_patterns) {
        patterns.report(make_error(ErrorCode::limit, "more than the limit of {} patterns", max_patterns));
    } else if (patterns) {
        const std::vector<std::string> names = files_in(fs::path(shown).parent_path());
        for (const Node pattern : patterns.items()) {
            try {
                add_matches(pattern, names, world);
            } catch (const std::regex_error& error) {
                pattern["regexp"].report("the pattern is not a regular expression: {}", error.what());
            }
        }
    }
    TW_TRY(problems.result());
    return world;
}

}  // namespace tw::detail
