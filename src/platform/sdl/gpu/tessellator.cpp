#include "tessellator.hpp"

namespace tw::detail {
namespace {

/// The CPU samples just short of each pixel's centre, by less than a GPU resolves. Moving figures by this
/// much, which every GPU does resolve, makes it settle ties the same way.
constexpr double tie_break = 1.0 / 128;

/// The part of `source` that nearest sampling may reach without straying into the texels beside it.
Rect nearest_reach(const Recti& source, const TexelMap& map) {
    // A GPU moves corners by up to half of its 256 steps to a pixel, and may round a coordinate as much.
    constexpr double half_step = 1.0 / 512;
    const auto margin = [](const Gradient& texels) {
        return std::min(0.25, (std::abs(texels.per_x) + std::abs(texels.per_y) + 0.125) * half_step);
    };
    const Vec2 before{margin(map.u), margin(map.v)};
    const Vec2 after = before + Vec2{half_step, half_step};
    return Rect::between(source.position().as<double>() + before,
                         (source.position() + source.size()).as<double>() - after);
}

Vec2 clamped(Vec2 point, const Rect& area) {
    return {std::clamp(point.x, area.x, area.right()), std::clamp(point.y, area.y, area.bottom())};
}

/// The point of the target at which the command's gradients have their origin.
Vec2 gradient_origin(const DrawCommand& command) {
    const double offset = command.flags.has(DrawFlag::smooth) ? 0.5 : 0.5 + tie_break;
    return {command.box.left + offset, command.box.top + offset};
}

/// Maps the target's pixels to what `map` counts.
Affine to_affine(const DrawCommand& command, const TexelMap& map) {
    return Affine{{map.u.per_x, map.v.per_x}, {map.u.per_y, map.v.per_y}, {map.u.origin, map.v.origin}} *
           Affine{.origin = -gradient_origin(command)};
}

/// Maps the pixels of a cell, from its top left, to those of its tile's image.
Affine cell_to_texels(const TileBlock& block, GridCell cell, const GridTile& tile) {
    Affine turn;
    if (cell & cell_flip_x) {
        turn.x_axis.x = -1;
        turn.origin.x = block.tile_size.x;
    }
    if (cell & cell_flip_y) {
        turn.y_axis.y = -1;
        turn.origin.y = block.tile_size.y;
    }
    if (block.transposes(cell)) turn = Affine{{0, 1}, {1, 0}, {}} * turn;
    turn.origin += tile.source().position().as<double>();
    return turn;
}

SDL_FPoint to_point(Vec2f point) {
    return {point.x, point.y};
}

}  // namespace

SDL_BlendMode to_sdl(Blend blend) {
    const auto mode = [](SDL_BlendFactor source, SDL_BlendFactor under, SDL_BlendFactor under_alpha) {
        return SDL_ComposeCustomBlendMode(source, under, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                          under_alpha, SDL_BLENDOPERATION_ADD);
    };
    constexpr SDL_BlendFactor one = SDL_BLENDFACTOR_ONE;
    constexpr SDL_BlendFactor clearness = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    switch (blend) {
        case Blend::add: return mode(one, one, one);
        case Blend::multiply: return mode(SDL_BLENDFACTOR_DST_COLOR, clearness, clearness);
        case Blend::screen: return mode(one, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, clearness);
        case Blend::alpha: break;
    }
    return SDL_BLENDMODE_BLEND_PREMULTIPLIED;
}

SDL_FColor to_sdl(Pixel color) {
    const auto channel = [color](int shift) { return static_cast<float>(color >> shift & 255) / 255; };
    return {channel(0), channel(8), channel(16), channel(24)};
}

void Tessellator::add(const DrawFrame& frame, const DrawCommand& command) {
    switch (command.kind) {
        case DrawKind::fill:
        case DrawKind::ellipse:
        case DrawKind::polygon: add_shape(frame, command); break;
        case DrawKind::copy: add_copy(command); break;
        case DrawKind::mapped: add_mapped(command, frame.detail<MappedImage>(command)); break;
        case DrawKind::tiles: add_tiles(command, frame.detail<TileBlock>(command)); break;
        case DrawKind::triangle: add_triangle(command, frame.detail<ShadedTriangle>(command)); break;
    }
}

bool Tessellator::use(const TexturePlace& place, const DrawCommand& command) {
    if (!place.texture) return false;
    const bool smooth = command.image && command.flags.has(DrawFlag::smooth);
    batch_.set_state(
        {place.texture, to_sdl(command.blend), smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST});
    place_ = place;
    return true;
}

void Tessellator::add_shape(const DrawFrame& frame, const DrawCommand& command) {
    if (!use(textures_.white(), command)) return;
    const Vec2f white = place_.coordinates({0.5, 0.5});
    const SDL_FColor color = to_sdl(command.color);
    // A rectangle for each run gives exactly the CPU's pixels, whatever the figure.
    const auto add_run = [&](int y, int left, int right) {
        batch_.add({left, y, right - left, 1}, Rectf::between(white, white), color);
    };
    if (command.kind == DrawKind::fill) {
        batch_.add(command.box.rectangle(), Rectf::between(white, white), color);
    } else {
        scanner_.scan(frame, command, command.box.top, command.box.bottom, add_run);
    }
}

void Tessellator::add_copy(const DrawCommand& command) {
    if (!use(textures_.find(*command.image), command)) return;
    const Recti area = command.box.rectangle();
    const Vec2i source{command.source.x, command.source.y};
    Vec2f from = place_.coordinates(source.as<double>());
    Vec2f to = place_.coordinates((source + area.size()).as<double>());
    if (command.flags.has(DrawFlag::flip_x)) std::swap(from.x, to.x);
    if (command.flags.has(DrawFlag::flip_y)) std::swap(from.y, to.y);
    batch_.add(area, Rectf::between(from, to), to_sdl(command.color));
}

void Tessellator::add_mapped(const DrawCommand& command, const MappedImage& mapped) {
    const bool wrap = command.flags.has(DrawFlag::wrap);
    if (!use(textures_.find(*command.image, wrap), command)) return;
    const Rect source = mapped.source.as<double>();
    const Affine to_texels = Affine{.origin = source.position()} * to_affine(command, mapped.map);
    const Convex box(command.box.rectangle().as<double>());
    if (wrap) {
        // SDL repeats a texture whose coordinates leave it. Starting a whole repeat on ensures that they do.
        constexpr double endless = 1e12;
        add_textured(box, Affine{.origin = source.size()} * to_texels, Rect{}.grown(endless), command.color);
        return;
    }
    const auto add_part = [&](const Rect& part, const Rect& reach) {
        Convex figure = box;
        figure.keep_within(to_texels, part);
        add_textured(figure, to_texels, reach, command.color);
    };
    if (!command.flags.has(DrawFlag::smooth)) {
        add_part(source, nearest_reach(mapped.source, mapped.map));
        return;
    }
    // The outer half texel must not mix with the texels beyond it, so it is cut off as a frame of its own.
    const Rect inner = source.grown(-0.5);
    const std::array xs{source.x, inner.x, inner.right(), source.right()};
    const std::array ys{source.y, inner.y, inner.bottom(), source.bottom()};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const Rect part = Rect::between({xs[column], ys[row]}, {xs[column + 1], ys[row + 1]});
            if (!part.empty()) add_part(part, inner);
        }
    }
}

