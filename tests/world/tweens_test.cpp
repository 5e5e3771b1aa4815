#include "fixture.hpp"

namespace tw::test {
namespace {

TEST(Tweens, MoveWholeNumbersFractionsAndABodysFields) {
    const auto world = make_world();
    const Entity entity = must(world->spawn({.shape = Circle{2}}, Health{.points = 3, .regeneration = 1}));
    must(world->tween(entity, {.component = "health", .field = "points", .to = 10.0, .ease = Ease::linear}));
    must(world->tween(entity,
                      {.component = "health", .field = "regeneration", .to = 5.0, .ease = Ease::linear}));
    must(world->tween(entity, {.component = "body", .field = "mass", .to = 9.0, .ease = Ease::linear}));
    must(world->step(15));
    EXPECT_EQ(world->find<Health>(entity)->points, 5);
    EXPECT_NEAR(world->find<Health>(entity)->regeneration, 2, 1e-9);
    EXPECT_NEAR(world->physics().read(world->body(entity)).mass, 3, 1e-9);
}

TEST(Tweens, LoopFromTheStartUntilCancelled) {
    const auto world = make_world();
    const Entity entity = must(world->spawn());
    const Tween tween =
        must(world->tween(entity, {.to = Vec2{60, 0}, .ease = Ease::linear, .repeat = TweenRepeat::loop}));
    must(world->step(70));
    EXPECT_TRUE(world->cancel(tween));
    EXPECT_FALSE(world->cancel(tween));
    must(world->step(5));
    EXPECT_NEAR(world->position(entity).x, 10, 1e-9);
}

TEST(Tweens, EndQuietlyWhenTheirComponentGoes) {
    const auto world = make_world();
    const Entity entity = must(world->spawn({}, Health{}));
    const Tween tween = must(world->tween(entity, {.component = "health", .field = "points", .to = 10.0}));
    world->remove<Health>(entity);
    must(world->step());
    EXPECT_FALSE(world->has<Health>(entity));
    EXPECT_FALSE(world->cancel(tween));
}

}  // namespace
}  // namespace tw::test
