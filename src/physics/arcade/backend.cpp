#include <tickwork/physics/arcade.hpp>

#include "arcade.hpp"

namespace tw {

ArcadeBackend::ArcadeBackend(PhysicsScene& scene)
    : scene_(scene), arcade_(std::make_unique<detail::Arcade>(scene)) {}

ArcadeBackend::~ArcadeBackend() = default;

void ArcadeBackend::advance(double time) {
    PhysicsClock& clock = scene_.clock;
    const bool tick_ends = clock.now < clock.tick_end && time >= clock.tick_end;
    clock.now = time;
    if (tick_ends) {
        arcade_->begin_step();
        step(clock.tick_end - clock.tick_start);
    }
    if (arcade_->touches().pending()) arcade_->touches().deliver();
}

void ArcadeBackend::step(double seconds) {
    apply_forces(seconds);
    collide(seconds);
}

void ArcadeBackend::apply_forces(double seconds) {
    arcade_->apply_forces(seconds);
}

void ArcadeBackend::move(double seconds) {
    arcade_->move(seconds);
}

void ArcadeBackend::collide(double seconds) {
    arcade_->collide(seconds);
}

std::span<const std::uint32_t> ArcadeBackend::awake() const {
    return arcade_->awake();
}

void ArcadeBackend::added(std::uint32_t index) {
    arcade_->added(index);
}

void ArcadeBackend::removing(std::uint32_t index) {
    arcade_->removing(index);
}

void ArcadeBackend::changed(std::uint32_t index, BodyChanges changes) {
    arcade_->changed(index, changes);
}

void ArcadeBackend::gravity_changed() {
    arcade_->wake_all();
}

void ArcadeBackend::scenery_changed(const Rect& area) {
    arcade_->scenery_changed(area);
}

Footing ArcadeBackend::footing(std::uint32_t index) const {
    return arcade_->footing(index);
}

void ArcadeBackend::each_near(const Rect& area, FunctionRef<void(std::uint32_t)> visit) {
    arcade_->each_near(area, visit);
}

Value ArcadeBackend::save() const {
    return arcade_->save();
}

Result<> ArcadeBackend::load(const Value& saved) {
    return arcade_->load(saved);
}

}  // namespace tw