void Tessellator::add_tiles(const DrawCommand& command, const TileBlock& block) {
    const Affine to_block = to_affine(command, block.map);
    const Rect box = command.box.rectangle().as<double>();
    const Vec2 size = block.tile_size.as<double>();
    const bool aligned = command.flags.has(DrawFlag::aligned);
    const Vec2 corner = box.position() - Vec2{std::floor(block.map.u.origin), std::floor(block.map.v.origin)};

    const Image* image = nullptr;
    for (int index = 0; index < block.count.x * block.count.y; ++index) {
        const GridCell cell = block.cells[index];
        const GridTile* tile = block.tile(cell);
        if (!tile) continue;
        if (tile->image() != image && !use(textures_.find(*tile->image()), command)) return;
        image = tile->image();

        const Vec2 offset = scaled(Vec2i{index % block.count.x, index / block.count.x}.as<double>(), size);
        const Affine to_texels = cell_to_texels(block, cell, *tile);
        if (aligned) {
            const Rect part = Rect::between(corner + offset, corner + offset + size).intersection(box);
            if (part.empty()) continue;
            add_textured(Convex(part), to_texels * Affine{.origin = -(corner + offset)},
                         tile->source().as<double>(), command.color);
        } else {
            Convex figure(box);
            figure.keep_within(to_block, Rect::between(offset, offset + size));
            add_textured(figure, to_texels * Affine{.origin = -offset} * to_block,
                         nearest_reach(tile->source(), block.map), command.color);
        }
    }
}

void Tessellator::add_triangle(const DrawCommand& command, const ShadedTriangle& triangle) {
    const Image* image = command.image;
    // Only a texture of its own keeps smooth sampling from reaching past the edges of a mesh's image.
    if (!use(image ? textures_.find(*image, command.flags.has(DrawFlag::smooth)) : textures_.white(),
             command))
        return;
    const Rect reach =
        image ? nearest_reach(Recti::between({}, image->size()), triangle.map) : Rect{0.5, 0.5, 0, 0};
    const Affine to_texels = to_affine(command, triangle.map);

    const auto moved = [&](std::size_t corner) {
        return triangle.corners[corner].as<double>() + Vec2{tie_break, tie_break};
    };
    Convex figure(moved(0), moved(1), moved(2));
    figure.keep_within({}, command.box.rectangle().as<double>());
    std::array<SDL_Vertex, Convex::max_corners> vertices;
    std::size_t count = 0;
    for (const Vec2 corner : figure.corners()) {
        const Vec2f offset = (corner - gradient_origin(command)).as<float>();
        const auto channel = [&](std::size_t index) {
            return std::clamp(triangle.color[index].at(offset.x, offset.y) / 255, 0.0F, 1.0F);
        };
        vertices[count++] = {to_point(corner.as<float>()),
                             {channel(0), channel(1), channel(2), channel(3)},
                             to_point(place_.coordinates(clamped(to_texels.point(corner), reach)))};
    }
    if (count > 0) batch_.add(std::span(vertices).first(count));
}

void Tessellator::add_textured(const Convex& figure, const Affine& to_texels, const Rect& reach,
                               Pixel color) {
    const SDL_FColor tint = to_sdl(color);
    std::array<SDL_Vertex, Convex::max_corners> vertices;
    std::size_t count = 0;
    for (const Vec2 corner : figure.corners()) {
        vertices[count++] = {to_point(corner.as<float>()), tint,
                             to_point(place_.coordinates(clamped(to_texels.point(corner), reach)))};
    }
    if (count > 0) batch_.add(std::span(vertices).first(count));
}

}  // namespace tw::detail
