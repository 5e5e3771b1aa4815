// Keeps the partitioner and the list of awake bodies in step with what is done to bodies between ticks.
#include <algorithm>

#include "arcade.hpp"
#include "scenery_parts.hpp"

namespace tw::detail {
namespace {

/// What is not a walker counts as grounded on slopes up to 60°.
constexpr float usual_least_rise = 0.5F;

}  // namespace

Arcade::Arcade(PhysicsScene& scene)
    : scene_(scene),
      bodies_(scene.bodies),
      movers_(scene.state.array<Mover>("movers", bodies_.capacity())),
      awake_(scene.state.array<std::uint32_t>("awake bodies", bodies_.capacity())),
      spring_sides_(scene.state.array<SpringSide>("spring sides", scene.springs.capacity())),
      header_(&scene.state.value<Header>("arcade")),
      index_(scene.make_partitioner()),
      touches_(scene),
      // Not constructed, so that room that is never used is never touched.
      plans_(static_cast<Plan*>(::operator new(sizeof(Plan) * bodies_.capacity()))) {
    neighbours_.reserve(bodies_.capacity());
    pushed_.reserve(bodies_.capacity());
}

void Arcade::added(std::uint32_t index) {
    if (index == movers_.size()) movers_.push_back({});
    movers_[index] = {.placed = true};
    note_properties(index);
    index_->insert(index, bounds_of(bodies_[index]));
    wake(index);
}

void Arcade::removing(std::uint32_t index) {
    wake(index);
    wake_leaning(index, bounds_of(bodies_[index]));
    put_to_sleep(index);
    index_->remove(index);
}

void Arcade::changed(std::uint32_t index, BodyChanges changes) {
    wake(index);
    if (BodyChanges{BodyChange::velocity, BodyChange::forces}.has(changes)) return;

    note_properties(index);
    if (!changes.has_any({BodyChange::pose, BodyChange::shape, BodyChange::properties})) return;
    movers_[index].placed = true;
    // Where it was is not known any more, so the next step asks each sleeper whether it is still held up.
    header_->supports_in_doubt |= header_->leaning > 0;
    index_->move(index, bounds_of(bodies_[index]));
}

void Arcade::note_properties(std::uint32_t index) {
    // So that a slope of exactly `max_slope` can be stood on.
    constexpr float leeway = 1e-6F;
    const Body& body = bodies_[index];
    movers_[index].least_rise =
        body.max_slope > 0 ? static_cast<float>(tw::cos(body.max_slope)) - leeway : usual_least_rise;
    header_->listening.set(body.listening);
    if (body.kind == ShapeKind::none) return;
    header_->layers.set(body.layers);
    header_->masks.set(body.mask);
}

void Arcade::wake(std::uint32_t index) {
    Mover& mover = movers_[index];
    mover.still_seconds = 0;
    if (mover.awake_place != no_body) return;
    mover.awake_place = awake_.size();
    awake_.push_back(index);
    if (std::exchange(mover.leaning, false)) --header_->leaning;
    bodies_[index].flags.set(BodyFlag::asleep, false);
    if (planned_) plan_woken(index);
}

void Arcade::put_to_sleep(std::uint32_t index) {
    const std::uint32_t place = movers_[index].awake_place;
    movers_[awake_.back()].awake_place = place;
    awake_.swap_remove(place);
    movers_[index].awake_place = no_body;
    bodies_[index].flags.set(BodyFlag::asleep);
}

void Arcade::wake_all() {
    for (const std::uint32_t index : bodies_.live()) {
        if (bodies_[index].dynamic()) wake(index);
    }
}

void Arcade::wake_leaning(std::uint32_t index, const Rect& area) {
    if (header_->leaning == 0 || !bodies_can_meet()) return;
    for (const std::uint32_t other : neighbours(index, area)) {
        if (movers_[other].leaning) wake(other);
    }
}

void Arcade::check_supports() {
    if (!std::exchange(header_->supports_in_doubt, false)) return;
    for (const std::uint32_t index : bodies_.live()) {
        const Mover& mover = movers_[index];
        const BodyId ground = mover.footing.ground;
        if (mover.leaning && (!mover.footing.grounded || (ground && movers_[ground.index].placed)))
            wake(index);
    }
}

void Arcade::scenery_changed(const Rect& area) {
    update_index();
    neighbours_.clear();
    index_->query(area.grown(1), [&](std::uint32_t index) {
        if (touch(bounds_of(bodies_[index]), area.grown(1))) neighbours_.push_back(index);
    });
    std::ranges::sort(neighbours_);
    for (const std::uint32_t index : neighbours_) {
        wake(index);
        movers_[index].placed = true;
    }
}

void Arcade::update_index() {
    if (!std::exchange(header_->index_outdated, false)) return;
    for (const std::uint32_t index : awake_) index_->move(index, bounds_of(bodies_[index]));
}

void Arcade::each_near(const Rect& area, FunctionRef<void(std::uint32_t)> visit) {
    update_index();
    index_->query(area, visit);
}

std::span<const std::uint32_t> Arcade::neighbours(std::uint32_t index, const Rect& area) {
    const Body& body = bodies_[index];
    const Rect wider = area.grown(16 * slop_of(body, bodies_));
    neighbours_.clear();
    if (body.kind == ShapeKind::none) return {};
    // Testing true bounds keeps the answer from depending on the partitioner.
    each_near(wider, [&](std::uint32_t other) {
        const Body& found = bodies_[other];
        if (other == index || found.kind == ShapeKind::none || !body.meets(found)) return;
        Rect reach = bounds_of(found);
        if (planned_ && is_awake(other))
            reach = swept(reach, -travelled(other)).merged(swept(reach, plans_[other].shift));
        if (touch(reach, wider)) neighbours_.push_back(other);
    });
    std::ranges::sort(neighbours_);
    return neighbours_;
}

Footing Arcade::footing(std::uint32_t index) {
    const Body& body = bodies_[index];
    if (!movers_[index].placed) return movers_[index].footing;

    Footing found;
    up_ = up_from(scene_.gravity);
    if (!blocked(body) || dot(body.motion.velocity, up_for(body)) > 0) return found;
    if (!scene_.scenery.empty()) scene_.scenery.parts()->refresh();
    const auto ground = find_obstacle(index, up_for(body) * (-8 * slop_of(body, bodies_)));
    if (ground) note_footing(index, *ground, found);
    return found;
}

}  // namespace tw::detail
