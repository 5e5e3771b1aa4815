#include "command.hpp"

#include <gmock/gmock.h>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/tickwork.hpp>

#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

constexpr Color red = Color::rgb(0xff0000);
const std::string hall = "examples/dungeon/rooms/hall.tmx";

class Command : public testing::Test {
protected:
    Command() {
        folder.write("my game/game.json",
                     R"({"title": "Drift", "size": [48, 20], "start": "sea", "demo": "tour.replay",
                                              "scenes": {"sea": {"spawn": ["boat"]}}})");
        write_boat(60);
    }

    void write_boat(int speed) const {
        folder.write(
            "my game/boat.recipe.json",
            std::format(
                R"({{"components": {{"transform": {{"position": [4, 10]}}, "visual": {{"color": "red"}},
                         "body": {{"shape": {{"box": [4, 4]}}, "velocity": [{}, 0]}}}}}})",
                speed));
    }
    [[nodiscard]] std::string file(std::string_view name) const { return (folder.path() / name).string(); }

    Scratch folder;
    std::string game = file("my game");
};

TEST_F(Command, RunsHeadlessAndWritesTheLastFrame) {
    const Outcome ran =
        tickwork({"run", game, "--headless", "--ticks", "030", "--screenshot", file("last.png")});
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.err, "");
    EXPECT_THAT(ran.out, MatchesRegex("ticks=30 hash=[0-9a-f]{16}\n"));
    const Image last = must(read_image(file("last.png")));
    EXPECT_EQ(last.size(), (Vec2i{48, 20}));
    EXPECT_EQ(last.view().at(34, 10), premultiply(red));
    EXPECT_EQ(tickwork({"run", game + "/game.json", "--headless", "--ticks=30", "--gif", file("a.gif")}).out,
              ran.out);
    EXPECT_EQ(must(read_image(file("a.gif"))).size(), last.size());
}

TEST_F(Command, CarriesOnWithNoDisplayAndStopsByItself) {
    const Outcome ran = tickwork({"run", game});
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.err, HasSubstr("no window"));
    EXPECT_THAT(ran.out, HasSubstr("ticks=600 "));
}

TEST_F(Command, ReplaysARecordingToTheSameHashAndSaysWhenTheGameHasChanged) {
    const Outcome recorded = tickwork({"run", game, "--headless", "--ticks", "45", "--record", file("r")});
    const Outcome replayed = tickwork({"run", game, "--headless", "--replay", file("r")});
    EXPECT_EQ(replayed.out, recorded.out);
    EXPECT_EQ(replayed.err, "");

    write_boat(61);
    const Outcome changed = tickwork({"run", game, "--headless", "--replay", file("r")});
    EXPECT_EQ(changed.status, 0);
    EXPECT_THAT(changed.err, HasSubstr("hashes do not apply"));
    EXPECT_THAT(changed.out, HasSubstr("ticks=45 "));
    EXPECT_NE(changed.out, recorded.out);
}

TEST_F(Command, DemoWithNoDisplayFilmsTheRecordedRun) {
    const Outcome recorded =
        tickwork({"run", game, "--headless", "--ticks", "20", "--record", game + "/tour.replay"});
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    const Outcome shown = tickwork({"demo", "my game"});
    std::filesystem::current_path(before);
    EXPECT_EQ(shown.status, 0);
    EXPECT_THAT(shown.out, testing::EndsWith("/demo.gif\n" + recorded.out));
    EXPECT_TRUE(folder.read("demo.gif").starts_with("GIF89a"));
}

TEST_F(Command, RendersARegionWithoutALayer) {
    EXPECT_EQ(tickwork({"render", hall, "-o", file("all.png")}).status, 0);
    const Image all = must(read_image(file("all.png")));
    EXPECT_EQ(all.size(), (Vec2i{352, 208}));
    EXPECT_EQ(tickwork({"render", "--region=-8,16,40,24", hall, "-o", file("part.png")}).status, 0);
    const Image part = must(read_image(file("part.png")));
    EXPECT_EQ(part.size(), (Vec2i{40, 24}));
    EXPECT_EQ(part.view().at(7, 3), 0U);
    EXPECT_EQ(part.view().at(30, 20), all.view().at(22, 36));

    EXPECT_EQ(
        tickwork({"render", "--hide-layer", "floor", "--hide-layer", "walls", hall, "-o", file("none.png")})
            .status,
        0);
    const Image none = must(read_image(file("none.png")));
    EXPECT_THAT(none.pixels(), testing::Each(0U));
}

