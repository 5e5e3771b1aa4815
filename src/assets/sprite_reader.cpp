// Sprite specs: grids, and the wrappers of Aseprite exports.
#include <tickwork/assets/json.hpp>

#include "spec_readers.hpp"

namespace tw::detail {
namespace {

constexpr NumberRange pivot_range{-1e6, 1e6};
constexpr NumberRange gap_range{0, Image::max_side};
constexpr NumberRange fps_range{0.001, 1000};
constexpr NumberRange duration_range{0.001, 1000};
constexpr double default_fps = 10;

std::vector<SpriteFrame> cut_grid(const Node& root, const Image& image) {
    const Node size_node = root["frame_size"];
    const Vec2i size = size_node.whole_vector(image.size(), {1, Image::max_side});
    const Vec2i margin = root["margin"].whole_vector({}, gap_range);
    const Vec2i spacing = root["spacing"].whole_vector({}, gap_range);
    const Vec2i step = size + spacing;
    const int columns = std::max(0, (image.width() - margin.x + spacing.x) / step.x);
    const int places = columns * std::max(0, (image.height() - margin.y + spacing.y) / step.y);
    if (places == 0) {
        size_node.report("no frame of {}x{} fits in the image, which is {}x{}", size.x, size.y, image.width(),
                         image.height());
        return {};
    }
    const int count = root["frame_count"].integer(places, {1, static_cast<double>(places)});
    if (std::cmp_greater(count, max_sprite_frames)) {
        size_node.report(make_error(ErrorCode::limit, "more than the limit of {} frames", max_sprite_frames));
        return {};
    }

    const SpriteFrame first{.source = {margin.x, margin.y, size.x, size.y},
                            .size = size,
                            .pivot = size.as<double>() / 2,
                            .duration = 1 / root["fps"].number(default_fps, fps_range)};
    std::vector<SpriteFrame> frames(count, first);
    for (int index = 0; index < count; ++index) {
        frames[index].source.x += index % columns * step.x;
        frames[index].source.y += index / columns * step.y;
    }
    return frames;
}

std::vector<AnimationStep> read_steps(const Node& animation, const SpriteSheet& sheet) {
    const NumberRange frame_range{0, static_cast<double>(sheet.frames.size() - 1)};
    std::vector<AnimationStep> steps;
    if (const Node frames = animation["frames"]) {
        if (animation["from"] || animation["to"]) frames.report("give either 'frames', or 'from' and 'to'");
        for (const Node frame : frames.items()) {
            const auto index = static_cast<std::uint32_t>(frame.integer(0, frame_range));
            steps.push_back({index, sheet.frames[index].duration});
        }
        if (frames.value() == Value(Value::List()))
            frames.report("the animation '{}' has no frames", animation.key());
    } else {
        steps = steps_between(sheet, animation["from"].integer(0, frame_range),
                              animation["to"].integer(static_cast<int>(frame_range.max), frame_range));
    }

    if (const Node fps = animation["fps"]) {
        const double duration = 1 / fps.number(default_fps, fps_range);
        for (AnimationStep& step : steps) step.duration = duration;
    }
    if (const Node durations = animation["durations"]) {
        const auto items = durations.items();
        if (animation["fps"]) durations.report("give either 'fps' or 'durations'");
        if (items.size() != steps.size())
            durations.report("there are {} durations for {} frames", items.size(), steps.size());
        for (auto [step, item] : std::views::zip(steps, items))
            step.duration = item.number(1, duration_range);
    }
    return steps;
}

SpriteSheet read_grid(const Node& root, Sources& sources) {
    root.allow_only(
        {"image", "frame_size", "frame_count", "margin", "spacing", "pivot", "fps", "animations", "default"});
    SpriteSheet sheet;
    if (const Node file = root["image"].required(); file.value().text()) {
        if (auto image = sources.image(file.path()); file.check(image)) sheet.image = std::move(*image);
    } else {
        std::ignore = file.text();
    }
    if (sheet.image) sheet.frames = cut_grid(root, *sheet.image);
    return sheet;
}

SpriteSheet read_wrapped_export(const Node& root, Sources& sources) {
    root.allow_only({"aseprite", "pivot", "animations", "default"});
    const Node reference = root["aseprite"];
    const std::string path = reference.path();
    auto value = read_spec(sources, path);
    if (!reference.check(value)) return {};
    if (!is_aseprite_export(*value)) {
        reference.report("'{}' is not Aseprite's JSON export", sources.shown(path));
        return {};
    }
    const ParsedFile file{path, sources.shown(path), std::move(*value), root.file().problems};
    return read_aseprite(Node(file), sources);
}

/// A spec's animations come first, so they are the default and hide an export's tags of the same name.
void add_spec_animations(const Node& animations, SpriteSheet& sheet) {
    std::vector<SpriteAnimation> tags = std::exchange(sheet.animations, {});
    std::size_t total_steps = 0;
    for (const Node animation : animations.members()) {
        animation.allow_only({"frames", "from", "to", "fps", "durations", "direction", "repeat"});
        if (sheet.frames.empty() || total_steps > max_sprite_steps) continue;
        add_animation(sheet, animation.key(), read_steps(animation, sheet), animation, total_steps);
    }
    // Tools reorder an object's keys, which must not change the default.
    std::vector<std::pair<std::uint32_t, SpriteAnimation>> by_start;
    for (SpriteAnimation& each : std::exchange(sheet.animations, {})) {
        by_start.emplace_back(std::ranges::min(each.frames()), std::move(each));
    }
    std::ranges::sort(by_start, {},
                      [](const auto& each) { return std::tie(each.first, each.second.name()); });
    std::ranges::move(std::views::values(by_start), std::back_inserter(sheet.animations));
    std::ranges::move(tags, std::back_inserter(sheet.animations));
}

void choose_default(const Node& name, SpriteSheet& sheet) {
    const auto chosen = std::ranges::find(sheet.animations, name.text(), &SpriteAnimation::name);
    if (chosen != sheet.animations.end()) {
        std::rotate(sheet.animations.begin(), chosen, chosen + 1);
    } else if (!sheet.frames.empty()) {
        std::vector<std::string> names;
        for (const SpriteAnimation& animation : sheet.animations) names.push_back(animation.name());
        name.report(unknown_name("animation", name.text(), names));
    }
}

}  // namespace

Result<Value> read_spec(Sources& sources, std::string_view path) {
    const std::string shown = sources.shown(path);
    if (is_raw_aseprite(path)) return fail(raw_aseprite_error(shown));
    TW_LET(text, sources.text(path));
    auto root = parse_json(text, {.file = shown});
    if (!root) {
        // Only Aseprite may repeat a key: it names frames by a pattern that need not tell them apart.
        auto lenient = parse_json(text, {.file = shown, .repeated_keys = true});
        return lenient && is_aseprite_export(*lenient) ? lenient : root;
    }
    if (!root->object()) {
        return fail(
            make_error(ErrorCode::bad_data, "a spec must be an object in braces, not {}", root->summary())
                .at("{}:{}", shown, root->line));
    }
    std::erase_if(*root->object(), [](const Member& member) { return member.key == "$schema"; });
    return root;
}

std::vector<AnimationStep> steps_between(const SpriteSheet& sheet, int first, int last) {
    std::vector<AnimationStep> steps;
    for (int index = std::min(first, last); index <= std::max(first, last); ++index) {
        steps.push_back({static_cast<std::uint32_t>(index), sheet.frames[index].duration});
    }
    if (first > last) std::ranges::reverse(steps);
    return steps;
}

void add_animation(SpriteSheet& sheet, std::string_view name, std::span<const AnimationStep> steps,
                   const Node& settings, std::size_t& total_steps) {
    constexpr NumberRange repeat_range{0, 1e6};
    const std::size_t direction =
        settings["direction"].choice({"forward", "reverse", "pingpong", "pingpong_reverse"});
    const int repeats = settings["repeat"].integer(0, repeat_range);
    total_steps += steps.size();
    if (total_steps > max_sprite_steps) {
        settings.report(make_error(ErrorCode::limit,
                                   "the animations have more than the limit of {} steps in all",
                                   max_sprite_steps));
    } else if (!steps.empty()) {
        sheet.animations.emplace_back(std::string(name), steps, static_cast<PlayDirection>(direction),
                                      repeats);
    }
}

SpriteSheet read_sprite(const Node& root, Sources& sources) {
    SpriteSheet sheet;
    if (is_aseprite_export(root.value())) {
        sheet = read_aseprite(root, sources);
    } else {
        sheet = root["aseprite"] ? read_wrapped_export(root, sources) : read_grid(root, sources);
        if (root["pivot"]) {
            const Vec2 pivot = root["pivot"].vector({}, pivot_range);
            for (SpriteFrame& frame : sheet.frames) frame.pivot = pivot;
        }
        add_spec_animations(root["animations"], sheet);
        if (root["default"]) choose_default(root["default"], sheet);
    }
    if (sheet.animations.empty() && !sheet.frames.empty()) {
        sheet.animations.emplace_back("", steps_between(sheet, 0, static_cast<int>(sheet.frames.size()) - 1));
    }
    return sheet;
}

}  // namespace tw::detail
