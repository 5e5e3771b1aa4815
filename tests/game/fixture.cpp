#include "fixture.hpp"

#include <tickwork/assets/image.hpp>

namespace tw::test {
namespace {

void enter_level(Game& game) {
    World& world = game.world();
    must(world.spawn(
        {.name = "hero", .position = {40, 30}, .shape = Box{8, 12}, .color = Color::rgb(0xff0000)}, Counter{},
        Camera{.dead_zone = {20, 10}, .smoothing = 0.1}));
    must(world.post({.topic = "charge", .target = world.named("hero")}, {.delay = 0.1, .period = 0.35}));
}

void play_level(Game& game) {
    World& world = game.world();
    const Entity hero = world.named("hero");
    must(world.set_velocity(hero, game.input().vector("move") * 90));
    if (game.input().pressed("jump")) {
        const Entity shot = must(world.spawn({.position = world.position(hero) + Vec2{0, -20},
                                              .shape = Circle{2},
                                              .velocity = {world.random().uniform(-50, 50), -100},
                                              .color = Color::rgb(0xffff00)}));
        must(world.post({.topic = "expire", .target = shot}, {.delay = 0.5}));
        must(game.variables().add("shots", 1));
        ++world.find<Counter>(hero)->hits;
        world.send({.topic = topics::shake, .value = 2});
    }
    if (game.input().pressed("action")) game.go_to(game.scene() == "one" ? "two" : "one", {.fade = 0.1});
    if (game.input().pressed("pause")) game.push("menu");
}

void run_menu(Game& game) {
    if (game.input().pressed("pause")) game.pop();
}

}  // namespace

Description Counter::describe() {
    return tw::describe<Counter>(component_name)
        .field("hits", &Counter::hits)
        .field("charge", &Counter::charge);
}

std::unique_ptr<Game> make_sample(GameSettings settings) {
    if (settings.title == GameSettings().title) settings.title = "Sample";
    settings.start = "one";
    settings.size = {96, 64};
    settings.world.max_entities = 256;
    std::unique_ptr<Game> game = must(Game::make(std::move(settings)));
    must(game->define<Counter>());
    game->context().on<Counter>("charge", [](World& world, Entity, Counter& counter, const Message&) {
        counter.charge += world.random().uniform();
    });
    game->context().on("expire", [](World& world, const Message& message) { world.destroy(message.target); });
    const Scene level{.hooks = {.enter = enter_level, .execute = play_level}};
    must(game->scenes().add("one", level));
    must(game->scenes().add("two", level));
    must(game->scenes().add("menu", {.overlay = true, .hooks = {.execute = run_menu}}));
    must(game->start());
    return game;
}

void mash(Game& game, Random& random, bool scenes) {
    InputMapper& mapper = game.mapper();
    if (random.chance(0.2)) must(mapper.inject("move", Vec2{random.uniform(-1, 1), random.uniform(-1, 1)}));
    must(mapper.inject("jump", random.chance(0.15)));
    must(mapper.inject("action", scenes && random.chance(0.02)));
    must(mapper.inject("pause", scenes && random.chance(0.03)));
}

void play_randomly(Game& game, int ticks, std::uint64_t seed) {
    Random random(seed);
    for (int tick = 0; tick < ticks; ++tick) {
        mash(game, random);
        must(game.step());
    }
    game.mapper().clear_injected();
}

void tap(Game& game, std::string_view action) {
    for (const bool held : {true, false}) {
        must(game.mapper().inject(action, held));
        must(game.step());
    }
}

Color color_at(Game& game, int x, int y) {
    return unpremultiply(must(game.picture()).at(x, y));
}

std::string map_text(Vec2i cells, std::string_view inside) {
    return std::format(R"(<map version="1.10" orientation="orthogonal" width="{}" height="{}" tilewidth="16"
        tileheight="16" backgroundcolor="#102030">{}</map>)",
                       cells.x, cells.y, inside);
}

}  // namespace tw::test
