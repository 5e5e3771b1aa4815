#include "archive.hpp"
#include "parts.hpp"

// What a save holds. save_slots.cpp puts it on the disk.
namespace tw {
namespace detail {
namespace {

/// The parts of `GameStatus` that a save keeps.
struct SavedStatus {
    std::int64_t scenes_entered = 0;
    StateChange change = StateChange::none;
    bool whole_stack = false;
    bool fades = false;
    Name scene;
    Name entrance;
    double fade_level = 0;
    double fade_step = 0;
    Color fade_color;
};

Description describe_status() {
    constexpr double most_scenes = 0x1p53;
    return describe<SavedStatus>("status")
        .field("scenes_entered", &SavedStatus::scenes_entered, {.min = 0, .max = most_scenes})
        .field("change", &SavedStatus::change, {.choices = {"none", "push", "pop", "swap"}})
        .field("whole_stack", &SavedStatus::whole_stack)
        .field("fades", &SavedStatus::fades)
        .field("scene", &SavedStatus::scene)
        .field("entrance", &SavedStatus::entrance)
        .field("fade_level", &SavedStatus::fade_level, {.min = 0, .max = 1})
        .field("fade_step", &SavedStatus::fade_step, {.min = 0, .max = 2})
        .field("fade_color", &SavedStatus::fade_color);
}

Value save_status(const GameStatus& status, const Vocabulary& vocabulary) {
    const auto& [kind, whole_stack, fades, scene, entrance] = status.change;
    const SavedStatus saved{
        status.scenes_entered, kind, whole_stack, fades, scene, entrance, status.fade.level, status.fade.step,
        status.fade.color};
    return describe_status().read(&saved, vocabulary);
}

Result<> load_status(GameStatus& status, const Value& values, Vocabulary& vocabulary) {
    SavedStatus saved;
    TW_TRY(describe_status().write(&saved, values, vocabulary));
    const bool fades = saved.fades && saved.change != StateChange::none && saved.fade_step > 0;
    status.scenes_entered = saved.scenes_entered;
    status.change = {saved.change, saved.whole_stack, fades, saved.scene, saved.entrance};
    status.fade = {saved.fade_level, saved.fade_step, saved.fade_color};
    return {};
}

/// Variables that the settings have gained since the save was made start as the settings say.
Result<> load_variables(GameParts& parts, Variables& into, const Value& saved) {
    Value::Object gained =
        parts.settings.variables.object() ? *parts.settings.variables.object() : Value::Object();
    std::erase_if(gained, [&](const Member& member) { return saved["initial_variables"].find(member.key); });
    TW_TRY(into.write(std::move(gained), parts.context->vocabulary()));
    return into.write(saved["variables"], parts.context->vocabulary());
}

Result<std::shared_ptr<LiveScene>> load_scene(GameParts& parts, const Value& saved) {
    const std::string* const text = saved["name"].text();
    const auto entrance = saved["entrance"].integer();
    if (!text || !entrance) return fail(ErrorCode::bad_data, "the save is corrupt: a scene has no name");
    if (!text->empty()) TW_TRY(parts.context->vocabulary().intern(*text));
    TW_LET(scene, parts.scene_named(*text));
    TW_LET(world, World::load(parts.context, saved["world"]));
    if (world->options().tick_rate != parts.settings.world.tick_rate) {
        return fail(ErrorCode::unsupported, "the save has {} ticks a second, and the game {}",
                    world->options().tick_rate, parts.settings.world.tick_rate);
    }
    return std::make_shared<LiveScene>(*text, Name::from_id(static_cast<std::uint64_t>(*entrance)), scene,
                                       std::move(world));
}

Result<> load_game(GameParts& parts, const Value& saved) {
    if (saved["title"] != Value(parts.settings.title)) {
        return fail(ErrorCode::bad_data, "the save is of another game: its title is {}, not \"{}\"",
                    saved["title"].summary(), parts.settings.title);
    }
    const std::span<const Value> scenes = saved["scenes"].items();
    if (scenes.empty() || scenes.size() > max_scene_depth) {
        return fail(ErrorCode::bad_data, "the save is corrupt: it has {} scenes", scenes.size());
    }
    GameState state(parts.settings.max_variables);
    state.status = parts.status;
    TW_TRY(load_status(state.status, saved["status"], parts.context->vocabulary()));
    TW_TRY(load_variables(parts, state.variables, saved));
    LiveScenes stack;
    for (std::size_t level = 0; level < scenes.size(); ++level) {
        TW_LET(live, load_scene(parts, scenes[level]));
        stack[level] = std::move(live);
    }

    // Only now, with nothing left to fail, does the running game change.
    StateSnapshot copy;
    state.memory.snapshot(copy);
    TW_TRY(parts.state.memory.restore(copy));
    parts.set_stack(stack);
    parts.reserve_history();
    return {};
}

}  // namespace

Result<> GameParts::load(std::string_view bytes) {
    TW_TRY(guarded([&]() -> Result<> {
        TW_LET(saved, read_archive(save_archive, bytes));
        const Raised loading(busy);
        return load_game(*this, saved);
    }));
    announce_jump();
    return {};
}

}  // namespace detail

Result<std::string> Game::save_bytes() const {
    TW_TRY(parts_->require_started("save"));
    const Vocabulary& vocabulary = context().vocabulary();
    Value::List scenes;
    for (int level = 0; level < depth(); ++level) {
        const detail::LiveScene& live = *parts_->stack[level];
        TW_LET(world, live.world->save());
        Value& scene = scenes.emplace_back();
        scene.set("name", scene_text(depth() - 1 - level));
        scene.set("entrance", live.entrance.id());
        scene.set("world", std::move(world));
    }
    Value saved = Value::Object{{"title", settings().title},
                                {"status", detail::save_status(parts_->status, vocabulary)},
                                {"variables", variables().read(vocabulary)},
                                {"initial_variables", settings().variables}};
    saved.set("scenes", std::move(scenes));
    return detail::write_archive(detail::save_archive, saved);
}

Result<> Game::load_bytes(std::string_view bytes) {
    TW_TRY(parts_->require_started("load"));
    TW_TRY(parts_->load(bytes));
    parts_->conclude({.loaded = std::string(bytes)});
    return {};
}

}  // namespace tw
