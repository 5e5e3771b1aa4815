// A physics world as a value. Bodies and springs keep their slots and their order, which break ties.
#include <tickwork/core/table.hpp>
#include <tickwork/physics/physics.hpp>

#include "quantities.hpp"

namespace tw {
namespace {

/// What a body has besides its definition and shape.
struct BodyExtras {
    std::int64_t tag = 0;
    Vec2 force;
    std::uint32_t listening = 0;
};

Description describe_extras() {
    return describe<BodyExtras>("body")
        .field("tag", &BodyExtras::tag)
        .field("force", &BodyExtras::force)
        .field("listening", &BodyExtras::listening);
}

Value save_springs(const SpringStore& springs) {
    std::vector<SpringDef> defs;
    std::vector<BodyId> ends;
    springs.each([&](SpringId, const Spring& spring) {
        defs.push_back(spring.def);
        ends.insert(ends.end(), {spring.a, spring.b});
    });
    Value saved;
    saved.set("slots", write_handles(springs.slots()));
    saved.set("ends", write_handles(ends));
    saved.set("fields", write_table(SpringDef::description(), defs));
    return saved;
}

}  // namespace

Value Physics::save(const Vocabulary& vocabulary) const {
    std::vector<BodyDef> defs;
    std::vector<BodyExtras> extras;
    Value::List shapes;
    for (const std::uint32_t index : scene_.bodies.live()) {
        const Body& body = scene_.bodies[index];
        defs.push_back(read(scene_.bodies.id(index)));
        extras.push_back({static_cast<std::int64_t>(body.tag), body.force, body.listening.bits()});
        shapes.push_back(Shape(scene_.bodies.shape(body)).to_value());
    }
    Value saved;
    saved.set("gravity", Value::List{scene_.gravity.x, scene_.gravity.y});
    saved.set("slots", write_handles(scene_.bodies.slots()));
    saved.set("bodies", write_table(BodyDef::description(), defs, vocabulary));
    saved.set("extras", write_table(describe_extras(), extras));
    saved.set("shapes", std::move(shapes));
    saved.set("springs", save_springs(scene_.springs));
    saved.set("scenery", scene_.scenery.fingerprint());
    saved.set("overloaded_ticks", scene_.overloaded_ticks);
    saved.set("backend", scene_.settings.backend);
    saved.set("memory", backend_->save());
    return saved;
}

Result<> Physics::load(const Value& saved, double time, Vocabulary& vocabulary) {
    if (scene_.bodies.extent() > 0)
        return fail(ErrorCode::invalid_state, "physics is loaded before any body is made");
    const std::span<const Value> gravity = saved["gravity"].items();
    if (gravity.size() != 2 || !detail::sensible(time)) return damaged_save("physics settings");
    scene_.clock = {time, time, time};
    scene_.overloaded_ticks = static_cast<std::uint64_t>(saved["overloaded_ticks"].integer().value_or(0));
    TW_TRY(set_gravity({gravity[0].number().value_or(0), gravity[1].number().value_or(0)}));
    TW_TRY(load_bodies(saved, vocabulary));
    TW_TRY(load_springs(saved["springs"]));

    if (saved["backend"] == Value(scene_.settings.backend)) TW_TRY(backend_->load(saved["memory"]));
    // What lay asleep on the map of an earlier release must find out whether that is still there.
    if (saved["scenery"] != Value(scene_.scenery.fingerprint()))
        scenery_changed(Rect{}.grown(max_quantity / 2));
    return {};
}

Result<> Physics::load_bodies(const Value& saved, Vocabulary& vocabulary) {
    const std::vector<BodyId> slots = read_handles<BodyTag>(saved["slots"]);
    const std::span<const Value> shapes = saved["shapes"].items();
    TW_TRY(check_slots<BodyTag>(slots));
    TW_LET(defs, read_table<BodyDef>(BodyDef::description(), saved["bodies"], vocabulary));
    TW_LET(extras, read_table<BodyExtras>(describe_extras(), saved["extras"]));
    if (defs.size() > slots.size() || shapes.size() != defs.size() || extras.size() != defs.size())
        return damaged_save("bodies");

    // A backend meets new slots in order. Stand-ins take them all, and free them so that each body gets its
    // own.
    for (std::size_t made = 0; made < slots.size(); ++made) TW_TRY(create({.fixed = true}, {}));
    for (std::size_t row = slots.size(); row-- > 0;) {
        const BodyId slot = slots[row];
        if ((slot.generation % 2 == 1) != (row < defs.size())) return damaged_save("bodies");
        destroy(scene_.bodies.id(slot.index));
        scene_.bodies[slot.index].generation = slot.generation - slot.generation % 2;
    }
    for (std::size_t row = 0; row < defs.size(); ++row) {
        TW_LET(shape, Shape::from_value(shapes[row]));
        TW_LET(body, create(defs[row], shape, static_cast<std::uint64_t>(extras[row].tag)));
        listen(body, PhysicsEventKinds::from_bits(extras[row].listening));
        TW_TRY(apply_force(body, extras[row].force));
    }
    return {};
}

Result<> Physics::load_springs(const Value& saved) {
    const std::vector<BodyId> ends = read_handles<BodyTag>(saved["ends"]);
    TW_LET(defs, read_table<SpringDef>(SpringDef::description(), saved["fields"]));
    if (ends.size() != 2 * defs.size()) return damaged_save("springs");
    std::vector<Spring> springs;
    for (std::size_t row = 0; row < defs.size(); ++row) {
        const Spring& spring = springs.emplace_back(Spring{defs[row], ends[2 * row], ends[2 * row + 1]});
        if (!contains(spring.a) || (spring.b && !contains(spring.b)) || spring.a == spring.b)
            return damaged_save("springs");
    }
    TW_TRY(scene_.springs.rebuild(read_handles<SpringTag>(saved["slots"]), springs));
    for (const std::uint32_t index : scene_.bodies.live()) {
        if (scene_.bodies[index].first_spring) backend_->changed(index, BodyChange::springs);
    }
    return {};
}

}  // namespace tw
