#include "playing.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;

class Rules : public test::Playing {
protected:
    double count() const { return game->variables().number("n"); }
};

TEST_F(Rules, AMessageFiresTheRulesOfItsTargetOnly) {
    const std::string_view recipe = R"({"children": [{"components": {"rule": {"on": "hit", "add": "n"}}}]})";
    const Entity first = spawn(recipe);
    spawn(recipe);
    spawn(
        R"({"components": {"rule": {"on": "hit", "anyone": true, "add": "n", "amount": 10, "once": true}}})");
    step();
    world().send({.topic = "hit", .target = first});
    EXPECT_EQ(count(), 11);
    world().send({.topic = "hit"});
    EXPECT_EQ(count(), 13);
}

TEST_F(Rules, OneMadeInCodeListensToo) {
    const Entity entity = must(world().create(Rule{.on = "boom", .destroy = true}));
    step();
    world().send({.topic = "boom"});
    EXPECT_FALSE(world().alive(entity));
}

TEST_F(Rules, AVariableFiresItEachTimeItEntersTheRange) {
    spawn(R"({"components": {"rule": {"when": "coins", "at_least": 3, "add": "n"}}})");
    for (const auto& [coins, fired] : {std::pair{2.0, 0}, {3.0, 1}, {4.0, 1}, {0.0, 1}, {5.0, 2}}) {
        must(game->variables().set("coins", coins));
        step(2);
        EXPECT_EQ(count(), fired) << coins;
    }
}

TEST_F(Rules, FlagsFireItWhenTheyAreGained) {
    const Entity entity =
        spawn(R"({"components": {"status": {}, "rule": {"becomes": "hurt", "set": "n", "amount": 5}}})");
    step();
    must(game->variables().set("n", 1.5));
    must(world().set_flags(entity, StateFlag::hurt));
    step(3);
    EXPECT_EQ(count(), 5);
}

TEST_F(Rules, ADelayFiresItOnceOnItsTick) {
    add_recipe("mark", R"({"components": {"named": {"name": "mark"}}})");
    spawn(
        R"({"components": {"transform": {"position": [7, 9]}, "rule": {"after": 0.5, "add": "n", "spawn": "mark"}}})");
    step(29);
    EXPECT_EQ(count(), 0);
    step(1);
    EXPECT_EQ(world().position(world().named("mark")), (Vec2{7, 9}));
    step(60);
    EXPECT_EQ(count(), 1);
}

TEST_F(Rules, APauseMenuNeedsNoCode) {
    for (const char* name : {"level", "pause"}) must(game->scenes().add(name, {.spawn = {name}}));
    game->scenes().find("pause")->overlay = true;
    add_recipe("level",
               R"({"components": {"rule": {"pressed": "pause", "command": "push", "scene": "pause"}}})");
    add_recipe("pause", R"({"components": {"menu": {}, "rule": {"command": "pop"}}, "children": [
        {"components": {"button": {"text": "Again"}, "rule": {"command": "restart", "add": "n"}}},
        {"components": {"button": {"text": "Quit"}, "rule": {"command": "quit"}}}]})");
    game->go_to("level");
    step();
    const auto level = game->shared_world();
    tap(Key::escape);
    EXPECT_EQ(game->scene(), Name("pause"));
    tap(Key::escape);
    EXPECT_EQ(game->shared_world(), level);

    tap(Key::escape);
    tap(Key::enter);
    EXPECT_EQ(game->depth(), 1);
    EXPECT_EQ(game->scene(), Name("level"));
    EXPECT_NE(game->shared_world(), level);
    EXPECT_EQ(count(), 1);

    tap(Key::escape);
    tap(Key::down);
    tap(Key::enter);
    EXPECT_TRUE(game->quitting());
}

TEST_F(Rules, MistakesAreNamed) {
    const auto compile = [&](std::string_view json) {
        return game->context().compile_recipe(must(parse_json(json)));
    };
    EXPECT_TRUE(fails(compile(R"({"components": {"rule": {"pressed": "puase"}}})"), ErrorCode::not_found,
                      {"'pause'"}));
    EXPECT_TRUE(fails(compile(R"({"components": {"rule": {"command": "go_to"}}})"), ErrorCode::bad_data,
                      {"'scene'"}));
}

TEST_F(Rules, RulesThatSetEachOtherOffStopWithAnError) {
    spawn(R"({"components": {"rule": {"on": "echo", "send": "echo"}}})");
    spawn(R"({"components": {"rule": {"on": "echo", "send": "echo"}}})");
    step();
    world().send({.topic = "echo"});
    EXPECT_FALSE(game->step());
}

TEST_F(Rules, AWorldOutlivesItsGame) {
    spawn(R"({"components": {"rule": {"on": "hit", "destroy": true}}})");
    step();
    const auto kept = game->shared_world();
    game.reset();
    kept->send({.topic = "hit"});
    must(kept->step());
    EXPECT_EQ(kept->count<Rule>(), 1U);
}

}  // namespace
}  // namespace tw
