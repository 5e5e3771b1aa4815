#include "touches.hpp"

#include <algorithm>
#include <tuple>

namespace tw::detail {
namespace {

std::uint32_t side_of(Vec2 normal) {
    // A slope of 45° is a floor.
    if (std::abs(normal.x) > 0.8) return normal.x < 0 ? 0 : 1;
    return normal.y <= 0 ? 2 : 3;
}

}  // namespace

Touches::Touches(PhysicsScene& scene)
    : scene_(scene),
      touches_(scene.state.array<Touch>("contacts", scene.settings.max_contacts,
                                        scene.settings.limit_prefix + "contacts")),
      others_(scene.state.array<PhysicsEvent>("waiting events", PhysicsScene::max_events)),
      header_(&scene.state.value<Header>("contacts")) {}

void Touches::begin_step() {
    if (header_->pending) tidy();
    for (Touch& touch : touches_) {
        touch.marks = 0;
        touch.impulse = 0;
        touch.fraction = 1;
    }
}

void Touches::add(const Report& report) {
    const BodyStore& bodies = scene_.bodies;
    const bool swapped = report.b < report.a;
    const std::uint32_t a = swapped ? report.b : report.a;
    const std::uint32_t b = swapped ? report.a : report.b;
    Touch touch{.key = {bodies.id(a), b == no_body ? BodyId{side_of(report.normal), 0} : bodies.id(b)},
                .tag_a = bodies[a].tag,
                .part = report.part,
                .point = report.point,
                .normal = swapped ? -report.normal : report.normal,
                .impulse = report.impulse,
                .fraction = static_cast<float>(report.fraction)};
    if (b != no_body) touch.tag_b = bodies[b].tag;
    touch.listening =
        (bodies[a].listening | (b == no_body ? PhysicsEventKinds() : bodies[b].listening)).bits();
    touch.set(Mark::seen);

    const std::span<Touch> old = touches_.span().first(header_->old);
    const auto known = std::ranges::lower_bound(old, touch.key, {}, &Touch::key);
    if (known != old.end() && known->key == touch.key) {
        const double impulse = known->impulse + touch.impulse;
        *known = touch;
        known->impulse = impulse;
        known->fraction = 1;
        if (report.cause != Cause::bounce) return;
        touch.set(Mark::repeat);
    }
    if (report.cause != Cause::presence) touch.set(Mark::impact);
    if (touches_.full()) {
        header_->overflowed = true;
        return;
    }
    touches_.push_back(touch);
}

bool Touches::add(const PhysicsEvent& event) {
    if (others_.full()) return false;
    others_.push_back(event);
    return true;
}

void Touches::end_step(FunctionRef<bool(std::uint32_t)> active) {
    const auto in_doubt = [&](BodyId id) { return id && (!scene_.bodies.find(id) || active(id.index)); };
    for (Touch& touch : touches_) {
        if (!in_doubt(touch.key.a) && !in_doubt(touch.key.b)) touch.set(Mark::seen);
    }

    const auto rest = [](const Touch& touch) {
        return std::tuple(-touch.impulse, touch.marks, touch.point.x, touch.point.y, touch.normal.x,
                          touch.normal.y);
    };
    const std::span<Touch> fresh = touches_.span().subspan(header_->old);
    std::ranges::sort(fresh, [&](const Touch& a, const Touch& b) {
        if (a.key != b.key) return a.key < b.key;
        return a.fraction != b.fraction ? a.fraction < b.fraction : rest(a) < rest(b);
    });
    for (std::size_t index = 0; index < fresh.size(); ++index) {
        const bool first = index == 0 || fresh[index - 1].key != fresh[index].key;
        fresh[index].set(first && !fresh[index].has(Mark::repeat) ? Mark::began : Mark::repeat);
    }
    std::ranges::sort(fresh, [&](const Touch& a, const Touch& b) {
        if (a.fraction != b.fraction) return a.fraction < b.fraction;
        return a.key != b.key ? a.key < b.key : rest(a) < rest(b);
    });

    if (std::exchange(header_->overflowed, false)) ++scene_.overloaded_ticks;
    header_->delivered = 0;
    header_->pending = !touches_.empty() || !others_.empty();
}

void Touches::deliver() {
    constexpr std::uint32_t most_for_one_touch = 2;
    const std::uint32_t fresh = touches_.size() - header_->old;
    while (scene_.events.size() + most_for_one_touch <= scene_.events.capacity()) {
        const std::uint32_t next = header_->delivered++;
        if (next < fresh) {
            const Touch& touch = touches_[header_->old + next];
            if (touch.has(Mark::began)) emit(touch, PhysicsEventKind::begin);
            if (touch.has(Mark::impact)) emit(touch, PhysicsEventKind::impact);
        } else if (next < touches_.size()) {
            const Touch& touch = touches_[next - fresh];
            emit(touch, touch.has(Mark::seen) ? PhysicsEventKind::stay : PhysicsEventKind::end);
        } else if (next < touches_.size() + others_.size()) {
            scene_.events.push_back(others_[next - touches_.size()]);
        } else {
            tidy();
            return;
        }
    }
}

void Touches::emit(const Touch& touch, PhysicsEventKind kind) {
    if (!PhysicsEventKinds::from_bits(touch.listening).has(kind)) return;
    const bool with_map = !touch.key.b;
    const PhysicsClock& clock = scene_.clock;
    scene_.events.push_back({.kind = kind,
                             .a = touch.key.a,
                             .b = with_map ? BodyId() : touch.key.b,
                             .tag_a = touch.tag_a,
                             .tag_b = with_map ? 0 : touch.tag_b,
                             .point = touch.point,
                             .normal = touch.normal,
                             .impulse = touch.impulse,
                             .time = mix(clock.tick_end, clock.tick_start, 1 - double{touch.fraction}),
                             .part = with_map ? touch.part : MapPart()});
}

void Touches::tidy() {
    const bool grew = touches_.size() > header_->old;
    const auto gone = std::ranges::remove_if(
        touches_, [](const Touch& touch) { return !touch.has(Mark::seen) || touch.has(Mark::repeat); });
    touches_.resize(touches_.size() - static_cast<std::uint32_t>(gone.size()));
    if (grew) std::ranges::sort(touches_, {}, &Touch::key);
    others_.clear();
    header_->old = touches_.size();
    header_->pending = false;
}

}  // namespace tw::detail
