// Checking, previewing, reloading and schemas: what people use while they edit a game's files.
#include <gmock/gmock.h>
#include <tickwork/app/schemas.hpp>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/assets/json.hpp>
#include <tickwork/tickwork.hpp>

#include <chrono>
#include <ranges>

#include "command.hpp"
#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;

constexpr Color scarlet{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

enum class Mood : std::uint8_t { calm, angry };

struct Temper {
    std::int32_t patience = 3;
    std::int32_t grudges = 0;
    Mood mood = Mood::calm;

    static constexpr std::string_view component_name = "temper";
    static Description describe() {
        return tw::describe<Temper>(component_name)
            .field("patience", &Temper::patience, {.doc = "Pokes that it takes.", .min = 0, .max = 9})
            .field("grudges", &Temper::grudges, {.internal = true})
            .field("mood", &Temper::mood, {.choices = {"calm", "angry"}});
    }
};

class Authoring : public testing::Test {
protected:
    Authoring() {
        save_sheet(scarlet, green);
        save("game.json",
             "{\"size\": [32, 16],\n\"start\": \"cave\",\n\"scenes\": {\"cave\": {\"map\": \"one\"}}}");
        save("art/bat.sprite.json", R"({"image": "sheet.png", "frame_size": 8,
            "animations": {"fly": {"frames": [0]}, "rest": {"frames": [1]}}})");
        save("bat.character.json", R"({"faces": "right", "states": [{"sprite": "bat:rest"}]})");
        save("bat.recipe.json", R"({"components": {"visual": {"sprite": "bat:fly"},
            "body": {"shape": {"circle": 2}, "mass": 2, "sensor": true}}})");
        save("levels/one.tmx", R"(<map width="4" height="2" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="../art/sheet.png"/></tileset>
            <layer name="ground"><data encoding="csv">0,0,0,0,1,2,1,1</data></layer><objectgroup>
            <object id="1" type="bat" x="4" y="4"/>
            <object id="2" type="bat" x="14" y="4"/>
            <object id="3" type="bat" x="24" y="4"/>
            </objectgroup></map>)");
    }

    /// Each save is later than the last, however coarse the file system's clock.
    void save(const std::string& name, std::string_view content) {
        const auto file = folder.write(name, content);
        std::filesystem::last_write_time(
            file, std::filesystem::last_write_time(file) + std::chrono::seconds(++saves));
    }

    void edit(const std::string& name, std::string_view from, std::string_view to) {
        std::string content = folder.read(name);
        save(name, content.replace(content.find(from), from.size(), to));
    }

    void save_sheet(Color left, Color right) {
        Image sheet(Vec2i{16, 8});
        for (int at = 0; at < 16 * 8; ++at) sheet.pixels()[at] = premultiply(at % 16 < 8 ? left : right);
        save("art/sheet.png", must(encode_png(sheet.view())));
    }

    [[nodiscard]] std::string file(std::string_view name = "") const {
        return (folder.path() / name).string();
    }

    Outcome own_command(const std::vector<std::string>& arguments) const {
        std::vector<const char*> words{"cave"};
        for (const std::string& argument : arguments) words.push_back(argument.c_str());
        const auto set_up = [](Game& own) { return own.define<Temper>(); };
        return capture(
            [&] { return run_folder(static_cast<int>(words.size()), words.data(), folder.path(), set_up); });
    }

    void watch(std::string_view name = "") {
        game = must(open_game(file(name)));
        must(run(*game, {.headless = true, .ticks = 1, .watch = true}));
        game->context().log.set_sink([this](LogLevel, std::string_view line) { logged += line; });
    }

    void wait_a_second() const {
        for (int frame = 0; frame < 10; ++frame) must(game->advance(0.1));
    }

    [[nodiscard]] Color pixel(int x, int y) const { return unpremultiply(must(game->picture()).at(x, y)); }

    Scratch folder;
    int saves = 0;
    std::unique_ptr<Game> game;
    std::string logged;
};

