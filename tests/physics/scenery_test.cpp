#include <limits>

#include "rig.hpp"

namespace tw::test {
namespace {

const Value solid = Value::Object{{"solid", true}};

std::vector<Edge> edges_of(const Rig& rig) {
    std::vector<Edge> edges;
    rig->scenery().each_edge({-1000, -1000, 2000, 2000}, [&](const Edge& edge) { edges.push_back(edge); });
    return edges;
}

double ground_at(const Rig& rig, double x) {
    const auto hit = rig->cast_ray({x, -100}, {x, 900});
    return hit ? hit->point.y : -1;
}

TEST(Scenery, HasNoInnerEdgesAndKnowsItsCorners) {
    Rig rig;
    rig.use_map({"/##o"});
    double perimeter = 0;
    int corner_ends = 0;
    for (const Edge& edge : edges_of(rig)) {
        perimeter += length(edge.to - edge.from);
        corner_ends += (edge.corner_at_from ? 1 : 0) + (edge.corner_at_to ? 1 : 0);
        EXPECT_AT(edge.normal, normalized(edge.to - edge.from).y, -normalized(edge.to - edge.from).x, 1e-12);
    }
    EXPECT_NEAR(perimeter, 48 + 32 + 16 + 16 * std::sqrt(2), 1e-9);
    EXPECT_EQ(corner_ends, 8);
}

TEST(Scenery, ShapesFlipWithTheirTiles) {
    Rig rig;
    rig.use_map({"a"});
    const auto flipped = [&](std::uint32_t flips) {
        must(rig.edits.set(rig.map, 0, {0, 0}, {4 | flips}));
        return ground_at(rig, 12);
    };
    EXPECT_NEAR(flipped(0), 10, 1e-9);
    EXPECT_NEAR(flipped(Cell::flip_x), 14, 1e-9);
    EXPECT_NEAR(flipped(Cell::flip_y), 0, 1e-9);
    EXPECT_NEAR(flipped(Cell::transpose), 8, 1e-9);
}

TEST(Scenery, ObjectsCollideByTheirOwnOrTheirLayersProperty) {
    Map map = drawn_map({" "});
    map.layers.push_back({.kind = LayerKind::objects});
    map.layers.push_back({.kind = LayerKind::objects, .properties = solid});
    const auto at = [](double x) { return Affine::from({x, 50}); };
    map.objects = {
        {.id = 1, .properties = solid, .transform = at(0), .box = {0, 0, 20, 9}, .layer = 1},
        {.id = 2, .transform = at(100), .box = {0, 0, 20, 9}, .layer = 1},
        {.id = 3,
         .shape = ObjectShape::polygon,
         .transform = at(200),
         .points = {{0, 0}, {10, 8}, {20, 0}, {20, 20}, {0, 20}},
         .layer = 2},
        {.id = 4,
         .shape = ObjectShape::polyline,
         .transform = at(300),
         .points = {{20, 4}, {0, 0}},
         .layer = 2},
        {.id = 5, .class_name = "coin", .transform = at(400), .box = {0, 0, 20, 9}, .layer = 2},
    };
    Rig rig({.gravity = earth});
    rig.adopt_map(std::move(map));
    EXPECT_NEAR(ground_at(rig, 10), 50, 1e-9);
    EXPECT_EQ(ground_at(rig, 110), -1);
    EXPECT_NEAR(ground_at(rig, 210), 58, 1e-9);
    EXPECT_NEAR(ground_at(rig, 310), 52, 1e-9);
    EXPECT_EQ(ground_at(rig, 410), -1);
    EXPECT_EQ(rig->cast_ray({310, 90}, {310, 0})->part.object, 4);

    const BodyId hero = rig.walker({310, 0});
    rig.run(60);
    EXPECT_AT(rig->position(hero), 310, 51, 1e-4);
}

TEST(Scenery, ALayerCanBeSolidOffsetOrIgnored) {
    Map map = drawn_map({"o#"});
    map.layers.push_back(map.layers[0]);
    map.layers[0].properties = Value::Object{{"solid", false}};
    map.layers[1].properties = solid;
    map.layers[1].offset = {3, 40};
    Rig rig;
    rig.adopt_map(std::move(map));
    EXPECT_EQ(ground_at(rig, 2), -1);
    EXPECT_NEAR(ground_at(rig, 4), 40, 1e-9);
    EXPECT_NEAR(ground_at(rig, 24), 40, 1e-9);
}

TEST(Scenery, AnIsometricTileIsADiamond) {
    Map map = drawn_map({"#"});
    map.grid = {.orientation = Orientation::isometric, .tile_size = {32, 16}, .origin_x = 16};
    Rig rig;
    rig.adopt_map(std::move(map));
    EXPECT_NEAR(ground_at(rig, 8), 4, 1e-9);
    EXPECT_TRUE(rig->scenery().contains({16, 8}));
    EXPECT_FALSE(rig->scenery().contains({2, 2}));
}

TEST(Scenery, AnEditWakesASleeperAndRewinds) {
    Rig rig({.gravity = earth});
    rig.use_map({" ", "#", "#"});
    const BodyId crate = rig.add({.position = {8, 10}}, Box{8, 8});
    rig.run(60);
    ASSERT_TRUE(rig->asleep(crate));
    StateSnapshot saved;
    rig.state.snapshot(saved);

    must(rig.edits.set(rig.map, 0, {0, 1}, {}));
    rig->scenery_changed({0, 16, 16, 16});
    rig.run(30);
    EXPECT_EQ(rig->position(crate).y, 28);

    must(rig.state.restore(saved));
    must(rig->set_velocity(crate, {0, 500}));
    rig.run(30);
    EXPECT_EQ(rig->position(crate).y, 12);
}

/// Runs a test on every stock backend.
class Queries : public testing::TestWithParam<std::string> {
protected:
    Queries() {
        rig.use_map({"      ", "   - #"});
        ball = rig.add({.position = {30, 8}, .layers = CollisionLayer::enemy}, Circle{5});
        plank = rig.add({.position = {0, 100}, .angle = pi / 4, .fixed = true}, Box{40, 4});
        zone = rig.add({.position = {10, 8}, .fixed = true, .sensor = true}, Box{4, 4});
    }

