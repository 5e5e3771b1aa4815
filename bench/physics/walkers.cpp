// Characters that run, turn at walls and jump on a tile map, passing through each other.
#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>
#include <tickwork/assets/map.hpp>
#include <tickwork/core/random.hpp>
#include <tickwork/physics/physics.hpp>

#include "harness.hpp"

namespace tw::bench {
namespace {

constexpr int walker_count = 5000;
constexpr int columns = 512;
constexpr int storeys = 32;
constexpr int storey_rows = 6;
constexpr double tile = 16;
constexpr Vec2 body_size{10, 14};
constexpr double gravity = 900;
constexpr double jump_speed = 260;
constexpr double seconds = 1.0 / 60;

/// Closed storeys with low steps on their floors.
struct Level {
    struct Walker {
        Vec2 position;
        double speed = 0;
        int jump_period = 0;
    };

    Level() {
        Random random(seed());
        for (int storey = 0; storey <= storeys; ++storey)
            solids.push_back({0, storey * storey_rows, columns, 1});
        for (const int column : {0, columns - 1}) solids.push_back({column, 0, 1, storeys * storey_rows});
        for (int storey = 1; storey <= storeys; ++storey) {
            for (int column = 4; column < columns - 8; column += random.integer(8, 24))
                solids.push_back({column, storey * storey_rows - 1, random.integer(1, 5), 1});
        }
        for (int index = 0; index < walker_count; ++index) {
            const Vec2 cell{random.uniform(2, columns - 2),
                            random.integer(0, storeys - 1) * storey_rows + 3.0};
            const double speed = random.uniform(60, 140) * (random.chance(0.5) ? 1 : -1);
            walkers.push_back({cell * tile, speed, random.integer(45, 150)});
        }
    }

    /// The velocity that a walker wants. It needs only what every engine can tell at no cost: a wall has
    /// stopped it if it has lost its speed, and it stands if it neither rises nor falls.
    static Vec2 steer(Walker& walker, Vec2 velocity, int tick) {
        if (tick > 0 && velocity.x / walker.speed < 0.1) walker.speed = -walker.speed;
        const bool jumps = tick % walker.jump_period == 0 && std::abs(velocity.y) < 1;
        return {walker.speed, jumps ? -jump_speed : velocity.y};
    }

    [[nodiscard]] Map map() const {
        Map made;
        made.cells = {0, 0, columns, storeys * storey_rows + 1};
        made.tiles.resize(2);
        CellBlock block{made.cells, std::vector<Cell>(std::size_t{columns} * made.cells.height)};
        for (const Recti& solid : solids) {
            for (int row = solid.y; row < solid.bottom(); ++row)
                std::fill_n(block.cells.begin() + row * columns + solid.x, solid.width, Cell{1});
        }
        made.layers.push_back(
            {.properties = Value::Object{{"solid", true}}, .cells = CellGrid(std::move(block))});
        return made;
    }

    /// In cells. The peers get these, which is far fewer boxes than there are tiles.
    std::vector<Recti> solids;
    std::vector<Walker> walkers;
};

class Ours {
public:
    explicit Ours(const Level& level)
        : map_(level.map()),
          physics_(must(Physics::make(state_, {.gravity = {0, gravity}, .max_bodies = walker_count}))) {
        physics_->set_scenery(&map_);
        for (const Level::Walker& walker : level.walkers) {
            const BodyDef def{
                .position = walker.position, .mask = CollisionLayer::scenery, .max_slope = radians(50)};
            bodies_.push_back(must(physics_->create(def, Box{body_size.x, body_size.y})));
        }
    }

