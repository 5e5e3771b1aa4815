#include <tickwork/tickwork.hpp>

namespace {

/// Makes a picture float up and down. Recipes and Tiled properties can set it, as `coin.recipe.json` does.
struct Bob {
    double height = 2;
    double period = 1.5;

    static constexpr std::string_view component_name = "bob";
    static tw::Description describe() {
        return tw::describe<Bob>(component_name)
            .field("height", &Bob::height)
            .field("period", &Bob::period, {.min = 0.1});
    }
};

void bob_all(tw::Game& game) {
    tw::World& world = game.world();
    world.each<Bob, tw::Visual>([&](tw::Entity, const Bob& bob, tw::Visual& visual) {
        visual.offset.y = bob.height * tw::sin(2 * tw::pi * world.time() / bob.period);
    });
}

tw::Result<> set_up(tw::Game& game) {
    TW_TRY(game.define<Bob>());
    game.on_tick(bob_all);
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    return tw::run_folder(argc, argv, GAME_FOLDER, set_up);
}
