#include <tickwork/assets/map.hpp>

#include "folder.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

using Paths = std::vector<std::string>;

TEST(Assets, AnImageNamedTwiceIsLoadedOnce) {
    Folder folder;
    Assets& assets = folder.assets;
    const Image* const image = must(assets.load_image("sheet.png")).get();
    EXPECT_EQ(must(assets.load_image("a\\..\\sheet.png")).get(), image);
    EXPECT_EQ(&must(assets.load_sprite("sheet.png")).image(), image);
    EXPECT_EQ(&must(assets.load_sprite("knight")).image(), image);
    EXPECT_EQ(must(assets.load_map("rich.tmx"))->images.at(0).get(), image);
}

TEST(Assets, ResolvingANameLoadsIt) {
    Folder folder;
    Vocabulary& words = folder.assets.vocabulary();
    EXPECT_EQ(folder.assets.find_sprite("grid:run"), nullptr);
    EXPECT_NE(folder.assets.find_sprite(must(words.resolve("sprite", "grid:run"))), nullptr);
    EXPECT_NE(folder.assets.find_character(must(words.resolve("character", "hero"))), nullptr);
    EXPECT_NE(folder.assets.find_map(must(words.resolve("map", "rich.tmj"))), nullptr);
    EXPECT_EQ(words.text("knight:hit"), "knight:hit");
    EXPECT_TRUE(
        fails(words.resolve("sprite", "grid:rnu"), ErrorCode::not_found, {"did you mean 'grid:run'"}));
    EXPECT_TRUE(fails(words.resolve("sprite", "sheet"), ErrorCode::not_found, {"did you mean 'sheet.png'"}));
}

TEST(Assets, ScanningFindsSpecsInAnyFolder) {
    Folder folder;
    folder.write("game.json", R"({"$schema": "x", "title": "Cave"})");
    folder.write("deep/er/big coin.recipe.json", "{}");
    folder.write("deep/bat.sprite.json", R"({"image": "../sheet.png"})");
    folder.write("deep/cave.json", folder.read("rich.tmj"));
    folder.write(".git/broken.recipe.json", "{");
    folder.write("other/game.json", "{");
    Assets& assets = folder.assets;
    must(assets.scan());

    EXPECT_EQ(assets.find_document("game", "game")->value, (Value::Object{{"title", "Cave"}}));
    EXPECT_EQ(assets.find_document("recipe", "big coin")->locate("..\\a.png"), "deep/a.png");
    EXPECT_EQ(must(assets.load_sprite("bat")).image().size(), Folder::sheet_size);
    EXPECT_TRUE(assets.vocabulary().flag("state", "swimming"));
    EXPECT_TRUE(std::ranges::equal(assets.map_files(),
                                   Paths{"deep/cave.json", "rich.tmj", "rich.tmx", "rooms.world"}));
    EXPECT_TRUE(fails(assets.load_sprite("knigt"), ErrorCode::not_found, {"did you mean 'knight'"}));
    EXPECT_TRUE(fails(assets.load_map("rich"), ErrorCode::bad_data, {"rich.tmj", "rich.tmx"}));
    EXPECT_TRUE(fails(assets.load_all(), ErrorCode::not_found, {"cave.json:16", "deep/set.tsx"}));
}

TEST(Assets, ScanningReportsEveryBrokenSpecAndKeepsTheRest) {
    Folder folder;
    folder.write("a.recipe.json", "{\n\"x\" 1}");
    folder.write("b.recipe.json", "[]");
    folder.write("c.recipe.json", "{}");
    folder.write("old/grid.sprite.json", "{}");
    EXPECT_TRUE(fails(
        folder.assets.scan(), ErrorCode::bad_data,
        {"a.recipe.json:2", "b.recipe.json:1", "old/grid.sprite.json: the sprite 'grid' is also defined"}));
    EXPECT_EQ(folder.assets.documents("recipe").size(), 1U);
}

TEST(Assets, AFailedLoadChangesNothing) {
    Folder folder;
    folder.edit("hero.character.json", "knight:walk", "knight:wlak");
    folder.edit("hero.character.json", "[\"moving\"]", "[\"movng\"]");
    const std::uint64_t before = folder.assets.content_hash();
    EXPECT_TRUE(
        fails(folder.assets.load_character("hero"), ErrorCode::not_found,
              {"hero.character.json:3", "did you mean 'moving'", "hero.character.json:4", "'knight:walk'"}));
    EXPECT_EQ(folder.assets.sprites().size(), 0U);
    EXPECT_FALSE(folder.assets.vocabulary().flag("state", "swimming"));
    EXPECT_EQ(folder.assets.content_hash(), before);
}

TEST(Assets, TakesAssetsMadeInCode) {
    Folder folder;
    Assets& assets = folder.assets;
    must(assets.add_image("made", share(gradient({3, 5}))));
    EXPECT_EQ(must(assets.load_sprite("made")).frame_at(0).pivot, (Vec2{1.5, 2.5}));
    must(assets.add_document("sprite", "half", Value::Object{{"image", "sheet.png"}, {"frame_size", 16}}));
    EXPECT_EQ(must(assets.load_sprite("half")).sheet->frames.size(), 2U);
    EXPECT_TRUE(fails(assets.add_sprite("none", {}), ErrorCode::invalid_argument));
}

TEST(Assets, ContentHashIgnoresFolderOrderAndLineEnds) {
    Folder one;
    Folder two;
    two.edit("set.tsx", "\n", "\r\n");
    must(one.assets.load_map("rich.tmx"));
    must(one.assets.load_character("hero"));
    must(two.assets.load_character("hero"));
    EXPECT_NE(one.assets.content_hash(), two.assets.content_hash());
    must(two.assets.load_map("rich.tmx"));
    EXPECT_EQ(one.assets.content_hash(), two.assets.content_hash());
}

