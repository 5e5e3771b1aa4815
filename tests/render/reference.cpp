#include "reference.hpp"

#include <cmath>

namespace tw::test {
namespace {

constexpr double sample_offset = 0.5 - 1.0 / 1024;

int channel(Pixel pixel, int index) {
    return static_cast<int>(pixel >> 8 * index & 255);
}

/// `value * factor / 255`, by way of a fraction with fifteen bits.
int times(int value, int factor) {
    return (value * (factor * 257 / 2) + 16384) / 32768;
}

template <class Function>
Pixel from_channels(Function value) {
    Pixel pixel = 0;
    for (int index = 0; index < 4; ++index)
        pixel |= static_cast<Pixel>(std::clamp(value(index), 0, 255)) << 8 * index;
    return pixel;
}

Pixel tinted(Pixel texel, Pixel tint) {
    if (texel == 0 || tint == ~Pixel{0}) return texel;
    return from_channels([&](int index) { return times(channel(texel, index), channel(tint, index)); });
}

Pixel blended(Pixel source, Pixel under, Blend blend) {
    return from_channels([&](int index) {
        const int s = channel(source, index);
        const int d = channel(under, index);
        const int clear = 255 - channel(source, 3);
        if (blend == Blend::add) return s + d;
        if (blend == Blend::screen) return s + times(d, 255 - s);
        if (blend == Blend::multiply) return times(d, s + clear) + times(s, 255 - channel(under, 3));
        return s + times(d, clear);
    });
}

Pixel mixed(Pixel from, Pixel to, float fraction) {
    const auto weight = static_cast<int>(std::floor(fraction * 256 + 0.5F));
    return from_channels([&](int index) {
        return (channel(from, index) * (256 - weight) + channel(to, index) * weight + 128) / 256;
    });
}

int texel_index(float coordinate, int size, bool wrap) {
    const auto extent = static_cast<float>(size);
    if (wrap) coordinate -= std::floor(coordinate / extent) * extent;
    return static_cast<int>(std::clamp(coordinate, 0.0F, extent - 1));
}

Pixel sample(const DrawCommand& command, const Recti& source, float u, float v) {
    const bool wrap = command.flags.has(DrawFlag::wrap);
    const auto texel = [&](float x, float y) {
        return command.image->view().at(source.x + texel_index(x, source.width, wrap),
                                        source.y + texel_index(y, source.height, wrap));
    };
    if (!command.flags.has(DrawFlag::smooth)) return texel(u, v);
    const float left = std::floor(u - 0.5F);
    const float top = std::floor(v - 0.5F);
    const float across = u - 0.5F - left;
    return mixed(mixed(texel(left, top), texel(left + 1, top), across),
                 mixed(texel(left, top + 1), texel(left + 1, top + 1), across), v - 0.5F - top);
}

Vec2f look(const TexelMap& map, Vec2f offset) {
    return {map.u.at(offset.x, offset.y), map.v.at(offset.x, offset.y)};
}

Pixel copied(const DrawCommand& command, int x, int y) {
    const PixelBox& box = command.box;
    return command.image->view().at(
        command.source.x + (command.flags.has(DrawFlag::flip_x) ? box.right - 1 - x : x - box.left),
        command.source.y + (command.flags.has(DrawFlag::flip_y) ? box.bottom - 1 - y : y - box.top));
}

Pixel mapped(const DrawCommand& command, const MappedImage& image, Vec2f offset) {
    const Vec2f point = look(image.map, offset);
    const bool inside = Rectf::between({}, image.source.size().as<float>()).contains(point);
    return inside || command.flags.has(DrawFlag::wrap) ? sample(command, image.source, point.x, point.y) : 0;
}

Pixel tiled(const TileBlock& block, Vec2f offset) {
    const Vec2f point = look(block.map, offset);
    const Vec2i size = block.tile_size;
    if (!Rectf::between({}, scaled(block.count, size).as<float>()).contains(point)) return 0;
    const Vec2i texel = point.as<int>();
    const GridCell cell = block.cells[texel.y / size.y * block.count.x + texel.x / size.x];
    const GridTile* tile = block.tile(cell);
    if (!tile) return 0;
    int x = cell & cell_flip_x ? size.x - 1 - texel.x % size.x : texel.x % size.x;
    int y = cell & cell_flip_y ? size.y - 1 - texel.y % size.y : texel.y % size.y;
    if (block.transposes(cell)) std::swap(x, y);
    return tile->image()->view().at(tile->source().x + x, tile->source().y + y);
}

bool is_inside(const EllipseShape& ellipse, int x, int y) {
    const double distance = length(ellipse.to_disc.point({x + sample_offset, y + sample_offset}));
    return distance < 1 && distance >= ellipse.hole;
}

bool is_inside(const DrawFrame& frame, EdgeRange range, int x, int y) {
    int winding = 0;
    for (const ShapeEdge& edge : frame.edges.subspan(range.first, range.count)) {
        const bool crosses_row = edge.top <= y && y < edge.bottom;
        if (crosses_row && edge.x + edge.slope * (y - edge.top) - sample_offset <= x) winding += edge.winding;
    }
    return winding != 0;
}

Pixel shaded(const DrawCommand& command, const ShadedTriangle& triangle, Vec2f offset) {
    const Pixel shade = from_channels([&](int index) {
        return texel_index(triangle.color[index].at(offset.x, offset.y) + 0.5F, 256, false);
    });
    if (!command.image) return shade;
    const Vec2f point = look(triangle.map, offset);
    return tinted(sample(command, Recti::between({}, command.image->size()), point.x, point.y), shade);
}

/// What the command puts on a pixel of its box, before its colour.
Pixel source_pixel(const DrawFrame& frame, const DrawCommand& command, int x, int y) {
    constexpr Pixel white = ~Pixel{0};
    const Vec2f offset = Vec2i{x - command.box.left, y - command.box.top}.as<float>();
    switch (command.kind) {
        case DrawKind::fill: return white;
        case DrawKind::copy: return copied(command, x, y);
        case DrawKind::mapped: return mapped(command, frame.detail<MappedImage>(command), offset);
        case DrawKind::tiles: return tiled(frame.detail<TileBlock>(command), offset);
        case DrawKind::ellipse: return is_inside(frame.detail<EllipseShape>(command), x, y) ? white : 0;
        case DrawKind::polygon: return is_inside(frame, frame.detail<EdgeRange>(command), x, y) ? white : 0;
        case DrawKind::triangle: break;
    }
    const auto& triangle = frame.detail<ShadedTriangle>(command);
    return is_inside(frame, triangle.edges, x, y) ? shaded(command, triangle, offset) : 0;
}

void draw_command(const DrawFrame& frame, const DrawCommand& command, Pixel writable, Image& target) {
    for (int y = command.box.top; y < command.box.bottom; ++y) {
        Pixel* row = target.row(y);
        for (int x = command.box.left; x < command.box.right; ++x) {
            const Pixel source = tinted(source_pixel(frame, command, x, y), command.color);
            if (source != 0)
                row[x] = (blended(source, row[x], command.blend) & writable) | (row[x] & ~writable);
        }
    }
}

}  // namespace

Image draw_reference(const DrawFrame& frame) {
    Image target(frame.size);
    for (const DrawPass& pass : frame.passes) {
        if (pass.canvas) continue;
        const std::array open{pass.channels.red, pass.channels.green, pass.channels.blue, true};
        const Pixel writable = from_channels([&](int index) { return open[index] ? 255 : 0; });
        if (pass.clear) std::ranges::fill(target.pixels(), *pass.clear);
        for (const DrawCommand& command : pass.commands) draw_command(frame, command, writable, target);
    }
    return target;
}

}  // namespace tw::test
