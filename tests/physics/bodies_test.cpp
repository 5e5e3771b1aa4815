#include <tickwork/core/fields.hpp>
#include <tickwork/core/vocabulary.hpp>
#include <tickwork/physics/arcade.hpp>

#include <limits>

#include "rig.hpp"

namespace tw::test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr auto invalid = ErrorCode::invalid_argument;

const Polygon wedge{{{0, 0}, {20, 0}, {0, -30}}};
const Polygon cup{{{0, 0}, {10, 0}, {10, 30}, {50, 30}, {50, 0}, {60, 0}, {60, 40}, {0, 40}}};

TEST(Shapes, HaveTheMassPropertiesOfTheirGeometry) {
    const Shape triangle = wedge;
    EXPECT_AT(centroid(triangle.view()), 20.0 / 3, -10, 1e-12);
    EXPECT_NEAR(unit_inertia(triangle.view()), (20 * 20 + 30 * 30) / 18.0, 1e-9);
    EXPECT_DOUBLE_EQ(unit_inertia(Shape(Box{6, 10}).view()), (36 + 100) / 12.0);
    EXPECT_DOUBLE_EQ(unit_inertia(Shape(Circle{4}).view()), 8);
    EXPECT_AT(bounds(Shape(Box{6, 10}).view(), {}, pi / 2).size(), 10, 6, 1e-12);
}

TEST(Shapes, SurviveBeingWrittenAndRead) {
    for (const Shape& shape : {Shape(), Shape(Circle{8}), Shape(Box{3, 5}), Shape(KeepInside{30, 50}),
                               Shape(wedge), Shape(cup), Shape(Polyline{{{0, 1}, {2, 3}}})})
        EXPECT_EQ(must(Shape::from_value(shape.to_value())), shape);
    EXPECT_TRUE(fails(Shape::from_value(Value::Object{{"circel", 8}}), ErrorCode::not_found, {"'circle'"}));
    EXPECT_TRUE(fails(Shape::from_value(Value::Object{{"box", 8}}), invalid, {"two numbers"}));
}

TEST(Bodies, BadOnesAreRefusedByName) {
    Rig rig;
    EXPECT_TRUE(fails(rig->create({.position = {nan, 0}}, Circle{1}), invalid, {"position"}));
    EXPECT_TRUE(fails(rig->create({.mass = 0}, Circle{1}), invalid, {"mass"}));
    EXPECT_TRUE(fails(rig->create({}, Circle{0}), invalid, {"radius"}));
    EXPECT_TRUE(fails(rig->create({}, Box{1, nan}), invalid, {"height"}));
    EXPECT_TRUE(
        fails(rig->create({}, Polygon{{{0, 0}, {9, 7}, {9, 0}, {0, 5}}}), invalid, {"crosses itself"}));
    EXPECT_TRUE(fails(rig->create({}, Polygon{{{0, 0}, {1, 1}, {2, 2}}}), invalid, {"no area"}));
    EXPECT_TRUE(fails(rig->create({}, Polygon{}), invalid, {"at least 3"}));
    EXPECT_TRUE(fails(rig->create({}, cup), invalid, {"concave", "fixed"}));
    EXPECT_EQ(rig->body_count(), 0U);

    const BodyId body = rig.add({.velocity = {1, 2}}, Circle{1});
    EXPECT_TRUE(fails(rig->set_velocity(body, {1e300, 0}), invalid, {"velocity"}));
    EXPECT_EQ(rig->velocity(body), (Vec2{1, 2}));
}

TEST(Bodies, FullPoolsAndStaleHandlesAreErrors) {
    Rig rig({.max_bodies = 2, .max_shape_points = 6});
    const BodyId first = rig.add({}, wedge);
    EXPECT_TRUE(fails(rig->create({}, wedge), ErrorCode::limit, {"max_shape_points"}));
    rig.add({}, Circle{1});
    EXPECT_TRUE(fails(rig->create({}, Circle{1}), ErrorCode::limit, {"bodies", "max_bodies"}));

    EXPECT_TRUE(rig->destroy(first));
    const BodyId reused = rig.add({}, wedge);
    EXPECT_EQ(reused.index, first.index);
    EXPECT_FALSE(rig->destroy(first));
    EXPECT_TRUE(fails(rig->set_position(first, {}), ErrorCode::stale_handle));
}

