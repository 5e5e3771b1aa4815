#include "rig.hpp"

#include <tickwork/core/hasher.hpp>

namespace tw::test {

Rig::Rig(const PhysicsSettings& settings, const PhysicsFactories& factories)
    : physics(must(Physics::make(state, settings, factories))) {}

void Rig::use_map(const std::vector<std::string_view>& rows) {
    adopt_map(drawn_map(rows));
}

void Rig::adopt_map(Map source) {
    map = std::move(source);
    physics->set_scenery(&map, &edits);
}

BodyId Rig::add(const BodyDef& def, const Shape& shape) {
    return must(physics->create(def, shape, physics->body_count() + 100));
}

BodyId Rig::listener(const BodyDef& def, const Shape& shape) {
    const BodyId body = add(def, shape);
    physics->listen(body, PhysicsEventKinds::all());
    return body;
}

BodyId Rig::walker(Vec2 feet) {
    return listener({.position = feet, .offset = {0, -7}, .max_slope = radians(50)}, Box{10, 14});
}

void Rig::drive(BodyId body, double speed) {
    must(physics->set_velocity(body, {speed, physics->velocity(body).y}));
}

void Rig::run(int ticks, double seconds) {
    for (int done = 0; done < ticks; ++done)
        physics->step(seconds, [&](const PhysicsEvent& event) { events.push_back(event); });
}

std::vector<PhysicsEvent> Rig::heard(PhysicsEventKind kind) const {
    std::vector<PhysicsEvent> found = events;
    std::erase_if(found, [&](const PhysicsEvent& event) { return event.kind != kind; });
    return found;
}

std::uint64_t Rig::hash() const {
    Hasher hasher;
    physics->hash(hasher);
    return hasher.digest();
}

}  // namespace tw::test
