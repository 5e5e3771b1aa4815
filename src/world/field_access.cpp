// Reads, writes and prints components by name.
#include <cstring>

#include "world_parts.hpp"

namespace tw {
namespace {

template <class T>
T from_bytes(std::span<const std::byte> bytes) {
    T value;
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
}

template <class T>
void to_bytes(const T& value, std::span<std::byte> out) {
    std::ranges::copy(std::as_bytes(std::span(&value, 1)), out.begin());
}

const Description& visible_description(const ComponentStore& store) {
    return store.description().name == BodyLink::component_name ? BodyDef::description()
                                                                : store.description();
}

Result<> write_transform(World& world, Entity entity, const Transform& wanted) {
    detail::WorldParts& parts = detail::WorldParts::of(world);
    const Transform now = parts.transform_now(entity);
    TW_TRY(parts.place(entity, wanted.position == now.position ? nullptr : &wanted.position,
                       wanted.angle == now.angle ? nullptr : &wanted.angle, true));
    return world.set_scale(entity, wanted.scale);
}

}  // namespace

bool World::read_bytes(Entity entity, Name component, std::span<std::byte> out) const {
    const ComponentStore* const in = store(component);
    if (in == nullptr || !alive(entity) || out.size() != visible_description(*in).size()) return false;
    if (component == component_id<Transform>) {
        to_bytes(parts_->transform_now(entity), out);
        return true;
    }
    const std::byte* const bytes = find(entity, *in);
    if (bytes == nullptr) return false;
    if (component == component_id<BodyLink>) {
        to_bytes(physics_->read(body(entity)), out);
    } else {
        std::copy_n(bytes, out.size(), out.begin());
    }
    return true;
}

Result<> World::write_bytes(Entity entity, Name component, std::span<const std::byte> bytes) {
    TW_TRY(require(entity));
    ComponentStore* const to = store(component);
    if (to == nullptr) return fail(ErrorCode::not_found, "this world has no such kind of component");
    const Description& description = visible_description(*to);
    if (bytes.size() != description.size()) {
        return fail(ErrorCode::invalid_argument, "'{}' takes {} bytes, not {}", description.name,
                    description.size(), bytes.size());
    }
    TW_TRY(description.validate(bytes.data()));
    if (component == component_id<Transform>)
        return write_transform(*this, entity, from_bytes<Transform>(bytes));
    if (component == component_id<BodyLink>) return parts_->write_body(entity, from_bytes<BodyDef>(bytes));
    if (to->type().managed)
        return fail(ErrorCode::invalid_argument, "the engine keeps '{}' itself, so it cannot be set",
                    description.name);
    TW_LET(stored, obtain(entity, *to));
    std::ranges::copy(bytes, stored);
    return {};
}

Result<Value> World::read(Entity entity, std::string_view component) const {
    TW_LET(description, context_->description(component));
    std::vector<std::byte> bytes(description->size());
    if (!read_bytes(entity, component, bytes)) return fail(missing_error(entity, component));
    return description->read(bytes.data(), context_->vocabulary());
}

Result<> World::write(Entity entity, std::string_view component, const Value& values) {
    TW_TRY(require(entity));
    TW_LET(description, context_->description(component));
    std::vector<std::byte> bytes = description->defaults;
    read_bytes(entity, component, bytes);
    TW_TRY(description->write(bytes.data(), values, context_->vocabulary()));
    return write_bytes(entity, component, bytes);
}

std::string World::to_string(Entity entity) const {
    std::string text =
        std::format("entity {}.{}{}\n", entity.index, entity.generation, alive(entity) ? "" : " (gone)");
    for (const auto& each : stores()) {
        const Description& description = visible_description(*each);
        const bool bookkeeping = each->type().managed && description.fields.empty();
        if (bookkeeping || find(entity, *each) == nullptr) continue;

        // Only what differs from the defaults, which is what a reader is looking for.
        const Value defaults = description.read(description.defaults.data(), context_->vocabulary());
        Value fields = read(entity, description.name).value_or(Value::Object());
        std::erase_if(*fields.object(),
                      [&](const Member& member) { return member.value == defaults[member.key]; });
        if (description.name == BodyLink::component_name)
            fields.set("shape", Shape(physics_->shape(body(entity))).to_value());
        text += std::format("  {}: {}\n", description.name, tw::to_string(fields));
    }
    return text;
}

std::string World::to_string() const {
    std::string text = std::format("world at tick {}: {} of {} entities, {} physics\n", ticks(),
                                   entity_count(), options_.max_entities, options_.physics);
    if (map() != nullptr) text += std::format("map: {}\n", options_.map);
    if (!variables().all().empty())
        text += std::format("variables: {}\n", tw::to_string(variables().read(context_->vocabulary())));
    each_entity([&](Entity entity) { text += to_string(entity); });
    return text;
}

}  // namespace tw
