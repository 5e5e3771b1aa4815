#include <tickwork/assets/map.hpp>

#include "fixture.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

class Stage : public testing::Test {
protected:
    Stage() {
        folder.write(
            "enemy.recipe.json",
            R"({"components": {"health": {"points": 5, "regeneration": 0.5}, "body": {"mass": 2}}})");
        folder.write("ogre.recipe.json", R"({
            // Comments are allowed.
            "extends": "enemy",
            "components": {"health": {"points": 9}, "body": {"shape": {"circle": 6}}},
            "children": [{"components": {"transform": {"position": [0, -8]}, "wallet": {"coins": 3}}}]
        })");
    }

    std::shared_ptr<Context> context() const {
        auto made = make_context(folder.path());
        must(made->assets.scan());
        return made;
    }

    Result<std::unique_ptr<World>> open(std::string_view properties, std::string_view objects) const {
        folder.write(
            "level.tmx",
            std::format(R"(<map orientation="orthogonal" width="400" height="3" tilewidth="16" tileheight="8">
<properties>{}</properties><objectgroup id="1" name="things">
{}
</objectgroup></map>)",
                        properties, objects));
        return World::make(context(), {.map = "level.tmx"});
    }

    Scratch folder;
};

TEST_F(Stage, ARecipeExtendsAnotherFieldByField) {
    const auto world = must(World::make(context()));
    const Entity ogre = must(world->spawn({.recipe = "ogre", .position = {5, 20}}));
    EXPECT_EQ(world->find<Health>(ogre)->points, 9);
    EXPECT_EQ(world->find<Health>(ogre)->regeneration, 0.5);
    EXPECT_EQ(world->physics().read(world->body(ogre)).mass, 2);
    const Entity purse = world->find<Node>(ogre)->first_child;
    EXPECT_EQ(world->world_pose(purse).origin, (Vec2{5, 12}));
    EXPECT_EQ(world->find<Wallet>(purse)->coins, 3);
    EXPECT_TRUE(fails(world->spawn({.recipe = "orge"}), ErrorCode::not_found, {"did you mean 'ogre'"}));
}

TEST_F(Stage, EveryMistakeInEveryRecipeIsReportedAtOnce) {
    folder.write("a.recipe.json", R"({"extends": "b"})");
    folder.write("b.recipe.json", R"({"children": [{"extends": "a"}]})");
    folder.write("typos.recipe.json",
                 "{\"components\": {\n\"helth\": {},\n\"wallet\": {\"coin\": 1}},\n\"childern\": "
                 "[],\n\"wallet\": {}}");
    EXPECT_TRUE(
        fails(context()->load_recipes(), ErrorCode::bad_data,
              {"a -> b -> a", "typos.recipe.json:2: unknown component 'helth'; did you mean 'health'?",
               "typos.recipe.json:3: unknown wallet field 'coin'", ":4: unknown key 'childern'",
               "inside \"components\""}));
}

TEST_F(Stage, RecipesThatMultiplyAreRefusedQuickly) {
    for (int level = 0; level < 40; ++level) {
        folder.write(
            std::format("r{}.recipe.json", level),
            std::format(R"({{"children": [{{"extends": "r{0}"}}, {{"extends": "r{0}"}}]}})", level + 1));
    }
    folder.write("r40.recipe.json", "{}");
    EXPECT_TRUE(fails(context()->recipe("r0"), ErrorCode::limit, {"at most 4096 entities"}));
}

