// Every pool of a stock game, filled. The pools are found in its state, so a new one fails here until it has
// a way to be filled.
#include <tickwork/audio/mixer.hpp>
#include <tickwork/tickwork.hpp>
#include <tickwork/world/inbox.hpp>
#include <tickwork/world/sound_loop.hpp>

#include <map>
#include <set>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw::test {
namespace {

constexpr std::uint32_t tight_limit = 7;
constexpr std::string_view limits_prefix = "limits.";

/// Takes more of one pool. It is given how many times it has run.
using Filler = std::function<Result<>(World&, int)>;

template <class T>
Result<> ignoring_value(Result<T> result) {
    return std::move(result).transform([](auto&&) {});
}

Result<Entity> spawn_apart(World& world, int number) {
    return world.spawn({.position = {20.0 * number, -500}, .shape = Circle{2}});
}

/// By the setting that the error must name.
std::map<std::string, Filler> pool_fillers() {
    const EntityDef wedge{.shape = Polygon{{{0, 0}, {9, 0}, {0, -5}}}};
    return {
        {"max_entities", [](World& world, int) { return ignoring_value(world.spawn()); }},
        {"limits.timers",
         [](World& world, int) { return ignoring_value(world.post({.topic = "late"}, {.delay = 9})); }},
        {"limits.listeners", [](World& world, int) { return ignoring_value(world.listen("news", [] {})); }},
        {"limits.tweens",
         [](World& world, int) -> Result<> {
             TW_LET(entity, world.spawn());
             return ignoring_value(world.tween(entity, {.to = Vec2{5, 5}}));
         }},
        {"limits.variables",
         [](World& world, int number) { return world.variables().set(Name::from_id(number + 1), true); }},
        {"limits.inbox", [](World& world, int) { return world.inbox().post({.topic = "news"}); }},
        {"limits.tile_edits",
         [](World& world, int number) { return world.set_tile("ground", {number, 0}, 1); }},
        {"limits.body", [](World& world, int number) { return ignoring_value(spawn_apart(world, number)); }},
        {"limits.shape_points", [wedge](World& world, int) { return ignoring_value(world.spawn(wedge)); }},
        {"limits.springs",
         [](World& world, int number) -> Result<> {
             TW_LET(entity, spawn_apart(world, number));
             return ignoring_value(world.spring(entity, {}));
         }},

        // The components that only the engine adds.
        {"limits.transform",
         [](World& world, int) { return ignoring_value(world.spawn({.position = {1, 2}})); }},
        {"limits.named", [](World& world, int) { return ignoring_value(world.spawn({.name = "twin"})); }},
        {"limits.origin",
         [](World& world, int) { return ignoring_value(world.spawn({.recipe = "trigger"})); }},
        {"limits.node",
         [](World& world, int) -> Result<> {
             TW_LET(parent, world.spawn());
             return ignoring_value(world.spawn({.parent = parent}));
         }},
        {"limits.tweening",
         [](World& world, int) -> Result<> {
             TW_LET(entity, world.spawn());
             return ignoring_value(world.tween(entity, {.to = Vec2{5, 5}}));
         }},
    };
}

/// The platformer's files, with one small map and nothing in it.
std::unique_ptr<Game> make_bare_game(const WorldOptions& options, const Value::Object& changes = {}) {
    GameSettings settings = must(GameSettings::read("examples/platformer"));
    settings.rewind = 0;
    settings.variables = {};
    must(settings.write(changes));
    settings.start = "bare";
    auto game = must(make_game(std::move(settings)));
    must(game->scenes().add("bare", {.map = "screens/title_view.tmx", .world = options}));
    must(game->start());
    return game;
}

std::set<std::string> limits_named_by(const State& state) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < state.region_count(); ++index)
        names.insert(state.region(index).limit);
    names.erase("");
    return names;
}

/// For a component that a game can add.
Filler component_filler(const World& world, const std::string& limit) {
    const ComponentStore* const store =
        world.store(Name(limit.substr(std::min(limit.size(), limits_prefix.size()))));
    if (store == nullptr || store->type().managed) return {};
    return [name = Name(store->description().name), bytes = store->description().defaults](World& into,
                                                                                           int) -> Result<> {
        TW_LET(entity, into.spawn());
        return into.write_bytes(entity, name, bytes);
    };
}