TEST(Bodies, KeepTheirPointsWhileOthersComeAndGo) {
    Rig rig({.max_shape_points = 24});
    BodyId passing = rig.add({.fixed = true}, cup);
    const BodyId kept = rig.add({}, wedge);
    for (int round = 0; round < 20; ++round) {
        rig->destroy(std::exchange(passing, rig.add({.fixed = true}, round % 3 == 0 ? wedge : cup)));
        ASSERT_EQ(Shape(rig->shape(kept)), Shape(wedge));
    }
}

TEST(Bodies, EveryDescribedFieldIsKeptAndHashed) {
    Vocabulary vocabulary;
    for (const Field& field : BodyDef::description().fields) {
        Rig rig;
        const BodyId body = rig.add({}, Box{3, 5});
        const std::uint64_t before = rig.hash();
        Value value = 0.75;
        if (field.type == FieldType::boolean) value = true;
        if (field.type == FieldType::vec2) value = Value::List{0.25, 0.5};
        if (field.type == FieldType::flags) value = Value::List{"enemy"};
        BodyDef def;
        must(write_field(field, &def, value, vocabulary));
        must(rig->write(body, def));
        EXPECT_EQ(rig->read(body), def) << field.name;
        EXPECT_NE(rig.hash(), before) << field.name;
    }
}

TEST(Bodies, OnlyThoseThatMovedArePublished) {
    Rig rig;
    rig.add({.position = {50, 50}}, Circle{1});
    rig.run();
    rig->take_moved([](std::uint64_t, Vec2, double) {});
    const BodyId mover = rig.add({.velocity = {60, 0}}, Circle{1});
    rig.run();
    std::vector<std::uint64_t> tags;
    rig->take_moved([&](std::uint64_t tag, Vec2 position, double) {
        tags.push_back(tag);
        EXPECT_AT(position, 1, 0, 1e-12);
    });
    EXPECT_EQ(tags, std::vector{rig->tag(mover)});
}

TEST(Backends, AreChosenByName) {
    State state;
    EXPECT_TRUE(fails(Physics::make(state, {.backend = "arcad"}), ErrorCode::not_found, {"'arcade'"}));
    EXPECT_TRUE(fails(Physics::make(state, {.partitioner = "tree"}), ErrorCode::not_found, {"'bsp'"}));

    Rig still({.backend = "null", .gravity = earth});
    const BodyId body = still.add({.position = {3, 4}, .velocity = {9, 9}}, Circle{1});
    still.run(3);
    EXPECT_EQ(still->position(body), (Vec2{3, 4}));
    EXPECT_TRUE(still->cast_ray({0, 4}, {9, 4}));
}

// The example in docs/physics.md.
struct Planet : ArcadeBackend {
    using ArcadeBackend::ArcadeBackend;
    void step(double seconds) override {
        for (const std::uint32_t index : awake()) {
            Body& body = scene().bodies[index];
            if (body.dynamic()) body.motion.velocity -= normalized(body.motion.position) * 400 * seconds;
        }
        collide(seconds);
    }
};

TEST(Backends, AUserCanMakeOneFromTheStockSteps) {
    PhysicsFactories factories;
    must(factories.backends.add("planet",
                                [](PhysicsScene& scene) { return std::make_unique<Planet>(scene); }));
    Rig rig({.backend = "planet"}, factories);
    rig.add({.fixed = true}, Circle{50});
    const BodyId rock = rig.add({.position = {-90, 120}}, Circle{5});
    rig.run(120);
    EXPECT_AT(rig->position(rock), -33, 44, 1e-3);
}

TEST(Backends, ADefaultWorldIsSmall) {
    EXPECT_LT(Rig().state.reserved_bytes(), 2'500'000U);
}

}  // namespace
}  // namespace tw::test