TEST_F(Authoring, CheckListsEveryMistakeOnceInOneRun) {
    EXPECT_EQ(tickwork({"check", file()}).out, "no problems found\n");
    save("levels/two.tmx", folder.read("levels/one.tmx"));
    edit("game.json", "{", R"({"titel": "Cave", )");
    edit("game.json", "\"map\"", "\"mpa\"");
    edit("bat.character.json", "bat:rest", "bat:rset");
    edit("levels/one.tmx", "sheet.png", "Sheet.png");
    edit("levels/two.tmx", "\"bat\"", "\"bta\"");
    save("moth.recipe.json", "{\"components\": {\n\"visual\": {\"opacty\": 1}}}");
    save("unused.sprite.json", "{\"image\": \"art/sheet.png\",\n\"frame_size\": 99}");
    save("keys.controls.json", "{\"actions\": {\"jump\": \"space\"},\n}");

    const Outcome outcome = tickwork({"check", file()});
    EXPECT_EQ(outcome.status, exit_bad_input);
    const std::array expected{"game.json:1: unknown setting 'titel'; did you mean 'title'?",
                              "game.json:3: unknown scene field 'mpa'",
                              "bat.character.json:1: unknown animation 'bat:rset'; did you mean 'bat:rest'?",
                              "one.tmx:2: there is no file",
                              "two.tmx:4: unknown recipe 'bta'; did you mean 'bat'?",
                              "moth.recipe.json:2:",
                              "unused.sprite.json:2: no frame of 99x99 fits",
                              "keys.controls.json:1: invalid JSON"};
    for (const char* line : expected) EXPECT_THAT(outcome.err, HasSubstr(line));
    std::size_t problems = 0;
    for (const auto line : std::views::split(outcome.err, '\n'))
        problems += !line.empty() && line[0] != ' ' ? 1 : 0;
    EXPECT_EQ(problems, expected.size()) << outcome.err;
}

TEST_F(Authoring, AGameChecksItsOwnComponents) {
    save("ogre.recipe.json", R"({"components": {"temper": {"mood": "angry"}}})");
    EXPECT_THAT(tickwork({"check", file()}).err, HasSubstr("unknown component 'temper'"));
    EXPECT_EQ(own_command({"--check"}).status, exit_success);
    edit("ogre.recipe.json", "angry", "angy");
    EXPECT_THAT(own_command({"--check"}).err, HasSubstr("did you mean 'angry'"));
}

