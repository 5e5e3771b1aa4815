#include <gmock/gmock.h>
#include <tickwork/world/inbox.hpp>

#include <thread>

#include "fixture.hpp"

namespace tw::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

enum class Door { open, close };
enum class Lamp { on };

TEST(Messages, ReachListenersBehaviourCommandsAndTheWorldUntilConsumed) {
    const auto world = make_world();
    std::string heard;
    const auto note = [&](char who) { return [&heard, who] { heard += who; }; };
    must(world->context().behaviours.add("guard", {.message = [&](World&, Entity, const Message& message) {
                                             heard += 'b';
                                             return message.value == 0;
                                         }}));
    world->context().on<Health>("hit", [&](World&, Entity, Health& health, const Message& message) {
        heard += 'c';
        health.points -= static_cast<int>(message.value);
    });
    const Entity guard = must(world->spawn({.behaviour = "guard"}, Health{10}));
    must(world->listen("hit", note('w')));
    must(world->listen("hit", note('l'), {.target = guard}));

    EXPECT_FALSE(world->send({.topic = "hit", .target = guard, .value = 4}));
    EXPECT_TRUE(world->send({.topic = "hit", .target = guard, .value = 0}));
    world->send({.topic = "hit"});
    EXPECT_EQ(heard,
              "lbcw"
              "lb"
              "w");
    EXPECT_EQ(world->find<Health>(guard)->points, 6);
}

TEST(Messages, TopicsFromDifferentEnumsDiffer) {
    EXPECT_NE(Topic(Door::open), Topic(Lamp::on));
    EXPECT_NE(Topic(Door::open), Topic(Door::close));
    EXPECT_EQ(Topic(Door::close).id(), Name("Door").id() + 2);
}

TEST(Messages, GoDownTheTreeParentsFirstAndSurviveDestruction) {
    const auto world = make_world();
    const Entity root = must(world->spawn());
    const Entity first = must(world->spawn({.parent = root}));
    const Entity second = must(world->spawn({.parent = root}));
    const Entity third = must(world->spawn({.parent = root}));
    const Entity grandchild = must(world->spawn({.parent = first}));
    must(world->spawn({.parent = third}));
    std::vector<Entity> order;
    must(world->listen(Door::open, [&](const Message& message) {
        order.push_back(message.target);
        if (message.target == grandchild) world->destroy(second);
        return message.target == third;
    }));
    EXPECT_TRUE(world->send({.topic = Topic(Door::open), .target = root, .down_tree = true}));
    EXPECT_THAT(order, ElementsAre(root, first, grandchild, third));
}

TEST(Messages, ListenersMayRemoveAndAddListeners) {
    const auto world = make_world();
    std::string heard;
    std::array<Listener, 4> listeners;
    listeners[0] = must(world->listen("go", [&] { heard += '0'; }));
    listeners[1] = must(world->listen("go", [&] {
        world->cancel(listeners[1]);
        world->cancel(listeners[2]);
        must(world->listen("go", [&] { heard += 'n'; }));
        heard += '1';
    }));
    listeners[2] = must(world->listen("go", [&] { heard += '2'; }));
    listeners[3] = must(world->listen("go", [&] { heard += '3'; }));
    world->send({.topic = "go"});
    world->send({.topic = "go"});
    EXPECT_EQ(heard,
              "013"
              "03n");
}

TEST(Messages, EndlessRecursionIsAnError) {
    const auto world = make_world();
    must(world->listen("echo", [&] {
        world->send({.topic = "echo"});
        world->send({.topic = "echo"});
    }));
    world->send({.topic = "echo"});
    EXPECT_TRUE(fails(world->step(), ErrorCode::limit, {"post one instead"}));
}

TEST(Messages, ArriveFromOtherThreadsAtTheNextTick) {
    const auto world = make_world({.limits = {{"inbox", 50}}});
    double total = 0;
    must(world->listen("add", [&](const Message& message) { total += message.value; }));
    std::jthread sender([&] {
        for (int sent = 0; sent < 500;)
            sent += world->inbox().post({.topic = "add", .value = 1}).has_value() ? 1 : 0;
    });
    while (total < 500) must(world->step());
    sender.join();
    for (int count = 0; count < 50; ++count) must(world->inbox().post({}));
    EXPECT_TRUE(fails(world->inbox().post({}), ErrorCode::limit, {"limits.inbox"}));
}

