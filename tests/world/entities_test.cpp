#include <gmock/gmock.h>

#include <map>

#include "fixture.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Entities, AFullWorldNamesItsLimitAndWhatFillsIt) {
    const auto world = make_world({.max_entities = 3});
    for (int count = 0; count < 3; ++count) must(world->spawn({}, Wallet{}));
    EXPECT_TRUE(
        fails(world->spawn(), ErrorCode::limit, {"all 3", "max_entities", "3 of them have a 'wallet'"}));
}

TEST(Entities, AFullComponentStoreLeavesNoHalfMadeEntity) {
    const auto world = make_world({.limits = {{"wallet", 1}}});
    must(world->spawn({}, Wallet{}));
    EXPECT_TRUE(
        fails(world->spawn({.shape = Circle{2}}, Health{}, Wallet{}), ErrorCode::limit, {"limits.wallet"}));
    EXPECT_TRUE(fails(world->create(Health{}, Wallet{}), ErrorCode::limit, {"limits.wallet"}));
    EXPECT_EQ(world->entity_count(), 1U);
    EXPECT_EQ(world->count<Health>(), 0U);
    EXPECT_EQ(world->physics().body_count(), 0U);
}

TEST(Entities, AStaleHandleIsRefusedEvenWhenItsSlotIsReused) {
    const auto world = make_world();
    const Entity old = must(world->spawn({}, Health{}));
    EXPECT_TRUE(world->destroy(old));
    const Entity reborn = must(world->spawn({}, Health{}));
    EXPECT_EQ(reborn.index, old.index);
    EXPECT_EQ(world->find<Health>(old), nullptr);
    EXPECT_TRUE(fails(world->get<Health>(old), ErrorCode::stale_handle, {"destroyed"}));
    EXPECT_TRUE(fails(world->set_position(old, {1, 2}), ErrorCode::stale_handle));
    EXPECT_TRUE(fails(world->get<Wallet>(reborn), ErrorCode::not_found, {"no 'wallet'"}));
    EXPECT_FALSE(world->destroy(old));
}

TEST(Entities, SenselessOptionsAreRefusedByName) {
    EXPECT_TRUE(fails(World::make({.tick_rate = 0}), ErrorCode::invalid_argument, {"tick_rate"}));
    EXPECT_TRUE(fails(World::make({.max_entities = 0}), ErrorCode::invalid_argument, {"max_entities"}));
    EXPECT_TRUE(fails(World::make({.physics = "arcdae"}), ErrorCode::not_found, {"did you mean 'arcade'"}));
    EXPECT_TRUE(
        fails(World::make({.limits = {{"timer", 9}}}), ErrorCode::not_found, {"did you mean 'timers'"}));
    const auto world = must(World::make());
    EXPECT_TRUE(fails(world->create(Health{}), ErrorCode::not_found, {"'health' is not defined"}));
    EXPECT_TRUE(fails(world->spawn({.position = {NAN, 0}}), ErrorCode::invalid_argument, {"position"}));
    EXPECT_EQ(world->entity_count(), 0U);
}

TEST(Entities, RandomChangesInsideALoopMatchAPlainModel) {
    const auto world = make_world({.max_entities = 40});
    Random random(3);
    std::map<Entity, int> model;
    const auto change_something = [&] {
        if (random.chance(0.55)) {
            const int points = random.integer(0, 1000);
            const auto made = world->create(Health{points});
            ASSERT_EQ(made.has_value(), model.size() < 40);
            if (!made) return;
            model[*made] = points;
            if (points % 2 == 0) must(world->add(*made, Wallet{points}));
        } else if (!model.empty()) {
            const auto victim =
                std::next(model.begin(), random.integer(0, static_cast<int>(model.size()) - 1));
            ASSERT_TRUE(world->destroy(victim->first));
            model.erase(victim);
        }
    };
    for (int round = 0; round < 200; ++round) {
        change_something();
        std::map<Entity, int> unvisited = model;
        world->each<Health, Wallet>([&](Entity entity, const Health& health, const Wallet& wallet) {
            EXPECT_EQ(model.at(entity), wallet.coins);
            unvisited.erase(entity);
            change_something();
            if (world->alive(entity)) {
                EXPECT_EQ(health.points, model.at(entity));
            }
        });
        for (const auto& [entity, points] : unvisited) EXPECT_TRUE(points % 2 == 1 || !world->alive(entity));
        ASSERT_EQ(world->count<Health>(), model.size());
        for (const auto& [entity, points] : model) ASSERT_EQ(world->find<Health>(entity)->points, points);
    }
}

