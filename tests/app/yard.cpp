#include "yard.hpp"

#include <tickwork/tickwork.hpp>
#include <tickwork/ui/widgets.hpp>

#include "support/results.hpp"

namespace tw::test {
namespace {

void add_bodies(World& world) {
    const auto add = [&](Vec2 place, const Shape& shape, const BodyDef& def) {
        const Entity entity =
            must(world.spawn({.position = place, .shape = shape, .velocity = def.velocity, .body = def}));
        world.physics().listen(world.body(entity), PhysicsEventKinds::all());
        return entity;
    };
    add({60, 76}, Box{10, 8}, {});
    add({60, 68}, Box{8, 8}, {});
    add({76, 74}, Polygon{{{-4, 4}, {5, 4}, {1, -5}}}, {});
    add({40, 70}, Box{90, 30}, {.fixed = true, .sensor = true});
    const Entity ball = add({90, 50}, Circle{3}, {.velocity = {70, -40}, .elasticity = 1, .friction = 0});
    const Entity bob = add({40, 20}, Circle{2}, {});
    const Entity weight = add({50, 30}, Box{4, 3}, {});
    must(world.spring(bob, {}, {.stiffness = 200, .trigger_length = 25, .anchor = {40, 0}}));
    must(world.spring(bob, weight, {.stiffness = 200, .damping = 2, .snap_length = 90}));
    must(world.post({.topic = "beat", .target = ball}, {.delay = 0.01, .period = 0.04}));
    world.destroy(add({100, 10}, Circle{1}, {}));
}

void add_the_rest(World& world) {
    const Entity ghost =
        must(world.spawn({.name = "ghost", .position = {100, 60}, .color = Color::rgb(0xffffff)}));
    must(world.tween(ghost, {.to = Vec2{20, 20}, .duration = 0.3, .repeat = TweenRepeat::ping_pong}));
    must(world.write(ghost, "depth",
                     Value::Object{{"velocity", 5}, {"gravity", 9}, {"max", 2}, {"bounce", 0.5}}));
    must(world.write(ghost, "emitter", Value::Object{{"emitter", "dust"}}));
    must(world.write(ghost, "sound_loop", Value::Object{{"sound", "coin"}}));
    must(world.write(ghost, "expiry", Value::Object{{"seconds", 9}}));
    const Entity hunter = must(world.spawn({.position = {150, 50}, .shape = Circle{3}}));
    for (const char* component : {"chase", "top_down", "wireframe", "lens"})
        must(world.write(hunter, component, Value::Object()));
    must(world.set_tile("ground", {8, 2}, 1));
    must(world.variables().set_text("note", "kept"));
}

void add_widgets(World& world) {
    must(spawn_dialogue(world, "Enough words to fill\nmore than\none page."));
    must(world.spawn({}, TextField{.text = "name"}));
    must(spawn_menu(world, {"One", "Two"}, {50, 20}));
}

void meddle(World& world) {
    std::ignore = world.spawn({.position = {62, 62}, .shape = Circle{3}, .velocity = {0, 300}});
    for (const std::uint32_t index : {9U, 11U}) {
        if (index < world.entity_count()) world.destroy(world.entity_at(index));
    }
    std::ignore = world.set_tile("ground", {4, 5}, 0);
}

}  // namespace

Yard::Yard() {
    std::filesystem::copy("examples/platformer", folder_.path(), std::filesystem::copy_options::recursive);
    std::filesystem::copy("tests/app/fixtures/yard.tmx", folder_.path());
    GameSettings settings = must(GameSettings::read(folder_.path()));
    settings.size = {96, 64};
    settings.rewind = 0;
    settings.start = "lost";
    settings.data_folder = folder_.path() / "saves";
    settings.world.max_entities = 64;
    settings.world.limits = {{"events_per_tick", 500}};
    game_ = must(make_game(settings));
    game_->context().log.set_level(LogLevel::off);
    must(game_->start());
    start_ = must(game_->snapshot());
    for (const char* backend : {"arcade", "predictive"}) {
        settings.world.physics = backend;
        must(game_->scenes().add(backend, {.map = "yard.tmx", .world = settings.world}));
        keep_saves_of(backend);
    }
}

void Yard::keep_saves_of(const char* scene) {
    game_->go_to(scene, {.whole_stack = true});
    must(game_->step());
    add_bodies(game_->world());
    for (const int ticks : {8, 100}) {
        must(game_->step(ticks));
        saves_.push_back(must(game_->save_bytes()));
    }
    add_the_rest(game_->world());
    must(game_->step(3));
    saves_.push_back(must(game_->save_bytes()));
    add_widgets(game_->world());
    must(game_->step(3));
    saves_.push_back(must(game_->save_bytes()));
}

Yard::Outcome Yard::play(std::string_view save) {
    must(game_->restore(start_));
    const std::uint64_t before = game_->hash();
    if (!game_->load_bytes(save))
        return game_->hash() == before ? Outcome::refused : Outcome::refused_but_changed;

    for (const bool held : {false, true, false}) {
        must(game_->mapper().inject("jump", held));
        must(game_->mapper().inject("move", held ? Vec2{1, 1} : Vec2()));
        std::ignore = game_->step(2);
        if (held) meddle(game_->world());
    }
    std::ignore = game_->present_sound();
    std::ignore = game_->draw(list_);
    std::ignore = game_->save_bytes();
    return Outcome::played;
}

}  // namespace tw::test
