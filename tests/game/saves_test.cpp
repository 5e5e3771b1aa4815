#include <sys/resource.h>
#include <tickwork/game/replay.hpp>

#include <csignal>

#include "archive.hpp"
#include "fixture.hpp"

namespace tw::test {
namespace {

class Saves : public testing::Test {
protected:
    Saves() { play_randomly(*game, 100); }

    /// Makes the system refuse to write files past half a save's size, or end the process there.
    void limit_files(void (*on_excess)(int)) const {
        const rlimit limit{must(game->save_bytes()).size() / 2, RLIM_INFINITY};
        std::signal(SIGXFSZ, on_excess);
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    Scratch folder;
    std::unique_ptr<Game> game = make_sample({.data_folder = folder.path() / "new"});
};
using SavesDeathTest = Saves;

TEST_F(Saves, LoseNothingAtAnyMomentEvenInAFade) {
    Random random(9);
    for (int round = 0; round < 40; ++round) {
        play_randomly(*game, random.integer(1, 9), random.next());
        if (round % 8 == 0) game->go_to("two", {.fade = 0.2, .entrance = "west"});
        must(game->step());
        const auto loaded = make_sample();
        must(loaded->load_bytes(must(game->save_bytes())));
        ASSERT_EQ(loaded->hash(), game->hash());
        const std::uint64_t seed = random.next();
        play_randomly(*game, 12, seed);
        play_randomly(*loaded, 12, seed);
        ASSERT_EQ(loaded->hash(), game->hash());
    }
}

TEST_F(Saves, KeepEveryBitOfANumber) {
    const Value::List numbers{-0.0,
                              5e-324,
                              0.1 + 0.2,
                              3.0,
                              std::numeric_limits<double>::infinity(),
                              std::numeric_limits<std::int64_t>::min()};
    const Value back = detail::unpack(detail::pack(numbers)).value_or(Value());
    EXPECT_EQ(back, Value(numbers));
    EXPECT_TRUE(std::signbit(back.items()[0].number().value_or(0)));
    EXPECT_FALSE(back.items()[3].is_integer());
}

TEST_F(Saves, OfEqualStatesAreEqualBytes) {
    const auto twin = make_sample();
    play_randomly(*twin, 100);
    EXPECT_EQ(must(twin->save_bytes()), must(game->save_bytes()));
}

TEST_F(Saves, ThatAreDamagedForeignOrNewerChangeNothing) {
    const std::string good = must(game->save_bytes());
    play_randomly(*game, 20);
    const std::uint64_t hash = game->hash();
    for (std::size_t at = 0; at < good.size(); ++at) {
        EXPECT_TRUE(fails(game->load_bytes(good.substr(0, at)), ErrorCode::bad_data, {"cut short"}));
        std::string flipped = good;
        flipped[at] ^= 1;
        EXPECT_FALSE(game->load_bytes(flipped)) << at;
    }
    std::string newer = good;
    newer[8] = save_format + 1;
    EXPECT_TRUE(fails(game->load_bytes(newer), ErrorCode::unsupported, {"format 2, newer"}));
    EXPECT_TRUE(fails(game->load_bytes(must(must(game->recording()).encode())), ErrorCode::bad_data,
                      {"not a Tickwork save"}));
    EXPECT_TRUE(fails(game->load_bytes(must(make_sample({.title = "Other"})->save_bytes())),
                      ErrorCode::bad_data, {"another game", "Other"}));

    // A fault that shows only after the variables and the first scene have been read.
    Value content = must(detail::read_archive(detail::save_archive, good));
    Value scenes = content["scenes"];
    scenes.list()->push_back(Value::Object{{"name", "gone"}, {"entrance", 0}});
    content.set("scenes", scenes);
    EXPECT_TRUE(fails(game->load_bytes(must(detail::write_archive(detail::save_archive, content))),
                      ErrorCode::not_found, {"'gone'"}));
    EXPECT_EQ(game->hash(), hash);
}

TEST_F(Saves, GainTheVariablesOfALaterRelease) {
    const auto first = make_sample({.variables = Value::Object{{"lives", 3}, {"used", true}}});
    must(first->variables().add("lives", -1));
    first->variables().erase("used");
    const auto second = make_sample({.variables = Value::Object{{"mana", 5}, {"used", true}, {"lives", 9}}});
    must(second->load_bytes(must(first->save_bytes())));
    EXPECT_EQ(second->variables().number("lives"), 2);
    EXPECT_EQ(second->variables().number("mana"), 5);
    EXPECT_EQ(second->variables().find("used"), nullptr);
}

TEST_F(Saves, OfAnotherTickRateAreRefused) {
    const std::string slow = must(make_sample({.world = {.tick_rate = 30}})->save_bytes());
    EXPECT_TRUE(fails(make_sample()->load_bytes(slow), ErrorCode::unsupported, {"30 ticks a second"}));
}

TEST_F(Saves, OfFormatOneStillLoad) {
    const auto old = make_sample({.data_folder = "tests/game/fixtures"});
    must(old->load("format1"));
    EXPECT_EQ(old->scene(), Name("menu"));
    EXPECT_EQ(old->variables().number("shots"), 1);
    const World& level = *old->shared_world(1);
    EXPECT_EQ(level.position(level.named("hero")), (Vec2{40, 30}));
    EXPECT_EQ(level.find<Counter>(level.named("hero"))->hits, 1);
    tap(*old, "pause");
    EXPECT_EQ(level.entity_count(), 2U);
    must(old->step(30));
    EXPECT_EQ(level.entity_count(), 1U);
}

TEST_F(Saves, GoToPlainNamesInTheUsersFolder) {
    EXPECT_TRUE(fails(game->save("../escape"), ErrorCode::invalid_argument, {"plain name"}));
    EXPECT_TRUE(fails(game->load("nothing"), ErrorCode::not_found, {"nothing.save"}));
    setenv("XDG_DATA_HOME", folder.path().c_str(), 1);
    const auto odd = make_sample({.title = "../Up: 2"});
    EXPECT_FALSE(odd->has_save("día 1"));
    must(odd->save("día 1"));
    EXPECT_TRUE(odd->has_save("día 1"));
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "tickwork/_._Up_ 2/día 1.save"));
    unsetenv("XDG_DATA_HOME");
}

TEST_F(Saves, AskedForInATickAreAnsweredAndReplayWithoutTheDisk) {
    const auto make = [&](std::string_view data) {
        auto made = make_sample({.data_folder = folder.path() / data});
        made->context().log.set_level(LogLevel::off);
        for (const Name topic : {topics::saved, topics::loaded, topics::load_failed}) {
            made->context().on(topic, [&in = *made, topic] { must(in.variables().add(topic, 1)); });
        }
        made->on_tick([](Game& in) {
            if (in.input().pressed("confirm")) in.save_later();
            if (in.input().pressed("cancel")) in.load_later();
        });
        return made;
    };
    const auto played = make("first");
    must(played->record());
    for (const char* action : {"cancel", "jump", "confirm", "jump"}) tap(*played, action);
    EXPECT_EQ(played->variables().number(topics::saved), 1);
    tap(*played, "cancel");
    EXPECT_EQ(played->variables().number(topics::load_failed), 1);
    EXPECT_EQ(played->variables().number(topics::loaded), 1);
    EXPECT_EQ(played->variables().number("shots"), 1);

    const auto watched = make("second");
    must(watched->play(must(Replay::decode(must(must(played->recording()).encode())))));
    must(watched->step(watched->replay_ticks_left()));
    EXPECT_EQ(watched->hash(), played->hash());
    EXPECT_FALSE(watched->has_save());
}

TEST_F(SavesDeathTest, SurviveAKillInMidSave) {
    must(game->save());
    const std::uint64_t hash = game->hash();
    play_randomly(*game, 20);
    const auto save_and_be_killed = [&] {
        limit_files([](int) { std::raise(SIGKILL); });
        std::ignore = game->save();
    };
    EXPECT_EXIT(save_and_be_killed(), testing::KilledBySignal(SIGKILL), "");
    must(game->load());
    EXPECT_EQ(game->hash(), hash);
    must(game->save());
}

TEST_F(SavesDeathTest, SurviveAFullDisk) {
    must(game->save());
    const std::uint64_t hash = game->hash();
    play_randomly(*game, 20);
    const auto save_without_room = [&] {
        limit_files(SIG_IGN);
        std::_Exit(fails(game->save(), ErrorCode::io, {"quick.save"}) ? 0 : 1);
    };
    EXPECT_EXIT(save_without_room(), testing::ExitedWithCode(0), "");
    must(game->load());
    EXPECT_EQ(game->hash(), hash);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path() / "new")), 1);
}

}  // namespace
}  // namespace tw::test