TEST(Entities, AreFoundByNameLayerAndFlags) {
    const auto world = make_world();
    const Entity boss = must(
        world->spawn({.name = "boss", .shape = Circle{4}, .body = BodyDef{.layers = CollisionLayer::enemy}}));
    const Entity minion =
        must(world->spawn({.shape = Circle{2}, .body = BodyDef{.layers = CollisionLayer::enemy}}));
    const Entity hero = must(world->spawn({.name = "hero", .shape = Circle{2}}));
    for (const Entity entity : {minion, hero}) must(world->set_flags(entity, StateFlag::hurt));
    const auto selected = [&](const Selection& selection) {
        std::vector<Entity> found;
        world->select(selection, [&](Entity entity) { found.push_back(entity); });
        return found;
    };
    EXPECT_EQ(world->named("hero"), hero);
    EXPECT_FALSE(world->named("nobody"));
    EXPECT_THAT(selected({.layers = CollisionLayer::enemy}), ElementsAre(boss, minion));
    EXPECT_THAT(selected({.flags = StateFlag::hurt}), ElementsAre(minion, hero));
    EXPECT_THAT(selected({.component = "named", .without = StateFlag::hurt}), ElementsAre(boss));
}

TEST(Entities, FieldsByNameGoThroughTheSetters) {
    const auto world = make_world();
    const Entity ball = must(world->spawn({.name = "ball", .shape = Circle{4}}));
    must(world->write(ball, "transform", Value::Object{{"position", Value::List{3, 4}}}));
    must(world->write(ball, "body", Value::Object{{"mass", 2}}));
    must(world->write(ball, "health", Value::Object{{"points", 7}}));
    EXPECT_EQ(world->physics().position(world->body(ball)), (Vec2{3, 4}));
    EXPECT_EQ(must(world->read(ball, "body"))["mass"], Value(2));
    EXPECT_TRUE(
        fails(world->write(ball, "node", Value::Object()), ErrorCode::invalid_argument, {"engine keeps"}));
    EXPECT_THAT(world->to_string(), HasSubstr("  health: {\"points\": 7}\n"));
    EXPECT_THAT(world->to_string(ball), HasSubstr("\"name\": \"ball\""));
}

TEST(Hierarchy, ChildrenInheritPositionAngleAndScale) {
    const auto world = make_world();
    const Entity ship = must(world->spawn({.position = {100, 50}, .angle = pi / 2, .scale = {2, 3}}));
    const Entity gun = must(world->spawn({.parent = ship, .position = {4, 1}, .shape = Circle{1}}));
    EXPECT_EQ(world->position(gun), (Vec2{4, 1}));
    EXPECT_NEAR(length(world->world_pose(gun).origin - Vec2{97, 58}), 0, 1e-12);

    must(world->set_velocity(ship, {60, 0}));
    must(world->step(10));
    EXPECT_NEAR(length(world->physics().position(world->body(gun)) - Vec2{107, 58}), 0, 1e-9);
    EXPECT_NEAR(world->drawn_pose(gun, 0.25).origin.x, 106.25, 1e-9);
    EXPECT_TRUE(fails(world->set_velocity(gun, {1, 0}), ErrorCode::invalid_argument, {"child"}));
}

TEST(Hierarchy, RefusesCyclesAndFreeBodies) {
    const auto world = make_world();
    const Entity top = must(world->spawn());
    const Entity middle = must(world->spawn({.parent = top}));
    const Entity bottom = must(world->spawn({.parent = middle}));
    EXPECT_TRUE(fails(world->set_parent(top, bottom), ErrorCode::invalid_argument, {"ancestor"}));
    EXPECT_TRUE(fails(world->set_parent(bottom, bottom), ErrorCode::invalid_argument, {"ancestor"}));
    EXPECT_TRUE(fails(world->set_parent(must(world->spawn({.shape = Circle{1}})), top),
                      ErrorCode::invalid_argument, {"root"}));
    must(world->set_parent(bottom, {}));
    world->destroy(top);
    EXPECT_FALSE(world->alive(middle));
    EXPECT_TRUE(world->alive(bottom));
}

TEST(Hierarchy, AVeryDeepTreeGoesWithItsRoot) {
    constexpr std::uint32_t depth = 50'000;
    const auto world = make_world({.physics = "null", .max_entities = 2 * depth});
    const Entity root = must(world->spawn());
    Entity leaf = root;
    for (std::uint32_t level = 1; level < depth; ++level)
        leaf = must(world->spawn({.parent = leaf, .position = {1, 0}}));
    EXPECT_EQ(world->world_pose(leaf).origin.x, depth - 1);
    world->destroy(root);
    EXPECT_EQ(world->entity_count(), 0U);
}

TEST(World, ByDefaultReservesUnderFourMegabytes) {
    EXPECT_LT(must(World::make())->reserved_bytes(), 4'000'000U);
}

}  // namespace
}  // namespace tw::test
