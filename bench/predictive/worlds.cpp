#include "worlds.hpp"

#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>
#include <tickwork/physics/physics.hpp>

#include "harness.hpp"

namespace tw::bench {
namespace {

std::array<Rect, 4> walls_of(const DiscScene& scene) {
    const double thick = scene.wall_thickness;
    const Rect outer = Rect::between({}, scene.room).grown(thick);
    return {{{outer.x, outer.y, outer.width, thick},
             {outer.x, scene.room.y, outer.width, thick},
             {outer.x, outer.y, thick, outer.height},
             {scene.room.x, outer.y, thick, outer.height}}};
}

class Tickwork final : public DiscWorld {
public:
    explicit Tickwork(const DiscScene& scene) {
        const auto walls = walls_of(scene);
        const auto count = static_cast<std::uint32_t>(scene.discs.size() + walls.size());
        physics_ = must(
            Physics::make(state_, {.backend = "predictive", .gravity = scene.gravity, .max_bodies = count}));
        BodyDef def{.fixed = true, .elasticity = scene.elasticity, .friction = scene.friction};
        for (const Rect& wall : walls) {
            def.position = wall.center();
            must(physics_->create(def, Box{wall.width, wall.height}));
        }
        def.fixed = false;
        for (const Disc& disc : scene.discs) {
            def.position = disc.position;
            def.velocity = disc.velocity;
            bodies_.push_back(must(physics_->create(def, Circle{scene.radius})));
        }
    }

    // Like the peers, it has every body's pose ready after each tick.
    void step(int ticks) override {
        for (int done = 0; done < ticks; ++done) {
            physics_->step(tick);
            physics_->take_moved([](std::uint64_t, Vec2 position, double) { keep(position); });
        }
        require(physics_->overloaded_ticks() == 0, "the default budget is enough");
    }

    std::vector<Disc> discs() const override {
        std::vector<Disc> all;
        all.reserve(bodies_.size());
        for (const BodyId body : bodies_) all.push_back({physics_->position(body), physics_->velocity(body)});
        return all;
    }

private:
    State state_;
    std::unique_ptr<Physics> physics_;
    std::vector<BodyId> bodies_;
};

class Chipmunk final : public DiscWorld {
public:
    explicit Chipmunk(const DiscScene& scene) {
        constexpr int cells_per_disc = 10;
        constexpr double cell_radii = 3;
        cpSpaceUseSpatialHash(space_, cell_radii * scene.radius,
                              cells_per_disc * static_cast<int>(scene.discs.size()));
        cpSpaceSetGravity(space_, {scene.gravity.x, scene.gravity.y});
        if (scene.gravity != Vec2{}) cpSpaceSetSleepTimeThreshold(space_, 0.5);

        // Chipmunk multiplies the two shapes' values.
        const auto add = [&](cpShape* shape) {
            cpShapeSetElasticity(shape, std::sqrt(scene.elasticity));
            cpShapeSetFriction(shape, std::sqrt(scene.friction));
            shapes_.push_back(cpSpaceAddShape(space_, shape));
        };
        for (const Rect& wall : walls_of(scene)) {
            add(cpBoxShapeNew2(cpSpaceGetStaticBody(space_), {wall.x, wall.y, wall.right(), wall.bottom()},
                               0));
        }
        for (const Disc& disc : scene.discs) {
            cpBody* body = cpSpaceAddBody(space_, cpBodyNew(1, cpMomentForCircle(1, 0, scene.radius, {})));
            cpBodySetPosition(body, {disc.position.x, disc.position.y});
            cpBodySetVelocity(body, {disc.velocity.x, disc.velocity.y});
            add(cpCircleShapeNew(body, scene.radius, {}));
            bodies_.push_back(body);
        }
    }
    ~Chipmunk() override {
        cpSpaceFree(space_);
        for (cpShape* shape : shapes_) cpShapeFree(shape);
        for (cpBody* body : bodies_) cpBodyFree(body);
    }

    void step(int ticks) override {
        for (int done = 0; done < ticks; ++done) cpSpaceStep(space_, tick);
    }

    std::vector<Disc> discs() const override {
        std::vector<Disc> all;
        for (const cpBody* body : bodies_) {
            const cpVect position = cpBodyGetPosition(body);
            const cpVect velocity = cpBodyGetVelocity(body);
            all.push_back({{position.x, position.y}, {velocity.x, velocity.y}});
        }
        return all;
    }

private:
    cpSpace* space_ = cpSpaceNew();
    std::vector<cpBody*> bodies_;
    std::vector<cpShape*> shapes_;
};

class Box2d final : public DiscWorld {
public:
    Box2d(const DiscScene& scene, double metres, int steps_per_tick, bool bullets)
        : metres_(metres), steps_per_tick_(steps_per_tick), world_(scaled(scene.gravity)) {
        world_.SetContinuousPhysics(bullets);
        b2FixtureDef fixture;
        fixture.density = 1;
        fixture.restitution = static_cast<float>(scene.elasticity);
        fixture.friction = static_cast<float>(scene.friction);

        b2BodyDef def;
        for (const Rect& wall : walls_of(scene)) {
            const b2Vec2 half = scaled(wall.size() * 0.5);
            b2PolygonShape box;
            box.SetAsBox(half.x, half.y);
            fixture.shape = &box;
            def.position = scaled(wall.center());
            world_.CreateBody(&def)->CreateFixture(&fixture);
        }
        b2CircleShape circle;
        circle.m_radius = static_cast<float>(scene.radius * metres);
        fixture.shape = &circle;
        def.type = b2_dynamicBody;
        def.bullet = bullets;
        for (const Disc& disc : scene.discs) {
            def.position = scaled(disc.position);
            def.linearVelocity = scaled(disc.velocity);
            bodies_.push_back(world_.CreateBody(&def));
            bodies_.back()->CreateFixture(&fixture);
        }
    }

    void step(int ticks) override {
        constexpr int velocity_iterations = 8;
        constexpr int position_iterations = 3;
        for (int done = 0; done < ticks * steps_per_tick_; ++done) {
            world_.Step(static_cast<float>(tick / steps_per_tick_), velocity_iterations, position_iterations);
        }
    }

    std::vector<Disc> discs() const override {
        std::vector<Disc> all;
        all.reserve(bodies_.size());
        for (const b2Body* body : bodies_)
            all.push_back({unscaled(body->GetPosition()), unscaled(body->GetLinearVelocity())});
        return all;
    }

private:
    b2Vec2 scaled(Vec2 a) const {
        return {static_cast<float>(a.x * metres_), static_cast<float>(a.y * metres_)};
    }
    Vec2 unscaled(b2Vec2 a) const { return Vec2{a.x, a.y} / metres_; }

    double metres_;
    int steps_per_tick_;
    b2World world_;
    std::vector<b2Body*> bodies_;
};

}  // namespace

std::unique_ptr<DiscWorld> make_tickwork(const DiscScene& scene) {
    return std::make_unique<Tickwork>(scene);
}

std::unique_ptr<DiscWorld> make_chipmunk(const DiscScene& scene) {
    return std::make_unique<Chipmunk>(scene);
}

std::unique_ptr<DiscWorld> make_box2d(const DiscScene& scene, double metres, int steps_per_tick,
                                      bool bullets) {
    return std::make_unique<Box2d>(scene, metres, steps_per_tick, bullets);
}

}  // namespace tw::bench
