#include <gmock/gmock.h>
#include <tickwork/assets/image.hpp>
#include <tickwork/render/draw_list.hpp>

#include "fixture.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;

constexpr Color scarlet = Color::rgb(0xff0000);
constexpr Color blue = Color::rgb(0x0000ff);

class Scenes : public testing::Test {
protected:
    Scenes() {
        for (const std::string name : {"a", "b", "c"}) {
            const auto note = [this, name](const std::string& event) {
                return [this, name, event](Game& in) {
                    EXPECT_EQ(in.scene(), Name(name));
                    events.push_back(event + " " + name);
                };
            };
            must(game->scenes().add(name, {.hooks = {note("enter"), note("execute"), note("exit"),
                                                     note("suspend"), note("resume")}}));
        }
        must(game->start());
    }

    std::vector<std::string> step() {
        must(game->step());
        return std::exchange(events, {});
    }

    std::unique_ptr<Game> game = must(Game::make({.size = {40, 30}, .start = "a"}));
    std::vector<std::string> events;
};

TEST_F(Scenes, RunTheirHooksInOrder) {
    EXPECT_THAT(step(), ElementsAre("enter a", "execute a"));
    game->push("b");
    EXPECT_THAT(step(), ElementsAre("suspend a", "enter b", "execute b"));
    game->go_to("c");
    EXPECT_THAT(step(), ElementsAre("exit b", "enter c", "execute c"));
    game->pop();
    EXPECT_THAT(step(), ElementsAre("exit c", "resume a", "execute a"));
    game->push("b");
    step();
    game->go_to("c", {.whole_stack = true});
    EXPECT_THAT(step(), ElementsAre("exit b", "exit a", "enter c", "execute c"));
    EXPECT_EQ(game->depth(), 1);
}

TEST_F(Scenes, ChangeAfterTheTickAndTheFirstRequestWins) {
    game->on_tick([&] {
        EXPECT_TRUE(game->go_to("b", {.entrance = "north"}));
        EXPECT_FALSE(game->go_to("c"));
        EXPECT_EQ(game->scene(), Name("a"));
    });
    step();
    EXPECT_EQ(game->scene(), Name("b"));
    EXPECT_EQ(game->entrance(), Name("north"));
}

TEST_F(Scenes, GetANewWorldButKeepTheVariables) {
    must(game->variables().set("coins", std::int64_t{7}));
    must(game->world().spawn());
    const std::uint64_t first_random = game->world().random().state();
    game->restart();
    step();
    EXPECT_EQ(game->world().entity_count(), 0U);
    EXPECT_NE(game->world().random().state(), first_random);
    EXPECT_EQ(game->variables().number("coins"), 7);
}

TEST_F(Scenes, StayWhenTheNextIsUnknownOrThereIsNoRoom) {
    must(game->scenes().add("castle", {}));
    game->go_to("castel");
    EXPECT_TRUE(fails(game->step(), ErrorCode::not_found, {"'castel'", "did you mean 'castle'"}));
    EXPECT_EQ(game->scene(), Name("a"));
    while (game->depth() < max_scene_depth) {
        game->push("b");
        step();
    }
    game->push("b");
    EXPECT_TRUE(fails(game->step(), ErrorCode::limit, {"stack holds 8"}));
    game->go_to("b", {.fade = std::nan("")});
    EXPECT_TRUE(fails(game->step(), ErrorCode::invalid_argument, {"fade"}));
}

TEST_F(Scenes, PoppingTheLastQuits) {
    game->pop();
    must(game->step(100));
    EXPECT_TRUE(game->quitting());
    EXPECT_EQ(game->ticks(), 1);
}

TEST_F(Scenes, AnOverlayShowsThePausedSceneUnderIt) {
    must(game->scenes().add("menu", {.overlay = true, .background = Color{0, 0, 0, 128}}));
    const auto level = game->shared_world();
    must(level->spawn({.position = {10, 10}, .shape = Box{10, 10}, .velocity = {60, 0}, .color = scarlet}));
    game->push("menu");
    must(game->step(30));
    EXPECT_EQ(level->ticks(), 0);
    EXPECT_EQ(color_at(*game, 10, 10), Color::rgb(0x7f0000));
    game->push("b");
    step();
    EXPECT_EQ(color_at(*game, 10, 10), Color::rgb(0x000000));
}

