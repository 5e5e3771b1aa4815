#pragma once

#include <tickwork/assets/json.hpp>
#include <tickwork/game/game.hpp>
#include <tickwork/input/mapper.hpp>
#include <tickwork/ui/ui.hpp>

#include "support/results.hpp"

namespace tw::test {

/// A game with the interface alone, worked as a player would.
class Playing : public testing::Test {
protected:
    Playing() { must(game->start()); }

    World& world() const { return game->world(); }
    void step(int ticks = 1) const { must(game->step(ticks)); }
    void feed(const InputEvent& event) const { game->mapper().feed(event); }

    void tap(Key key, std::string_view typed = {}) const {
        feed(KeyEvent{key});
        if (!typed.empty()) feed(TextEvent{typed});
        feed(KeyEvent{key, false});
        step(2);
    }

    void click(Vec2 point) const {
        feed(MouseMoveEvent{point});
        feed(MouseButtonEvent{MouseButton::left, true});
        feed(MouseButtonEvent{MouseButton::left, false});
        step(2);
    }

    void add_recipe(std::string_view name, std::string_view json) const {
        must(game->context().assets.add_document("recipe", name, must(parse_json(json))));
        must(game->context().recipe(name));
    }

    Entity spawn(std::string_view json) const {
        return must(world().spawn(must(game->context().compile_recipe(must(parse_json(json)))), {}));
    }

    std::vector<Pixel> picture() const {
        const ImageView view = must(game->picture());
        std::vector<Pixel> pixels;
        for (int y = 0; y < view.height; ++y)
            pixels.insert(pixels.end(), view.row(y), view.row(y) + view.width);
        return pixels;
    }

    std::unique_ptr<Game> game = must(Game::make({.rewind = 1}, std::array<Game::Part, 1>{add_ui}));
};

}  // namespace tw::test
