#include <tickwork/assets/image_file.hpp>
#include <tickwork/assets/map.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/world/drawing.hpp>

#include "fixture.hpp"
#include "support/scratch.hpp"

namespace tw::test {
namespace {

constexpr Color red = Color::rgb(0xff0000);
constexpr Color green = Color::rgb(0x00ff00);
constexpr Color blue = Color::rgb(0x0000ff);

/// A row of the world's picture, 12 pixels wide, with a letter for each colour.
std::string row_of(const World& world, int y, double alpha = 1) {
    constexpr Vec2i size{12, 8};
    DrawList list;
    list.begin(size);
    draw_world(world, list, {.alpha = alpha});
    const auto renderer = must(CpuRenderer::create({.size = size}));
    must(renderer->render(list));
    std::string letters;
    for (int x = 0; x < size.x; ++x) {
        const Color color = unpremultiply(renderer->frame().at(x, y));
        letters += color == red ? 'r' : color == green ? 'g' : color == blue ? 'b' : '.';
    }
    return letters;
}

class Drawing : public testing::Test {
protected:
    Drawing() {
        // Three frames of 2×1: red and green, blue and blue, green and green.
        const std::array pixels{premultiply(red),  premultiply(green), premultiply(blue),
                                premultiply(blue), premultiply(green), premultiply(green)};
        must(write_png(folder.path() / "strip.png", {pixels.data(), 6, 1, 6}));
        folder.write("bug.sprite.json",
                     R"({"image": "strip.png", "frame_size": [2, 1], "pivot": [0, 0], "fps": 10,
            "animations": {"idle": {"frames": [0]}, "walk": {"frames": [0]}, "die": {"frames": [1, 2], "repeat": 1}}})");
        folder.write("bug.character.json", R"({"faces": "right", "states": [{"sprite": "bug:idle"},
            {"when": ["moving"], "sprite": "bug:walk"}, {"when": ["dead"], "sprite": "bug:die"}]})");
        must(context->assets.scan());
    }

    Scratch folder;
    std::shared_ptr<Context> context = make_context(folder.path());
};

TEST_F(Drawing, MotionIsInterpolatedButATeleportIsNot) {
    const auto world = must(World::make(context));
    const Entity box =
        must(world->spawn({.position = {1, 1}, .shape = Box{2, 2}, .velocity = {240, 0}, .color = red}));
    must(world->step());
    EXPECT_EQ(row_of(*world, 0, 0.5), "..rr........");
    EXPECT_EQ(row_of(*world, 0, 1), "....rr......");
    must(world->set_position(box, {10, 1}));
    EXPECT_EQ(row_of(*world, 0, 0.5), ".........rr.");
}

TEST_F(Drawing, AnActorFacesWhereItMovesAndReportsItsAnimationsEnd) {
    const auto world = must(World::make(context));
    const Entity bug = must(world->spawn({.position = {6, 0}, .character = "bug"}));
    EXPECT_EQ(row_of(*world, 0), "......rg....");
    must(world->set_velocity(bug, {-60, 0}));
    must(world->step());
    EXPECT_EQ(row_of(*world, 0), "...gr.......");
    EXPECT_EQ(world->find<Visual>(bug)->sprite, Name("bug:walk"));

    std::vector<std::int64_t> ends;
    must(world->listen(topics::animation_end, [&] { ends.push_back(world->ticks()); }));
    must(world->set_velocity(bug, {}));
    must(world->set_flags(bug, StateFlag::dead));
    must(world->step(2));
    EXPECT_EQ(row_of(*world, 0), "...bb.......");
    must(world->step(60));
    EXPECT_EQ(row_of(*world, 0), "...gg.......");
    EXPECT_EQ(ends, std::vector<std::int64_t>{13});
}

TEST_F(Drawing, ChildrenScaleWithTheirParentAndHooksReplaceTheVisual) {
    const auto world = must(World::make(context));
    const Entity parent = must(world->spawn({.position = {1, 0}, .scale = {2, 1}}));
    const Entity child = must(world->spawn({.parent = parent, .position = {1, 0}, .sprite = "bug"}));
    EXPECT_EQ(row_of(*world, 0), "...rrgg.....");
    const auto shifted = [](const World& in, Entity self, DrawList& list, const Affine& pose) {
        draw_visual(in, self, list, Affine::from({4, 0}) * pose);
    };
    must(context->behaviours.add("shifted", {.draw = shifted}));
    must(world->set_behaviour(child, "shifted"));
    EXPECT_EQ(row_of(*world, 0), ".......rrgg.");
}

TEST_F(Drawing, EntitiesStandBetweenTheMapsLayersAndTileEditsRewindAndSave) {
    folder.write("gem.recipe.json", "{}");
    folder.write("level.tmx",
                 R"(<map orientation="orthogonal" width="6" height="1" tilewidth="2" tileheight="1">
        <tileset firstgid="1" name="strip" tilewidth="2" tileheight="1"><image source="strip.png" width="6" height="1"/></tileset>
        <layer id="1" name="back" width="6" height="1"><data encoding="csv">2,2,2,0,0,0</data></layer>
        <objectgroup id="2"><object id="1" type="gem" gid="1" x="1" y="1" width="4" height="1"/></objectgroup>
        <layer id="3" name="front" width="6" height="1"><data encoding="csv">0,0,2,0,0,0</data></layer></map>)");
    must(context->assets.scan());
    const auto world = must(World::make(context, {.map = "level"}));
    EXPECT_EQ(row_of(*world, 0), "brrgbb......");

    const WorldSnapshot before = must(world->snapshot());
    world->destroy(world->object_entity(1));
    must(world->set_tile("back", {4, 0}, 1 | Cell::flip_x));
    EXPECT_EQ(row_of(*world, 0), "bbbbbb..gr..");
    EXPECT_EQ(row_of(*must(World::load(context, must(world->save()))), 0), "bbbbbb..gr..");
    must(world->restore(before));
    EXPECT_EQ(must(world->tile("back", {4, 0})), 0U);
    EXPECT_EQ(row_of(*world, 0), "brrgbb......");
}

TEST_F(Drawing, ActorsScaleWithDepthWhenTheMapAsks) {
    folder.write("level.tmx",
                 R"(<map orientation="orthogonal" width="1" height="1" tilewidth="12" tileheight="8">
        <properties><property name="depth_scale_bottom" type="float" value="5"/></properties></map>)");
    const auto world = must(World::make(context, {.map = "level.tmx"}));
    must(world->spawn({.position = {0, 4}, .character = "bug"}));
    EXPECT_EQ(row_of(*world, 4), "rrrggg......");
}

}  // namespace
}  // namespace tw::test
