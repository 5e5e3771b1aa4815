// Mistakes that a newcomer makes, and that must not pass in silence.
#include <gmock/gmock.h>
#include <tickwork/app/schemas.hpp>
#include <tickwork/assets/font.hpp>
#include <tickwork/tickwork.hpp>

#include "command.hpp"
#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;

class Mistakes : public testing::Test {
protected:
    void SetUp() override { folder.write("game.json", R"({"scenes": {"cave": {}}})"); }
    std::string checked() const { return tickwork({"check", folder.path().string()}).err; }

    Scratch folder;
    std::unique_ptr<Game> game = must(make_game());
};

constexpr auto refuse = [](auto&&...) -> Result<> { return fail(ErrorCode::bad_data, "no such luck"); };

TEST_F(Mistakes, ASceneHooksFailureEndsTheStep) {
    must(game->scenes().add("cave", {.hooks = {.execute = refuse}}));
    game->go_to("cave");
    EXPECT_TRUE(fails(game->step(3), ErrorCode::bad_data, {"no such luck"}));
    EXPECT_EQ(game->ticks(), 1);
}

TEST_F(Mistakes, SoDoesABehavioursAStatesOrASystems) {
    Context& context = game->context();
    must(context.behaviours.add("unlucky", {.update = refuse}));
    must(context.states.add("unlucky", {.hooks = {.enter = refuse}}));
    World& world = game->world();

    const Entity behaving = must(world.spawn({.behaviour = "unlucky"}));
    EXPECT_TRUE(fails(game->step(), ErrorCode::bad_data, {"no such luck"}));
    world.destroy(behaving);
    must(world.spawn({}, Machine{.state = "unlucky"}));
    EXPECT_TRUE(fails(game->step(), ErrorCode::bad_data, {"no such luck"}));
    must(game->step());
    must(context.systems.add("unlucky", {Phase::logic, refuse}));
    EXPECT_TRUE(fails(game->step(), ErrorCode::bad_data, {"no such luck"}));
}

TEST_F(Mistakes, ARuleWithoutItsSceneIsFoundInARecipe) {
    folder.write("exit.recipe.json", R"({"children": [
        {"components": {"rule": {"on": "never", "command": "go_to"}}},
        {"components": {"rule": {"on": "never", "scene": "cave"}}}]})");
    EXPECT_THAT(checked(), HasSubstr("exit.recipe.json:2: a rule whose command is 'go_to' needs a 'scene'"));
    EXPECT_THAT(checked(), HasSubstr("exit.recipe.json:3: a rule with a 'scene' needs the command"));
}

TEST_F(Mistakes, ARuleWithoutItsSceneIsFoundInAMap) {
    const auto with_properties = [&](std::string_view properties) {
        folder.write("hall.tmx",
                     std::format(R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8"
            tileheight="8"><objectgroup><object id="7" type="exit"><properties>{}</properties></object>
            </objectgroup></map>)",
                                 properties));
        return checked();
    };
    folder.write("exit.recipe.json", R"({"components": {"rule": {"on": "never"}}})");
    const std::string command = R"(<property name="command" value="push"/>)";
    EXPECT_THAT(with_properties(command),
                HasSubstr("hall.tmx:2: a rule whose command is 'push' needs a 'scene'"));
    EXPECT_EQ(with_properties(command + R"(<property name="scene" value="cave"/>)"), "");
}

TEST_F(Mistakes, ARuleWithoutItsSceneFromCodeFailsItsFirstTick) {
    must(game->world().spawn({}, Rule{.on = "never", .command = GameCommand::push}));
    EXPECT_TRUE(fails(game->step(), ErrorCode::bad_data, {"needs a 'scene'"}));
}

TEST_F(Mistakes, AFontOrSpriteThatWasNeverLoadedFailsTheDraw) {
    must(game->start());
    World& world = game->world();
    const auto drawn_with = [&](const auto& component) {
        const Entity entity = must(world.spawn({}, component));
        const Result<ImageView> picture = game->picture();
        world.destroy(entity);
        return picture;
    };
    EXPECT_TRUE(fails(drawn_with(Label{.text = "Hi", .font = "title"}), ErrorCode::not_found, {"load_font"}));
    EXPECT_TRUE(fails(drawn_with(Dialogue{.style = {.font = "title"}}), ErrorCode::not_found, {"load_font"}));
    EXPECT_TRUE(fails(drawn_with(Icon{.sprite = "heart"}), ErrorCode::not_found, {"load_sprite"}));
    EXPECT_TRUE(drawn_with(Label{.text = "Hi", .font = "default"}));
    must(game->context().assets.add_font("title", Font::standard()));
    EXPECT_TRUE(drawn_with(Label{.text = "Hi", .font = "title"}));
}

TEST_F(Mistakes, TheCommandSaysThatItDidNotRunAGamesCode) {
    folder.write("ogre.recipe.json", R"({"components": {"temper": {}}})");
    EXPECT_THAT(checked(), testing::Not(HasSubstr("note:")));
    folder.write("main.py", "");
    EXPECT_THAT(checked(), HasSubstr("this command does not run " + (folder.path() / "main.py").string()));
}

TEST_F(Mistakes, ASceneNamedLikeItsMapIsOfferedOnce) {
    folder.write("cave.tmx",
                 R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>)");
    folder.write("exit.recipe.json", R"({"components": {"door": {"scene": "nowhere"}}})");
    EXPECT_THAT(checked(), HasSubstr("'cave'"));
    EXPECT_THAT(checked(), testing::Not(HasSubstr("'cave', 'cave'")));
}

TEST_F(Mistakes, MoreRoomThanADrawListHasIsFoundAtLoad) {
    folder.write("game.json", R"({"max_commands": 4194305})");
    EXPECT_THAT(checked(), HasSubstr("game.json:1: 'max_commands'"));
}

TEST_F(Mistakes, EveryKindOfSpecHasASchema) {
    const Value schemas = json_schemas(game->context());
    for (const std::string& kind : game->context().assets.kinds())
        EXPECT_TRUE(schemas[kind].object()) << kind;
    EXPECT_EQ(schemas["game"]["definitions"]["world"]["properties"]["max_entities"]["default"].integer(),
              WorldOptions().max_entities);
}

}  // namespace
}  // namespace tw::test
