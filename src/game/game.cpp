#include <tickwork/core/problems.hpp>

#include "camera_system.hpp"
#include "parts.hpp"
#include "scene_spec.hpp"

namespace tw {
namespace detail {

Error caught_error() {
    try {
        throw;
    } catch (const std::exception& exception) {
        return make_error(ErrorCode::callback, "a callback threw: {}", exception.what());
    } catch (...) {
        return make_error(ErrorCode::callback, "a callback threw");
    }
}

GameParts::GameParts(Game& owner, GameSettings given)
    : game(owner),
      settings(std::move(given)),
      context(std::make_shared<Context>(settings.folder)),
      input(mapper.actions()),
      state(settings.max_variables),
      status(state.status),
      first_scene{.map = settings.world.map},
      history(static_cast<std::size_t>(std::ceil(settings.rewind * settings.world.tick_rate)),
              static_cast<std::size_t>(settings.rewind_megabytes) << 20),
      clock(settings.world.tick_rate) {
    rollback_frames.reserve(history.capacity());
}

Result<> GameParts::require_idle(std::string_view action) const {
    if (depth == 0) return fail(ErrorCode::invalid_state, "cannot {} while the game is being made", action);
    if (game.busy()) return fail(ErrorCode::invalid_state, "cannot {} during a tick or a draw", action);
    return {};
}

Result<> GameParts::require_started(std::string_view action) const {
    TW_TRY(require_idle(action));
    return content_loaded ? Result<>() : game.start();
}

Result<> GameParts::take_error() {
    if (!error) [[likely]]
        return {};
    return fail(*std::exchange(error, std::nullopt));
}

}  // namespace detail

namespace {

Result<> apply_settings(Game& game) {
    const GameSettings& settings = game.settings();
    Vocabulary& vocabulary = game.context().vocabulary();
    Problems problems;
    for (const std::string& flag : settings.flags) problems.check(vocabulary.add_flag("state", flag));
    for (const std::string& layer : settings.layers) problems.check(vocabulary.add_flag("layer", layer));
    if (!settings.controls.is_null()) {
        problems.check(game.mapper().controls().apply(settings.controls, settings.file));
    }
    problems.check(game.reset_variables());
    problems.check(detail::read_scenes(settings.scenes, settings, game.scenes()));
    return problems.result();
}

}  // namespace

Game::Game(GameSettings settings) : parts_(std::make_unique<detail::GameParts>(*this, std::move(settings))) {}

Game::~Game() = default;

Result<std::unique_ptr<Game>> Game::make(GameSettings settings, std::span<const Part> parts) {
    TW_TRY(settings.validate());
    std::unique_ptr<Game> game(new Game(std::move(settings)));
    detail::GameParts& inside = game->parts();
    TW_TRY(apply_settings(*game));
    TW_TRY(detail::add_cameras(game->context(), game->size()));
    for (const Part& part : parts) TW_TRY(detail::guarded([&] { return part(*game); }));
    game->context().on(topics::tick, [weak = game->weak()](World& world, const Message& /*tick*/) {
        const std::shared_ptr<Game> alive = weak.lock();
        if (alive && &world == &alive->world()) alive->parts().run_tick_hooks();
    });

    TW_LET(live, inside.make_scene({}, {}));
    inside.set_stack({std::move(live)});
    return game;
}

const GameSettings& Game::settings() const {
    return parts_->settings;
}

Context& Game::context() const {
    return *parts_->context;
}

World& Game::world() const {
    return parts_->world();
}

Variables& Game::variables() const {
    return parts_->state.variables;
}

Result<> Game::reset_variables() {
    while (!variables().all().empty()) variables().erase(variables().all().back().name);
    return variables().write(settings().variables, context().vocabulary());
}

const Input& Game::input() const {
    return parts_->input;
}

Vec2 Game::pointer() const {
    return screen_to_world(world(), size(), input().pointer());
}

InputMapper& Game::mapper() const {
    return parts_->mapper;
}

void Game::adopt_components() {
    const std::size_t types = context().components().size();
    if (std::exchange(parts_->component_types, types) == types) return;
    for (int level = 0; level < depth(); ++level) parts_->stack[level]->world->adopt_components();
    parts_->reserve_history();
}

void Game::attach(Name key, std::shared_ptr<void> object) {
    parts_->attachments[key] = std::move(object);
}

void* Game::find_attachment(Name key) const {
    const auto found = parts_->attachments.find(key);
    return found == parts_->attachments.end() ? nullptr : found->second.get();
}

void Game::on_start(GameHook hook) {
    parts_->start_hooks.push_back(std::move(hook));
}

void Game::on_tick(GameHook hook) {
    parts_->tick_hooks.push_back(std::move(hook));
}

void Game::on_draw(Painter painter, DrawStage stage) {
    parts_->painters[std::to_underlying(stage)].push_back(std::move(painter));
}

void Game::on_draw_scene(ScenePainter painter) {
    parts_->scene_painters.push_back(std::move(painter));
}

void Game::on_progress(std::function<void(Progress)> observer) {
    parts_->observers.push_back(std::move(observer));
}

void Game::on_frame(GameHook hook) {
    parts_->frame_hooks.push_back(std::move(hook));
}

void Game::on_interval(double seconds, GameHook hook) {
    const detail::FrameClock& clock = parts_->clock;
    on_frame([&clock, seconds, hook = std::move(hook), due = clock.elapsed() + seconds](Game& game) mutable {
        if (!(clock.elapsed() >= due)) return Result<>();
        // The beat is kept, but what a stall skipped is not made up for.
        due = clock.elapsed() < due + seconds ? due + seconds : clock.elapsed() + seconds;
        return hook(game);
    });
}

void Game::set_view_painter(std::function<void(const World&, DrawList&, const CameraView&)> painter) {
    parts_->view_painter = painter ? std::move(painter) : draw_view;
}

SampleSource& Game::sample_source() const {
    return parts_->sample_source;
}

void Game::report(const Error& error) {
    if (!parts_->error) parts_->error = error;
}

std::int64_t Game::ticks() const {
    return parts_->status.ticks;
}

bool Game::busy() const {
    return parts_->busy || depth() == 0 || world().busy();
}

bool Game::resimulating() const {
    return parts_->resimulating;
}

const FrameStats& Game::frame_stats() const {
    return parts_->clock.stats();
}

void Game::set_paused(bool paused) {
    parts_->paused = paused;
}

bool Game::paused() const {
    return parts_->paused;
}

void Game::quit() {
    parts_->quitting = true;
}

bool Game::quitting() const {
    return parts_->quitting;
}

std::uint64_t Game::content_hash() const {
    return parts_->content_hash;
}

}  // namespace tw
