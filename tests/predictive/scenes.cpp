#include "scenes.hpp"

#include <algorithm>

namespace tw::test {
namespace {

PhysicsSettings predictive(Vec2 gravity, PhysicsSettings settings) {
    settings.backend = "predictive";
    settings.gravity = gravity;
    return settings;
}

}  // namespace

Scene::Scene(Vec2 gravity, PhysicsSettings settings) : Rig(predictive(gravity, std::move(settings))) {}

BodyId Scene::floor(BodyDef def) {
    def.position = {0, 5};
    def.fixed = true;
    return add(def, Box{10'000, 10});
}

void Scene::room(Vec2 size, double thickness, BodyDef def) {
    def.fixed = true;
    for (const double side : {-0.5, 0.5}) {
        def.position = size * 0.5 + Vec2{(size.x + thickness) * side, 0};
        add(def, Box{thickness, size.y + 2 * thickness});
        def.position = size * 0.5 + Vec2{0, (size.y + thickness) * side};
        add(def, Box{size.x + 2 * thickness, thickness});
    }
}

std::vector<BodyId> Scene::discs(int count, int columns, double spacing, double radius, double speed,
                                 BodyDef def) {
    const double play = spacing / 2 - radius;
    std::vector<BodyId> made;
    for (int index = 0; index < count; ++index) {
        const Vec2i cell{index % columns, index / columns};
        const Vec2 off{random.uniform(-play, play), random.uniform(-play, play)};
        def.position = (cell.as<double>() + Vec2{0.5, 0.5}) * spacing + off;
        def.velocity = rotated({speed, 0}, random.uniform(0, 2 * pi));
        made.push_back(add(def, Circle{radius}));
    }
    return made;
}

void Scene::run_for(double seconds, int rate) {
    run(static_cast<int>(std::round(seconds * rate)), 1.0 / rate);
}

std::vector<Scene::Mass> Scene::masses() const {
    std::vector<Mass> all;
    const BodyStore& store = physics->bodies();
    for (const std::uint32_t index : store.live()) {
        if (!store[index].dynamic()) continue;
        const BodyId id = store.id(index);
        const double mass = store[index].mass;
        all.push_back({mass, mass * unit_inertia(physics->shape(id)), physics->center_of_mass(id),
                       physics->motion(id), physics->asleep(id)});
    }
    return all;
}

double Scene::energy() const {
    double total = 0;
    for (const Mass& body : masses()) {
        total += body.mass *
                 (dot(body.motion.velocity, body.motion.velocity) / 2 - dot(physics->gravity(), body.center));
        total += body.inertia * body.motion.spin * body.motion.spin / 2;
    }
    return total;
}

Vec2 Scene::momentum() const {
    Vec2 total;
    for (const Mass& body : masses()) total += body.motion.velocity * body.mass;
    return total;
}

double Scene::angular_momentum() const {
    double total = 0;
    for (const Mass& body : masses()) {
        total += body.mass * cross(body.center, body.motion.velocity) + body.inertia * body.motion.spin;
    }
    return total;
}

bool Scene::all_asleep() const {
    return std::ranges::all_of(masses(), &Mass::asleep);
}

bool Scene::all_inside(const Rect& area) const {
    return std::ranges::all_of(masses(), [&](const Mass& body) { return area.contains(body.center); });
}

double Scene::deepest_overlap(const std::vector<BodyId>& discs) const {
    struct Disc {
        double x;
        double y;
        double radius;
    };
    std::vector<Disc> all;
    double largest = 0;
    for (const BodyId id : discs) {
        all.push_back({physics->position(id).x, physics->position(id).y, physics->shape(id).half.x});
        largest = std::max(largest, all.back().radius);
    }
    std::ranges::sort(all, {}, &Disc::x);
    double deepest = 0;
    for (auto a = all.begin(); a != all.end(); ++a) {
        for (auto b = a + 1; b != all.end() && b->x - a->x < 2 * largest; ++b) {
            const double depth = a->radius + b->radius - std::hypot(a->x - b->x, a->y - b->y);
            deepest = std::max(deepest, depth / std::min(a->radius, b->radius));
        }
    }
    return deepest;
}

}  // namespace tw::test
