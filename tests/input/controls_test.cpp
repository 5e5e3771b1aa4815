#include <gtest/gtest.h>
#include <tickwork/core/value.hpp>
#include <tickwork/input/input.hpp>
#include <tickwork/input/mapper.hpp>

#include "support/results.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;
using List = Value::List;
using Object = Value::Object;

Value two_player_spec() {
    const Object throttle{{"negative", "left_trigger"}, {"positive", List{"right_trigger", "Left Shift"}}};
    return Object{{"players", List{Object{{"move", List{"wasd", "left_stick"}}}, Object{{"move", "arrows"}}}},
                  {"dead_zone", 0.1},
                  {"actions", Object{{"throttle", throttle}, {"rewind", Value()}}}};
}

TEST(Controls, ASpecSplitsAKeyboardAndAddsAnAxis) {
    InputMapper mapper;
    must(mapper.controls().apply(two_player_spec()));
    for (const Key key : {Key::a, Key::down, Key::r, Key::space}) mapper.feed(KeyEvent{key});
    mapper.feed(PadAxisEvent{1, PadAxis::left_trigger, 0.55});
    const Input input(mapper.actions(), mapper.sample());
    EXPECT_EQ(input.vector("move", 0), (Vec2{-1, 0}));
    EXPECT_EQ(input.vector("move", 1), (Vec2{0, 1}));
    EXPECT_EQ(input.axis("throttle"), -0.5);
    EXPECT_FALSE(input.held("rewind") || input.held("jump", 1));
    EXPECT_TRUE(input.held("jump"));
}

TEST(Controls, RebindingSurvivesBeingSaved) {
    Controls controls;
    must(controls.apply(two_player_spec()));
    must(controls.rebind("move", {Key::q, BindingDirection::left}));
    must(controls.rebind("jump", {PadButton::north}, 3));
    Controls loaded;
    must(loaded.apply(controls.to_value()));
    EXPECT_EQ(loaded.dead_zone(), 0.1);
    for (const std::string& action : controls.actions().names()) {
        for (int player = 0; player < max_players; ++player) {
            EXPECT_TRUE(
                std::ranges::equal(loaded.bindings(action, player), controls.bindings(action, player)))
                << action << " of player " << player;
        }
    }
}

TEST(Controls, EveryMistakeIsReportedAndNothingChanges) {
    Value misspelt = List{"spcae", "arows"};
    misspelt.line = 4;
    const Object actions{
        {"fire", "f"}, {"jump", misspelt}, {"move", "space"}, {"turn", Object{{"lfet", "q"}}}};
    Controls controls;
    EXPECT_TRUE(
        fails(controls.apply(Object{{"deadzone", 0.5}, {"actions", actions}}, "controls.json"),
              ErrorCode::not_found,
              {"did you mean 'dead_zone'", "controls.json:4: unknown control 'spcae'; did you mean 'space'",
               "controls.json:4: unknown control 'arows'; did you mean 'arrows'", "'move' is a vector",
               "did you mean 'left'"}));
    EXPECT_EQ(controls.to_value(), Controls().to_value());
    EXPECT_TRUE(fails(controls.bind("dash", {"wasd", "space"}), ErrorCode::invalid_argument, {"mixes"}));
    EXPECT_TRUE(fails(controls.set_dead_zone(NAN), ErrorCode::invalid_argument));
}

TEST(Controls, TheNumberOfActionsIsLimited) {
    Controls controls;
    while (controls.actions().slots().size() < max_actions) {
        must(controls.bind(std::format("slot{}", controls.actions().slots().size()), {"1"}));
    }
    EXPECT_TRUE(fails(controls.bind("extra", {"2"}), ErrorCode::limit, {"'extra'", "64"}));
}

TEST(Controls, EveryControlsNameLeadsBackToIt) {
    for (const std::string& name : Control::names()) {
        const Control control = must(Control::parse(name));
        EXPECT_EQ(must(Control::parse(control.name())), control);
    }
    EXPECT_EQ(Control(Key::digit_0).name(), "0");
    EXPECT_EQ(Control(Key::del).name(), "delete");
    EXPECT_EQ(Control(Key::menu).name(), "menu");
    EXPECT_EQ(must(Control::parse("Esc")), Key::escape);
    EXPECT_EQ(Control(PadAxis::right_y, false).name(), "right_stick_up");
}

TEST(Actions, AnOldFrameKeepsItsMeaningAfterActionsAreAddedAndReordered) {
    InputMapper mapper;
    must(mapper.inject("jump", true, 1));
    must(mapper.inject("move", Vec2{0.25, -0.5}));
    const Actions recorded = must(Actions::from_value(mapper.actions().to_value()));
    const Actions today = must(Actions::from_value(
        Object{{"jump", "button"}, {"look", "vector"}, {"dash", "button"}, {"move", "vector"}}));
    const Input input(today, today.adopt(mapper.sample(), recorded));
    EXPECT_TRUE(input.pressed("jump", 1));
    EXPECT_EQ(input.vector("move"), (Vec2{0.25, -0.5}));
    EXPECT_FALSE(input.held("dash", 1) || input.held("look") || input.held("jump"));
}

}  // namespace
}  // namespace tw
