// The title, the pause menu with saving and loading, and the two endings.
#include "dungeon.hpp"

namespace dungeon {
namespace {

using tw::Game;
using tw::World;

constexpr double middle = 160;
constexpr double toast_seconds = 1.5;
constexpr tw::Color gold = tw::Color::rgb(0xf5c455);
constexpr tw::Color ink = tw::Color::rgb(0x181228);
constexpr tw::Color dusk{24, 18, 40, 170};
constexpr tw::Transition afresh{.fade = 0.5, .whole_stack = true};

tw::Result<> lay_out(World& world, std::string_view heading, std::string_view note,
                     std::initializer_list<std::string_view> buttons) {
    const tw::Label plain{.outline = ink, .align = tw::TextAlign::center};
    tw::Label large = plain;
    large.size = 24;
    large.color = gold;
    TW_TRY(tw::spawn_text(world, heading, {middle, 28}, large));
    TW_TRY(tw::spawn_text(world, note, {middle, 64}, plain));
    TW_TRY(tw::spawn_menu(world, buttons, {middle, 92},
                          {.move_sound = "menu_move", .choose_sound = "menu_choose"}));
    return {};
}

void enter_title(Game& game) {
    World& world = game.world();
    // The first room, with nothing moving, is the backdrop.
    world.each<tw::Machine>(
        [&](tw::Entity creature, const tw::Machine& /*machine*/) { world.destroy(creature); });
    game.check(world.spawn({.position = world.map()->bounds().center()}, tw::Camera{}));
    game.check(world.spawn(
        {.position = game.size().as<double>() / 2},
        tw::Panel{.box = {.background = dusk, .border = dusk}, .size = game.size().as<double>()}));
    game.check(lay_out(world, "EMBERKEEP", "Arrows move, X strikes, hold R to rewind",
                       {"New game", "Continue", "Quit"}));
}

void enter_pause(Game& game) {
    game.check(lay_out(game.world(), "PAUSED", "", {"Resume", "Save", "Load", "Title"}));
}

void enter_won(Game& game) {
    game.world().play("win");
    game.check(lay_out(game.world(), "VICTORY", "The hoard is yours, with {gems} of 15 gems",
                       {"New game", "Title"}));
}

void enter_lost(Game& game) {
    game.world().play("lose");
    game.check(lay_out(game.world(), "YOU FELL", "Hold R to take it back", {"New game", "Load", "Title"}));
}

void choose(Game& game, tw::Name button) {
    if (button == "New game" && game.go_to("hall", afresh)) game.check(game.reset_variables());
    if (button == "Resume") game.pop();
    // The save is made once the menu has gone.
    if (button == "Save" && game.pop()) game.save_later();
    if (button == "Load" || button == "Continue") game.load_later();
    if (button == "Title") game.go_to("title", afresh);
    if (button == "Quit") game.quit();
}

void toggle_pause(Game& game) {
    if (!game.input().pressed("pause")) return;
    if (game.scene() == "pause") game.pop();
    if (game.world().named("hero")) game.push("pause");
}

}  // namespace

void tell(World& world, std::string_view text) {
    world.destroy(world.named("toast"));
    tw::Label label{.outline = ink, .align = tw::TextAlign::center};
    if (!label.text.assign(text)) return;
    world.check(world.spawn({.name = "toast", .position = {middle, 164}}, label, tw::Expiry{toast_seconds}));
}

tw::Result<> add_screens(Game& game) {
    tw::Context& context = game.context();
    context.on(tw::topics::chosen, [&game](const tw::Message& message) { choose(game, message.word); });
    for (const auto& [topic, text] : {std::pair{tw::topics::saved, "Saved."},
                                      {tw::topics::save_failed, "Could not save."},
                                      {tw::topics::loaded, "Loaded."},
                                      {tw::topics::load_failed, "There is no save to load."}}) {
        context.on(topic, [text](World& world, const tw::Message& /*message*/) { tell(world, text); });
    }
    game.on_tick(toggle_pause);

    auto& scenes = game.scenes();
    TW_TRY(scenes.add("title", {.map = "rooms/hall.tmx", .hooks = {.enter = enter_title}}));
    TW_TRY(scenes.add("pause", {.overlay = true, .background = dusk, .hooks = {.enter = enter_pause}}));
    TW_TRY(scenes.add("won", {.music = "", .hooks = {.enter = enter_won}}));
    return scenes.add("lost", {.music = "", .hooks = {.enter = enter_lost}});
}

}  // namespace dungeon
