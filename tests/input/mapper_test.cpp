#include <gtest/gtest.h>
#include <tickwork/core/random.hpp>
#include <tickwork/input/input.hpp>
#include <tickwork/input/mapper.hpp>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;

class Mapper : public testing::Test {
protected:
    Input tick() { return Input(mapper.actions(), mapper.sample()); }
    void tap(Key key) {
        mapper.feed(KeyEvent{key});
        mapper.feed(KeyEvent{key, false});
    }
    /// Pressed, held and released as "phr", with dashes for those that are not so.
    std::string next(std::string_view action, int player = 0) {
        const Input input = tick();
        return {input.pressed(action, player) ? 'p' : '-', input.held(action, player) ? 'h' : '-',
                input.released(action, player) ? 'r' : '-'};
    }

    InputMapper mapper;
};

TEST_F(Mapper, APressIsSeenOnceAndHeldUntilItsRelease) {
    mapper.feed(KeyEvent{Key::space});
    EXPECT_EQ(next("jump"), "ph-");
    mapper.feed(KeyEvent{Key::space, true, KeyModifier::repeat});
    mapper.feed(KeyEvent{Key::z});
    EXPECT_EQ(next("jump"), "-h-");
    mapper.feed(KeyEvent{Key::space, false});
    EXPECT_EQ(next("jump"), "-h-");
    mapper.feed(KeyEvent{Key::z, false});
    EXPECT_EQ(next("jump"), "--r");
    EXPECT_EQ(next("jump"), "---");
}

TEST_F(Mapper, TapsShorterThanATickAreKept) {
    tap(Key::space);
    EXPECT_EQ(next("jump"), "ph-");
    tap(Key::space);
    EXPECT_EQ(next("jump"), "phr");
    tap(Key::left);
    EXPECT_EQ(tick().vector("move"), (Vec2{-1, 0}));
    EXPECT_EQ(tick().vector("move"), Vec2{});
}

TEST_F(Mapper, MoveIsAtMostOneLong) {
    for (const Key key : {Key::right, Key::d, Key::w}) mapper.feed(KeyEvent{key});
    const Input input = tick();
    EXPECT_NEAR(input.vector("move").x, std::sqrt(0.5), 1e-12);
    EXPECT_NEAR(input.vector("move").y, -std::sqrt(0.5), 1e-12);
    EXPECT_EQ(input.axis("move"), 1);
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        must(mapper.inject("move", Vec2{random.uniform(-2, 2), random.uniform(-2, 2)}));
        ASSERT_LE(length(tick().vector("move")), 1);
    }
}

TEST_F(Mapper, TheDeadZoneIsRoundAndTheRestIsRescaled) {
    mapper.feed(PadButtonEvent{7});
    mapper.feed(PadAxisEvent{7, PadAxis::left_x, 0.12});
    mapper.feed(PadAxisEvent{7, PadAxis::left_y, 0.12});
    EXPECT_EQ(tick().vector("move"), Vec2{});
    mapper.feed(PadAxisEvent{7, PadAxis::left_x, 0.36});
    mapper.feed(PadAxisEvent{7, PadAxis::left_y, -0.48});
    EXPECT_EQ(tick().vector("move"), (Vec2{0.3, -0.4}));
}

TEST_F(Mapper, AStickUsedAsAButtonDoesNotChatter) {
    mapper.feed(PadAxisEvent{7, PadAxis::left_y, 0.51});
    EXPECT_EQ(next("down"), "ph-");
    mapper.feed(PadAxisEvent{7, PadAxis::left_y, 0.49});
    mapper.feed(PadAxisEvent{7, PadAxis::left_y, 0.51});
    EXPECT_EQ(next("down"), "-h-");
    mapper.feed(PadAxisEvent{7, PadAxis::left_y, 0.1});
    EXPECT_EQ(next("down"), "--r");
}

TEST_F(Mapper, PadsTakePlayersInOrderOfUseAndFreeThemWhenUnplugged) {
    for (const std::uint32_t pad : {10, 11, 12}) mapper.feed(PadPlugEvent{pad});
    mapper.feed(PadButtonEvent{12, PadButton::south});
    mapper.feed(PadButtonEvent{10, PadButton::west});
    const Input input = tick();
    EXPECT_TRUE(input.held("jump", 0) && input.held("action", 1));
    EXPECT_FALSE(input.held("jump", 1) || input.held("action", 0));
    mapper.feed(PadPlugEvent{12, false});
    EXPECT_EQ(next("jump"), "--r");
    mapper.feed(PadButtonEvent{11});
    EXPECT_EQ(mapper.pad_of(0), 11U);
    EXPECT_EQ(mapper.pad_of(1), 10U);
    EXPECT_FALSE(mapper.pad_of(2));
}

TEST_F(Mapper, LosingTheFocusLetsGo) {
    mapper.feed(KeyEvent{Key::space});
    EXPECT_EQ(next("jump"), "ph-");
    mapper.feed(FocusLostEvent{});
    EXPECT_EQ(next("jump"), "--r");
}

TEST_F(Mapper, InjectedInputHasEdgesRelativeToARestoredFrame) {
    const InputFrame before = mapper.sample();
    must(mapper.inject("jump", true, 2));
    EXPECT_EQ(next("jump", 2), "ph-");
    EXPECT_EQ(next("jump", 2), "-h-");
    mapper.continue_from(before);
    EXPECT_EQ(next("jump", 2), "ph-");
    mapper.clear_injected();
    EXPECT_EQ(next("jump", 2), "--r");
    EXPECT_TRUE(fails(mapper.inject("jmup", true), ErrorCode::not_found, {"did you mean 'jump'"}));
    EXPECT_TRUE(fails(mapper.inject("move", true), ErrorCode::invalid_argument, {"is a vector"}));
    EXPECT_TRUE(fails(mapper.inject("move", Vec2{NAN, 0}), ErrorCode::invalid_argument, {"finite"}));
    EXPECT_TRUE(fails(mapper.inject("jump", true, 4), ErrorCode::invalid_argument, {"no player 4"}));
}

