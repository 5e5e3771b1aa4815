#include <tickwork/core/fields.hpp>
#include <tickwork/core/hasher.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/core/vocabulary.hpp>

#include <cstring>

#include "support/results.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;

enum class Mood : std::uint8_t { calm, angry };

struct Monster {
    bool awake = false;
    double speed = 40;
    Mood mood = Mood::calm;
    std::int32_t lives = 3;
    Vec2 home;
    Color color;
    Name sprite;
    StateFlags flags;
    Text<8> cry;
    Entity prey;
};

Description monster_description() {
    return describe<Monster>("monster")
        .field("awake", &Monster::awake)
        .field("speed", &Monster::speed, {.min = 0})
        .field("mood", &Monster::mood, {.choices = {"calm", "angry"}})
        .field("lives", &Monster::lives)
        .field("home", &Monster::home)
        .field("color", &Monster::color)
        .field("sprite", &Monster::sprite, {.refers = "sprite"})
        .field("flags", &Monster::flags)
        .field("cry", &Monster::cry)
        .field("prey", &Monster::prey);
}

std::uint64_t hash_of(const Monster& monster) {
    Hasher hasher;
    monster_description().hash(&monster, hasher);
    return hasher.digest();
}

TEST(Fields, EveryTypeSurvivesATripThroughAValue) {
    Vocabulary vocabulary;
    const Monster original{true,   0.1,          Mood::angry,      -2,
                           {3, 4}, {1, 2, 3, 4}, "never interned", {StateFlag::hurt, StateFlag{31}},
                           "grr",  {5, 7}};
    Monster copy;
    const Description description = monster_description();
    must(description.write(&copy, description.read(&original, vocabulary), vocabulary));
    EXPECT_EQ(hash_of(copy), hash_of(original));
    EXPECT_NE(hash_of(copy), hash_of({}));
}

TEST(Fields, AcceptTheFormsPeopleWrite) {
    Vocabulary vocabulary;
    Monster monster;
    const Value values = Value::Object{{"lives", 2.0},
                                       {"home", Value::Object{{"y", 2}, {"x", 1}}},
                                       {"color", "Tomato"},
                                       {"flags", "moving, active"}};
    must(monster_description().write(&monster, values, vocabulary));
    EXPECT_EQ(monster.lives, 2);
    EXPECT_EQ(monster.home, (Vec2{1, 2}));
    EXPECT_EQ(monster.color, (Color{255, 99, 71}));
    EXPECT_EQ(monster.flags, (StateFlags{StateFlag::moving, StateFlag::active}));
    EXPECT_EQ(must(Color::parse("#f80")), Color::rgb(0xff8800));
}

TEST(Fields, ReportEveryMistakeAndChangeNothing) {
    Vocabulary vocabulary;
    vocabulary.set_resolver("sprite",
                            [](std::string_view) { return fail(ErrorCode::not_found, "no such sprite"); });
    Value values = Value::Object{{"speed", -1},   {"sped", 1},     {"mood", "agnry"},       {"lives", 1.5},
                                 {"awake", true}, {"sprite", "x"}, {"cry", "much too long"}};
    values.set("speed", -1).line = 4;
    Monster monster;
    EXPECT_TRUE(fails(monster_description().write(&monster, values, vocabulary, "ogre.json"),
                      ErrorCode::invalid_argument,
                      {"ogre.json:4: 'speed' must be at least 0, not -1", "did you mean 'speed'",
                       "did you mean 'angry'", "whole number", "no such sprite", "8 bytes"}));
    EXPECT_FALSE(monster.awake);
    monster.home.y = NAN;
    EXPECT_TRUE(fails(monster_description().validate(&monster), ErrorCode::invalid_argument,
                      {"'home' must be finite"}));
}

TEST(Fields, HashesSkipPadding) {
    Monster dirty;
    std::memset(reinterpret_cast<char*>(&dirty) + 1, 0xab, offsetof(Monster, speed) - 1);
    EXPECT_EQ(hash_of(dirty), hash_of({}));
}

TEST(Registry, ListsInOrderAndOffersTheNearestName) {
    Registry<int> registry("level");
    for (int number = 0; number < 100; ++number) must(registry.add(std::format("level{}", number), number));
    EXPECT_EQ(*registry.find("level73"), 73);
    EXPECT_EQ(registry.find("cave"), nullptr);
    EXPECT_EQ(registry.find({}), nullptr);
    EXPECT_EQ(registry.names()[5], "level5");
    EXPECT_TRUE(fails(registry.add("level5", 0), ErrorCode::invalid_argument, {"already defined"}));
    EXPECT_TRUE(fails(registry.require("levle42"), ErrorCode::not_found, {"did you mean 'level42'"}));
}

}  // namespace
}  // namespace tw
