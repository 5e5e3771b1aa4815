#include <tickwork/kit/depth.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/world/drawing.hpp>

#include "drag_flight.hpp"
#include "spec_cache.hpp"
#include "wire_mesh.hpp"

namespace tw {
namespace {

using detail::SpacePoint;
using detail::WireMesh;

constexpr double farthest_point = 1e12;
/// Nothing is drawn that is nearer the eye than this part of the lens's distance.
constexpr double near_share = 1.0 / 32;

struct Meshes {
    std::shared_ptr<detail::SpecCache<WireMesh>> specs;
    std::array<WireMesh, 3> stock{detail::stock_mesh(WireShape::box), detail::stock_mesh(WireShape::sphere),
                                  detail::stock_mesh(WireShape::line)};

    [[nodiscard]] const WireMesh* of(const Wireframe& wireframe) const {
        const auto shape = static_cast<std::size_t>(wireframe.shape);
        return shape < stock.size() ? &stock[shape] : specs->find(wireframe.mesh);
    }
};

/// One point of view, in front of the screen plane.
struct Eye {
    Vec2 position;
    double distance = 0;

    [[nodiscard]] double near_z() const { return distance * (near_share - 1); }
    [[nodiscard]] double scale_at(double z) const { return distance / (distance + z); }
    /// Where the line from the eye to `point` crosses the screen plane.
    [[nodiscard]] Vec2 project(const SpacePoint& point) const {
        return point.xy + (point.xy - position) * (scale_at(point.z) - 1);
    }
};

void move_in_depth(World& world, double seconds) {
    world.each<Depth>([&](Entity, Depth& depth) {
        const detail::DragFlight flight(depth.drag, seconds);
        const double free = depth.z + flight.distance(depth.velocity, depth.gravity);
        const double z = std::max(depth.min, std::min(depth.max, free));
        depth.velocity = flight.velocity(depth.velocity, depth.gravity);
        if ((free - z) * depth.velocity > 0) {
            // A rebound that gravity would undo within a tick is rest.
            const double rebound = -depth.velocity * depth.bounce;
            depth.velocity = std::abs(rebound) > 2 * std::abs(depth.gravity) * seconds ? rebound : 0;
        }
        depth.moved = z - depth.z;
        depth.z = z;
    });
}

void draw_edge(DrawList& list, const Eye& eye, SpacePoint from, SpacePoint to, const ShapeOptions& options) {
    if (from.z > to.z) std::swap(from, to);
    if (to.z <= eye.near_z()) return;
    if (from.z < eye.near_z())
        from = {mix(from.xy, to.xy, (eye.near_z() - from.z) / (to.z - from.z)), eye.near_z()};
    list.line(eye.project(from), eye.project(to), options);
}

void draw_wireframes(const World& world, DrawList& list, const Meshes& meshes, const Eye& eye, double alpha) {
    const double time = world.time(Clock::animation);
    world.each<Wireframe>([&](Entity entity, const Wireframe& wireframe) {
        const WireMesh* const mesh = meshes.of(wireframe);
        if (!mesh) return;
        const Affine pose = world.drawn_pose(entity, alpha);
        const double z = world_z(world, entity, alpha);
        const SinCos yaw = sin_cos(wireframe.yaw + wireframe.yaw_speed * time);
        const SinCos pitch = sin_cos(wireframe.pitch + wireframe.pitch_speed * time);
        const auto placed = [&](std::uint32_t index) {
            const SpacePoint& point = mesh->points[index];
            const Vec2 xz = rotated({point.xy.x * wireframe.size.x, point.z * wireframe.size_z}, yaw);
            const Vec2 yz = rotated({point.xy.y * wireframe.size.y, xz.y}, pitch);
            return SpacePoint{pose.point({xz.x, yz.x}), z + yz.y};
        };
        const ShapeOptions options{.color = wireframe.color, .layer = wireframe.layer, .sort_y = -z};
        for (const auto& [from, to] : mesh->edges) draw_edge(list, eye, placed(from), placed(to), options);
    });
}

void draw_for_eye(const World& world, DrawList& list, const Meshes& meshes, const CameraView& view,
                  const Eye& eye) {
    const auto in_perspective = [&](Entity entity, Affine& pose, double& sort_y) {
        const double z = world_z(world, entity, view.alpha);
        if (z == 0) return true;
        const double scale = eye.scale_at(z);
        pose = {pose.x_axis * scale, pose.y_axis * scale, eye.project({pose.origin, z})};
        sort_y -= z;
        return z > eye.near_z();
    };
    const WorldView::Projection projection = in_perspective;
    list.set_view(view.to_screen);
    list.set_clip(view.viewport);
    draw_world(world, list,
               {.alpha = view.alpha,
                .center = view.center,
                .projection = world.count<Depth>() > 0 ? &projection : nullptr});
    draw_wireframes(world, list, meshes, eye, view.alpha);
}

Lens lens_of(const World& world, Entity camera) {
    if (const Lens* const own = world.find<Lens>(camera)) return *own;
    Lens shared;
    world.each<Lens>([&](Entity entity, const Lens& lens) {
        if (!world.has<Camera>(entity)) shared = lens;
    });
    return shared;
}

/// The same view, centred in the left or right half of its viewport.
CameraView half_of(CameraView view, bool right) {
    const int half = view.viewport.width / 2;
    const int shift = right ? view.viewport.width - half : 0;
    view.to_screen.origin.x +=
        shift - (view.viewport.width - half) / 2;  // NOLINT(bugprone-integer-division): whole pixels
    view.viewport.x += shift;
    view.viewport.width = half;
    return view;
}

void draw_in_depth(const World& world, DrawList& list, const CameraView& view, const Meshes& meshes) {
    const Lens lens = lens_of(world, view.camera);
    if (lens.stereo == Stereo::off) {
        draw_for_eye(world, list, meshes, view, {view.center, lens.distance});
        return;
    }
    const Vec2 to_right_eye = view.to_screen.inverse().direction({lens.eye_separation / 2, 0});
    const bool anaglyph = lens.stereo == Stereo::anaglyph;
    for (const bool right : {false, true}) {
        if (anaglyph) list.set_channels({.red = !right, .green = right, .blue = right});
        const Eye eye{view.center + (right ? to_right_eye : -to_right_eye), lens.distance};
        draw_for_eye(world, list, meshes, anaglyph ? view : half_of(view, right), eye);
    }
    list.set_channels({});
    list.set_view(view.to_screen);
    list.set_clip(view.viewport);
}

}  // namespace

Description Depth::describe() {
    const auto bounded = [](const char* doc) {
        return FieldOptions{.doc = doc, .min = -farthest_point, .max = farthest_point};
    };
    return tw::describe<Depth>(component_name, "A distance into the screen.")
        .field("z", &Depth::z, {.doc = "At zero, the entity is where it would be without depth."})
        .field("velocity", &Depth::velocity, {.doc = "Along z."})
        .field("gravity", &Depth::gravity, bounded("Along z."))
        .field("drag", &Depth::drag,
               {.doc = "Each second leaves exp(-drag) of the speed.", .min = 0, .max = farthest_point})
        .field("min", &Depth::min, {.doc = "The least z."})
        .field("max", &Depth::max, {.doc = "The greatest z."})
        .field("bounce", &Depth::bounce,
               {.doc = "The part of its speed kept at min or max.", .min = 0, .max = 1})
        .field("moved", &Depth::moved, {.internal = true});
}

Description Wireframe::describe() {
    return tw::describe<Wireframe>(component_name, "Lines in space.")
        .field("shape", &Wireframe::shape,
               {.doc = "What the lines outline.", .choices = {"box", "sphere", "line", "mesh"}})
        .field("mesh", &Wireframe::mesh, {.doc = "For the shape mesh.", .refers = "mesh"})
        .field("size", &Wireframe::size,
               {.doc = "A box's or sphere's extent, a line's far end, or a mesh's units."})
        .field("size_z", &Wireframe::size_z, {.doc = "The same along z."})
        .field("yaw", &Wireframe::yaw, {.doc = "Radians about y, turned first."})
        .field("pitch", &Wireframe::pitch, {.doc = "Radians about x. The entity's angle is about z."})
        .field("yaw_speed", &Wireframe::yaw_speed, {.doc = "Radians a second."})
        .field("pitch_speed", &Wireframe::pitch_speed, {.doc = "Radians a second."})
        .field("color", &Wireframe::color,
               {.doc = "Of its lines, which are one pixel wide and never hidden."})
        .field("layer", &Wireframe::layer, {.doc = "Higher is drawn later."});
}

Description Lens::describe() {
    return tw::describe<Lens>(component_name, "How a camera sees depth.")
        .field("distance", &Lens::distance,
               {.doc = "From the eyes to the screen plane.", .min = 1, .max = farthest_point})
        .field("eye_separation", &Lens::eye_separation,
               {.doc = "Negative swaps the eyes, for crossed viewing.",
                .min = -farthest_point,
                .max = farthest_point})
        .field("stereo", &Lens::stereo,
               {.doc = "How the two eyes share the screen.", .choices = {"off", "side_by_side", "anaglyph"}});
}

double world_z(const World& world, Entity entity, double alpha) {
    double z = 0;
    for (; entity; entity = world.parent(entity)) {
        if (const Depth* const depth = world.find<Depth>(entity)) z += depth->z - (1 - alpha) * depth->moved;
    }
    return z;
}

Result<> add_depth(Game& game) {
    TW_TRY(game.define<Depth>({.share = 0.25}));
    TW_TRY(game.define<Wireframe>({.share = 0.125}));
    TW_TRY(game.define<Lens>({.share = 1.0 / 64}));
    Meshes meshes{detail::SpecCache<WireMesh>::add_to(game, "mesh", detail::compile_mesh)};
    game.set_view_painter(
        [meshes = std::move(meshes)](const World& world, DrawList& list, const CameraView& view) {
            draw_in_depth(world, list, view, meshes);
        });
    return game.context().systems.add("depth", {Phase::movement, move_in_depth});
}

}  // namespace tw