TEST_F(Mapper, AMisspeltActionReadsAsIdleAndIsReportedOnce) {
    const Input input = tick();
    EXPECT_FALSE(input.pressed("jmup"));
    EXPECT_TRUE(fails(input.check(), ErrorCode::not_found, {"'jmup'", "did you mean 'jump'"}));
    EXPECT_TRUE(input.check());
    EXPECT_EQ(input.vector("move", -1), Vec2{});
    EXPECT_TRUE(fails(input.check(), ErrorCode::invalid_argument, {"no player -1"}));
}

TEST_F(Mapper, TypedTextAndEditingKeysArriveInOrderOverSeveralTicks) {
    mapper.feed(KeyEvent{Key::a, true, KeyModifier::shift});
    mapper.feed(TextEvent{"Aé日🙂56789"});
    mapper.feed(TextEvent{"\xff"});
    tap(Key::backspace);
    std::string typed;
    for (int count = 0; count < 2; ++count) {
        const Input input = tick();
        for (const Keystroke& stroke : input.typed())
            typed += stroke.key == Key::backspace ? "<" : stroke.text.view();
        typed += '|';
    }
    EXPECT_EQ(typed, "Aé日🙂5678|9<|");
    const Keystroke first = *mapper.keystrokes().pop();
    EXPECT_EQ(first.key, Key::a);
    EXPECT_TRUE(first.modifiers().has(KeyModifier::shift));
    EXPECT_EQ(mapper.keystrokes().pop()->text.view(), "A");
}

TEST_F(Mapper, AFullRingKeepsTheNewest) {
    mapper.feed(TextEvent{"ab" + std::string(KeystrokeRing::capacity - 1, 'c')});
    EXPECT_EQ(mapper.keystrokes().dropped(), 1U);
    EXPECT_EQ(mapper.keystrokes().pop()->text.view(), "b");
}

TEST_F(Mapper, WhileTypingLettersDriveNoAction) {
    mapper.set_typing(true);
    tap(Key::r);
    tap(Key::enter);
    const Input input = tick();
    EXPECT_FALSE(input.held("rewind"));
    EXPECT_TRUE(input.held("confirm"));
}

TEST_F(Mapper, ACapturedKeyCanBeBoundAndDoesNothingElse) {
    mapper.set_capturing(true);
    mapper.feed(KeyEvent{Key::escape});
    EXPECT_EQ(mapper.sample(), InputFrame());
    must(mapper.controls().rebind("jump", {*mapper.take_captured()}));
    mapper.feed(KeyEvent{Key::escape, false});
    tap(Key::space);
    EXPECT_EQ(next("jump"), "---");
    tap(Key::escape);
    EXPECT_EQ(next("jump"), "ph-");
    mapper.feed(PadButtonEvent{1, PadButton::south});
    EXPECT_EQ(next("jump"), "phr");
}

TEST_F(Mapper, FractionsOfAWheelNotchAddUp) {
    must(mapper.controls().bind("zoom", {"wheel_up"}));
    mapper.feed(WheelEvent{{0, 0.6}});
    EXPECT_EQ(mapper.sample(), InputFrame());
    mapper.feed(WheelEvent{{0, 0.6}});
    const Input input = tick();
    EXPECT_EQ(input.wheel(), (Vec2i{0, 1}));
    EXPECT_TRUE(input.pressed("zoom"));
}

TEST_F(Mapper, ThePointerIsInLogicalPixelsUnderHiDpiAndBars) {
    const ScreenFit fit({320, 180}, {700, 500}, {1400, 1000});
    EXPECT_EQ(fit.area(), (Recti{60, 140, 1280, 720}));
    EXPECT_EQ(fit.to_window({10, 20}), (Vec2{50, 110}));
    mapper.feed(ScreenFitEvent{fit});
    mapper.feed(MouseMoveEvent{{51.9, 110}});
    EXPECT_EQ(tick().pointer(), (Vec2{10, 20}));
    mapper.feed(MouseMoveEvent{{29.9, 1e308}});
    EXPECT_EQ(tick().pointer(), (Vec2{-1, 32767}));
}

TEST(ScreenFit, OtherScalingsAndTinyWindows) {
    EXPECT_EQ(ScreenFit({320, 180}, {800, 600}, {800, 600}, ScreenScaling::fit).area(),
              (Recti{0, 75, 800, 450}));
    EXPECT_EQ(ScreenFit({320, 180}, {800, 600}, {800, 600}, ScreenScaling::stretch).area(),
              (Recti{0, 0, 800, 600}));
    EXPECT_EQ(ScreenFit({320, 180}, {160, 200}, {160, 200}).area(), (Recti{0, 55, 160, 90}));
    EXPECT_TRUE(is_finite(ScreenFit({0, 0}, {0, -5}, {0, 0}).to_logical({1, 1})));
}

TEST_F(Mapper, FeedingSamplingAndReadingDoNotAllocate) {
    const test::AllocationCounter allocations;
    tap(Key::space);
    mapper.feed(TextEvent{"é"});
    mapper.feed(PadAxisEvent{3, PadAxis::left_x, 1});
    const Input input = tick();
    const bool seen = input.pressed("jump") && input.vector("move").x == 1 && !input.held("no such action");
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_TRUE(seen);
}

}  // namespace
}  // namespace tw
