#include <set>

#include "parts.hpp"

namespace tw::detail {
namespace {

/// The kit obeys this message. A game without particles ignores it.
constexpr Name particles_topic = "burst";
/// Keeps the sum of many ticks from falling just short of `Rule::after`.
constexpr double time_slack = 1e-9;

Entity subject_of(const World& world, Entity entity) {
    const Entity parent = world.parent(entity);
    return parent ? parent : entity;
}

bool has_trigger(const Rule& rule) {
    return rule.on || rule.pressed || !rule.becomes.empty() || rule.after >= 0;
}

bool is_widget(const World& world, Entity entity) {
    return world.has<Button>(entity) || world.has<Menu>(entity) || world.has<Dialogue>(entity) ||
           world.has<TextField>(entity);
}

bool in_range(const Game& game, const Rule& rule) {
    if (!rule.when) return true;
    const double value = variable_number(game, game.world(), rule.when);
    return value >= rule.at_least && value <= rule.at_most;
}

Result<> change_variables(Game& game, const Rule& rule) {
    if (rule.reset_variables) TW_TRY(game.reset_variables());
    Variables& variables = game.variables();
    if (rule.set) {
        // Adding to nothing keeps a whole amount a whole number.
        variables.erase(rule.set);
        TW_TRY(variables.add(rule.set, rule.amount));
    }
    return rule.add ? variables.add(rule.add, rule.amount) : Result<>();
}

Result<> spawn_recipe(World& world, Name name, Vec2 position) {
    if (const Recipe* const recipe = world.context().recipes.find(name)) {
        const std::string_view text = world.context().vocabulary().text(name);
        TW_TRY(text.empty() ? world.spawn(*recipe, {.position = position})
                            : world.spawn({.recipe = text, .position = position}));
        return {};
    }
    return fail(ErrorCode::not_found, "a rule's 'spawn' names no loaded recipe");
}

Result<> obey(Game& game, const Rule& rule) {
    TW_TRY(check_rule(rule));
    const Transition transition{.fade = rule.fade, .whole_stack = rule.command == GameCommand::go_to};
    switch (rule.command) {
        case GameCommand::none: break;
        case GameCommand::go_to: game.go_to(rule.scene, transition); break;
        case GameCommand::push: game.push(rule.scene, transition); break;
        case GameCommand::pop: game.pop(transition); break;
        case GameCommand::restart: {
            // From a menu over a level, it is the level that starts again.
            const Name level = game.scene(game.depth() - 1);
            game.depth() > 1 ? game.go_to(level, {.fade = rule.fade, .whole_stack = true})
                             : game.restart(transition);
            break;
        }
        case GameCommand::quit: game.quit(); break;
        case GameCommand::save:
            // The save is made after the scene changes, so it does not hold the menu that asked for it.
            if (game.depth() > 1) game.pop();
            game.save_later();
            break;
        case GameCommand::load: game.load_later(); break;
    }
    return {};
}

/// `where` is for a rule that heard of something elsewhere.
void fire(Game& game, Entity entity, Rule& live, Entity where = {}) {
    if ((live.once && live.fired) || !in_range(game, live)) return;
    live.fired = true;
    // Its own effects may destroy it.
    const Rule rule = live;
    World& world = game.world();
    const bool on_screen = is_widget(world, entity);
    const Entity subject = subject_of(world, entity);
    const Vec2 place = world.world_pose(world.alive(where) ? where : entity).origin;

    game.check(change_variables(game, rule));
    if (on_screen) {
        world.play(rule.sound);
    } else if (rule.sound) {
        world.send({.topic = topics::play_sound, .sender = subject, .word = rule.sound});
    }
    if (rule.particles) world.send({.topic = particles_topic, .point = place, .word = rule.particles});
    if (rule.spawn) game.check(spawn_recipe(world, rule.spawn, on_screen ? Vec2{} : place));
    if (rule.shake > 0) world.send({.topic = topics::shake, .value = rule.shake});
    if (rule.send) world.send({.topic = rule.send, .sender = subject, .value = rule.amount, .point = place});
    game.check(obey(game, rule));
    if (rule.destroy) world.destroy(subject);
}

void hear(Game& game, const Message& message) {
    World& world = game.world();
    world.each<Rule>([&](Entity entity, Rule& rule) {
        if (rule.on != message.topic || !rule.started) return;
        if (rule.anyone) {
            fire(game, entity, rule, message.target ? message.target : message.sender);
        } else if (!message.target || message.target == entity || message.target == world.parent(entity)) {
            fire(game, entity, rule);
        }
    });
}

/// Has the context pass on the topics that rules wait for.
class Subscriptions {
public:
    explicit Subscriptions(WeakGame game) : game_(std::move(game)) {}