class Pools : public testing::TestWithParam<const char*> {};

TEST_P(Pools, EachFillsUpWithoutAllocatingNamesItsSettingAndRecovers) {
    const WorldOptions roomy{.physics = GetParam(), .max_entities = 128};
    const auto game = make_bare_game(roomy);
    std::set<std::string> limits = limits_named_by(game->world().state());
    limits.insert("limits.inbox");
    limits.erase("limits.contacts");  // The next test fills these.
    limits.erase("limits.placed");    // And the one after, these.
    ASSERT_GT(limits.size(), 40);

    const std::map<std::string, Filler> fillers = pool_fillers();
    for (const std::string& limit : limits) {
        SCOPED_TRACE(limit);
        WorldOptions options = game->world().options();
        if (limit.starts_with(limits_prefix))
            options.limits[limit.substr(limits_prefix.size())] = tight_limit;
        const auto world = must(World::make(game->world().shared_context(), options));
        const Filler fill = fillers.contains(limit) ? fillers.at(limit) : component_filler(*world, limit);
        ASSERT_TRUE(fill) << "this pool needs a filler";
        const WorldSnapshot empty = must(world->snapshot());

        int taken = 0;
        while (fill(*world, taken)) ASSERT_LT(++taken, 200);
        EXPECT_GT(taken, 0);
        EXPECT_LE(taken, options.limits.empty() ? options.max_entities : tight_limit);
        const AllocationCounter allocations;
        const Result<> refused = fill(*world, taken);
        // A listener's callback is the caller's own, made before the call.
        EXPECT_TRUE(allocations.count() == 0 || limit == "limits.listeners");
        EXPECT_TRUE(fails(refused, ErrorCode::limit, {"raise " + limit}));

        must(world->step(2));
        must(world->restore(empty));
        must(fill(*world, 0));
    }
}

TEST_P(Pools, ContactsPastTheLimitStillHoldBodiesUp) {
    const auto world =
        must(World::make({.physics = GetParam(), .gravity = {0, 900}, .limits = {{"contacts", 2}}}));
    must(world->spawn({.position = {0, 20}, .shape = Box{2000, 20}, .body = BodyDef{.fixed = true}}));
    std::vector<Entity> crates;
    for (int number = 0; number < 30; ++number) {
        crates.push_back(must(world->spawn({.position = {20.0 * number, 0}, .shape = Box{8, 8}})));
        world->physics().listen(world->body(crates.back()), PhysicsEventKinds::all());
    }
    const AllocationCounter allocations;
    must(world->step(60));
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_GT(world->physics().overloaded_ticks(), 0);
    for (const Entity crate : crates) EXPECT_NEAR(world->position(crate).y, 6, 0.5);
}

INSTANTIATE_TEST_SUITE_P(Backends, Pools, testing::Values("arcade", "predictive"));

TEST(Limits, AMapWithMoreObjectsThanRoomIsRefused) {
    const auto game = make_bare_game({});
    EXPECT_TRUE(fails(
        World::make(game->world().shared_context(), {.map = "levels/meadow.tmx", .limits = {{"placed", 3}}}),
        ErrorCode::limit, {"raise limits.placed"}));
}

TEST(Limits, TheGamesOwnVariablesNameTheGamesSetting) {
    const auto game = make_bare_game({}, {{"max_variables", 1}});
    must(game->variables().set("one", true));
    const AllocationCounter allocations;
    const Result<> refused = game->variables().set("two", true);
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_TRUE(fails(refused, ErrorCode::limit, {"raise max_variables"}));
    ASSERT_TRUE(game->variables().erase("one"));
    must(game->variables().set("two", true));
}

TEST(Limits, AFloodOfSoundsLoopsAndParticlesIsThinnedOutInSilence) {
    const auto game = make_bare_game({}, {{"max_voices", 8}});
    World& world = game->world();
    DrawList list;
    std::array<float, 512> samples{};
    const auto frame = [&](int count) {
        for (int number = 0; number < count; ++number) {
            world.play(number % 2 == 0 ? "coin" : "jump");
            must(emit_particles(world, "dust", {160, 90}));
        }
        must(game->step());
        must(game->present_sound());
        game->mixer().render(samples);
        must(game->draw(list));
    };
    for (int number = 0; number < 100; ++number)
        must(world.spawn({}, SoundLoop{.sound = "coin", .positional = false}));
    frame(2);

    const AllocationCounter allocations;
    for (int number = 0; number < 3; ++number) frame(3000);
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_GT(game->mixer().stats().stolen, 0);
    EXPECT_LE(game->mixer().active_voices(), 16);
    EXPECT_GT(std::ranges::max(samples), 0.01F);
}

