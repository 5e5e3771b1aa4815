#include "touches.hpp"

#include "tolerance.hpp"

namespace tw::detail::predictive {

Touches::Touches(Stage& stage)
    : stage_(stage),
      pairs_(stage.scene.state.array<Pair>("touching pairs", stage.scene.settings.max_contacts,
                                           stage.scene.settings.limit_prefix + "contacts")),
      reviewed_(stage.scene.state.value<std::uint32_t>("reviewed pairs")) {}

Touches::Pair* Touches::place_of(Couple couple) const {
    return std::ranges::lower_bound(pairs_, key_of(couple), {}, &Pair::key);
}

bool Touches::alive(const Pair& pair) const {
    return stage_.scene.bodies.find(pair.a) && (!pair.b || stage_.scene.bodies.find(pair.b));
}

bool Touches::holds(const Pair* place, Couple couple) const {
    return place != pairs_.end() && place->key == key_of(couple) && alive(*place);
}

PhysicsEventKinds Touches::listening(Couple couple) const {
    const PhysicsEventKinds own = stage_.body(couple.body).listening;
    return couple.other == the_map ? own : own | stage_.body(couple.other).listening;
}

void Touches::tell(PhysicsEventKind kind, const Pair& pair, const std::optional<Meeting>& meeting) {
    if (!pair.listening.has(kind)) return;
    PhysicsEvent event{.kind = kind,
                       .a = pair.a,
                       .b = pair.b,
                       .tag_a = pair.tag_a,
                       .tag_b = pair.tag_b,
                       .time = stage_.now()};
    if (meeting) {
        const std::span<const Manifold::Point> points = meeting->manifold.span();
        event.point = std::ranges::min(points, {}, &Manifold::Point::gap).position;
        event.normal = -meeting->manifold.normal;
        event.part = meeting->part;
    }
    stage_.report(event);
}

// A pair of the same slots whose body is gone stays behind the new one until it is reviewed.
void Touches::add(Couple couple, const Meeting& meeting) {
    Pair* const place = place_of(couple);
    if (holds(place, couple)) return;
    if (pairs_.full()) return stage_.note_overload();

    const PhysicsEvent named = stage_.event(PhysicsEventKind::begin, couple);
    pairs_.push_back({key_of(couple), named.a, named.b, named.tag_a, named.tag_b, listening(couple)});
    std::rotate(place, pairs_.end() - 1, pairs_.end());
    if (reviewed_ > 0 && place <= pairs_.begin() + reviewed_) ++reviewed_;
    tell(PhysicsEventKind::begin, *place, meeting);
}

/// When to sense the couple again.
double Touches::sense(Couple couple, double end) {
    if (!awaits(couple)) return never;
    const double now = stage_.now();
    Touch first;
    stage_.pieces.each(couple, now, end, 0, [&](const Piece& a, const Piece& b) {
        const Touch touch = first_touch(a, b, now, std::min(end, first.time), {.kind = Watch::Kind::any});
        if (touch.time < first.time) first = touch;
    });
    if (first.time > now) return first.time;
    if (const auto meeting = stage_.pieces.nearest(couple, tolerance::margin * stage_.size(couple))) {
        add(couple, *meeting);
    }
    return never;
}

void Touches::sense(std::uint32_t body) {
    const Track& track = stage_.tracks[body];
    const double now = stage_.now();
    const double horizon = std::clamp(track.due, now, now + farthest_look);
    double due = never;
    if (!track.filed || track.mode == Mode::fixed) return stage_.expect_sensor(body, due);

    for (const std::uint32_t index : stage_.grid.neighbours(body)) {
        const Track& other = stage_.tracks[index];
        if ((track.solid && other.solid) || (track.edged && other.edged)) continue;
        const double end = std::clamp(other.due, now, std::min(horizon, due));
        if (!meet(track.swept(now, end), other.swept(now, end))) continue;
        if (!stage_.body(body).meets(stage_.body(index))) continue;
        due = std::min(due, sense(stage_.pieces.couple(body, index), end));
    }
    const bool may_sense_map = !track.solid && !track.edged && !stage_.scene.scenery.empty();
    if (may_sense_map && stage_.pieces.near_map(body, track.swept(now, horizon))) {
        const double end = stage_.pieces.map_horizon(track, now, horizon);
        due = std::min({due, sense({body, the_map}, end), end < horizon ? end : never});
    }
    stage_.expect_sensor(body, due);
}

void Touches::rouse(const Rect& area) {
    if (stage_.progress.sensors == 0) return;
    for (const std::uint32_t index : stage_.grid.near(area)) {
        if (stage_.tracks[index].mode != Mode::fixed) stage_.expect_sensor(index, stage_.now());
    }
}

void Touches::review() {
    while (reviewed_ < pairs_.size() && stage_.outbox.size() < PhysicsScene::max_events) {
        Pair& pair = pairs_[reviewed_];
        std::optional<Meeting> meeting;
        if (alive(pair)) {
            const Couple couple = stage_.pieces.couple(pair.a.index, pair.b ? pair.b.index : the_map);
            const Track& a = stage_.tracks[couple.body];
            const Track& b = pair.b ? stage_.tracks[couple.other] : a;
            const double near = a.solid && b.solid ? tolerance::graze : tolerance::exact;
            const bool may_touch = a.filed && b.filed && !a.edged &&
                                   (!pair.b || stage_.body(couple.body).meets(stage_.body(couple.other)));
            pair.listening = listening(couple);
            if (may_touch) meeting = stage_.pieces.nearest(couple, near * stage_.size(couple));
            if (!meeting && !(a.solid && b.solid)) rouse(a.swept(stage_.now(), stage_.now()));
        }
        tell(meeting ? PhysicsEventKind::stay : PhysicsEventKind::end, pair, meeting);
        if (meeting) {
            ++reviewed_;
        } else {
            std::shift_left(&pair, pairs_.end(), 1);
            pairs_.pop_back();
        }
    }
}

}  // namespace tw::detail::predictive
