#include "camera_system.hpp"
#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

constexpr double longest_fade = 3600;
/// Keeps the sum of a fade's steps from falling just short of 1.
constexpr double fade_slack = 1e-9;

/// The game's stack as `apply_change` needs it.
struct SceneStack {
    [[nodiscard]] bool empty() const { return parts.depth == 0; }
    void push() { parts.stack[parts.depth++] = std::move(next); }
    void pop() { parts.stack[--parts.depth].reset(); }
    void notify(StateEvent event) { parts.notify(event); }

    GameParts& parts;
    std::shared_ptr<LiveScene> next;
};

Result<> apply(GameParts& parts, const SceneChange& change) {
    SceneStack stack{parts, nullptr};
    if (change.kind == StateChange::pop && parts.depth == 1) {
        parts.quitting = true;
        return {};
    }
    if (change.kind == StateChange::push && parts.depth == max_scene_depth) {
        return fail(ErrorCode::limit, "no room for another scene: the stack holds {}", max_scene_depth);
    }
    if (change.kind != StateChange::pop) {
        TW_LET(live, parts.make_scene(change.scene, change.entrance));
        stack.next = std::move(live);
        ++parts.status.scenes_entered;
    }
    while (change.whole_stack && parts.depth > 1) {
        stack.notify(StateEvent::exit);
        stack.pop();
    }
    apply_change(change.kind, stack);
    if (change.kind != StateChange::pop) stream_around_cameras(parts.world(), parts.settings.size);
    parts.motion = Motion::still;
    parts.reserve_history();
    return {};
}

}  // namespace

Result<const Scene*> GameParts::scene_named(Name name) {
    if (!name) return &first_scene;
    const std::string text(context->vocabulary().text(name));
    if (!text.empty()) return game.find_scene(text);
    if (const Scene* scene = scenes.find(name)) return scene;
    return fail(ErrorCode::not_found, "unknown scene with the id {:#x}", name.id());
}

Result<std::shared_ptr<LiveScene>> GameParts::make_scene(Name name, Name entrance) {
    TW_LET(scene, scene_named(name));
    WorldOptions options = scene->world.value_or(settings.world);
    options.map = scene->map;
    options.tick_rate = settings.world.tick_rate;
    // A level that is entered again does not repeat its random numbers.
    options.seed += static_cast<std::uint64_t>(status.scenes_entered);

    TW_LET(made, World::make(context, std::move(options)));
    if (scene->music) TW_TRY(made->set_music(*scene->music));
    for (const std::string& recipe : scene->spawn) TW_TRY(made->spawn({.recipe = recipe}));
    return std::make_shared<LiveScene>(name, entrance, scene, std::move(made));
}

bool GameParts::request(StateChange kind, SceneName scene, const Transition& transition) {
    if (game.changing_scene()) return false;
    if (!(transition.fade >= 0 && transition.fade <= longest_fade)) {
        game.report(make_error(ErrorCode::invalid_argument, "a fade takes from 0 to {} seconds, not {}",
                               longest_fade, transition.fade));
        return false;
    }
    if (!scene.text.empty() && !game.check(context->vocabulary().intern(scene.text))) return false;

    const double ticks_each_way = std::round(transition.fade * settings.world.tick_rate / 2);
    status.change = {.kind = kind,
                     .whole_stack = transition.whole_stack && kind == StateChange::swap,
                     .fades = ticks_each_way > 0,
                     .scene = scene.name,
                     .entrance = transition.entrance};
    if (status.change.fades) {
        status.fade.step = 1 / ticks_each_way + fade_slack;
        status.fade.color = transition.color;
    }
    return true;
}

void GameParts::notify(StateEvent event) {
    if (const auto& hook = hook_for(top().scene->hooks, event)) {
        game.check(guarded([&] { hook(game); }));
        game.check(world().take_error());
    }
}

void GameParts::advance_fade() {
    status.fade.level = approach(status.fade.level, status.change.fades ? 1 : 0, status.fade.step);
}

void GameParts::change_scene_if_due() {
    if (!game.changing_scene() || (status.change.fades && status.fade.level < 1)) return;
    const SceneChange change = std::exchange(status.change, {});
    if (Result<> changed = guarded([&] { return apply(*this, change); }); !changed) {
        game.report(
            std::move(changed).error().during("entering '{}'", context->vocabulary().text(change.scene)));
    }
}

void GameParts::set_stack(const LiveScenes& from) {
    stack = from;
    depth = static_cast<int>(std::ranges::find(stack, nullptr) - stack.begin());
    motion = Motion::still;
}

}  // namespace detail

Registry<Scene>& Game::scenes() const {
    return parts_->scenes;
}

Result<const Scene*> Game::find_scene(std::string_view name) {
    if (const Scene* scene = scenes().find(name)) return scene;
    if (const Scene* scene = parts_->map_scenes.find(name)) return scene;

    std::vector<std::string> known(scenes().names().begin(), scenes().names().end());
    for (const std::filesystem::path file : context().assets.map_files()) {
        if (!std::ranges::contains(known, file.stem().string())) known.push_back(file.stem().string());
    }
    if (auto map = context().assets.load_map(name); !map) {
        const bool names_a_map = std::ranges::contains(known, name) || name.contains('.');
        return fail(names_a_map ? std::move(map).error() : unknown_name("scene or map", name, known));
    }
    TW_TRY(context().vocabulary().intern(name));
    TW_TRY(parts_->map_scenes.add(name, {.map = std::string(name)}));
    return parts_->map_scenes.find(name);
}

bool Game::go_to(SceneName scene, const Transition& transition) {
    return parts_->request(StateChange::swap, scene, transition);
}

bool Game::push(SceneName scene, const Transition& transition) {
    return parts_->request(StateChange::push, scene, transition);
}

bool Game::pop(const Transition& transition) {
    return parts_->request(StateChange::pop, Name(), transition);
}

bool Game::restart(const Transition& transition) {
    Transition again = transition;
    again.whole_stack = false;
    if (!again.entrance) again.entrance = entrance();
    return go_to(scene(), again);
}

int Game::depth() const {
    return parts_->depth;
}

std::string_view Game::scene_text(int below) const {
    // A scene that was registered late and asked for by id has its text only in the registry.
    const auto names = scenes().names();
    const auto found =
        std::ranges::find(names, scene(below), [](const std::string& text) { return Name(text); });
    return found != names.end() ? *found : context().vocabulary().text(scene(below));
}

Name Game::scene(int below) const {
    return below >= 0 && below < depth() ? parts_->stack[depth() - 1 - below]->name : Name();
}

std::shared_ptr<World> Game::shared_world(int below) const {
    return below >= 0 && below < depth() ? parts_->stack[depth() - 1 - below]->world : nullptr;
}

Name Game::entrance() const {
    return depth() > 0 ? parts_->top().entrance : Name();
}

bool Game::changing_scene() const {
    return parts_->status.change.kind != StateChange::none;
}

}  // namespace tw
