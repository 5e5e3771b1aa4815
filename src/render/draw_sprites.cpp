// The calls of `DrawList` that draw a rectangle of an image.

#include "recorder.hpp"

namespace tw {
namespace {

using detail::DrawRecorder;
using detail::Style;

/// A part of an image and how to draw it, wherever it goes.
struct Picture {
    const Image& image;
    Recti source;
    Style style;
    Sampling sampling = Sampling::nearest;
};

/// The part of `image` that `source` names. It is empty if there is nothing to draw.
[[gnu::always_inline]] inline Recti checked_source(DrawRecorder& recorder, const Image& image,
                                                   const Recti& source) {
    if (!recorder.may_read(image)) return {};
    if (source == Recti{}) return {0, 0, image.width(), image.height()};
    if (source.empty()) return {};
    if (source.x < 0 || source.y < 0 || source.width > image.width() - source.x ||
        source.height > image.height() - source.y) [[unlikely]] {
        recorder.refuse("the source rectangle {}x{} at ({}, {}) is not inside its image of {}x{}",
                        source.width, source.height, source.x, source.y, image.width(), image.height());
        return {};
    }
    return source;
}

/// Draws texel for pixel, with the top left at `corner` on the target.
[[gnu::always_inline]] inline void add_copy(DrawRecorder& recorder, const Picture& picture, Vec2 corner,
                                            bool flip_x, bool flip_y) {
    constexpr int reach = 2 * max_target_side;
    const Recti& source = picture.source;
    const Recti whole{detail::pixel_edge(corner.x, -reach, reach),
                      detail::pixel_edge(corner.y, -reach, reach), source.width, source.height};
    const Recti box = whole.intersection(recorder.clip);
    if (box.empty()) return;
    DrawCommand* command = recorder.add(DrawKind::copy, box, picture.style);
    if (!command) return;

    const int cut_x = flip_x ? whole.right() - box.right() : box.x - whole.x;
    const int cut_y = flip_y ? whole.bottom() - box.bottom() : box.y - whole.y;
    const ImageMasks* masks = picture.image.masks();
    command->image = &picture.image;
    command->source = {static_cast<std::uint16_t>(source.x + cut_x),
                       static_cast<std::uint16_t>(source.y + cut_y)};
    command->flags.set(DrawFlag::flip_x, flip_x);
    command->flags.set(DrawFlag::flip_y, flip_y);
    command->flags.set(DrawFlag::opaque, masks && masks->opaque() && picture.style.hides());
}

/// True if `to_target` at most moves and mirrors, and so that sampling would give a plain copy.
bool is_copy(const Affine& to_target, Sampling sampling) {
    // Less than this moves no texel of the largest image noticeably.
    constexpr double slack = 1e-9;
    const auto near = [](double a, double b) { return std::abs(a - b) < slack; };
    const bool unit = near(std::abs(to_target.x_axis.x), 1) && near(to_target.x_axis.y, 0) &&
                      near(std::abs(to_target.y_axis.y), 1) && near(to_target.y_axis.x, 0);
    const Vec2 origin = to_target.origin;
    return unit && (sampling == Sampling::nearest ||
                    (near(origin.x, std::round(origin.x)) && near(origin.y, std::round(origin.y))));
}

/// `to_target` maps the source's pixels, counted from its top left.
[[gnu::noinline]] void add_transformed(DrawRecorder& recorder, const Picture& picture,
                                       const Affine& to_target) {
    const Rect bounds = to_target.bounds(Rect::between({}, picture.source.size().as<double>()));
    if (is_copy(to_target, picture.sampling)) {
        add_copy(recorder, picture, bounds.position(), to_target.x_axis.x < 0, to_target.y_axis.y < 0);
        return;
    }
    const Recti box = detail::covered_pixels(bounds, recorder.clip);
    if (box.empty()) return;
    const std::optional<TexelMap> map = detail::texel_map(to_target, box);
    if (!map) return;
    DrawCommand* command =
        recorder.add(DrawKind::mapped, box, picture.style, MappedImage{*map, picture.source});
    if (!command) return;
    command->image = &picture.image;
    command->flags.set(DrawFlag::smooth, picture.sampling == Sampling::smooth);
}

/// Maps the pixels of a source of `size` to where `options` put them.
Affine placement(const SpriteOptions& options, Vec2i size) {
    const Affine flipped{
        {options.flip_x ? -1.0 : 1.0, 0},
        {0, options.flip_y ? -1.0 : 1.0},
        Vec2i{options.flip_x ? size.x : 0, options.flip_y ? size.y : 0}.as<double>() - options.pivot};
    return Affine::from(options.position, options.angle, options.scale) * flipped;
}

/// True if `options` and then `outer` neither scale nor turn. One sum is cheaper than seven comparisons.
bool only_moves(const SpriteOptions& options, const Affine& outer) {
    const auto distance = [](Vec2 a, Vec2 b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); };
    const double change = distance(outer.x_axis, {1, 0}) + distance(outer.y_axis, {0, 1}) +
                          distance(options.scale, {1, 1}) + std::abs(options.angle);
    return change == 0 && options.sampling == Sampling::nearest;
}

[[gnu::always_inline]] inline void add_sprite(DrawRecorder& recorder, const Image& image,
                                              const SpriteOptions& options, const Affine& outer) {
    const Picture picture{image, checked_source(recorder, image, options.source),
                          detail::style_of(options, options.tint), options.sampling};
    if (picture.source.empty() || picture.style.invisible()) return;
    if (only_moves(options, outer)) {
        add_copy(recorder, picture, options.position - options.pivot + outer.origin, options.flip_x,
                 options.flip_y);
    } else {
        add_transformed(recorder, picture, outer * placement(options, picture.source.size()));
    }
}

/// Sprites that differ only in place and source, as glyphs do, share one style.
void add_copies(DrawRecorder& recorder, const Image& image, const SpriteArrays& arrays,
                const SpriteOptions& shared) {
    const Style style = detail::style_of(shared, shared.tint);
    if (style.invisible()) return;
    for (std::size_t index = 0; index < arrays.positions.size(); ++index) {
        const Recti& wanted = arrays.sources.empty() ? shared.source : arrays.sources[index];
        const Recti source = checked_source(recorder, image, wanted);
        const Vec2 corner = shared.position + arrays.positions[index] - shared.pivot + recorder.view.origin;
        add_copy(recorder, {image, source, style}, corner, shared.flip_x, shared.flip_y);
    }
}

/// Where the three slices of one axis begin and end, in the image and in the view.
struct Slices {
    std::array<int, 4> from;
    std::array<double, 4> to;
};

Slices slice(int source, int source_size, int before, int after, double start, double size) {
    // Edges that do not fit share the room.
    const double squeeze = before + after > size ? size / (before + after) : 1;
    return {{source, source + before, source + source_size - after, source + source_size},
            {start, start + before * squeeze, start + size - after * squeeze, start + size}};
}

bool border_fits(int before, int after, int size) {
    return before >= 0 && after >= 0 && before <= size - after;
}

}  // namespace