    std::vector<BodyId> in_area(const Rect& area, const QueryFilter& filter = {}) {
        std::vector<BodyId> found;
        rig->query_area(area, [&](const QueryHit& hit) { found.push_back(hit.body); }, filter);
        return found;
    }

    Rig rig{{.backend = GetParam()}};
    BodyId ball;
    BodyId plank;
    BodyId zone;
};

TEST_P(Queries, ARayFindsTheFirstSurface) {
    const auto hit = rig->cast_ray({0, 5}, {100, 5});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->tag, rig->tag(ball));
    EXPECT_AT(hit->point, 26, 5, 1e-9);
    EXPECT_AT(hit->normal, -0.8, -0.6, 1e-9);
    EXPECT_NEAR(hit->fraction, 0.26, 1e-12);

    EXPECT_EQ(rig->cast_ray({0, 8}, {100, 8}, {.sensors = true})->body, zone);
    EXPECT_FALSE(rig->cast_ray({0, 8}, {100, 8}, {.ignore = ball}));
    EXPECT_FALSE(rig->cast_ray({0, 8}, {100, 8}, {.mask = CollisionLayer::player}));
    EXPECT_FALSE(rig->cast_ray({30, 8}, {100, 8}));
    EXPECT_EQ(rig->cast_ray({-1e12, 20}, {1e12, 20})->part, (MapPart{{5, 1}, 0}));
}

TEST_P(Queries, OneWaySurfacesStopCastsFromAboveOnly) {
    EXPECT_TRUE(rig->cast_ray({56, 0}, {56, 40}));
    EXPECT_FALSE(rig->cast_ray({56, 40}, {56, 0}));
    EXPECT_FALSE(rig->cast_ray({56, 0}, {56, 40}, {.one_way = false}));
}

TEST_P(Queries, AShapeCastStopsOnTouching) {
    const auto hit = rig->cast_shape(Shape(Circle{3}).view(), {0, 60}, {0, 160});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->body, plank);
    EXPECT_NEAR(hit->fraction, (40 - 5 * std::sqrt(2)) / 100, 1e-9);
    EXPECT_AT(rig->cast_shape(Shape(Box{6, 2}).view(), {60, 24}, {99, 24})->point, 80, 24, 1e-6);
}

TEST_P(Queries, PointsAndAreasUseTrueShapes) {
    EXPECT_EQ(in_area({-50, -50, 300, 300}), (std::vector{ball, plank, BodyId()}));
    EXPECT_TRUE(in_area({8, 86, 4, 4}).empty());
    EXPECT_TRUE(in_area({70, 16, 10, 16}).empty());
    std::vector<BodyId> found;
    for (const Vec2 point : {Vec2{10, 110}, {34, 12}, {88, 20}})
        rig->query_point(point, [&](const QueryHit& hit) { found.push_back(hit.body); });
    EXPECT_EQ(found, (std::vector{plank, BodyId()}));
}

TEST_P(Queries, SeeMovesAtOnceAndSurviveTheirVisitors) {
    must(rig->set_position(ball, {500, 500}));
    EXPECT_EQ(in_area({490, 490, 9, 9}), std::vector{ball});
    int visits = 0;
    rig->query_area({-99, 50, 900, 900}, [&](const QueryHit&) {
        ++visits;
        for (const BodyId body : in_area({-99, 50, 900, 900})) rig->destroy(body);
    });
    EXPECT_EQ(visits, 1);
}

TEST_P(Queries, FindNothingForNonsense) {
    EXPECT_FALSE(rig->cast_ray({NAN, 0}, {30, 8}));
    EXPECT_FALSE(rig->cast_ray({3, 3}, {3, 3}));
    EXPECT_TRUE(in_area({0, 0, NAN, 1e300}).empty());
}

std::vector<std::string> stock_backends() {
    const PhysicsFactories factories;
    return {factories.backends.names().begin(), factories.backends.names().end()};
}

INSTANTIATE_TEST_SUITE_P(On, Queries, testing::ValuesIn(stock_backends()),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace tw::test
