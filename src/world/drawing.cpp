#include <tickwork/render/draw_list.hpp>
#include <tickwork/world/drawing.hpp>

#include "world_parts.hpp"

namespace tw {
namespace {

using detail::WorldParts;

bool only_moves(const Affine& pose) {
    return pose.x_axis == Vec2{1, 0} && pose.y_axis == Vec2{0, 1};
}

/// Draws a part of an image with `pivot`, counted from the part's top left, at the entity.
void draw_picture(DrawList& list, const Image& image, Recti source, Vec2 pivot, const Visual& visual,
                  const Affine& pose, double sort_y) {
    SpriteOptions options{
        .position = {visual.flip_x ? -visual.offset.x : visual.offset.x,
                     visual.flip_y ? -visual.offset.y : visual.offset.y},
        .source = source,
        .pivot = {visual.flip_x ? source.width - pivot.x : pivot.x,
                  visual.flip_y ? source.height - pivot.y : pivot.y},
        .flip_x = visual.flip_x,
        .flip_y = visual.flip_y,
        .tint = visual.color,
        .opacity = visual.opacity,
        .blend = visual.blend,
        .layer = visual.layer,
        .sort_y = sort_y,
    };
    if (!only_moves(pose)) return list.sprite(image, pose, options);
    options.position += pose.origin;
    list.sprite(image, options);
}

void draw_tile(const World& world, DrawList& list, Visual visual, const Affine& pose, double sort_y) {
    const Map* const map = world.map();
    const Cell cell{visual.tile};
    if (map == nullptr || map->tile(cell) == nullptr) return;
    const Tile* const tile = map->tile(map->animated(cell, world.time(Clock::animation)));
    if (tile == nullptr || tile->image == nullptr) return;
    visual.flip_x = visual.flip_x != cell.has(Cell::flip_x);
    visual.flip_y = visual.flip_y != cell.has(Cell::flip_y);
    draw_picture(list, *tile->image, tile->source, tile->source.size().as<double>() / 2, visual, pose,
                 sort_y);
}

void draw_shape(const World& world, BodyId body, DrawList& list, const Visual& visual, const Affine& pose,
                double sort_y) {
    const ShapeView shape = world.physics().shape(body);
    if (shape.kind == ShapeKind::none) return;
    ShapeOptions options{.color = visual.color,
                         .opacity = visual.opacity,
                         .blend = visual.blend,
                         .layer = visual.layer,
                         .sort_y = sort_y};
    const ViewScope scope(list);
    list.set_view(list.view() * pose *
                  Affine::from(visual.offset + world.physics().bodies().find(body)->offset));
    switch (shape.kind) {
        case ShapeKind::circle: return list.circle({}, shape.half.x, options);
        case ShapeKind::box: return list.rectangle(Rect::around({}, shape.half * 2), options);
        case ShapeKind::keep_inside:
            options.stroke = 1;
            return list.rectangle(Rect::around({}, shape.half * 2), options);
        case ShapeKind::polyline: return list.polyline(shape.points, options);
        default: return list.polygon(shape.points, options);
    }
}

/// False for a sprite that is surely outside `visible`, whichever frame it shows.
bool may_show(const SpriteClip& clip, const Visual& visual, const Affine& pose, const Rect& visible) {
    const double reach = clip.reach + std::abs(visual.offset.x) + std::abs(visual.offset.y);
    const Vec2 stretch{std::abs(pose.x_axis.x) + std::abs(pose.y_axis.x),
                       std::abs(pose.x_axis.y) + std::abs(pose.y_axis.y)};
    return Rect::around(pose.origin, stretch * (2 * reach)).overlaps(visible);
}

void draw(const World& world, Entity entity, const Visual& visual, DrawList& list, const Affine& pose,
          const Rect& visible, double sort_y = 0) {
    if (!visual.visible) return;
    const bool sorted = visual.y_sort || WorldParts::of(world).stage.plan().settings.y_sort;
    if (sorted) sort_y += pose.origin.y;
    if (visual.sprite) {
        const SpriteClip* const clip = world.context().assets.find_sprite(visual.sprite);
        if (clip != nullptr && may_show(*clip, visual, pose, visible)) {
            const SpriteFrame& frame = clip->frame_at(visual.time);
            if (!frame.source.empty())
                draw_picture(list, clip->image(), frame.source, frame.source_pivot(), visual, pose, sort_y);
        }
    } else if (visual.tile != 0) {
        draw_tile(world, list, visual, pose, sort_y);
    } else {
        draw_shape(world, world.body(entity), list, visual, pose, sort_y);
    }
}

/// Where entities are drawn in one frame.
class Poses {
public:
    Poses(const World& world, double alpha) : world_(world), parts_(WorldParts::of(world)), alpha_(alpha) {
        parts_.compose_poses(alpha);
        const detail::StageSettings& settings = parts_.stage.plan().settings;
        if (settings.depth_scale_top != 1 || settings.depth_scale_bottom != 1)
            depth_range_ = world.map()->bounds();
    }

