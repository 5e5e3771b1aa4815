#include <tickwork/assets/json.hpp>
#include <tickwork/game/game.hpp>
#include <tickwork/kit/depth.hpp>
#include <tickwork/kit/particles.hpp>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;

class Effects : public testing::Test {
protected:
    static std::unique_ptr<Game> make(double tick_rate = 60) {
        return must(Game::make({.world = {.tick_rate = tick_rate}},
                               std::array<Game::Part, 2>{add_particles, add_depth}));
    }

    World& world() const { return game->world(); }

    /// The box round the pixels of `area` that have any of `channels`.
    Recti ink(Pixel channels = 0xffffff, Recti area = {0, 0, 320, 180}) const {
        const ImageView view = must(game->picture());
        std::optional<Recti> bounds;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                const Recti pixel{x, y, 1, 1};
                if ((view.at(x, y) & channels) != 0) bounds = bounds.value_or(pixel).merged(pixel);
            }
        }
        return bounds.value_or(Recti{});
    }

    Result<Name> load(std::string_view kind, std::string_view json) const {
        must(game->context().assets.add_document(kind, "it", must(parse_json(json))));
        return game->context().vocabulary().resolve(kind, "it");
    }

    std::unique_ptr<Game> game = make();
};

TEST_F(Effects, AParticleFliesItsArcAndDies) {
    must(load("emitter",
              R"({"count": 1, "life": 1.01, "speed": 40, "direction": 0, "spread": 0, "gravity": [0, 60]})"));
    must(emit_particles(world(), "it", {100, 50}));
    must(game->step(60));
    EXPECT_EQ(ink(), (Recti{139, 79, 2, 2}));
    must(game->step(2));
    EXPECT_EQ(ink(), Recti{});
}

TEST_F(Effects, DragStopsABurstAtItsRange) {
    must(define_emitter(game->context(), "ring",
                        {.count = 500, .life = {9, 9}, .speed = {200, 200}, .drag = 5}));
    world().send({.topic = topics::burst, .point = {160, 90}, .word = "ring"});
    must(game->step(240));
    EXPECT_EQ(ink(), (Recti{119, 49, 82, 82}));
}

TEST_F(Effects, AStreamLeavesATrailThatRewindsAndAllocatesNothing) {
    must(define_emitter(game->context(), "trail", {.rate = 90, .life = {0.5, 0.5}, .speed = {}}));
    must(world().spawn({.position = {10, 90}, .velocity = {60, 0}}, Emitter{.emitter = "trail"}));
    must(game->step(60));
    const Recti trail = ink();
    EXPECT_NEAR(trail.x, 40, 2);
    EXPECT_EQ(trail.right(), 71);

    const GameSnapshot saved = must(game->snapshot());
    const test::AllocationCounter allocations;
    must(game->step(100));
    EXPECT_NE(ink(), trail);
    must(game->restore(saved));
    EXPECT_EQ(ink(), trail);
    EXPECT_EQ(allocations.count(), 0U);
}

TEST_F(Effects, ParticlesNeverChangeOrStopTheGame) {
    must(define_emitter(game->context(), "many", {.count = 10000}));
    const std::uint64_t hash = game->hash();
    for (int burst = 0; burst < 5000; ++burst) must(emit_particles(world(), "many", {160, 90}));
    EXPECT_EQ(game->hash(), hash);
    EXPECT_TRUE(game->picture());
}

TEST_F(Effects, MistakesInSpecsAreNamed) {
    EXPECT_TRUE(fails(load("emitter", R"({"sped": 3, "life": -1})"), ErrorCode::not_found,
                      {"'speed'", "at least 0"}));
    EXPECT_TRUE(fails(load("mesh", R"({"points": [[0, 0, 0], [1, 2]], "lines": [[0, 2]]})"),
                      ErrorCode::bad_data, {"three numbers", "one of the 2 points"}));
    EXPECT_TRUE(fails(emit_particles(world(), "nothing", {}), ErrorCode::not_found, {"nothing"}));
}

TEST_F(Effects, DepthFollowsTheClosedFormAtAnyTickRate) {
    for (const int rate : {30, 144}) {
        game = make(rate);
        const Entity entity = must(world().spawn({}, Depth{.velocity = 50, .gravity = -20, .drag = 2}));
        must(game->step(rate));
        EXPECT_NEAR(world_z(world(), entity), -10 + 30 * (1 - std::exp(-2.0)), 1e-9);
    }
}

TEST_F(Effects, ABounceComesToRestAtItsBound) {
    const Entity entity = must(world().spawn({}, Depth{.gravity = 200, .max = 50, .bounce = 0.5}));
    must(game->step(50));
    EXPECT_LT(world().find<Depth>(entity)->velocity, 0);
    must(game->step(200));
    EXPECT_EQ(world().find<Depth>(entity)->z, 50);
    EXPECT_EQ(world().find<Depth>(entity)->velocity, 0);
}

TEST_F(Effects, AtTheLensesDistanceThingsAreHalfAsLargeAndHalfAsFarOut) {
    const Entity box =
        must(world().spawn({.position = {240, 50}, .shape = Box{40, 20}, .color = Color{}}, Depth{}));
    EXPECT_EQ(ink(), (Recti{220, 40, 40, 20}));
    world().find<Depth>(box)->z = Lens{}.distance;
    EXPECT_EQ(ink(), (Recti{190, 65, 20, 10}));
    world().find<Depth>(box)->z = -2 * Lens{}.distance;
    EXPECT_EQ(ink(), Recti{});
}

TEST_F(Effects, WireframesAreInPerspectiveAndCutAtTheEye) {
    const Entity cube =
        must(world().spawn({.position = {160, 90}}, Wireframe{.size = {40, 20}, .size_z = 240}));
    EXPECT_NEAR(ink().width, 80, 1);
    EXPECT_NEAR(ink().height, 40, 1);
    must(load("mesh", R"({"points": [[10, 0, 0], [10, 0, -900]], "lines": [[0, 1]]})"));
    must(world().add(cube, Wireframe{.shape = WireShape::mesh, .mesh = "it", .size = {1, 1}, .size_z = 1}));
    EXPECT_NEAR(ink().x, 170, 1);
    EXPECT_EQ(ink().right(), 320);
}

TEST_F(Effects, StereoHasParallaxFromDepthAndNoneOnTheScreenPlane) {
    constexpr Pixel red = 0x0000ff;
    constexpr Pixel cyan = 0xffff00;
    const Entity thing = must(world().spawn({.position = {160, 90}, .shape = Box{20, 20}, .color = Color{}},
                                            Depth{}, Lens{.eye_separation = 12, .stereo = Stereo::anaglyph}));
    const auto parallax = [&](double z) {
        world().find<Depth>(thing)->z = z;
        if (world().find<Lens>(thing)->stereo == Stereo::anaglyph) return ink(cyan).x - ink(red).x;
        return ink(red, {160, 0, 160, 180}).x - 160 - ink(red, {0, 0, 160, 180}).x;
    };
    for (const Stereo stereo : {Stereo::anaglyph, Stereo::side_by_side}) {
        world().find<Lens>(thing)->stereo = stereo;
        EXPECT_EQ(parallax(0), 0);
        EXPECT_EQ(parallax(240), 6);
        EXPECT_EQ(parallax(-120), -12);
    }
}

}  // namespace
}  // namespace tw
