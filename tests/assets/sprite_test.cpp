#include "folder.hpp"

namespace tw::test {
namespace {

/// The frame at each tenth of a second, with a full stop where it has finished.
std::string played(PlayDirection direction, std::uint32_t repeats) {
    const std::array<AnimationStep, 3> steps{{{1, 0.1}, {2, 0.1}, {3, 0.1}}};
    const SpriteAnimation animation("", steps, direction, repeats);
    std::string frames;
    for (int tick = 0; tick < 60; tick += 6) {
        const AnimationSample sample = animation.at(tick * (1.0 / 60));
        frames += std::to_string(sample.frame);
        if (sample.finished) return frames + '.';
    }
    return frames;
}

TEST(SpriteAnimation, PlaysEachDirectionAndRepeat) {
    EXPECT_EQ(played(PlayDirection::forward, 0), "1231231231");
    EXPECT_EQ(played(PlayDirection::reverse, 2), "3213211.");
    EXPECT_EQ(played(PlayDirection::pingpong, 0), "1232123212");
    EXPECT_EQ(played(PlayDirection::pingpong, 1), "1233.");
    EXPECT_EQ(played(PlayDirection::pingpong, 2), "123211.");
    EXPECT_EQ(played(PlayDirection::pingpong_reverse, 3), "32123211.");
}

TEST(SpriteAnimation, TakesAnyTime) {
    const std::array<AnimationStep, 2> steps{{{4, 0.1}, {5, 0.3}}};
    const SpriteAnimation animation("", steps);
    EXPECT_EQ(animation.at(-1).frame, 4U);
    EXPECT_EQ(animation.at(std::nan("")).frame, 4U);
    EXPECT_EQ(animation.at(400'000.2).frame, 5U);
    EXPECT_FALSE(animation.at(std::numeric_limits<double>::infinity()).finished);
}

TEST(SpriteSpec, CutsAGrid) {
    Folder folder;
    const SpriteClip run = must(folder.assets.load_sprite("grid:run"));
    EXPECT_EQ(run.sheet->frames.size(), 6U);
    EXPECT_EQ(run.frame_at(0.25).source, (Recti{1, 10, 8, 6}));
    EXPECT_EQ(run.frame_at(0.35).source, (Recti{21, 1, 8, 6}));
    EXPECT_EQ(run.frame_at(0).pivot, (Vec2{4, 6}));
    EXPECT_EQ(folder.assets.find_sprite("grid")->animation->name(), "idle");
    EXPECT_EQ(folder.assets.find_sprite("grid:idle")->animation->period(), 0.2);
    EXPECT_EQ(folder.assets.find_sprite("grid:fall")->animation->length(), 0.75);
}

TEST(SpriteSpec, TheOrderOfKeysDoesNotChooseTheDefault) {
    Folder folder;
    folder.edit("grid.sprite.json", R"("default": "idle",)", "");
    EXPECT_EQ(must(folder.assets.load_sprite("grid")).animation->name(), "fall");
}

TEST(SpriteSpec, ListsEveryMistake) {
    Folder folder;
    folder.edit("grid.sprite.json", "\"margin\"", "\"margn\"");
    folder.edit("grid.sprite.json", "[4]", "[6]");
    folder.edit("grid.sprite.json", "pingpong", "ping-pong");
    folder.edit("grid.sprite.json", "[0.5, 0.25]", "[0.5]");
    EXPECT_TRUE(fails(folder.assets.load_sprite("grid"), ErrorCode::not_found,
                      {"grid.sprite.json:6: unknown key 'margn'; did you mean 'margin'?",
                       "grid.sprite.json:11: 'frames' must be from 0 to 5, not 6", ":12: unknown direction",
                       ":13: there are 1 durations for 2 frames"}));
}

TEST(Aseprite, ReadsTrimmedPaddedFramesInFileOrder) {
    Folder folder;
    const SpriteSheet& sheet = *must(folder.assets.load_sprite("knight")).sheet;
    ASSERT_EQ(sheet.frames.size(), 3U);
    EXPECT_EQ(sheet.frames[0].source_pivot(), (Vec2{5, 3}));
    EXPECT_EQ(sheet.frames[1].source, (Recti{9, 1, 5, 4}));
    EXPECT_EQ(sheet.frames[1].source_pivot(), (Vec2{5, 9}));
    EXPECT_EQ(sheet.find_animation("walk")->at(0.06).frame, 1U);
    EXPECT_EQ(sheet.find_animation("hit")->length(), 0.25);
    EXPECT_EQ(sheet.find_slice("body")->at(0), nullptr);
    EXPECT_EQ(sheet.find_slice("body")->at(2)->center, (Recti{1, 1, 7, 6}));
}

TEST(Aseprite, NeedsNothingButAnArrayOfFrames) {
    Folder folder;
    folder.write("sheet.json",
                 R"({"frames": [{"frame": {"x": 1, "y": 2, "w": 3, "h": 4}, "duration": 40}]})");
    folder.write("low.sprite.json", R"({"aseprite": "sheet.json", "pivot": [0, 4]})");
    EXPECT_EQ(must(folder.assets.load_sprite("sheet")).animation->period(), 0.04);
    EXPECT_EQ(must(folder.assets.load_sprite("low")).frame_at(0).pivot, (Vec2{0, 4}));
}

TEST(Aseprite, RefusesWhatItCannotShow) {
    Folder folder;
    folder.edit("knight.json", R"("to": 2, "direction": "forward")", R"("to": 3)");
    folder.edit("knight.json", R"("x": 16, "y": 0)", R"("x": 17, "y": 0)");
    EXPECT_TRUE(fails(folder.assets.load_sprite("knight"), ErrorCode::bad_data,
                      {"knight.json:6: frame 2", "knight.json:10: the tag 'hit'"}));
    folder.write("it's.aseprite", "raw");
    for (const std::string_view name : {"it's", "it's.aseprite"}) {
        EXPECT_TRUE(fails(folder.assets.load_sprite(name), ErrorCode::unsupported,
                          {"aseprite -b '", R"(it'\''s.png' --data)", "--list-tags"}));
    }
}

TEST(Character, TheMostSpecificBindingWins) {
    Folder folder;
    const Character& hero = *must(folder.assets.load_character("hero"));
    const auto swimming = static_cast<StateFlag>(must(folder.assets.vocabulary().flag("state", "swimming")));
    EXPECT_EQ(hero.choose(swimming)->sprite, Name("grid:idle"));
    EXPECT_EQ(hero.choose({StateFlag::moving, StateFlag::hurt})->sprite, Name("grid:run"));
    const CharacterBinding chosen = *hero.choose({StateFlag::moving, swimming, StateFlag::facing_left});
    EXPECT_TRUE(chosen.flip_x && chosen.flip_y);
    EXPECT_EQ(folder.assets.find_sprite(chosen.sprite)->animation->name(), "walk");
}

TEST(Character, BindingsAreAddedReplacedAndRemoved) {
    Character character;
    character.mirror_when = StateFlag::facing_left;
    EXPECT_FALSE(character.choose({}));
    character.bind({StateFlag::moving, "run"});
    character.bind({StateFlag::facing_left, "left"});
    character.bind({StateFlag::moving, "dash"});
    const StateFlags both{StateFlag::moving, StateFlag::facing_left};
    EXPECT_EQ(character.choose(both)->sprite, Name("left"));
    EXPECT_FALSE(character.choose(both)->flip_x);
    EXPECT_TRUE(character.unbind(StateFlag::facing_left));
    EXPECT_FALSE(character.unbind(StateFlag::facing_left));
    EXPECT_EQ(character.choose(both)->sprite, Name("dash"));
    EXPECT_TRUE(character.choose(both)->flip_x);
}

}  // namespace
}  // namespace tw::test
