#include <tickwork/assets/map.hpp>
#include <tickwork/game/camera.hpp>
#include <tickwork/world/world.hpp>

#include "camera_system.hpp"

namespace tw {
namespace {

constexpr double least_zoom = 1.0 / 1024;
constexpr double greatest_zoom = 1024;
constexpr double greatest_shake = 1e6;
/// A followed sprite often lies exactly between two pixels, where the last bit of a sum would decide which it
/// is drawn on. Shifting the view by this much settles that the same way in every frame.
constexpr double tie_breaker = 1.0 / 512;
/// A target that begins a tick this far from where it ended the last one was put there.
constexpr double least_teleport = 1e-6;

/// `value` within its range, or `otherwise` for NaN. C++ can write anything to a component.
double bounded(double value, double low, double high, double otherwise) {
    return std::isnan(value) ? otherwise : std::clamp(value, low, high);
}

double zoom_of(const Camera& camera) {
    return bounded(camera.zoom, least_zoom, greatest_zoom, 1);
}

Recti viewport_of(const Camera& camera, Vec2i screen) {
    const auto pixel = [&](Vec2 fraction) {
        return Vec2{std::round(bounded(fraction.x, 0, 1, 0) * screen.x),
                    std::round(bounded(fraction.y, 0, 1, 0) * screen.y)}
            .as<int>();
    };
    return Recti::between(pixel(camera.viewport_position),
                          pixel(camera.viewport_position + camera.viewport_size));
}

/// Half the size of the upright rectangle around what the camera sees.
Vec2 reach_of(const Camera& camera, Vec2i screen) {
    const Vec2 size = viewport_of(camera, screen).size().as<double>() / zoom_of(camera);
    return Affine::from({}, camera.angle).bounds(Rect::around({}, size)).size() / 2;
}

/// The entity to follow; null while it is gone, and the camera then stays where it is.
Entity target_of(const World& world, Entity self, const Camera& camera) {
    if (world.alive(camera.target)) return camera.target;
    if (camera.follow) return world.named(camera.follow);
    return camera.target ? Entity() : self;
}

Vec2 kept_in_bounds(const World& world, const Camera& camera, Vec2 reach, Vec2 center) {
    Rect bounds = Rect::between(camera.bounds_min, camera.bounds_max);
    if (bounds.empty() && camera.keep_in_map && world.map()) bounds = world.map()->bounds();
    if (bounds.empty()) return center;
    const auto keep = [](double value, double low, double high) {
        return low <= high ? std::clamp(value, low, high) : (low + high) / 2;
    };
    return {keep(center.x, bounds.x + reach.x, bounds.right() - reach.x),
            keep(center.y, bounds.y + reach.y, bounds.bottom() - reach.y)};
}

/// Puts the camera straight on its target, as that is drawn `alpha` of the way through the tick.
void place(const World& world, Entity self, Camera& camera, Vec2i screen, double alpha) {
    const Entity target = target_of(world, self, camera);
    camera.followed = world.drawn_pose(target ? target : self, alpha).origin;
    camera.center = kept_in_bounds(world, camera, reach_of(camera, screen), camera.followed + camera.offset);
    camera.previous_center = camera.center;
    camera.previous_zoom = camera.shown_zoom = zoom_of(camera);
    camera.previous_angle = camera.shown_angle = camera.angle;
    camera.placed = static_cast<bool>(target);
}

/// The nearest centre from which `point` is inside the dead zone.
Vec2 goal_for(const Camera& camera, Vec2 point) {
    const auto keep = [](double center, double wanted, double zone) {
        const double slack = std::abs(zone) / 2;
        return std::min(std::max(center, wanted - slack), wanted + slack);
    };
    return {keep(camera.center.x, point.x, camera.dead_zone.x),
            keep(camera.center.y, point.y, camera.dead_zone.y)};
}

void follow(const World& world, Entity self, Camera& camera, Vec2i screen, double seconds) {
    const Entity target = target_of(world, self, camera);
    const Vec2 reach = reach_of(camera, screen);
    const double teleport = target ? length(world.drawn_pose(target, 0).origin - camera.followed) : 0;
    const bool cuts = !camera.placed || !is_finite(camera.center) || teleport > 2 * length(reach);
    if (cuts) place(world, self, camera, screen, 0);

    camera.previous_center = camera.center;
    camera.previous_zoom = std::exchange(camera.shown_zoom, zoom_of(camera));
    camera.previous_angle = std::exchange(camera.shown_angle, camera.angle);
    if (!target) return;

    camera.followed = world.world_pose(target).origin;
    const Vec2 goal = kept_in_bounds(world, camera, reach, goal_for(camera, camera.followed + camera.offset));
    const Vec2 eased =
        camera.smoothing > 0 ? mix(goal, camera.center, exp(-seconds / camera.smoothing)) : goal;
    camera.center = kept_in_bounds(world, camera, reach, eased);
    // What is teleported is not drawn in between, so neither is the camera that has to keep still against it.
    if (!cuts && teleport > least_teleport) camera.previous_center = camera.center;
}

void advance_shake(const World& world, Camera& camera, double seconds) {
    camera.shake_offset = {};
    if (!(camera.shake_left > seconds)) {
        camera.shake_size = camera.shake_left = 0;
        return;
    }
    // Its own generator, so that a shake changes nothing else in the game.
    Random noise(static_cast<std::uint64_t>(world.ticks()));
    camera.shake_offset = Vec2{noise.uniform(-1, 1), noise.uniform(-1, 1)} * camera.shake_size;
    camera.shake_size *= 1 - seconds / camera.shake_left;
    camera.shake_left -= seconds;
}

void update_cameras(World& world, Vec2i screen, double seconds) {
    int active = 0;
    world.each<Camera>([&](Entity self, Camera& camera) {
        follow(world, self, camera, screen, seconds);
        advance_shake(world, camera, seconds);
        active += camera.active ? 1 : 0;
    });
    if (active > max_cameras) {
        world.report(
            make_error(ErrorCode::limit, "{} cameras are active; at most {} can be", active, max_cameras));
    }
    detail::stream_around_cameras(world, screen);
}

CameraView view_of(const World& world, Entity self, Camera camera, Vec2i screen, double alpha) {
    if (!camera.placed) place(world, self, camera, screen, alpha);
    const Recti viewport = viewport_of(camera, screen);
    const Vec2 center = mix(camera.previous_center, camera.center, alpha) + camera.shake_offset;
    const double zoom =
        bounded(mix(camera.previous_zoom, camera.shown_zoom, alpha), least_zoom, greatest_zoom, 1);
    const double angle =
        camera.shown_angle - wrap_angle(camera.shown_angle - camera.previous_angle) * (1 - alpha);

    Affine to_screen = Affine::from({}, -angle, {zoom, zoom});
    to_screen.origin =
        viewport.as<double>().center() + Vec2{tie_breaker, tie_breaker} - to_screen.direction(center);
    return {.camera = self, .viewport = viewport, .to_screen = to_screen, .center = center, .alpha = alpha};
}

}  // namespace

void Camera::shake(double pixels, double seconds) {
    if (!(pixels >= shake_size && seconds > 0)) return;
    shake_size = std::min(pixels, greatest_shake);
    shake_left = std::min(seconds, greatest_shake);
}

Description Camera::describe() {
    const FieldOptions running{.internal = true};
    return tw::describe<Camera>(component_name, "Shows a part of the world in a part of the screen")
        .field("target", &Camera::target, {.doc = "The entity to follow"})
        .field("follow", &Camera::follow, {.doc = "The name of the entity to follow; by default its own"})
        .field("offset", &Camera::offset, {.doc = "From what it follows to where it looks"})
        .field("dead_zone", &Camera::dead_zone, {.doc = "The box in which the target moves freely", .min = 0})
        .field("smoothing", &Camera::smoothing,
               {.doc = "Seconds to close two thirds of the distance", .min = 0})
        .field("zoom", &Camera::zoom, {.doc = "Above 1 enlarges", .min = least_zoom, .max = greatest_zoom})
        .field("angle", &Camera::angle, {.doc = "In radians, clockwise"})
        .field("bounds_min", &Camera::bounds_min, {.doc = "The top left of what it may show"})
        .field("bounds_max", &Camera::bounds_max, {.doc = "The bottom right of what it may show"})
        .field("viewport_position", &Camera::viewport_position,
               {.doc = "Its place, as fractions of the screen", .min = 0, .max = 1})
        .field("viewport_size", &Camera::viewport_size,
               {.doc = "Its size, as fractions of the screen", .min = 0, .max = 1})
        .field("order", &Camera::order, {.doc = "Higher ones are drawn later"})
        .field("keep_in_map", &Camera::keep_in_map, {.doc = "Without bounds, it stays inside the map"})
        .field("active", &Camera::active, {.doc = "Whether it draws"})
        .field("placed", &Camera::placed, running)
        .field("center", &Camera::center, running)
        .field("previous_center", &Camera::previous_center, running)
        .field("shown_zoom", &Camera::shown_zoom, running)
        .field("previous_zoom", &Camera::previous_zoom, running)
        .field("shown_angle", &Camera::shown_angle, running)
        .field("previous_angle", &Camera::previous_angle, running)
        .field("followed", &Camera::followed, running)
        .field("shake_size", &Camera::shake_size, running)
        .field("shake_left", &Camera::shake_left, running)
        .field("shake_offset", &Camera::shake_offset, running);
}

void each_view(const World& world, Vec2i screen, double alpha, FunctionRef<void(const CameraView&)> visit) {
    struct Found {
        std::int32_t order = 0;
        Entity entity;
        const Camera* camera = nullptr;
    };
    std::array<Found, max_cameras> found;
    std::size_t count = 0;
    world.each<Camera>([&](Entity entity, const Camera& camera) {
        if (!camera.active || count == found.size() || viewport_of(camera, screen).empty()) return;
        std::size_t at = count++;
        for (; at > 0 && std::tie(camera.order, entity) < std::tie(found[at - 1].order, found[at - 1].entity);
             --at) {
            found[at] = found[at - 1];
        }
        found[at] = {camera.order, entity, &camera};
    });
    if (count == 0) {
        visit({.viewport = {0, 0, screen.x, screen.y}, .center = screen.as<double>() / 2, .alpha = alpha});
    }
    for (const Found& each : std::span(found).first(count)) {
        visit(view_of(world, each.entity, *each.camera, screen, alpha));
    }
}

Vec2 screen_to_world(const World& world, Vec2i screen, Vec2 point) {
    std::optional<Vec2> found;
    each_view(world, screen, 1, [&](const CameraView& view) {
        if (!found || view.viewport.as<double>().contains(point)) found = view.to_world(point);
    });
    return found.value_or(point);
}

void detail::stream_around_cameras(World& world, Vec2i screen) {
    if (!world.map()) return;
    std::array<Rect, max_cameras> areas;
    std::size_t count = 0;
    each_view(world, screen, 1, [&](const CameraView& view) { areas[count++] = view.area(); });
    world.stream_around(std::span(areas).first(count));
}

Result<> detail::add_cameras(Context& context, Vec2i screen) {
    TW_TRY(context.define<Camera>({.share = 1.0 / 128}));
    context.on(topics::shake, [](World& world, const Message& message) {
        world.each<Camera>([&](Entity /*self*/, Camera& camera) {
            message.point.x > 0 ? camera.shake(message.value, message.point.x) : camera.shake(message.value);
        });
    });
    const auto update = [screen](World& world, double seconds) { update_cameras(world, screen, seconds); };
    return context.systems.add("cameras", {.phase = Phase::camera, .run = update});
}

}  // namespace tw