TEST(Reload, PicksUpAnImageEverywhereItIsUsed) {
    Folder folder;
    Assets& assets = folder.assets;
    const auto old_map = must(assets.load_map("rich.tmx"));
    must(assets.load_sprite("grid"));
    folder.save("set.tsx", folder.read("set.tsx"));
    EXPECT_TRUE(assets.reload().files.empty());
    EXPECT_EQ(assets.generation(), 0U);

    folder.save("sheet.png", must(encode_png(gradient(Folder::sheet_size, 99).view())));
    const Reloaded reloaded = assets.reload();
    EXPECT_EQ(reloaded.files, Paths{"sheet.png"});
    EXPECT_FALSE(reloaded.data_changed);
    EXPECT_EQ(assets.generation(), 1U);
    const Image& image = assets.find_sprite("grid:run")->image();
    EXPECT_EQ(unpremultiply(image.view().at(0, 0)).b, 99);
    EXPECT_EQ(assets.find_map("rich.tmx")->images.at(0).get(), &image);
    EXPECT_EQ(unpremultiply(old_map->images.at(0)->view().at(0, 0)).b, 0);
}

TEST(Reload, ABrokenSaveIsReportedOnceAndKeepsTheLastGoodOne) {
    Folder folder;
    Assets& assets = folder.assets;
    must(assets.scan());
    must(assets.load_sprite("grid"));
    folder.edit("grid.sprite.json", "sheet.png", "new.png");
    const Reloaded broken = assets.reload();
    EXPECT_TRUE(fails(broken.problems.result(), ErrorCode::not_found, {"grid.sprite.json:4", "new.png"}));
    EXPECT_TRUE(broken.files.empty());
    EXPECT_TRUE(assets.reload().problems.empty());
    EXPECT_EQ(assets.find_sprite("grid")->image().size(), Folder::sheet_size);

    folder.save("new.png", must(encode_png(gradient({40, 20}).view())));
    EXPECT_TRUE(assets.reload().data_changed);
    EXPECT_EQ(assets.find_sprite("grid")->image().width(), 40);
}

TEST(Reload, FollowsTemplatesAndFindsNewSpecs) {
    Folder folder;
    Assets& assets = folder.assets;
    must(assets.scan());
    must(assets.load_map("rich.tmx"));
    must(assets.load_character("hero"));
    folder.edit("thing.tx", "prize", "trophy");
    folder.write("art/ghost.sprite.json", R"({"image": "../sheet.png"})");
    folder.edit("hero.character.json", "grid:idle", "ghost");
    const Reloaded reloaded = assets.reload();
    must(reloaded.problems.result());
    EXPECT_TRUE(std::ranges::contains(reloaded.files, "thing.tx"));
    EXPECT_NE(assets.find_map("rich.tmx")->find_object("trophy"), nullptr);
    EXPECT_NE(assets.find_sprite(assets.find_character("hero")->choose({})->sprite), nullptr);
}

/// Holds if 200 rounds of `cycle` leave the heap as the first left it, which interns the names.
testing::AssertionResult leaks_nothing(const std::function<void()>& cycle) {
    cycle();
    const AllocationCounter allocations;
    for (int round = 0; round < 200; ++round) cycle();
    const std::ptrdiff_t left = allocations.live_blocks();
    return left == 0 ? testing::AssertionSuccess()
                     : testing::AssertionFailure() << left << " blocks are left";
}

TEST(Assets, LoadAndReleaseCyclesLeakNothing) {
    Folder folder;
    Assets& assets = folder.assets;
    const auto cycle = [&](auto load, const std::string& name) {
        return leaks_nothing([&] {
            must((assets.*load)(name));
            for (const std::string_view each : {name.c_str(), "grid", "knight", "rich.tmx"})
                assets.release(each);
        });
    };
    for (const std::string name : {"sheet.png", "images/interlaced.gif", "images/progressive.jpg"}) {
        EXPECT_TRUE(cycle(&Assets::load_image, name)) << name;
    }
    EXPECT_TRUE(cycle(&Assets::load_sprite, "grid"));
    EXPECT_TRUE(cycle(&Assets::load_sprite, "knight"));
    EXPECT_TRUE(cycle(&Assets::load_character, "hero"));
    EXPECT_TRUE(cycle(&Assets::load_map, "rich.tmx"));
    EXPECT_TRUE(cycle(&Assets::load_map, "rich.tmj"));
    EXPECT_TRUE(cycle(&Assets::load_map_world, "rooms.world"));
    EXPECT_TRUE(leaks_nothing([&] { must(Assets(folder.path()).scan()); }));
    EXPECT_EQ(
        assets.images().size() + assets.sprites().size() + assets.characters().size() + assets.maps().size(),
        0U);

    const std::weak_ptr<const Image> image = must(assets.load_map("rich.tmx"))->images.at(0);
    assets.release("rich.tmx");
    EXPECT_TRUE(image.expired());
}

TEST(Assets, FailedLoadsLeakNothing) {
    Folder folder;
    folder.edit("rich.tmx", "3,24,0", "3,25,0");
    for (const std::string name : {"deep.png", "interlaced.gif", "progressive.jpg"}) {
        const std::string bytes = folder.read("images/" + name);
        folder.save(name, bytes.substr(0, bytes.size() - 20));
        EXPECT_TRUE(leaks_nothing([&] { EXPECT_FALSE(folder.assets.load_image(name)); })) << name;
    }
    EXPECT_TRUE(leaks_nothing([&] { EXPECT_FALSE(folder.assets.load_map("rich.tmx")); }));
}

}  // namespace
}  // namespace tw::test
