#include "scene_spec.hpp"

#include <tickwork/core/vocabulary.hpp>

namespace tw::detail {
namespace {

Result<Color> read_color(const Value& value) {
    const Field field{.name = "background", .type = FieldType::color, .size = sizeof(Color)};
    Color color;
    Vocabulary no_names;
    TW_TRY(write_field(field, &color, value, no_names));
    return color;
}

Result<> read_member(const Member& member, const GameSettings& settings, Scene& scene) {
    const auto& [key, value] = member;
    if (key == "map") {
        if (!value.text())
            return fail(ErrorCode::bad_data, "'map' must be a map's name, not {}", value.summary());
        scene.map = *value.text();
    } else if (key == "spawn") {
        TW_LET(recipes, read_names(key, value));
        scene.spawn = std::move(recipes);
    } else if (key == "music") {
        if (!value.text())
            return fail(ErrorCode::bad_data, "'music' must be a sound's name, not {}", value.summary());
        scene.music = *value.text();
    } else if (key == "overlay") {
        if (!value.boolean()) {
            return fail(ErrorCode::bad_data, "'overlay' must be true or false, not {}", value.summary());
        }
        scene.overlay = *value.boolean();
    } else if (key == "background") {
        TW_LET(color, read_color(value));
        scene.background = color;
    } else if (key == "world") {
        if (value.find("tick_rate") || value.find("map")) {
            return fail(ErrorCode::bad_data,
                        "a scene's 'world' cannot set 'tick_rate', which is the whole "
                        "game's, or 'map', which goes beside it");
        }
        return scene.world.emplace(settings.world).write(value, settings.file);
    } else {
        const std::array<std::string, 6> keys{"map", "spawn", "music", "overlay", "background", "world"};
        return fail(unknown_name("scene field", key, keys));
    }
    return {};
}

}  // namespace

Error placed_in(const GameSettings& settings, const Value& value, Error error) {
    return std::move(error).at_line(settings.file, value.line);
}

Result<std::vector<std::string>> read_names(std::string_view key, const Value& list) {
    if (!list.list())
        return fail(ErrorCode::bad_data, "'{}' must be a list of names, not {}", key, list.summary());
    std::vector<std::string> names;
    for (const Value& item : list.items()) {
        if (!item.text() || item.text()->empty()) {
            return fail(ErrorCode::bad_data, "'{}' must hold names, not {}", key, item.summary());
        }
        names.push_back(*item.text());
    }
    return names;
}

Result<> read_scenes(const Value& specs, const GameSettings& settings, Registry<Scene>& into) {
    Problems problems;
    const auto note = [&](const Value& value, Result<> result) {
        if (!result) problems.add(placed_in(settings, value, std::move(result).error()));
    };
    if (!specs.object() && !specs.is_null()) {
        note(specs, fail(ErrorCode::bad_data, "'scenes' must be an object, not {}", specs.summary()));
    }
    for (const auto& [name, spec] : specs.members()) {
        Scene scene;
        if (spec.text()) {
            scene.map = *spec.text();
        } else if (!spec.object()) {
            note(spec, fail(ErrorCode::bad_data, "scene '{}' must be a map's name or an object, not {}", name,
                            spec.summary()));
        }
        for (const Member& member : spec.members()) note(member.value, read_member(member, settings, scene));
        note(spec, into.add(name, std::move(scene)));
    }
    return problems.result();
}

}  // namespace tw::detail