    void add(Context& context, Name topic) {
        if (!topic || !topics_.insert(topic).second) return;
        context.on(topic, [weak = game_](World& world, const Message& message) {
            const auto game = weak.lock();
            if (game && game->depth() > 0 && &world == &game->world()) hear(*game, message);
        });
    }

private:
    WeakGame game_;
    std::set<Name> topics_;
};

/// Whether one of the rule's conditions has just come true.
bool is_due(const Game& game, Entity entity, Rule& rule) {
    const World& world = game.world();
    const bool first_tick = !std::exchange(rule.started, true);
    bool due = rule.pressed && game.input().pressed(rule.pressed);
    if (!rule.becomes.empty()) {
        const bool has_flags = world.flags(subject_of(world, entity)).has(rule.becomes);
        due = (!std::exchange(rule.had_flags, has_flags) && has_flags && !first_tick) || due;
    }
    if (rule.after >= 0 && (first_tick || rule.time + time_slack < rule.after)) {
        rule.time += 1 / world.options().tick_rate;
        due = due || rule.time + time_slack >= rule.after;
    }
    if (rule.when && !has_trigger(rule) && !is_widget(world, entity)) {
        const bool holds = in_range(game, rule);
        due = !std::exchange(rule.was_in_range, holds) && holds;
    }
    return due;
}

}  // namespace

Result<> check_rule(const Rule& rule) {
    const bool needs_scene = rule.command == GameCommand::go_to || rule.command == GameCommand::push;
    if (needs_scene == static_cast<bool>(rule.scene)) return {};
    if (rule.scene)
        return fail(ErrorCode::bad_data, "a rule with a 'scene' needs the command 'go_to' or 'push'");
    return fail(ErrorCode::bad_data, "a rule whose command is '{}' needs a 'scene'",
                rule.command == GameCommand::push ? "push" : "go_to");
}

void fire_widget_rule(Game& game, Entity entity) {
    Rule* const rule = game.world().find<Rule>(entity);
    if (rule && !has_trigger(*rule)) fire(game, entity, *rule);
}

Result<> add_rules(Game& game) {
    const WeakGame weak = game.weak();
    TW_TRY(game.define<Rule>({.share = 0.125}));
    Context& context = game.context();
    const auto subscriptions = std::make_shared<Subscriptions>(weak);
    // A spec subscribes as it loads, so that no tick has to allocate for that.
    context.vocabulary().set_resolver("rule topic", [&context, subscriptions](std::string_view topic) {
        subscriptions->add(context, topic);
        return Result<Name>(topic);
    });
    game.on_progress([&game, subscriptions](Progress progress) {
        if (progress != Progress::jumped) return;
        game.world().each<Rule>(
            [&](Entity, const Rule& rule) { subscriptions->add(game.context(), rule.on); });
    });
    game.on_tick([&game, subscriptions] {
        game.world().each<Rule>([&](Entity entity, Rule& rule) {
            subscriptions->add(game.context(), rule.on);
            // One that code made has been through no file's checks.
            if (!rule.started) game.check(check_rule(rule));
            if (is_due(game, entity, rule)) fire(game, entity, rule);
        });
    });
    return {};
}

}  // namespace tw::detail