TEST(Timers, FireAtTheirExactTimeInOrderOfPosting) {
    const auto world = make_world();
    std::vector<double> times;
    std::string order;
    const auto note = [&](char who) {
        return [&, who] {
            times.push_back(world->time());
            order += who;
        };
    };
    must(world->after(0.105, note('b')));
    must(world->after(0.105, note('c')));
    must(world->after(0.101, note('a')));
    const Timer cancelled = must(world->after(0.103, note('x')));
    const Entity owner = must(world->spawn());
    must(world->after(0.104, note('y'), owner));
    EXPECT_EQ(world->remaining(cancelled), 0.103);
    EXPECT_TRUE(world->cancel(cancelled));
    world->destroy(owner);
    must(world->step(7));
    EXPECT_EQ(order, "abc");
    EXPECT_THAT(times, ElementsAre(0.101, 0.105, 0.105));
}

TEST(Timers, RepeatWithoutDriftingOffTheirTick) {
    const auto world = make_world();
    int count = 0;
    must(world->every(0.1, [&] { EXPECT_EQ(world->ticks() + 1, 6 * ++count); }));
    must(world->step(6000));
    EXPECT_EQ(count, 1000);
    EXPECT_EQ(world->time(), 100);
}

TEST(Timers, WithNoDelayWaitForTheNextTick) {
    const auto world = make_world();
    std::vector<std::int64_t> ticks;
    must(world->listen("again", [&] {
        ticks.push_back(world->ticks());
        must(world->post({.topic = "again"}));
    }));
    must(world->post({.topic = "again"}));
    must(world->step(2));
    world->set_paused(Clock::logic, true);
    must(world->step(2));
    EXPECT_THAT(ticks, ElementsAre(0, 1, 2, 3));
}

TEST(Timers, OfDestroyedEntitiesGiveUpTheirRoom) {
    const auto world = make_world({.limits = {{"timers", 1}}});
    const Entity owner = must(world->spawn());
    must(world->post({.target = owner}, {.delay = 100}));
    EXPECT_TRUE(fails(world->post({}), ErrorCode::limit, {"limits.timers"}));
    world->destroy(owner);
    EXPECT_TRUE(world->post({}));
    EXPECT_TRUE(fails(world->post({}, {.delay = NAN}), ErrorCode::invalid_argument));
}

TEST(Clocks, PauseAndScaleSeparately) {
    const auto world = make_world();
    const Entity ball = must(world->spawn({.shape = Circle{1}, .velocity = {10, 0}}));
    double logic_seconds = 0;
    must(world->listen(topics::tick, [&](const Message& message) { logic_seconds += message.value; }));
    must(world->set_clock_scale(Clock::physics, 0.5));
    must(world->set_clock_scale(Clock::logic, 2));
    world->set_paused(Clock::animation, true);
    must(world->step(60));
    EXPECT_NEAR(world->position(ball).x, 5, 1e-9);
    EXPECT_NEAR(logic_seconds, 2, 1e-9);
    EXPECT_EQ(world->time(Clock::animation), 0);
    world->set_paused(Clock::physics, true);
    must(world->step(60));
    EXPECT_NEAR(world->position(ball).x, 5, 1e-9);
}

TEST(Callbacks, AnExceptionEndsTheStepAndLeavesTheWorldUsable) {
    const auto world = make_world();
    must(world->after(0.04, [] { throw std::runtime_error("out of cheese"); }));
    must(world->after(0.1, [&] { world->check(world->step()); }));
    EXPECT_TRUE(fails(world->step(60), ErrorCode::callback, {"out of cheese"}));
    EXPECT_EQ(world->ticks(), 3);
    EXPECT_TRUE(fails(world->step(60), ErrorCode::invalid_state, {"inside a tick"}));
    EXPECT_TRUE(world->step(60));
}

TEST(Collisions, AreMessagesToEachBodyWithTheNormalFromTheOther) {
    const auto world = make_world();
    const Entity wall =
        must(world->spawn({.position = {50.5, 0}, .shape = Box{10, 100}, .body = BodyDef{.fixed = true}}));
    const Entity ball = must(world->spawn({.shape = Circle{5}, .velocity = {100, 0}}, Wallet{}));
    std::vector<Message> hits;
    must(world->listen(topics::collision, [&](const Message& message) { hits.push_back(message); },
                       {.target = wall}));
    world->context().on<Wallet>(topics::contact_begin,
                                [](World& in, Entity self, Wallet&, const Message&) { in.destroy(self); });
    must(world->step(60));
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].sender, ball);
    EXPECT_NEAR(hits[0].direction.x, 1, 1e-9);
    EXPECT_NEAR(hits[0].time, 0.4, 1.0 / 59);
    EXPECT_FALSE(world->alive(ball));
}

