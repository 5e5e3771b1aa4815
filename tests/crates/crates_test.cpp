// examples/crates, played on the keyboard.
#include "crates.hpp"

#include <tickwork/tickwork.hpp>

#include <map>

#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

class Crates : public testing::Test {
protected:
    void SetUp() override { launch(); }

    void launch() {
        GameSettings settings = crates::settings();
        settings.data_folder = saves.path();
        game = must(make_game(settings));
        must(crates::set_up(*game));
        must(game->start());
    }

    /// Taps keys, with `<>^v` for the arrows, and waits for any fade.
    void type(std::string_view keys) const {
        const std::map<char, Key> named{{'<', Key::left}, {'>', Key::right}, {'^', Key::up}, {'v', Key::down},
                                        {'u', Key::u},    {'n', Key::n},     {'k', Key::k},  {'l', Key::l}};
        for (const char key : keys) {
            game->mapper().feed(KeyEvent{named.at(key)});
            game->mapper().feed(KeyEvent{named.at(key), false});
            must(game->step(2));
        }
        must(game->step(60));
    }

    double level() const { return game->variables().number("level"); }
    double moves() const { return game->world().variables().number("moves"); }
    std::vector<Pixel> picture() const {
        const ImageView view = must(game->picture());
        return {view.row(0), view.row(view.height - 1) + view.width};
    }

    Scratch saves;
    std::unique_ptr<Game> game;
};

TEST_F(Crates, EveryLevelCanBeSolved) {
    type(">>>");
    EXPECT_EQ(level(), 2);
    type(">v>v<^^>>>");
    EXPECT_EQ(level(), 3);
    type(">>^^<v>>v<<<<<>^<^>");
    EXPECT_EQ(game->scene_text(), "won");
}

TEST_F(Crates, WallsStopTheKeeperAndItsCrates) {
    type("<^^");
    EXPECT_EQ(moves(), 1);
    type(">>vvv");
    EXPECT_EQ(moves(), 5);
}

TEST_F(Crates, UndoAndRestartPutTheBoardBack) {
    type("");
    const std::vector<Pixel> start = picture();
    type(">>^");
    EXPECT_NE(picture(), start);
    type("uuuu");
    EXPECT_EQ(picture(), start);
    type(">>n");
    EXPECT_EQ(picture(), start);
}

TEST_F(Crates, ASaveKeepsTheLevelAndTheMovesToUndo) {
    type(">>>");
    const std::vector<Pixel> start = picture();
    type(">>k");
    launch();
    type("l");
    EXPECT_EQ(level(), 2);
    EXPECT_EQ(moves(), 2);
    type("uu");
    EXPECT_EQ(picture(), start);
}

}  // namespace
}  // namespace tw::test
