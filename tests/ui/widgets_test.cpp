#include <tickwork/render/draw_list.hpp>

#include "playing.hpp"
#include "support/allocations.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;

class Widgets : public test::Playing {
protected:
    std::string expanded(std::string_view text, std::size_t room = 100) const {
        std::string buffer(room, ' ');
        return std::string(expand_variables(*game, world(), text, buffer));
    }

    Entity open_menu() {
        const Entity menu = must(spawn_menu(world(), {"Play", "Options", "Quit"}, {160, 60}));
        must(world().listen(topics::chosen,
                            [this](const Message& message) { chosen.push_back(message.value); }));
        step();
        return menu;
    }

    int selected(Entity menu) const { return world().find<Menu>(menu)->selected; }

    std::vector<double> chosen;
};

TEST_F(Widgets, TextShowsVariables) {
    must(game->variables().add("coins", 7));
    must(game->variables().set("time", 3.14159));
    must(game->variables().set_text("name", "{coins} é"));
    must(world().variables().set("sound", true));
    EXPECT_EQ(expanded("{coins}/{coins:3} {time:.1} {time:2.2} {sound}"), "7/007 3.1 03.14 on");
    EXPECT_EQ(expanded("{name}!"), "{coins} é!");
    EXPECT_EQ(expanded("{{coins}} {cions} {coins:x} {coins:99} {} } {"),
              "{coins} {cions} {coins:x} {coins:99} {} } {");
    EXPECT_EQ(expanded("{name}", 9), "{coins} ");
}

TEST_F(Widgets, ALabelLooksLikeItsTextDrawnDirectly) {
    must(game->variables().add("score", 42));
    const Entity label = must(spawn_text(world(), "Score {score}", {30, 20}, {.align = TextAlign::center}));
    const auto shown = picture();
    world().destroy(label);
    EXPECT_NE(picture(), shown);
    game->on_draw(
        [](DrawList& list) { list.text("Score 42", {.position = {30, 20}, .align = TextAlign::center}); });
    EXPECT_EQ(picture(), shown);
    EXPECT_TRUE(fails(spawn_text(world(), std::string(161, 'a')), ErrorCode::limit, {"160"}));
}

TEST_F(Widgets, OnlyALabelInTheWorldMovesWithTheCamera) {
    const Entity camera = must(world().spawn({.position = {160, 90}}, Camera{}));
    const Entity label = must(spawn_text(world(), "Here", {50, 50}));
    step();
    const auto before = picture();
    must(world().set_position(camera, {170, 90}));
    step();
    EXPECT_EQ(picture(), before);
    world().find<Label>(label)->in_world = true;
    EXPECT_NE(picture(), before);
    must(world().set_position(label, {60, 50}));
    EXPECT_EQ(picture(), before);
}

TEST_F(Widgets, IconsCountAVariable) {
    Image dot({1, 1});
    dot.pixels()[0] = premultiply({});
    must(game->context().assets.add_image("dot", share(std::move(dot))));
    must(game->variables().add("lives", 2));
    spawn(R"({"components": {"transform": {"position": [9, 9]},
                             "icon": {"sprite": "dot", "count": "lives", "slots": 5, "empty_color": "red"}}})");
    EXPECT_EQ(std::ranges::count(picture(), premultiply({})), 2);
    EXPECT_EQ(std::ranges::count(picture(), premultiply(Color::rgb(0xff0000))), 3);
}

TEST_F(Widgets, AMenuGoesRoundAndSkipsWhatIsDisabled) {
    const Entity menu = open_menu();
    tap(Key::up);
    EXPECT_EQ(selected(menu), 2);
    world().find<Button>(world().find<Node>(menu)->first_child)->enabled = false;
    tap(Key::down);
    tap(Key::enter);
    EXPECT_EQ(chosen, std::vector{1.0});
}

TEST_F(Widgets, AHeldPadDirectionRepeatsAfterAPause) {
    const Entity menu = open_menu();
    feed(PadButtonEvent{1, PadButton::down, true});
    step(24);
    EXPECT_EQ(selected(menu), 1);
    step(1);
    EXPECT_EQ(selected(menu), 2);
    step(6);
    feed(PadButtonEvent{1, PadButton::south, true});
    step();
    EXPECT_EQ(chosen, std::vector{0.0});
}

TEST_F(Widgets, TheMouseSelectsOnlyWhenItMoves) {
    feed(MouseMoveEvent{{160, 95}});
    const Entity menu = open_menu();
    step(3);
    EXPECT_EQ(selected(menu), 0);
    feed(MouseMoveEvent{{161, 80}});
    step();
    EXPECT_EQ(selected(menu), 1);
    click({20, 95});
    click({200, 95});
    EXPECT_EQ(chosen, std::vector{2.0});
}

TEST_F(Widgets, ALongMenuScrolls) {
    const Entity menu = open_menu();
    world().find<Menu>(menu)->rows = 2;
    tap(Key::up);
    click({160, 65});
    EXPECT_EQ(chosen, std::vector{1.0});
}

TEST_F(Widgets, ButtonsChangeVariables) {
    must(game->variables().set("music", true));
    spawn(R"({"components": {"menu": {}}, "children": [
        {"components": {"button": {"text": "Level {level}", "variable": "level", "max": 2}}},
        {"components": {"button": {"text": "Music {music}", "variable": "music"}}}]})");
    step();
    for (int press = 0; press < 3; ++press) tap(Key::right);
    EXPECT_EQ(expanded("{level}"), "2");
    tap(Key::enter);
    tap(Key::down);
    tap(Key::enter);
    EXPECT_EQ(expanded("{level} {music}"), "0 off");
}

