// Registers the kit's components, systems and commands.
#include <tickwork/game/game.hpp>

#include "kit_parts.hpp"

namespace tw {
namespace detail {

Variables& KitHost::variables(World& world) const {
    return game() ? game()->variables() : world.variables();
}

void spawn_effect(World& world, Name recipe, Vec2 position) {
    if (!recipe) return;
    Context& context = world.context();
    const Recipe* known = context.recipes.find(recipe);
    const std::string_view name = context.vocabulary().text(recipe);
    if (!name.empty()) {
        world.check(world.spawn({.recipe = name, .position = position}));
    } else if (known) {
        world.check(world.spawn(*known, {.position = position}));
    } else {
        world.report(
            {ErrorCode::not_found, "an 'effect' names a recipe that Context::recipes does not have"});
    }
}

}  // namespace detail

namespace {

using namespace detail;
using Host = std::shared_ptr<KitHost>;

Result<> define_components(Context& context) {
    // Every world reserves room for these, so each gets what a large level would use.
    constexpr ComponentOptions rare{.share = 1.0 / 32};
    constexpr ComponentOptions some{.share = 1.0 / 8};
    constexpr ComponentOptions common{.share = 1.0 / 2};
    TW_TRY(context.define<Avatar>(rare));
    TW_TRY(context.define<Platformer>(some));
    TW_TRY(context.define<TopDown>(some));
    TW_TRY(context.define<Patrol>(some));
    TW_TRY(context.define<Chase>(some));
    TW_TRY(context.define<FollowPath>(some));
    TW_TRY(context.define<Mortal>(some));
    TW_TRY(context.define<Hazard>(common));
    TW_TRY(context.define<Pickup>(common));
    TW_TRY(context.define<Checkpoint>(rare));
    TW_TRY(context.define<Door>(rare));
    TW_TRY(context.define<Expiry>(common));
    for (const char* action : {"move", "jump"}) TW_TRY(context.vocabulary().intern(action));
    return {};
}

Result<> add_systems(Context& context, const Host& host) {
    const auto decide = [host](World& world, double seconds) {
        read_players(world, *host);
        run_chases(world, *host, seconds);
        run_patrols(world);
        run_paths(world, seconds);
    };
    const auto move = [](World& world, double seconds) {
        run_platformers(world, seconds);
        run_top_downs(world, seconds);
    };
    const auto react = [host](World& world, double seconds) {
        run_mortals(world, *host, seconds);
        run_doors(world, *host, seconds);
        run_expiries(world, seconds);
        flag_platformers(world);
    };
    TW_TRY(context.systems.add("kit intents", {Phase::logic, decide}));
    TW_TRY(context.systems.add("kit controllers", {Phase::movement, move}));
    return context.systems.add("kit rules", {Phase::reaction, react});
}

void add_commands(Context& context, const Host& host) {
    context.on<Mortal>(topics::damage, take_damage);
    context.on<Mortal>(topics::heal, take_healing);
    context.on<Mortal>(topics::crushed, kill);
    context.on<Checkpoint>(topics::contact_begin, touch_checkpoint);
    const auto on_door = [host](World& world, const Message& message) { touch_door(world, *host, message); };
    const auto on_pickup = [host](World& world, const Message& message) {
        touch_pickup(world, *host, message);
    };
    // A player may be safe, dead or without the key when a touch begins, and not a moment later.
    for (const Name topic : {topics::contact_begin, topics::contact_stay}) {
        context.on<Hazard>(topic, touch_hazard);
        context.on(topic, component_id<Door>, on_door);
        context.on(topic, component_id<Pickup>, on_pickup);
    }
}

Result<> add_to(Context& context, const Host& host) {
    TW_TRY(define_components(context));
    TW_TRY(add_systems(context, host));
    add_commands(context, host);
    return {};
}

}  // namespace

Result<> add_kit(Game& game) {
    return add_to(game.context(), std::make_shared<KitHost>(game.weak()));
}

Result<> add_kit_to_worlds(Context& context) {
    return add_to(context, std::make_shared<KitHost>());
}

}  // namespace tw
