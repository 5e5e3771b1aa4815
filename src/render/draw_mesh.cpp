// The call of `DrawList` that draws shaded and textured triangles.

#include "outline.hpp"

namespace tw {
namespace {

using Corners = std::array<const MeshVertex*, 3>;

/// Spreads the values at a triangle's corners over its box. `weights` gives those of the last two corners.
Gradient spread(const TexelMap& weights, const std::array<double, 3>& values) {
    const double along_u = values[1] - values[0];
    const double along_v = values[2] - values[0];
    return {static_cast<float>(values[0] + along_u * weights.u.origin + along_v * weights.v.origin),
            static_cast<float>(along_u * weights.u.per_x + along_v * weights.v.per_x),
            static_cast<float>(along_u * weights.u.per_y + along_v * weights.v.per_y)};
}

TexelMap spread_texels(const TexelMap& weights, const Corners& corners, Vec2i image_size) {
    std::array<double, 3> us{};
    std::array<double, 3> vs{};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        // In this order, NaN becomes zero.
        us[index] = std::min<double>(image_size.x, std::max(0.0, corners[index]->texel.x));
        vs[index] = std::min<double>(image_size.y, std::max(0.0, corners[index]->texel.y));
    }
    return {spread(weights, us), spread(weights, vs)};
}

std::array<Gradient, 4> spread_colors(const TexelMap& weights, const Corners& corners,
                                      const MeshOptions& options) {
    std::array<std::array<double, 3>, 4> channels{};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Pixel color = detail::faded(corners[index]->color * options.tint, options.opacity);
        for (int channel = 0; channel < 4; ++channel) channels[channel][index] = color >> 8 * channel & 255;
    }
    return {spread(weights, channels[0]), spread(weights, channels[1]), spread(weights, channels[2]),
            spread(weights, channels[3])};
}

void add_triangle(detail::DrawRecorder& recorder, const Image* image, const Corners& corners,
                  const Affine& to_target, const MeshOptions& options) {
    const Vec2 a = to_target.point(corners[0]->position);
    const Vec2 b = to_target.point(corners[1]->position);
    const Vec2 c = to_target.point(corners[2]->position);
    detail::Outline outline(recorder);
    outline.add_convex(std::array{a, b, c});
    const Recti box = outline.box();
    if (box.empty()) return;
    const std::optional<TexelMap> weights = detail::texel_map({b - a, c - a, a}, box);
    if (!weights) return;

    const ShadedTriangle triangle{.edges = outline.take(),
                                  .corners = {a.as<float>(), b.as<float>(), c.as<float>()},
                                  .map = spread_texels(*weights, corners, image ? image->size() : Vec2i{}),
                                  .color = spread_colors(*weights, corners, options)};
    const detail::Style style{.blend = options.blend,
                              .order = detail::sort_key(options.layer, options.sort_y)};
    DrawCommand* command = recorder.add(DrawKind::triangle, box, style, triangle);
    if (!command) return;
    command->image = image;
    command->flags.set(DrawFlag::smooth, options.sampling == Sampling::smooth);
}

}  // namespace

void DrawList::mesh(const Image* image, std::span<const MeshVertex> vertices,
                    std::span<const std::uint32_t> indices, const MeshOptions& options) {
    const std::size_t count = indices.empty() ? vertices.size() : indices.size();
    if (count % 3 != 0) {
        recorder_->refuse("a mesh needs three corners for each triangle, but has {}", count);
        return;
    }
    if (!indices.empty() && std::ranges::max(indices) >= vertices.size()) {
        recorder_->refuse("a mesh of {} vertices has no vertex {}", vertices.size(),
                          std::ranges::max(indices));
        return;
    }
    if (image && (image->pixels().empty() || !recorder_->may_read(*image))) return;

    const Affine to_target = view() * options.transform;
    const auto corner = [&](std::size_t index) {
        return &vertices[indices.empty() ? index : indices[index]];
    };
    for (std::size_t first = 0; first < count; first += 3) {
        add_triangle(*recorder_, image, {corner(first), corner(first + 1), corner(first + 2)}, to_target,
                     options);
    }
}

}  // namespace tw