TEST(Limits, AMixerRefusesOneGroupTooManyAndKeepsTheRest) {
    const auto mixer = must(Mixer::make());
    int added = 0;
    while (mixer->set_group_volume(Name::from_id(added + 1), 0.5)) ASSERT_LT(added++, Mixer::max_groups);
    EXPECT_TRUE(fails(mixer->set_group_volume("extra", 1), ErrorCode::limit, {"16 volume groups"}));
    must(mixer->set_group_volume(Name::from_id(1), 0.25));
    EXPECT_EQ(mixer->group_volume(Name::from_id(1)), 0.25);
}

TEST(Limits, TooManyCamerasFailTheTickUntilOneGoes) {
    const auto game = make_bare_game({});
    Entity last;
    while (game->world().count<Camera>() <= max_cameras) last = must(game->world().spawn({}, Camera{}));
    const AllocationCounter allocations;
    const Result<> stepped = game->step();
    EXPECT_EQ(allocations.count(), 0);
    EXPECT_TRUE(fails(stepped, ErrorCode::limit, {"cameras are active"}));
    must(game->picture());
    game->world().destroy(last);
    must(game->step());
}

TEST(Limits, AMachineKeepsItsStatesWhenOneMoreIsPushed) {
    const auto world = must(World::make());
    must(world->context().states.add("deeper", {}));
    const Entity entity = must(world->spawn({}, Machine{}));
    const auto push = [&] {
        world->find<Machine>(entity)->push("deeper");
        return world->step();
    };
    for (int depth = 0; depth < Machine::max_depth; ++depth) must(push());
    EXPECT_TRUE(fails(push(), ErrorCode::limit, {"at most 4 states"}));
    world->find<Machine>(entity)->pop();
    must(world->step());
    must(push());
}

TEST(Limits, WalksOverChildrenNestedTooDeepNameTheirSetting) {
    const auto world = must(World::make({.limits = {{"node", 4}}}));
    const Entity parent = must(world->spawn());
    for (int number = 0; number < 3; ++number) must(world->spawn({.parent = parent}));
    int depth = 0;
    const auto walk = [&](this const auto& self) -> void {
        ASSERT_LT(++depth, 100);
        bool first = true;
        world->each_child(parent, [&](Entity) {
            if (std::exchange(first, false)) self();
        });
    };
    walk();
    EXPECT_TRUE(fails(world->step(), ErrorCode::limit, {"raise limits.node"}));
    must(world->step());
}

TEST(Limits, ATickTooLargeToKeepNamesTheRewindMemory) {
    const auto game = make_bare_game({.max_entities = 20'000, .limits = {{"depth", 20'000}}},
                                     {{"rewind", 1}, {"rewind_megabytes", 1}});
    std::vector<Entity> crowd;
    while (game->world().state().used_bytes() <= 1 << 20)
        crowd.push_back(must(game->world().spawn({}, Depth{})));
    EXPECT_TRUE(fails(game->step(), ErrorCode::limit, {"raise rewind_megabytes"}));
    for (const Entity entity : crowd) game->world().destroy(entity);
    must(game->step());
    EXPECT_EQ(must(game->rewind()), 1);
}

TEST(Limits, AContextRefusesOneKindOfComponentTooMany) {
    const auto context = std::make_shared<Context>();
    const auto define = [&](std::size_t number) {
        return context->define(
            {.description = describe<Vec2>(std::format("kind_{}", number)).field("x", &Vec2::x)});
    };
    while (context->components().size() < Entities::max_component_types)
        must(define(context->components().size()));
    EXPECT_TRUE(fails(define(0), ErrorCode::limit, {"96 kinds of component"}));

    const auto world = must(World::make(context));
    const Entity entity = must(world->spawn());
    must(world->write(entity, "kind_95", Value::Object{{"x", 7}}));
    EXPECT_EQ(must(world->read(entity, "kind_95"))["x"].number(), 7);
    EXPECT_TRUE(world->destroy(entity));
}

}  // namespace
}  // namespace tw::test
