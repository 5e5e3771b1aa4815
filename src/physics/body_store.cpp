#include <tickwork/core/table.hpp>
#include <tickwork/physics/body_store.hpp>

#include <algorithm>
#include <limits>

// Each shape's points follow a label, `{owner, count}`, so that the pool can be compacted in one pass.
namespace tw {
namespace {

constexpr std::uint32_t no_slot = std::numeric_limits<std::uint32_t>::max();
constexpr double no_owner = -1;

std::uint32_t room_for(std::size_t points) {
    return points == 0 ? 0 : static_cast<std::uint32_t>(points) + 1;
}

}  // namespace

struct BodyStore::Header {
    std::uint32_t first_free = no_slot;
    std::uint32_t live_points = 0;
};

BodyStore::BodyStore(State& state, const PhysicsSettings& settings)
    : bodies_(state.array<Body>("bodies", settings.max_bodies, settings.body_limit_name)),
      live_(state.array<std::uint32_t>("live bodies", settings.max_bodies, settings.body_limit_name)),
      moved_(state.array<std::uint32_t>("moved bodies", settings.max_bodies, settings.body_limit_name)),
      points_(state.array<Vec2>("shape points", settings.max_shape_points,
                                settings.limit_prefix + "shape_points")),
      header_(&state.value<Header>("bodies")),
      point_limit_(settings.limit_prefix + "shape_points") {}

Result<std::uint32_t> BodyStore::add(const ShapeView& shape) {
    if (live_.full()) return fail(bodies_.full_error());
    TW_TRY(check_room(shape, 0));

    std::uint32_t index = header_->first_free;
    if (index == no_slot) {
        index = bodies_.size();
        bodies_.push_back({});
    } else {
        header_->first_free = bodies_[index].link;
    }
    Body& body = bodies_[index];
    // The slot may still be on the lists that these flags stand for.
    const BodyFlags listed = body.flags & BodyFlags{BodyFlag::moved, BodyFlag::forced};
    body = {.flags = listed, .generation = body.generation + 1, .link = live_.size()};
    live_.push_back(index);
    store_shape(index, shape);
    return index;
}

Result<> BodyStore::reshape(std::uint32_t index, const ShapeView& shape) {
    TW_TRY(check_room(shape, room_for(bodies_[index].point_count)));
    release_points(bodies_[index]);
    store_shape(index, shape);
    return {};
}

void BodyStore::remove(std::uint32_t index) {
    Body& body = bodies_[index];
    release_points(body);
    bodies_[live_.back()].link = body.link;
    live_.swap_remove(body.link);
    ++body.generation;
    body.link = std::exchange(header_->first_free, index);
}

std::vector<BodyId> BodyStore::slots() const {
    std::vector<BodyId> all;
    for (const std::uint32_t index : live_) all.push_back(id(index));
    for (std::uint32_t index = header_->first_free; index != no_slot; index = bodies_[index].link)
        all.push_back(id(index));
    return all;
}

Result<> BodyStore::check_room(const ShapeView& shape, std::uint32_t freed) const {
    const std::uint32_t used = header_->live_points - freed;
    if (used + room_for(shape.points.size()) <= points_.capacity()) return {};
    return fail(ErrorCode::limit, "no room for {} more shape points: {} of {} are in use; raise {}",
                shape.points.size(), used, points_.capacity(), point_limit_);
}

void BodyStore::store_shape(std::uint32_t index, const ShapeView& shape) {
    Body& body = bodies_[index];
    body.kind = shape.kind;
    body.half = shape.half;
    if (shape.points.empty()) return;

    const std::uint32_t room = room_for(shape.points.size());
    const bool mostly_holes = points_.size() > 2 * header_->live_points;
    if (mostly_holes || points_.size() + room > points_.capacity()) compact_points();
    points_.push_back({static_cast<double>(index), static_cast<double>(shape.points.size())});
    body.first_point = points_.size();
    body.point_count = static_cast<std::uint16_t>(shape.points.size());
    for (const Vec2 point : shape.points) points_.push_back(point);
    header_->live_points += room;
}

void BodyStore::release_points(Body& body) {
    if (body.point_count == 0) return;
    points_[body.first_point - 1].x = no_owner;
    header_->live_points -= room_for(body.point_count);
    body.first_point = 0;
    body.point_count = 0;
}

void BodyStore::compact_points() {
    std::uint32_t kept = 0;
    for (std::uint32_t at = 0; at < points_.size();) {
        const Vec2 label = points_[at];
        const std::uint32_t room = room_for(static_cast<std::size_t>(label.y));
        if (label.x != no_owner) {
            if (kept != at) std::copy_n(points_.data() + at, room, points_.data() + kept);
            bodies_[static_cast<std::uint32_t>(label.x)].first_point = kept + 1;
            kept += room;
        }
        at += room;
    }
    points_.resize(kept);
}

SpringStore::SpringStore(State& state, BodyStore& bodies, const PhysicsSettings& settings)
    : bodies_(&bodies), pool_(state, "springs", settings.max_springs, settings.limit_prefix + "springs") {}

Result<SpringId> SpringStore::add(BodyId a, BodyId b, const SpringDef& def) {
    TW_LET(id, pool_.acquire({.def = def, .a = a, .b = b}));
    link(id);
    return id;
}

void SpringStore::remove(SpringId id) {
    const Spring* spring = find(id);
    if (!spring) return;
    link_to(id.index, spring->a.index) = spring->next_of_a;
    if (spring->b) link_to(id.index, spring->b.index) = spring->next_of_b;
    pool_.release(id);
}

Result<> SpringStore::rebuild(std::span<const SpringId> slots, std::span<const Spring> springs) {
    TW_TRY(pool_.rebuild(slots));
    if (size() != springs.size()) return damaged_save("springs");
    auto next = springs.begin();
    each([&](SpringId id, Spring& spring) {
        spring = *next++;
        link(id);
    });
    return {};
}

SpringId& SpringStore::link_to(std::uint32_t index, std::uint32_t body) const {
    SpringId* link = &(*bodies_)[body].first_spring;
    while (*link && link->index > index) {
        Spring& earlier = pool_[link->index];
        link = earlier.a.index == body ? &earlier.next_of_a : &earlier.next_of_b;
    }
    return *link;
}

void SpringStore::link(SpringId id) {
    Spring& spring = pool_[id.index];
    spring.next_of_a = std::exchange(link_to(id.index, spring.a.index), id);
    if (spring.b) spring.next_of_b = std::exchange(link_to(id.index, spring.b.index), id);
}

}  // namespace tw