    [[nodiscard]] Vec2 position(int index) const { return physics_->position(bodies_[index]); }
    [[nodiscard]] Vec2 velocity(int index) const { return physics_->velocity(bodies_[index]); }
    void set_velocity(int index, Vec2 velocity) { must(physics_->set_velocity(bodies_[index], velocity)); }
    void step() { physics_->step(seconds); }

private:
    Map map_;
    State state_;
    std::unique_ptr<Physics> physics_;
    std::vector<BodyId> bodies_;
};

class Chipmunk {
public:
    Chipmunk(const Level& level, bool hashed) : space_(cpSpaceNew()) {
        cpSpaceSetGravity(space_, {0, gravity});
        cpSpaceSetIterations(space_, 2);
        if (hashed) cpSpaceUseSpatialHash(space_, 2 * tile, 10 * walker_count);
        for (const Recti& solid : level.solids) {
            const cpBB box{solid.x * tile, solid.y * tile, solid.right() * tile, solid.bottom() * tile};
            shapes_.push_back(cpSpaceAddShape(space_, cpBoxShapeNew2(cpSpaceGetStaticBody(space_), box, 0)));
        }
        for (const Level::Walker& walker : level.walkers) {
            cpBody* body = bodies_.emplace_back(cpSpaceAddBody(space_, cpBodyNew(1, INFINITY)));
            cpBodySetPosition(body, {walker.position.x, walker.position.y});
            shapes_.push_back(cpSpaceAddShape(space_, cpBoxShapeNew(body, body_size.x, body_size.y, 0)));
            cpShapeSetFilter(shapes_.back(), cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        }
    }
    Chipmunk(const Chipmunk&) = delete;
    ~Chipmunk() {
        cpSpaceFree(space_);
        for (cpShape* shape : shapes_) cpShapeFree(shape);
        for (cpBody* body : bodies_) cpBodyFree(body);
    }

    [[nodiscard]] Vec2 position(int index) const { return from(cpBodyGetPosition(bodies_[index])); }
    [[nodiscard]] Vec2 velocity(int index) const { return from(cpBodyGetVelocity(bodies_[index])); }
    void set_velocity(int index, Vec2 velocity) {
        cpBodySetVelocity(bodies_[index], {velocity.x, velocity.y});
    }
    void step() { cpSpaceStep(space_, seconds); }

private:
    static Vec2 from(cpVect vector) { return {vector.x, vector.y}; }

    cpSpace* space_;
    std::vector<cpShape*> shapes_;
    std::vector<cpBody*> bodies_;
};

/// Box2D is tuned for metres, so a tile is one.
class Box2d {
public:
    explicit Box2d(const Level& level) : world_(to({0, gravity})) {
        world_.SetContinuousPhysics(false);
        for (const Recti& solid : level.solids) {
            const Rect cells = solid.as<double>();
            add(b2_staticBody, cells.center() * tile, cells.size() * tile);
        }
        for (const Level::Walker& walker : level.walkers)
            bodies_.push_back(add(b2_dynamicBody, walker.position, body_size));
    }

    [[nodiscard]] Vec2 position(int index) const { return from(bodies_[index]->GetPosition()); }
    [[nodiscard]] Vec2 velocity(int index) const { return from(bodies_[index]->GetLinearVelocity()); }
    void set_velocity(int index, Vec2 velocity) { bodies_[index]->SetLinearVelocity(to(velocity)); }
    void step() { world_.Step(static_cast<float>(seconds), 2, 1); }

private:
    static b2Vec2 to(Vec2 pixels) {
        return {static_cast<float>(pixels.x / tile), static_cast<float>(pixels.y / tile)};
    }
    static Vec2 from(b2Vec2 metres) { return Vec2{metres.x, metres.y} * tile; }

    b2Body* add(b2BodyType type, Vec2 center, Vec2 size) {
        b2BodyDef def;
        def.type = type;
        def.position = to(center);
        def.fixedRotation = true;
        b2PolygonShape box;
        box.SetAsBox(to(size / 2).x, to(size / 2).y);
        b2FixtureDef fixture;
        fixture.shape = &box;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.filter.groupIndex = type == b2_dynamicBody ? -1 : 0;
        b2Body* body = world_.CreateBody(&def);
        body->CreateFixture(&fixture);
        return body;
    }

    b2World world_;
    std::vector<b2Body*> bodies_;
};

template <class Engine>
class Crowd {
public:
    explicit Crowd(const Level& level, auto... options)
        : engine_(level, options...), walkers_(level.walkers) {
        for (int settling = 0; settling < 30; ++settling) tick();
    }

    Contender contender(std::string name) {
        return {std::move(name), [this] { tick(); }};
    }

    /// The engines' paths part at the first bump, so this compares what they must share.
    void check(const Level& level) const {
        int airborne = 0;
        for (int index = 0; index < walker_count; ++index) {
            const auto storey = [](Vec2 position) { return std::floor(position.y / tile / storey_rows); };
            require(storey(engine_.position(index)) == storey(level.walkers[index].position),
                    "a walker left its storey");
            airborne += std::abs(engine_.velocity(index).y) > 1 ? 1 : 0;
        }
        require(airborne > walker_count / 10 && airborne < walker_count * 2 / 3,
                "the walkers do not run and jump");
    }

private:
    void tick() {
        for (int index = 0; index < walker_count; ++index)
            engine_.set_velocity(index, Level::steer(walkers_[index], engine_.velocity(index), ticks_));
        engine_.step();
        ++ticks_;
    }

    Engine engine_;
    std::vector<Level::Walker> walkers_;
    int ticks_ = 0;
};

const Row walkers("physics/walkers", [](std::string_view row) {
    const Level level;
    Crowd<Ours> ours(level);
    Crowd<Chipmunk> tree(level, false);
    Crowd<Chipmunk> hash(level, true);
    Crowd<Box2d> box2d(level);
    compare(
        row, ours.contender("ours"),
        {tree.contender("Chipmunk"), hash.contender("Chipmunk spatial hash"), box2d.contender("Box2D 2.4")},
        {.target = 10, .runs = 100});
    ours.check(level);
    tree.check(level);
    box2d.check(level);
});

}  // namespace
}  // namespace tw::bench