void DrawList::sprite(const Image& image, const SpriteOptions& options) {
    add_sprite(*recorder_, image, options, recorder_->view);
}

void DrawList::sprite(const Image& image, const Affine& transform, const SpriteOptions& options) {
    add_sprite(*recorder_, image, options, recorder_->view * transform);
}

void DrawList::sprites(const Image& image, const SpriteArrays& arrays, const SpriteOptions& shared) {
    const std::size_t count = arrays.positions.size();
    for (const std::size_t size : {arrays.sources.size(), arrays.scales.size(), arrays.angles.size(),
                                   arrays.tints.size(), arrays.sort_ys.size()}) {
        if (size == 0 || size == count) continue;
        recorder_->refuse("an array of {} values does not match the {} positions of its sprites", size,
                          count);
        return;
    }
    const bool alike =
        arrays.scales.empty() && arrays.angles.empty() && arrays.tints.empty() && arrays.sort_ys.empty();
    if (alike && only_moves(shared, view())) {
        add_copies(*recorder_, image, arrays, shared);
        return;
    }
    SpriteOptions options = shared;
    for (std::size_t index = 0; index < count; ++index) {
        options.position = shared.position + arrays.positions[index];
        if (!arrays.sources.empty()) options.source = arrays.sources[index];
        if (!arrays.scales.empty()) options.scale = arrays.scales[index];
        if (!arrays.angles.empty()) options.angle = arrays.angles[index];
        if (!arrays.tints.empty()) options.tint = arrays.tints[index];
        if (!arrays.sort_ys.empty()) options.sort_y = arrays.sort_ys[index];
        add_sprite(*recorder_, image, options, recorder_->view);
    }
}