    [[nodiscard]] Affine of(Entity entity) const {
        Affine pose = parts_.composed_pose(entity, alpha_);
        if (depth_range_.empty() || !world_.has<Actor>(entity)) return pose;
        const detail::StageSettings& settings = parts_.stage.plan().settings;
        const double nearness = std::clamp((pose.origin.y - depth_range_.y) / depth_range_.height, 0.0, 1.0);
        const double scale = mix(settings.depth_scale_top, settings.depth_scale_bottom, nearness);
        return {pose.x_axis * scale, pose.y_axis * scale, pose.origin};
    }

private:
    const World& world_;
    WorldParts& parts_;
    double alpha_;
    /// Empty unless actors scale with depth.
    Rect depth_range_;
};

void draw_stage(const World& world, DrawList& list) {
    detail::Stage& stage = WorldParts::of(world).stage;
    const auto is_entity = [&](std::uint32_t object) { return stage.is_placed(object); };
    MapDrawOptions options{
        .seconds = world.time(Clock::animation), .edits = stage.edits(), .skip_object = is_entity};
    const auto& layers = world.map()->layers;
    for (std::uint32_t index = 0; index < layers.size(); ++index) {
        options.layer =
            (static_cast<int>(index) - static_cast<int>(stage.plan().base_layer)) * map_layer_spacing;
        options.y_sort = stage.plan().settings.y_sort && layers[index].kind == LayerKind::objects;
        stage.painter().draw_layer(list, index, options);
    }
}

}  // namespace

void draw_visual(const World& world, Entity entity, DrawList& list, const Affine& pose) {
    if (const Visual* const visual = world.find<Visual>(entity))
        draw(world, entity, *visual, list, pose, list.visible_area());
}

void draw_world(const World& world, DrawList& list, const WorldView& view) {
    if (world.map() != nullptr) draw_stage(world, list);

    const Poses poses(world, view.alpha);
    const Rect visible = list.visible_area();
    const auto draws_itself = [&](Entity entity) {
        const Behaviour* const behaviour = world.behaviour(entity);
        return behaviour && behaviour->draw;
    };
    world.each<Visual>([&](Entity entity, const Visual& visual) {
        if (draws_itself(entity)) return;
        Affine pose = poses.of(entity);
        double sort_y = 0;
        if (!view.projection || (*view.projection)(entity, pose, sort_y))
            draw(world, entity, visual, list, pose, visible, sort_y);
    });
    world.each<Behaves>([&](Entity entity, const Behaves&) {
        if (draws_itself(entity))
            world.guard([&] { world.behaviour(entity)->draw(world, entity, list, poses.of(entity)); });
    });

    const Registry<Context::Painter>& painters = world.context().painters;
    for (std::size_t number = 0; number < painters.size(); ++number) {
        world.guard([&] { painters[number](world, list, view); });
    }
}

}  // namespace tw
