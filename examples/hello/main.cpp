#include <tickwork/tickwork.hpp>

int main(int argc, char** argv) {
    return tw::run(argc, argv, {.title = "Hello", .size = {320, 180}}, [](tw::Game& game) -> tw::Result<> {
        const tw::Color tomato = tw::Color::rgb(0xff6347);
        TW_LET(hero, game.world().spawn({.position = {160, 90}, .shape = tw::Circle{8}, .color = tomato}));
        game.on_tick([&, hero] { return game.world().set_velocity(hero, game.input().vector("move") * 90); });
        return {};
    });
}