TEST(Machines, RunTheirHooksInStackOrderBetweenTicks) {
    const auto world = make_world();
    std::string log;
    for (const char* name : {"a", "b", "c"}) {
        const auto note = [&](const char* event) {
            return [&log, name, event](World&, Entity) { log += std::format("{}{} ", event, name); };
        };
        must(world->context().states.add(name, {{note("+"), note("="), note("-"), note("v"), note("^")}}));
    }
    const Entity entity = must(world->spawn({}, Machine{.state = "a"}));
    world->find<Machine>(entity)->push("b");
    must(world->step());
    world->find<Machine>(entity)->swap("c");
    must(world->step());
    world->find<Machine>(entity)->pop();
    must(world->step(2));
    EXPECT_EQ(log, "+a =a va +b =b -b +c =c -c ^a =a ");
    world->find<Machine>(entity)->swap("d");
    EXPECT_TRUE(fails(world->step(), ErrorCode::not_found));
}

TEST(Behaviours, CanBeSwappedKeepingTheData) {
    const auto world = make_world();
    const auto earn = [](int coins) {
        return [coins](World& in, Entity self, double) { in.find<Wallet>(self)->coins += coins; };
    };
    must(world->context().behaviours.add("work", {.update = earn(1)}));
    must(world->context().behaviours.add("steal", {.update = earn(10), .move = earn(100)}));
    const Entity entity = must(world->spawn({.behaviour = "work"}, Wallet{}));
    must(world->step(2));
    must(world->set_behaviour(entity, "steal"));
    must(world->step());
    EXPECT_EQ(world->find<Wallet>(entity)->coins, 112);
    EXPECT_TRUE(fails(world->set_behaviour(entity, "stael"), ErrorCode::not_found, {"did you mean 'steal'"}));
}

TEST(Tweens, EndExactlyOnTargetAndSaySo) {
    const auto world = make_world();
    const Entity entity = must(world->spawn({.position = {10, 0}, .color = Color{0, 0, 0}}));
    std::vector<std::int64_t> done;
    must(world->listen("arrived", [&] { done.push_back(world->ticks() + 1); }));
    must(world->tween(entity, {.to = Vec2{-999, 0}}));
    must(world->tween(entity, {.to = Vec2{20, 0.3}, .ease = Ease::linear, .done = "arrived"}));
    must(world->tween(entity, {.component = "visual",
                               .field = "color",
                               .to = Color{200, 0, 0},
                               .duration = 0.5,
                               .repeat = TweenRepeat::ping_pong}));
    must(world->step(30));
    EXPECT_THAT(world->position(entity).x, DoubleNear(15, 1e-9));
    EXPECT_EQ(world->find<Visual>(entity)->color.r, 200);
    must(world->step(90));
    EXPECT_EQ(world->position(entity), (Vec2{20, 0.3}));
    EXPECT_EQ(world->find<Visual>(entity)->color.r, 0);
    EXPECT_THAT(done, ElementsAre(60));
    EXPECT_TRUE(fails(world->tween(entity, {.to = 1.0}), ErrorCode::invalid_argument, {"position"}));
    EXPECT_TRUE(fails(world->tween(entity, {.component = "health", .field = "points", .to = 1.0}),
                      ErrorCode::not_found));
}

TEST(Tweens, EveryCurveIsContinuousFromZeroToOne) {
    for (int curve = 0; curve <= static_cast<int>(Ease::bounce); ++curve) {
        double last = 0;
        for (int step = 1; step <= 1000; ++step) {
            const double value = ease(static_cast<Ease>(curve), step / 1000.0);
            ASSERT_NEAR(value, std::exchange(last, value), 0.02) << "curve " << curve << " at " << step;
        }
        EXPECT_EQ(last, 1);
    }
}

TEST(Collisions, ReachAWorldWideListenerThatCameAfterTheBodies) {
    const auto world = make_world();
    must(world->spawn({.shape = Circle{2}, .velocity = {50, 0}}));
    must(world->spawn({.position = {11, 0}, .shape = Circle{2}}));
    must(world->step());
    int heard = 0;
    must(world->listen(topics::collision, [&] { ++heard; }));
    must(world->step(20));
    EXPECT_EQ(heard, 2);
}

TEST(Messages, ListenersOfADestroyedEntityGiveUpTheirRoom) {
    const auto world = make_world({.limits = {{"listeners", 2}}});
    for (int round = 0; round < 3; ++round) {
        const Entity entity = must(world->spawn());
        must(world->listen("poke", [] {}, {.target = entity}));
        const Listener last = must(world->listen("prod", [] {}, {.target = entity}));
        world->destroy(entity);
        EXPECT_FALSE(world->cancel(last));
    }
}

}  // namespace
}  // namespace tw::test
