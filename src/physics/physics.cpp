// Making a physics world, and its time, scenery and springs.
#include <tickwork/core/fields.hpp>
#include <tickwork/core/hasher.hpp>
#include <tickwork/physics/physics.hpp>

#include "quantities.hpp"

namespace tw {
namespace {

constexpr std::uint32_t largest_limit = 1U << 26;
constexpr std::uint32_t smallest_default_limit = 256;

Result<> resolve_limit(std::uint32_t& limit, std::string_view name, std::uint32_t proportional) {
    if (limit == 0) limit = std::clamp(proportional, smallest_default_limit, largest_limit);
    if (limit <= largest_limit) return {};
    return fail(ErrorCode::limit, "{} must be at most {}, not {}", name, largest_limit, limit);
}

Result<PhysicsSettings> resolved(PhysicsSettings settings) {
    if (!detail::sensible(settings.gravity)) return detail::senseless("gravity", settings.gravity);
    if (settings.max_bodies == 0)
        return fail(ErrorCode::invalid_argument, "{} must be at least 1", settings.body_limit_name);
    TW_TRY(resolve_limit(settings.max_bodies, settings.body_limit_name, 0));
    TW_TRY(resolve_limit(settings.max_shape_points, "max_shape_points", 6 * settings.max_bodies));
    TW_TRY(resolve_limit(settings.max_springs, "max_springs", settings.max_bodies / 4));
    TW_TRY(resolve_limit(settings.max_contacts, "max_contacts", settings.max_bodies));
    return settings;
}

}  // namespace

PhysicsScene::PhysicsScene(State& owner, PhysicsSettings resolved)
    : state(owner),
      settings(std::move(resolved)),
      bodies(owner, settings),
      springs(owner, bodies, settings),
      gravity(owner.value<Vec2>("gravity", settings.gravity)),
      clock(owner.value<PhysicsClock>("physics clock")),
      events(owner.array<PhysicsEvent>("physics events", max_events)),
      overloaded_ticks(owner.value<std::uint64_t>("overloaded ticks")) {}

Result<std::unique_ptr<Physics>> Physics::make(State& state, const PhysicsSettings& settings,
                                               const PhysicsFactories& factories) {
    TW_LET(make_backend, factories.backends.require(settings.backend));
    TW_LET(make_partitioner, factories.partitioners.require(settings.partitioner));
    TW_LET(complete, resolved(settings));

    // These are built on first use, which must not fall in a tick.
    std::ignore = BodyDef::description();
    std::ignore = SpringDef::description();

    std::unique_ptr<Physics> physics(new Physics(state, complete));
    physics->scene_.make_partitioner = [&] { return (*make_partitioner)(state, complete.max_bodies); };
    physics->backend_ = (*make_backend)(physics->scene_);
    physics->scene_.make_partitioner = {};
    if (!physics->backend_)
        return fail(ErrorCode::callback, "the factory of physics backend '{}' made none", settings.backend);
    return physics;
}

Physics::Physics(State& state, const PhysicsSettings& resolved)
    : scene_(state, resolved), forced_(state.array<std::uint32_t>("forces", resolved.max_bodies)) {
    found_.reserve(resolved.max_bodies);
}

Physics::~Physics() = default;

Result<> Physics::set_gravity(Vec2 gravity) {
    if (!detail::sensible(gravity)) return detail::senseless("gravity", gravity);
    if (std::exchange(scene_.gravity, gravity) != gravity) backend_->gravity_changed();
    return {};
}

void Physics::hash(Hasher& hasher) const {
    // Sums do not depend on the order of the slots.
    std::uint64_t bodies = 0;
    for (const std::uint32_t index : scene_.bodies.live()) {
        const Body& body = scene_.bodies[index];
        const BodyDef def = read(scene_.bodies.id(index));
        Hasher one;
        BodyDef::description().hash(&def, one);
        one.add(body.tag);
        one.add(body.force);
        one.add(body.kind);
        one.add(body.half);
        for (const Vec2 point : scene_.bodies.shape(body).points) one.add(point);
        bodies += one.digest();
    }
    std::uint64_t springs = 0;
    scene_.springs.each([&](SpringId, const Spring& spring) {
        Hasher one;
        SpringDef::description().hash(&spring.def, one);
        one.add(tag(spring.a));
        one.add(tag(spring.b));
        springs += one.digest();
    });
    hasher.add(scene_.gravity);
    hasher.add(bodies);
    hasher.add(springs);
}

Result<SpringId> Physics::create_spring(BodyId a, BodyId b, const SpringDef& def) {
    if (!contains(a) || (b && !contains(b))) return detail::gone("spring's body");
    if (a == b) return fail(ErrorCode::invalid_argument, "a spring needs two different bodies");
    TW_TRY(SpringDef::description().validate(&def));
    TW_LET(id, scene_.springs.add(a, b, def));
    Spring& spring = *scene_.springs.find(id);
    if (def.rest_length < 0) spring.def.rest_length = length(id);
    spring_changed(spring);
    return id;
}

bool Physics::destroy(SpringId spring) {
    const Spring* found = scene_.springs.find(spring);
    if (!found) return false;
    const Spring removed = *found;
    scene_.springs.remove(spring);
    spring_changed(removed);
    return true;
}

Result<> Physics::write(SpringId spring, const SpringDef& def) {
    Spring* found = scene_.springs.find(spring);
    if (!found) return detail::gone("spring");
    TW_TRY(SpringDef::description().validate(&def));
    if (found->def == def) return {};
    found->def = def;
    if (def.rest_length < 0) found->def.rest_length = length(spring);
    spring_changed(*found);
    return {};
}

double Physics::length(SpringId spring) const {
    const Spring* found = scene_.springs.find(spring);
    if (!found) return 0;
    return tw::length(center_of_mass(found->a) - (found->b ? center_of_mass(found->b) : found->def.anchor));
}

void Physics::spring_changed(const Spring& spring) {
    for (const BodyId end : {spring.a, spring.b}) {
        if (!end) continue;
        catch_up(end.index);
        backend_->changed(end.index, BodyChange::springs);
    }
}

void Physics::set_scenery(const Map* map, const TileEdits* edits) {
    scene_.scenery = map ? Scenery(*map, edits) : Scenery();
    backend_->scenery_changed(Rect{}.grown(max_quantity));
}

void Physics::scenery_changed(const Rect& area) {
    if (detail::sensible(area.position()) && detail::sensible(area.size())) backend_->scenery_changed(area);
}

void Physics::begin_tick(double end_time) {
    PhysicsClock& clock = scene_.clock;
    clock.tick_start = clock.now;
    clock.tick_end = detail::sensible(end_time) ? std::max(end_time, clock.now) : clock.now;
    backend_->begin_tick();
}

std::span<const PhysicsEvent> Physics::advance(double time) {
    const PhysicsClock& clock = scene_.clock;
    const bool was_running = clock.now < clock.tick_end;
    scene_.events.clear();
    backend_->advance(time > clock.now ? std::min(time, clock.tick_end) : clock.now);
    if (was_running && clock.now >= clock.tick_end) clear_forces();
    return scene_.events.span();
}

void Physics::clear_forces() {
    for (const std::uint32_t index : forced_) {
        Body& body = scene_.bodies[index];
        body.flags.set(BodyFlag::forced, false);
        if (!body.alive() || body.force == Vec2{}) continue;
        catch_up(index);
        body.force = {};
        backend_->changed(index, BodyChange::forces);
    }
    forced_.clear();
}

void Physics::step(double seconds, FunctionRef<void(const PhysicsEvent&)> on_event) {
    begin_tick(time() + seconds);
    const double end = scene_.clock.tick_end;
    for (auto events = advance(end); !events.empty(); events = advance(end)) {
        for (const PhysicsEvent& event : events) on_event(event);
    }
}

void Physics::step(double seconds) {
    step(seconds, [](const PhysicsEvent&) {});
}

}  // namespace tw