TEST_F(Command, FliesOverABareMap) {
    const auto flight = must(open_game(hall));
    const Image before(must(flight->picture()));
    must(flight->mapper().inject("move", Vec2{1, 0}));
    must(flight->step(5));
    const ImageView after = must(flight->picture());
    EXPECT_TRUE(std::equal(after.row(180), after.row(180) + 600, before.view().row(180) + 30));
    EXPECT_FALSE(std::equal(after.row(180), after.row(180) + 600, before.view().row(180)));
}

TEST_F(Command, ExitsWithOneOnBadInputAndNamesIt) {
    const auto expect_refusal = [](std::vector<std::string> arguments, std::string_view cause) {
        const Outcome outcome = tickwork(std::move(arguments));
        EXPECT_EQ(outcome.status, 1) << cause;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    };
    expect_refusal({"run", file("nowhere")}, "nowhere: cannot open");
    expect_refusal({"run", folder.path().string()}, "game.json");
    expect_refusal({"run", folder.write("broken.tmx", "<map").string()}, "broken.tmx");
    expect_refusal({"run", game, "--replay", hall}, "hall.tmx: this is not a Tickwork replay");
    expect_refusal({"run", game, "--record", file("no/r")}, "folder does not exist");
    expect_refusal({"render", hall, "-o", file("x.png"), "--hide-layer", "wals"}, "did you mean 'walls'");
    expect_refusal({"render", file("none.tmx"), "-o", file("x.png")}, "none.tmx");

    EXPECT_EQ(tickwork({"check", game}).status, 0);
    folder.write("my game/boat.recipe.json", R"({"components": {"visaul": {}}})");
    expect_refusal({"check", game}, "boat.recipe.json:1: unknown component 'visaul'; did you mean 'visual'?");
}

TEST_F(Command, ExitsWithTwoOnBadUsage) {
    const std::vector<std::vector<std::string>> lines{
        {},
        {"fly"},
        {"run"},
        {"run", game, "--ticks", "-1"},
        {"run", game, "--ticks", "1.5"},
        {"run", game, "--renderer", "vulkan"},
        {"run", game, "--frames", "3"},
        {"render", hall},
        {"render", hall, "-o", file("x.png"), "--region=1,2,3"},
        {"render", hall, "-o", file("x.png"), "--region=1,2,3,0"},
    };
    for (const std::vector<std::string>& line : lines) {
        const Outcome outcome = tickwork(line);
        EXPECT_EQ(outcome.status, 2) << testing::PrintToString(line);
        EXPECT_NE(outcome.err, "");
    }
    EXPECT_THAT(tickwork({"--version"}).out, MatchesRegex("tickwork [0-9.]+\n"));
    EXPECT_EQ(tickwork({"run", "--help"}).status, 0);
}

/// A game's own `main`, which stumbles on the tenth tick after `right` is pressed.
Outcome run_own_game(const Scratch& folder, std::vector<const char*> line, bool press_right) {
    const auto set_up = [=](Game& game) {
        game.on_tick([](Game& ticking) -> Result<> {
            if (ticking.input().held("right")) TW_TRY(ticking.variables().add("steps", 1));
            if (ticking.variables().number("steps") < 10) return {};
            ticking.context().log.write(LogLevel::warning, "the floor creaks");
            return ticking.world().set_position({7, 1}, {});
        });
        return game.mapper().inject("right", press_right);
    };
    line.insert(line.begin(), "own");
    return capture([&] {
        return run(static_cast<int>(line.size()), line.data(), {.data_folder = folder.path()}, set_up);
    });
}

TEST_F(Command, AGameThatFailsLeavesItsLogAndInputWhichFailAgain) {
    const Outcome crashed = run_own_game(folder, {"--headless", "--ticks", "99"}, true);
    EXPECT_EQ(crashed.status, 1);
    EXPECT_THAT(crashed.err, HasSubstr("at tick 10; the log and the input so far are in " + file("crash")));
    EXPECT_THAT(folder.read("crash/log.txt"), HasSubstr("warning: the floor creaks"));

    EXPECT_EQ(run_own_game(folder, {"--headless", "--ticks", "99"}, false).status, 0);
    const std::string input = file("crash/input.replay");
    EXPECT_EQ(run_own_game(folder, {"--headless", "--replay", input.c_str()}, false).err, crashed.err);
}

TEST_F(Command, AGameTakesTheSameOptions) {
    EXPECT_EQ(run_own_game(folder, {"--check"}, true).status, 0);
    EXPECT_EQ(run_own_game(folder, {"--tick", "3"}, true).status, 2);
}

}  // namespace
}  // namespace tw::test
