#include "collider_view.hpp"

#include <tickwork/render/draw_list.hpp>
#include <tickwork/world/world.hpp>

namespace tw::detail {
namespace {

constexpr Color solid_color = Color::rgb(0x5cff8a);
constexpr Color still_color = Color::rgb(0x6ab8ff);
constexpr Color sensor_color = Color::rgb(0xffe45c);
constexpr Color one_way_color = Color::rgb(0xff8af0);
constexpr Color impact_color = Color::rgb(0xff4040);

/// A flight is followed for this many seconds, as this many straight casts.
constexpr double forecast_seconds = 0.75;
constexpr int forecast_steps = 12;
/// These keep a crowded view within the draw list's limits.
constexpr int most_outlines = 1000;
constexpr int most_edges = 4000;
constexpr int most_forecasts = 64;

Color color_of(const Body& body) {
    if (body.flags.has(BodyFlag::sensor)) return sensor_color;
    if (body.flags.has(BodyFlag::one_way)) return one_way_color;
    return body.dynamic() && !body.flags.has(BodyFlag::asleep) ? solid_color : still_color;
}

void outline(DrawList& list, const ShapeView& shape, const Affine& pose, Color color) {
    const ViewScope scope(list);
    list.set_view(list.view() * pose);
    const ShapeOptions thin{.color = color, .stroke = 1 / length(list.view().x_axis)};
    switch (shape.kind) {
        case ShapeKind::none: break;
        case ShapeKind::circle: list.circle({}, shape.half.x, thin); break;
        case ShapeKind::box:
        case ShapeKind::keep_inside: list.rectangle(Rect::around({}, shape.half * 2), thin); break;
        case ShapeKind::polyline: list.polyline(shape.points, thin); break;
        default: list.polygon(shape.points, thin);
    }
}

void draw_forecast(const Physics& physics, BodyId id, DrawList& list) {
    const Body& body = *physics.bodies().find(id);
    const Motion motion = physics.motion(id);
    const Vec2 pull = physics.footing(id).grounded ? Vec2{} : body.pull(physics.gravity());
    std::array<Vec2, forecast_steps + 1> path{body.origin(motion)};
    for (std::size_t step = 1; step < path.size(); ++step) {
        const double time = forecast_seconds * static_cast<double>(step) / forecast_steps;
        path[step] = path[0] + motion.velocity * time + pull * (time * time / 2);
        const auto hit = physics.cast_shape(physics.shape(id), path[step - 1], path[step],
                                            {.mask = body.mask, .ignore = id}, motion.angle);
        if (!hit) continue;
        path[step] = mix(path[step - 1], path[step], hit->fraction);
        list.polyline(std::span(path).first(step + 1), {.color = impact_color, .opacity = 0.7});
        outline(list, physics.shape(id), Affine::from(path[step], motion.angle), impact_color);
        return;
    }
}

}  // namespace

void draw_colliders(const World& world, DrawList& list, double alpha) {
    const Physics& physics = world.physics();
    const Rect area = list.visible_area();
    int edges = 0;
    physics.scenery().each_edge(area, [&](const Edge& edge) {
        if (++edges <= most_edges)
            list.line(edge.from, edge.to, {.color = edge.one_way ? one_way_color : still_color});
    });

    int outlines = 0;
    int forecasts = 0;
    world.each<BodyLink>([&](Entity entity, const BodyLink& link) {
        if (!physics.bounds(link.id).overlaps(area) || ++outlines > most_outlines) return;
        const Body& body = *physics.bodies().find(link.id);
        const Vec2 position = world.drawn_pose(entity, alpha).origin;
        outline(list, physics.shape(link.id),
                Affine::from(position, physics.angle(link.id)) * Affine::from(body.offset), color_of(body));
        const bool flies = body.dynamic() && !body.flags.has(BodyFlag::sensor) && is_convex(body.kind) &&
                           physics.velocity(link.id) != Vec2{};
        if (flies && ++forecasts <= most_forecasts) draw_forecast(physics, link.id, list);
    });
}

}  // namespace tw::detail