TEST_F(Scenes, FadeOutStandingStillThenFadeIn) {
    game->on_draw([](DrawList& list) { list.rectangle({0, 0, 5, 5}, {.color = scarlet}); });
    game->on_draw([](DrawList& list) { list.rectangle({5, 0, 5, 5}, {.color = scarlet}); },
                  DrawStage::overlay);
    const auto old = game->shared_world();
    game->go_to("b", {.fade = 1, .color = blue});
    must(game->step(15));
    EXPECT_NEAR(color_at(*game, 1, 1).b, 128, 1);
    EXPECT_EQ(color_at(*game, 6, 1), scarlet);
    must(game->step(14));
    EXPECT_EQ(game->scene(), Name("a"));
    step();
    EXPECT_EQ(game->scene(), Name("b"));
    EXPECT_EQ(color_at(*game, 1, 1), blue);
    EXPECT_EQ(old->ticks(), 0);
    must(game->step(30));
    EXPECT_EQ(color_at(*game, 1, 1), scarlet);
    EXPECT_EQ(game->world().ticks(), 30);
}

TEST(GameFolder, NamesMapsAsScenes) {
    const Scratch folder;
    folder.write("game.json", R"({"size": [40, 30], "start": "first", "variables": {"lives": 3},
        "flags": ["dizzy"], "controls": {"actions": {"fire": "f"}}, "world": {"gravity": [0, 5]},
        "scenes": {"first": {"map": "cave", "spawn": ["ghost"], "world": {"max_entities": 9}}}})");
    folder.write("maps/cave.tmx", map_text({4, 4}));
    folder.write("maps/hill.tmx", map_text({7, 4}));
    folder.write("ghost.recipe.json", R"({"components": {"status": {"flags": ["dizzy"]}}})");
    const auto game = must(Game::make(must(GameSettings::read(folder.path()))));
    must(game->start());
    EXPECT_EQ(game->world().entity_count(), 1U);
    EXPECT_EQ(game->world().options().max_entities, 9U);
    EXPECT_EQ(game->world().options().gravity, (Vec2{0, 5}));
    EXPECT_EQ(game->variables().number("lives"), 3);
    EXPECT_TRUE(game->input().has("fire"));
    EXPECT_EQ(color_at(*game, 1, 1), Color::rgb(0x102030));

    game->go_to(Name("hill"));
    must(game->step());
    EXPECT_EQ(game->world().options().map, "hill");
}

TEST(GameFolder, ReportsEveryMistakeWithItsLine) {
    const Scratch folder;
    folder.write("game.json", R"({"titel": "x",
        "size": [320.5, 180],
        "gravity": [0, 9],
        "world": {"tick_rate": 0},
        "variables": {"good": 1,
                      "bad": {}},
        "controls": {"actions": {"jump": "spcae"}},
        "flags": "one",
        "scenes": {"a": {"mpa": "x"},
                   "b": 3}})");
    EXPECT_TRUE(fails(GameSettings::read(folder.path()).transform_error([](const Error& error) {
        return Error(ErrorCode::bad_data, error.text());
    }),
                      ErrorCode::bad_data,
                      {"game.json:1: unknown setting 'titel'; did you mean 'title'?", "game.json:2: 'size'",
                       "game.json:3: 'gravity' belongs inside 'world'",
                       "game.json:4:", "game.json:6: variable 'bad'", "game.json:7:", "game.json:8: 'flags'",
                       "game.json:9: unknown scene field 'mpa'", "game.json:10: scene 'b'"}));

    folder.write("game.json", "{\"start\": \"levle\",\n\"scenes\": {\"level\": {\"spawn\": [\"nobody\"]}}}");
    const auto game = must(Game::make(must(GameSettings::read(folder.path()))));
    EXPECT_TRUE(fails(
        game->start(), ErrorCode::not_found,
        {"game.json:1: unknown scene or map 'levle'; did you mean 'level'?", "game.json:2:", "nobody"}));
}

TEST(GameSettings, RefusesSenselessValuesFromCode) {
    EXPECT_TRUE(fails(Game::make({.size = {0, 10}}), ErrorCode::invalid_argument, {"size"}));
    EXPECT_TRUE(fails(Game::make({.rewind = std::nan("")}), ErrorCode::invalid_argument, {"rewind"}));
    EXPECT_TRUE(fails(Game::make({.title = ""}), ErrorCode::invalid_argument, {"title"}));
    EXPECT_FALSE(Game::make({.world = {.tick_rate = std::nan("")}, .rewind = 1}));
}

}  // namespace
}  // namespace tw::test