void DrawList::nine_slice(const Image& image, const Rect& area, const NineSliceOptions& options) {
    const Recti source = checked_source(*recorder_, image, options.source);
    const Style style = detail::style_of(options, options.tint);
    if (source.empty() || area.empty() || style.invisible()) return;
    const SliceBorder& border = options.border;
    if (!border_fits(border.left, border.right, source.width) ||
        !border_fits(border.top, border.bottom, source.height)) {
        recorder_->refuse("a nine-slice's border of {}, {}, {} and {} does not fit its source of {}x{}",
                          border.left, border.top, border.right, border.bottom, source.width, source.height);
        return;
    }

    const Slices columns = slice(source.x, source.width, border.left, border.right, area.x, area.width);
    const Slices rows = slice(source.y, source.height, border.top, border.bottom, area.y, area.height);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const Recti from = Recti::between({columns.from[column], rows.from[row]},
                                              {columns.from[column + 1], rows.from[row + 1]});
            const Rect to =
                Rect::between({columns.to[column], rows.to[row]}, {columns.to[column + 1], rows.to[row + 1]});
            if (from.empty() || to.empty()) continue;
            const Affine stretch{{to.width / from.width, 0}, {0, to.height / from.height}, to.position()};
            add_transformed(*recorder_, {image, from, style, options.sampling}, view() * stretch);
        }
    }
}

void DrawList::scanlines(const Image& image, Recti area, std::span<const Scanline> rows,
                         const ScanlineOptions& options) {
    if (area.empty()) return;
    if (rows.size() != static_cast<std::size_t>(area.height)) {
        recorder_->refuse("an area {} pixels high needs as many scanlines, not {}", area.height, rows.size());
        return;
    }
    const Recti source = checked_source(*recorder_, image, {});
    const Recti box = detail::covered_pixels(area.as<double>(), clip());
    if (source.empty() || box.empty()) return;

    // Whole repeats change nothing, and would cost the floats their precision.
    const auto reduced = [&](Vec2 point) {
        if (!options.wrap) return point.as<float>();
        return Vec2{std::fmod(point.x, source.width), std::fmod(point.y, source.height)}.as<float>();
    };
    for (int y = box.y; y < box.bottom(); ++y) {
        const Scanline& row = rows[y - area.y];
        const Style style = detail::style_of(options, row.tint);
        const Vec2 first = row.start + row.step * (box.x + detail::sample_offset - area.x);
        if (!detail::is_placeable(first) || !detail::is_placeable(row.step) || style.invisible()) continue;
        const Vec2f origin = reduced(first);
        const Vec2f step = reduced(row.step);
        const MappedImage mapped{{{origin.x, step.x, 0}, {origin.y, step.y, 0}}, source};
        DrawCommand* command = recorder_->add(DrawKind::mapped, {box.x, y, box.width, 1}, style, mapped);
        if (!command) return;
        command->image = &image;
        command->flags.set(DrawFlag::smooth, options.sampling == Sampling::smooth);
        command->flags.set(DrawFlag::wrap, options.wrap);
    }
}

}  // namespace tw
