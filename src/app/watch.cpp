#include "watch.hpp"

#include <tickwork/game/game.hpp>
#include <tickwork/input/mapper.hpp>
#include <tickwork/world/refresh.hpp>

namespace tw::detail {
namespace {

constexpr double seconds_between_looks = 0.25;

using Maps = Registry<std::shared_ptr<const Map>>;

template <class T>
Registry<T> copy_of(const Registry<T>& registry) {
    Registry<T> copy("entry");
    for (std::size_t number = 0; number < registry.size(); ++number) {
        std::ignore = copy.add(registry.names()[number], registry[number]);
    }
    return copy;
}

/// A map can load and yet not make a world, which would stop the game when it is next entered.
void take_back_bad_maps(Game& game, const Maps& earlier, Problems& problems) {
    Assets& assets = game.context().assets;
    for (std::size_t number = 0; number < earlier.size(); ++number) {
        WorldOptions options = game.settings().world;
        options.map = earlier.names()[number];
        if (assets.find_map(options.map) == earlier[number].get()) continue;
        if (!problems.check(World::make(game.world().shared_context(), options))) {
            problems.check(assets.add_map(options.map, earlier[number]));
        }
    }
}

void apply_controls(Game& game, Reloaded& reloaded) {
    const auto& specs = game.context().assets.documents("controls");
    for (std::size_t number = 0; number < specs.size(); ++number) {
        const Document& spec = *specs[number];
        if (std::ranges::contains(reloaded.files, spec.path)) {
            reloaded.problems.check(game.mapper().controls().apply(spec.value, spec.file));
        }
    }
}

/// Sprites and characters are looked up by name as they are drawn, so they need nothing here.
void apply(Game& game, const Maps& earlier_maps, Reloaded& reloaded) {
    Context& context = game.context();
    const Registry<Recipe> earlier = copy_of(context.recipes);
    if (reloaded.data_changed) reloaded.problems.check(context.load_recipes());
    const bool plays_maps = game.world().map() != nullptr || !game.settings().file.empty();
    if (plays_maps) take_back_bad_maps(game, earlier_maps, reloaded.problems);
    for (int below = 0; below < game.depth(); ++below) {
        reloaded.problems.check(refresh_world(*game.shared_world(below), earlier));
    }
    apply_controls(game, reloaded);
    if (std::ranges::contains(reloaded.files, "game.json")) {
        reloaded.problems.check(GameSettings::read(game.settings().file));
        context.log.write(LogLevel::warning, "{} applies when the game next starts", game.settings().file);
    }
}

void reload(Game& game) {
    const Log& log = game.context().log;
    const Maps earlier_maps = copy_of(game.context().assets.maps());
    Reloaded reloaded = game.context().assets.reload();
    if (!reloaded.files.empty()) apply(game, earlier_maps, reloaded);
    for (const std::string& file : reloaded.files) log.write(LogLevel::info, "reloaded {}", file);
    for (const Error& error : reloaded.problems.errors()) log.write(LogLevel::error, "{}", error.text());
}

}  // namespace

void watch_files(Game& game) {
    game.on_interval(seconds_between_looks, reload);
}

}  // namespace tw::detail