TEST_F(Authoring, SchemasAndTiledTypesHoldAGamesOwnComponents) {
    save("ogre.recipe.json", R"({"components": {"temper": {"mood": "angry"}}})");
    save("broken.recipe.json", "{");
    ASSERT_EQ(own_command({"--schema", file("out")}).status, exit_success);

    const Value recipe = must(parse_json(folder.read("out/recipe.schema.json")));
    const Value& components = recipe["definitions"]["components"]["properties"];
    EXPECT_EQ(components["temper"]["properties"], must(parse_json(R"({
        "patience": {"type": "integer", "minimum": 0, "maximum": 9, "description": "Pokes that it takes.", "default": 3},
        "mood": {"enum": ["calm", "angry"], "default": "calm"}})")));
    EXPECT_THAT(to_string(components["visual"]["properties"]["sprite"]), HasSubstr("bat:rest"));
    EXPECT_TRUE(components["node"].is_null());

    const Value types = must(parse_json(folder.read("out/propertytypes.json")));
    const auto type = [&](std::string_view name) {
        const auto found =
            std::ranges::find(types.items(), Value(name), [](const Value& each) { return each["name"]; });
        return found == types.items().end() ? Value() : *found;
    };
    EXPECT_EQ(type("temper.mood")["values"], (Value::List{"calm", "angry"}));
    EXPECT_EQ(type("ogre")["members"], must(parse_json(R"([{"name": "temper", "type": "class",
        "value": {"patience": 3, "mood": "angry"}, "propertyType": "temper component"}])")));

    EXPECT_EQ(tickwork({"schema", file()}).status, exit_success);
    EXPECT_THAT(folder.read("schemas/game.schema.json"), HasSubstr("rewind"));
}

TEST_F(Authoring, SchemasOfferOnlyKeysThatTheLoadersKnow) {
    const Value schemas = json_schemas(must(make_game())->context());
    for (const auto& [kind, schema] : schemas.members()) {
        Value spec = Value::Object();
        for (const Member& key : schema["properties"].members()) {
            // Each of these is instead of "image".
            const bool alternative = key.key == "aseprite" || (kind == "font" && key.key == "file");
            if (!alternative) spec.set(key.key, {});
        }
        if (kind == "font") spec.set("image", "glyphs.png");
        save(kind == "game" ? "game.json" : std::format("all.{}.json", kind), to_json(spec));
    }
    const std::string problems = tickwork({"check", file()}).err;
    EXPECT_THAT(problems, HasSubstr("all.sprite.json"));
    EXPECT_THAT(problems, testing::Not(testing::ContainsRegex("unknown (key|setting)")));
}

TEST_F(Authoring, APreviewShowsEveryAnimationAndFollowsSaves) {
    watch("art/bat.sprite.json");
    EXPECT_EQ(pixel(150, 150), scarlet);
    EXPECT_EQ(pixel(470, 150), green);
    edit("art/bat.sprite.json", "[0]", "[1]");
    wait_a_second();
    EXPECT_EQ(pixel(150, 150), green);

    watch("bat.character.json");
    EXPECT_EQ(pixel(150, 150), green);
    EXPECT_EQ(pixel(470, 150), green);
    EXPECT_THAT(tickwork({"run", file("bat.recipe.json")}).err, HasSubstr("name the game's folder"));
    save("bat.aseprite", "raw");
    EXPECT_THAT(tickwork({"run", file("bat.aseprite")}).err, HasSubstr("aseprite -b"));
}

TEST_F(Authoring, ASavedImageShowsOnSpritesAndTiles) {
    watch();
    EXPECT_EQ(pixel(4, 4), scarlet);
    save_sheet(blue, green);
    wait_a_second();
    EXPECT_EQ(pixel(4, 4), blue);
    EXPECT_EQ(pixel(4, 12), blue);

    watch("levels/one.tmx");
    save_sheet(scarlet, green);
    wait_a_second();
    EXPECT_EQ(pixel(321, 184), scarlet);
}

TEST_F(Authoring, ASavedRecipeChangesOnlyWhatWasEdited) {
    watch();
    World& world = game->world();
    const Entity placed = world.object_entity(1);
    const Entity spawned = must(world.spawn({.recipe = "bat", .position = {50, 50}}));
    must(world.set_position(placed, {9, 1}));
    must(world.write(placed, "body", Value::Object{{"friction", 0.9}}));
    const GameSnapshot before = must(game->snapshot());

    edit("bat.recipe.json", "\"mass\": 2", "\"mass\": 5");
    edit("bat.recipe.json", "\"circle\": 2", "\"circle\": 3");
    wait_a_second();
    ASSERT_EQ(&game->world(), &world);
    for (const Entity bat : {placed, spawned}) {
        EXPECT_EQ(must(world.read(bat, "body"))["mass"], Value(5));
        EXPECT_EQ(Shape(world.physics().shape(world.body(bat))), Shape(Circle{3}));
    }
    EXPECT_EQ(must(world.read(placed, "body"))["friction"], Value(0.9));
    EXPECT_EQ(world.position(placed), (Vec2{9, 1}));
    EXPECT_FALSE(game->restore(before));
}

TEST_F(Authoring, ASavedMapKeepsThePlayersProgress) {
    watch();
    World& world = game->world();
    const Entity moved = world.object_entity(1);
    const Entity deleted = world.object_entity(3);
    world.destroy(world.object_entity(2));
    must(world.set_tile("ground", {0, 1}, 2));

    edit("levels/one.tmx", "x=\"4\"", "x=\"6\"");
    edit("levels/one.tmx", "<object id=\"3\"", "<object id='4' type='bat'/><object id=\"5\"");
    edit("levels/one.tmx", "1,2,1,1", "1,2,1,2");
    wait_a_second();
    EXPECT_EQ(logged, "");
    EXPECT_EQ(world.position(moved), (Vec2{6, 4}));
    EXPECT_FALSE(world.alive(deleted));
    EXPECT_FALSE(world.object_entity(2));
    EXPECT_TRUE(world.alive(world.object_entity(4)) && world.alive(world.object_entity(5)));
    EXPECT_EQ(pixel(4, 12), green);
    EXPECT_EQ(pixel(28, 12), green);
    must(game->restore(must(game->snapshot())));
}

TEST_F(Authoring, AMapWhoseObjectsAreWrongIsNotEnteredAgain) {
    watch();
    edit("levels/one.tmx", "\"bat\"", "\"bta\"");
    wait_a_second();
    EXPECT_THAT(logged, HasSubstr("did you mean 'bat'"));
    game->restart();
    wait_a_second();
    EXPECT_EQ(game->world().position(game->world().object_entity(1)), (Vec2{4, 4}));

    edit("levels/one.tmx", R"("bta" x="4")", R"("bat" x="5")");
    wait_a_second();
    EXPECT_EQ(game->world().position(game->world().object_entity(1)), (Vec2{5, 4}));
}

TEST_F(Authoring, ABrokenSaveShowsItsErrorAndTheGameGoesOn) {
    watch();
    edit("levels/one.tmx", "</map>", "");
    edit("bat.recipe.json", "\"mass\"", "\"mas\"");
    save("art/sheet.png", "");
    wait_a_second();
    EXPECT_THAT(logged, HasSubstr("one.tmx:7: invalid XML"));
    EXPECT_THAT(logged, HasSubstr("did you mean 'mass'"));
    EXPECT_THAT(logged, HasSubstr("sheet.png: it is empty"));
    logged.clear();
    wait_a_second();
    EXPECT_EQ(logged, "");
    EXPECT_EQ(pixel(4, 12), scarlet);
    EXPECT_TRUE(game->world().spawn({.recipe = "bat"}));
    EXPECT_GT(game->ticks(), 100);
}

}  // namespace
}  // namespace tw::test
