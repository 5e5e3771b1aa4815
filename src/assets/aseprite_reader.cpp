#include "spec_readers.hpp"

namespace tw::detail {
namespace {

constexpr NumberRange place_range{-(1 << 20), 1 << 20};
constexpr NumberRange size_range{0, 1 << 20};
constexpr NumberRange index_range{0, 0x7fffffff};

Vec2i read_point(const Node& node) {
    return {node["x"].required().integer(0, place_range), node["y"].required().integer(0, place_range)};
}

Vec2i read_size(const Node& node) {
    return {node["w"].required().integer(1, size_range), node["h"].required().integer(1, size_range)};
}

Recti read_rectangle(const Node& node) {
    const Vec2i corner = read_point(node);
    return Recti::between(corner, corner + read_size(node));
}

std::shared_ptr<const Image> read_image(const Node& root, Sources& sources) {
    const Node named = root["meta"]["image"];
    const std::string_view own = root.file().path;
    std::string path = named.path();
    if (named.text().empty()) {
        std::string_view stem = stem_of(own);
        if (stem.ends_with(".sprite")) stem = stem_of(stem);
        path = path_beside(own, std::string(stem) + ".png");
    } else if (!sources.exists(path)) {
        // An export can name its image by where it was on the artist's machine.
        const std::string beside = path_beside(own, path.substr(path.rfind('/') + 1));
        if (sources.exists(beside)) path = beside;
    }
    auto image = sources.image(path);
    return named.check(image) ? std::move(*image) : nullptr;
}

SpriteFrame read_frame(const Node& node, std::size_t index, const Image* image) {
    constexpr double default_milliseconds = 100;
    SpriteFrame frame;
    if (!node["frame"].required()) return frame;
    if (node["rotated"].flag()) {
        node.report(make_error(ErrorCode::unsupported,
                               "frame {} is rotated; export the sheet without rotation", index));
    }
    frame.source = read_rectangle(node["frame"]);
    if (const Node trim = node["spriteSourceSize"]) {
        // Inner padding makes the frame larger than what was kept of the canvas, evenly on each side.
        const Recti kept = read_rectangle(trim);
        const Vec2i padding = (frame.source.size() - kept.size()) / 2;
        frame.offset = kept.position();
        if (padding.x > 0 && padding.x == padding.y) frame.source = frame.source.grown(-padding.x);
    }
    frame.size = node["sourceSize"] ? read_size(node["sourceSize"]) : frame.source.size();
    frame.pivot = frame.size.as<double>() / 2;
    frame.duration = node["duration"].number(default_milliseconds, {1, 1e9}) / 1000;

    const Recti whole = image ? Recti{0, 0, image->width(), image->height()} : frame.source;
    if (frame.source.empty() || whole.intersection(frame.source) != frame.source) {
        node["frame"].report(
            "frame {} is empty or outside the image, which is {}x{}; export both files again", index,
            whole.width, whole.height);
    }
    return frame;
}

void read_frames(const Node& frames, SpriteSheet& sheet) {
    const std::size_t count = frames.value().items().size() + frames.value().members().size();
    if (count == 0) return frames.report("the export has no frames");
    if (count > max_sprite_frames) {
        return frames.report(
            make_error(ErrorCode::limit, "more than the limit of {} frames", max_sprite_frames));
    }
    const auto add = [&](const Node& frame) {
        sheet.frames.push_back(read_frame(frame, sheet.frames.size(), sheet.image.get()));
    };
    if (frames.value().list()) {
        std::ranges::for_each(frames.items(), add);
    } else {
        std::ranges::for_each(frames.members(), add);
    }
}

void read_tags(const Node& tags, SpriteSheet& sheet) {
    // A tag's "repeat" is written as text.
    const ParsedFile loose{tags.file().path, tags.file().shown, tags.value(), tags.file().problems, true};
    std::size_t total_steps = 0;
    for (const Node tag : Node(loose).items()) {
        const std::string_view name = tag["name"].required().text();
        const int first = tag["from"].required().integer(0, index_range);
        const int last = tag["to"].required().integer(0, index_range);
        if (std::cmp_greater_equal(std::max(first, last), sheet.frames.size())) {
            tag.report("the tag '{}' runs from frame {} to {}, but only {} were exported", name, first, last,
                       sheet.frames.size());
        } else if (total_steps <= max_sprite_steps) {
            add_animation(sheet, name, steps_between(sheet, first, last), tag, total_steps);
        }
    }
}

SpriteSlice read_slice(const Node& node) {
    SpriteSlice slice{.name = std::string(node["name"].text())};
    for (const Node key : node["keys"].items()) {
        slice.keys.push_back({
            .frame = static_cast<std::uint32_t>(key["frame"].integer(0, index_range)),
            .bounds = read_rectangle(key["bounds"]),
            .center = key["center"] ? std::optional(read_rectangle(key["center"])) : std::nullopt,
            .pivot = key["pivot"] ? std::optional(read_point(key["pivot"])) : std::nullopt,
        });
    }
    std::ranges::stable_sort(slice.keys, {}, &SpriteSlice::Key::frame);
    return slice;
}

/// Aseprite has no pivot but a slice's, so the first slice that has one gives the frames theirs.
void apply_slice_pivot(SpriteSheet& sheet) {
    const auto slice = std::ranges::find_if(
        sheet.slices, [](const SpriteSlice& each) { return !each.keys.empty() && each.keys.front().pivot; });
    if (slice == sheet.slices.end()) return;
    for (std::uint32_t index = 0; index < sheet.frames.size(); ++index) {
        const SpriteSlice::Key* const key = slice->at(index);
        if (key && key->pivot)
            sheet.frames[index].pivot = (key->bounds.position() + *key->pivot).as<double>();
    }
}

}  // namespace

bool is_aseprite_export(const Value& root) {
    return root.find("frames") && (root.find("meta") || !root.find("image"));
}

SpriteSheet read_aseprite(const Node& root, Sources& sources) {
    SpriteSheet sheet{.image = read_image(root, sources)};
    read_frames(root["frames"], sheet);
    if (const Node tags = root["meta"]["frameTags"]) read_tags(tags, sheet);
    for (const Node slice : root["meta"]["slices"].items()) sheet.slices.push_back(read_slice(slice));
    apply_slice_pivot(sheet);
    return sheet;
}

}  // namespace tw::detail
