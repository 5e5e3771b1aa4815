#include "parts.hpp"
#include "scene_spec.hpp"

namespace tw {
namespace detail {
namespace {

/// Loads what the registered scenes name, so that a mistake shows now and not when the player gets there.
void load_scenes(GameParts& parts, Problems& problems) {
    Context& context = *parts.context;
    for (std::size_t index = 0; index < parts.scenes.size(); ++index) {
        const std::string& name = parts.scenes.names()[index];
        const Scene& scene = parts.scenes[index];
        const auto note = [&](auto result) {
            if (result) return;
            Error error = placed_in(parts.settings, parts.settings.scenes[name], std::move(result).error());
            problems.add(std::move(error).during("loading the scene '{}'", name));
        };
        note(context.vocabulary().intern(name));
        if (!scene.map.empty()) note(context.assets.load_map(scene.map));
        if (scene.music) note(context.vocabulary().resolve("sound", *scene.music));
        for (const std::string& recipe : scene.spawn) note(context.recipe(recipe));
    }
}

/// Other maps are loaded when they are entered, but they count towards the content from the start.
void note_maps(Context& context, Problems& problems) {
    for (const std::string& file : context.assets.map_files()) {
        problems.check(context.assets.load_bytes(file));
        problems.check(context.vocabulary().intern(file));
        problems.check(context.vocabulary().intern(std::filesystem::path(file).stem().string()));
    }
}

void apply_controls(GameParts& parts, Problems& problems) {
    const auto& specs = parts.context->assets.documents("controls");
    for (std::size_t index = 0; index < specs.size(); ++index) {
        problems.check(parts.mapper.controls().apply(specs[index]->value, specs[index]->file));
    }
}

void load_sounds(GameParts& parts, Problems& problems) {
    problems.check(parts.context->sounds.load_all());
    if (auto music = parts.context->vocabulary().resolve("sound", parts.settings.music); !music) {
        const Document* spec = parts.context->assets.find_document("game", "game");
        problems.add(
            placed_in(parts.settings, spec ? spec->value["music"] : Value(), std::move(music).error()));
    }
}

void request_start_scene(GameParts& parts, Problems& problems) {
    const GameSettings& settings = parts.settings;
    if (settings.start.empty()) return;
    if (auto found = parts.game.find_scene(settings.start); !found) {
        const Document* spec = parts.context->assets.find_document("game", "game");
        problems.add(placed_in(settings, spec ? spec->value["start"] : Value(), std::move(found).error()));
    } else {
        parts.game.go_to(settings.start);
    }
}

}  // namespace

Result<> GameParts::load_content() {
    Problems problems;
    if (!settings.file.empty()) problems.check(context->assets.scan());
    apply_controls(*this, problems);
    for (std::size_t index = 0; index < start_hooks.size(); ++index) {
        problems.check(guarded([&] { return start_hooks[index](game); }));
    }
    load_sounds(*this, problems);
    problems.check(context->load_recipes());
    load_scenes(*this, problems);
    note_maps(*context, problems);
    request_start_scene(*this, problems);
    content_hash = context->assets.content_hash();
    return problems.result();
}

}  // namespace detail

Result<> Game::start() {
    TW_TRY(parts_->require_idle("start"));
    const detail::Raised busy(parts_->busy);
    if (!parts_->content_loaded) {
        TW_TRY(parts_->load_content());
        parts_->content_loaded = true;
    }
    adopt_components();
    parts_->change_scene_if_due();
    return parts_->take_error();
}

}  // namespace tw