TEST_F(Widgets, ADialogueTypesOutItsPagesAndThenGivesTheFocusBack) {
    const Entity menu = open_menu();
    const Entity dialogue = must(spawn_dialogue(world(), "Héllo there\r\n\r\nBye\n\n", {.speed = 30}));
    step(5);
    EXPECT_EQ(world().find<Dialogue>(dialogue)->revealed, 2);
    const auto partly = picture();
    tap(Key::enter);
    EXPECT_EQ(world().find<Dialogue>(dialogue)->revealed, 11);
    EXPECT_NE(picture(), partly);
    tap(Key::enter);
    step(10);
    EXPECT_EQ(focused_widget(world()), dialogue);
    tap(Key::enter);
    EXPECT_FALSE(world().alive(dialogue));
    EXPECT_EQ(focused_widget(world()), menu);
    EXPECT_TRUE(chosen.empty());
}

TEST_F(Widgets, ATextFieldEditsByCharacterAndMutesTheActions) {
    const Entity field = must(world().spawn({}, TextField{.variable = "name", .max_length = 4}));
    step();
    tap(Key::z, "zé");
    tap(Key::space, " ");
    tap(Key::a, "日b");
    EXPECT_EQ(world().find<TextField>(field)->text.view(), "zé 日");
    tap(Key::left);
    tap(Key::backspace);
    tap(Key::home);
    tap(Key::backspace);
    tap(Key::del);
    feed(KeyEvent{Key::w});
    tap(Key::w, "W");
    EXPECT_TRUE(game->mapper().typing());
    tap(Key::enter);
    EXPECT_EQ(game->variables().text("name"), "Wé日");
    EXPECT_FALSE(game->mapper().typing());
    must(game->rewind(3));
    EXPECT_TRUE(game->mapper().typing());
}

TEST_F(Widgets, RandomInputRewindsSavesAndNeverAllocates) {
    spawn(R"({"components": {"menu": {"rows": 2}}, "children": [
        {"components": {"button": {"text": "{n}", "variable": "n"}}},
        {"components": {"button": {"text": "Add"}, "rule": {"add": "n"}}},
        {"components": {"button": {"text": "Nothing"}}},
        {"components": {"label": {"text": "{n:3}", "outline": "black"}, "panel": {}}}]})");
    spawn(R"({"components": {"dialogue": {"text": "One {n}\n\nTwo", "speaker": "Tick"}}})");
    spawn(R"({"components": {"text_field": {"width": 20}}})");
    const auto play = [&](std::uint64_t seed) {
        constexpr std::array keys{Key::up,        Key::down, Key::left, Key::right,
                                  Key::backspace, Key::a,    Key::enter};
        Random random(seed);
        for (int round = 0; round < 150; ++round) {
            const Key key = keys[random.next() % keys.size()];
            tap(key, key == Key::a ? "å" : "");
            must(game->picture());
        }
    };
    step();
    picture();
    const GameSnapshot start = must(game->snapshot());
    const std::uint64_t before = game->hash();
    play(3);
    const std::uint64_t after = game->hash();
    EXPECT_NE(after, before);
    const auto shown = picture();

    must(game->restore(start));
    const test::AllocationCounter allocations;
    play(3);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_EQ(game->hash(), after);
    must(game->load_bytes(must(game->save_bytes())));
    EXPECT_EQ(picture(), shown);
}

TEST_F(Widgets, TheInspectorPausesStepsAndPicksUnseenByTheGame) {
    const Entity ball = must(world().spawn({.position = {200, 120}, .shape = Circle{8}, .velocity = {6, 0}}));
    bool clicked = false;
    game->on_tick([&] { clicked = clicked || game->input().held("click"); });
    const auto press = [&](Key key) {
        feed(KeyEvent{key});
        feed(KeyEvent{key, false});
        return must(game->advance(0.05));
    };
    EXPECT_GT(press(Key::f5), 0);
    const auto plain = picture();
    press(Key::f3);
    EXPECT_NE(picture(), plain);
    EXPECT_EQ(press(Key::f5), 0);
    const std::int64_t paused_at = game->ticks();
    press(Key::f6);
    EXPECT_EQ(game->ticks(), paused_at + 1);

    click({203, 122});
    EXPECT_EQ(inspector_of(*game)->picked, ball);
    EXPECT_FALSE(clicked);
    const std::uint64_t hash = game->hash();
    picture();
    EXPECT_EQ(game->hash(), hash);
    EXPECT_GT(press(Key::f3), 0);
    EXPECT_FALSE(world().phase_observer);
}

TEST_F(Widgets, TheInspectorMarksWhereABodyWillStrike) {
    must(world().spawn({.position = {100, 140}, .shape = Box{10, 10}, .velocity = {200, 0}}));
    must(world().spawn({.position = {205, 140}, .shape = Box{10, 40}, .body = BodyDef{.fixed = true}}));
    inspector_of(*game)->visible = true;
    const ImageView view = must(game->picture());
    EXPECT_EQ(unpremultiply(view.at(190, 137)), Color::rgb(0xff4040));
    EXPECT_EQ(unpremultiply(view.at(180, 137)), Color::rgb(0x000000));
}

}  // namespace
}  // namespace tw