TEST_F(Stage, ObjectsSpawnTheirRecipesWithTheirProperties) {
    const auto world = must(open(
        R"(<property name="gravity" type="float" value="300"/><property name="physics" value="null"/>)", R"(
        <object id="4" name="boss" type="ogre" x="30" y="10"><point/><properties>
            <property name="points" type="int" value="20"/><property name="body.friction" type="float" value="0.9"/>
            <property name="healer" type="object" value="7"/><property name="favourite_food" value="knights"/>
        </properties></object>
        <object id="7" type="enemy" x="100" y="4" width="20" height="6"/>
        <object id="8" type="waypoint" x="1" y="1"/>)"));
    const Entity boss = world->named("boss");
    const Entity healer = world->object_entity(7);
    EXPECT_EQ(world->entity_count(), 3U);
    EXPECT_EQ(world->position(boss), (Vec2{30, 10}));
    EXPECT_EQ(world->find<Health>(boss)->points, 20);
    EXPECT_EQ(world->find<Health>(boss)->healer, healer);
    EXPECT_EQ(world->physics().read(world->body(boss)).friction, 0.9);
    EXPECT_EQ(world->physics().bounds(world->body(healer)), (Rect{100, 4, 20, 6}));
    EXPECT_EQ(world->physics().gravity(), (Vec2{0, 300}));
    EXPECT_EQ(world->options().physics, "null");
}

TEST_F(Stage, MisspeltClassesAndPropertiesAreNamedWithTheirLine) {
    EXPECT_TRUE(fails(
        open("", R"(<object id="1" type="Ogre" x="0" y="0"/>
        <object id="2" type="ogre" x="0" y="0"><properties><property name="pionts" type="int" value="1"/></properties></object>)"),
        ErrorCode::not_found,
        {"level.tmx:3: unknown recipe 'Ogre'; did you mean 'ogre'?", "level.tmx:4: unknown field 'pionts'"}));
}

TEST_F(Stage, StreamingKeepsToItsBudgetAndWhatWasDestroyedStaysGone) {
    std::string objects;
    for (int id = 1; id <= 60; ++id)
        objects +=
            std::format(R"(<object id="{}" type="enemy" x="{}" y="0" width="4" height="4"/>)", id, 100 * id);
    const auto world = must(open(
        R"(<property name="stream_margin" type="int" value="50"/><property name="stream_budget" type="int" value="2"/>)",
        objects));
    const auto look_at = [](World& in, double x, int times) {
        const Rect view{x, 0, 320, 24};
        for (int count = 0; count < times; ++count) in.stream_around({&view, 1});
    };
    EXPECT_EQ(world->entity_count(), 0U);
    look_at(*world, 0, 1);
    EXPECT_EQ(world->entity_count(), 2U);
    look_at(*world, 0, 5);
    EXPECT_EQ(world->entity_count(), 3U);

    world->destroy(world->object_entity(2));
    look_at(*world, 3000, 5);
    EXPECT_FALSE(world->object_entity(1));
    EXPECT_TRUE(world->object_entity(31));

    const auto loaded = must(World::load(context(), must(world->save())));
    look_at(*loaded, 0, 5);
    EXPECT_TRUE(loaded->object_entity(1));
    EXPECT_FALSE(loaded->object_entity(2));
    EXPECT_EQ(loaded->entity_count(), 2U);
}

TEST_F(Stage, AnObjectGivesItsOutlineToARecipeWithoutAShape) {
    const auto world = must(open("", R"(
        <object id="1" type="enemy" x="10" y="4" width="8" height="8"><ellipse/></object>
        <object id="2" type="enemy" x="100" y="4"><polygon points="0,0 20,0 0,6"/></object>
        <object id="3" type="enemy" x="200" y="4" rotation="90"><polygon points="0,0 20,0 0,6"/></object>)"));
    const auto covers = [&](Vec2 point) {
        bool found = false;
        world->physics().query_point(point, [&](const QueryHit&) { found = true; });
        return found;
    };
    EXPECT_TRUE(covers({14, 5}));
    EXPECT_FALSE(covers({10.5, 4.5}));
    EXPECT_TRUE(covers({115, 4.5}));
    EXPECT_FALSE(covers({115, 9}));
    EXPECT_TRUE(covers({199.5, 19}));
    EXPECT_FALSE(covers({195, 19}));
}

}  // namespace
}  // namespace tw::test
