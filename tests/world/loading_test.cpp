// What `World::load` makes of a save, beyond giving back the same hash.
#include "fixture.hpp"
#include "support/values.hpp"

namespace tw::test {
namespace {

TEST(Loading, DrawsNoMotionFromTheOrigin) {
    const auto world = make_world();
    const Entity entity = must(world->spawn({.position = {30, 40}}));
    const auto loaded = must(World::load(make_context(), must(world->save())));
    EXPECT_EQ(loaded->drawn_pose(entity, 0.5).origin, (Vec2{30, 40}));
}

TEST(Loading, RefusesAClockThatIsBehindItsTicks) {
    const auto world = make_world();
    must(world->step(5));
    Value saved = must(world->save());
    inside(saved, {"ticks"}) = 1'000'000'000;
    EXPECT_TRUE(fails(World::load(make_context(), saved), ErrorCode::bad_data, {"clocks"}));
}

TEST(Loading, RefusesTwoBodiesForOneEntity) {
    const auto world = make_world();
    const Entity first = must(world->spawn({.shape = Circle{2}}));
    must(world->spawn({.position = {9, 0}, .shape = Circle{2}}));
    Value saved = must(world->save());
    inside(saved, {"physics", "extras", "tag"}) = Value::List{first.bits(), first.bits()};
    EXPECT_TRUE(fails(World::load(make_context(), saved), ErrorCode::bad_data, {"bodies"}));
}

TEST(Loading, KeepsVariablesThatAreVectorsOrEntities) {
    const auto world = make_world();
    const Entity entity = must(world->spawn());
    must(world->variables().set("home", Vec2{3, -0.5}));
    must(world->variables().set("boss", entity));
    const auto loaded = must(World::load(make_context(), must(world->save())));
    EXPECT_EQ(std::get<Vec2>(*loaded->variables().find("home")), (Vec2{3, -0.5}));
    EXPECT_EQ(std::get<Entity>(*loaded->variables().find("boss")), entity);
    EXPECT_EQ(loaded->hash(), world->hash());
}

}  // namespace
}  // namespace tw::test
