// Discs in a room: as a gas, as bullets and as a pile.
#include <tickwork/core/random.hpp>

#include <algorithm>

#include "harness.hpp"
#include "worlds.hpp"

namespace tw::bench {
namespace {

constexpr double radius = 8;

/// Puts discs at random places in the cells of a grid that fills the room, with speeds from `slowest` to
/// `fastest`.
void scatter(DiscScene& scene, int count, int columns, double slowest, double fastest) {
    Random random(seed());
    const int rows = (count + columns - 1) / columns;
    const Vec2 cell{scene.room.x / columns, scene.room.y / rows};
    for (int index = 0; index < count; ++index) {
        const Vec2i place{index % columns, index / columns};
        const Vec2 within{random.uniform(radius, cell.x - radius), random.uniform(radius, cell.y - radius)};
        const double speed = random.uniform(slowest, fastest);
        scene.discs.push_back(
            {scaled(place.as<double>(), cell) + within, rotated({speed, 0}, random.uniform(0, 2 * pi))});
    }
}

double energy_of(const std::vector<Disc>& discs) {
    double total = 0;
    for (const Disc& disc : discs) total += dot(disc.velocity, disc.velocity) / 2;
    return total;
}

double mean_height(const DiscScene& scene, const DiscWorld& world) {
    double total = 0;
    for (const Disc& disc : world.discs()) total += scene.room.y - disc.position.y;
    return total / static_cast<double>(scene.discs.size());
}

bool all_inside(const DiscScene& scene, const DiscWorld& world) {
    const Rect room = Rect::between({}, scene.room);
    return std::ranges::all_of(world.discs(), [&](const Disc& disc) { return room.contains(disc.position); });
}

void require_elastic(const DiscScene& scene, const DiscWorld& ours) {
    require(all_inside(scene, ours), "no disc escapes");
    require(std::abs(energy_of(ours.discs()) / energy_of(scene.discs) - 1) < 1e-9, "the energy is kept");
}

void measure_gas(std::string_view row, int count, int columns, double target) {
    constexpr double filled = 0.2;
    constexpr double speed = 20 * radius;
    constexpr int ticks = 10;
    const double cell = std::sqrt(pi * radius * radius / filled);
    const int rows = count / columns;
    DiscScene scene{.room = Vec2i{columns, rows}.as<double>() * cell,
                    .wall_thickness = 4 * radius,
                    .radius = radius,
                    .elasticity = 1};
    scatter(scene, count, columns, speed, speed);

    const auto ours = make_tickwork(scene);
    const auto chipmunk = make_chipmunk(scene);
    compare(row, {"predictive", [&] { ours->step(ticks); }}, {{"Chipmunk", [&] { chipmunk->step(ticks); }}},
            {.target = target, .units = ticks, .runs = count > 1000 ? 15 : 60});
    require_elastic(scene, *ours);
    require(all_inside(scene, *chipmunk), "Chipmunk keeps its discs");
}

const Row gas1k("physics/gas1k", [](std::string_view row) { measure_gas(row, 1000, 40, 3); });
const Row gas10k("physics/gas10k", [](std::string_view row) { measure_gas(row, 10'000, 100, 4); });

const Row bullets("physics/bullets", [](std::string_view row) {
    constexpr double fastest_radii = 2000;
    DiscScene scene{
        .room = Vec2{1600, 1000} * radius, .wall_thickness = radius, .radius = radius, .elasticity = 1};
    scatter(scene, 1000, 40, 100 * radius / tick, fastest_radii * radius / tick);

    // Box2D moves nothing more than two metres in a step, so it needs many steps not to slow the discs down.
    constexpr int box2d_steps = 100;
    const auto box2d = make_box2d(scene, 2.0 * box2d_steps / (fastest_radii * radius), box2d_steps, true);
    const auto ours = make_tickwork(scene);
    compare(row, {"predictive", [&] { ours->step(1); }}, {{"Box2D", [&] { box2d->step(1); }}},
            {.target = 3, .runs = 5});
    require_elastic(scene, *ours);
});

// Ten seconds of falling, collapsing and settling. Every side may put the pile to sleep.
const Row pile("physics/pile", [](std::string_view row) {
    constexpr int ticks = 600;
    constexpr double metres = 0.25 / radius;
    DiscScene scene{.room = Vec2{100, 62.5} * radius,
                    .wall_thickness = 10 * radius,
                    .radius = radius,
                    .elasticity = 0.3,
                    .friction = 0.4,
                    .gravity = {0, 980}};
    scatter(scene, 1000, 40, 0, 0);

    std::unique_ptr<DiscWorld> ours;
    std::unique_ptr<DiscWorld> chipmunk;
    std::unique_ptr<DiscWorld> box2d;
    compare(row, {"predictive", [&] { ours->step(ticks); }, [&] { ours = make_tickwork(scene); }},
            {{"Chipmunk", [&] { chipmunk->step(ticks); }, [&] { chipmunk = make_chipmunk(scene); }},
             {"Box2D", [&] { box2d->step(ticks); }, [&] { box2d = make_box2d(scene, metres, 1, false); }}},
            {.target = 2, .units = ticks, .runs = 3});
    for (const DiscWorld* world : {ours.get(), chipmunk.get(), box2d.get()}) {
        require(all_inside(scene, *world), "no disc escapes");
        require(std::abs(mean_height(scene, *world) / mean_height(scene, *ours) - 1) < 0.1,
                "the piles are as high");
    }
});

}  // namespace
}  // namespace tw::bench
