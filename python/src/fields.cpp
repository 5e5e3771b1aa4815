// Components by name: one entity's field as a value, or many entities' as an array.
#include <cstring>

#include "core.hpp"

namespace tw::python {
namespace {

using Ids = Numbers<const std::uint64_t, -1, 2>;

/// One field of one kind of component, in any entity of a world.
class Column {
public:
    Column(World& world, std::string_view component, std::string_view field)
        : world_(world),
          description_(*take(world.context().description(component))),
          field_(*take(description_.require(field))),
          component_(component),
          is_position_(component == Transform::component_name && field == "position"),
          is_velocity_(component == BodyLink::component_name && field == "velocity"),
          object_(description_.size()) {}

    [[nodiscard]] const Field& field() const { return field_; }

    /// Fetches the entity's component or, if it has none, the defaults. False in that case.
    bool fetch(Entity entity) {
        if (world_.read_bytes(entity, component_, object_)) return true;
        std::ranges::copy(description_.defaults, object_.begin());
        return false;
    }
    [[nodiscard]] Value value() const {
        return read_field(field_, object_.data(), world_.context().vocabulary());
    }

    Result<> write(Entity entity, const Value& value) {
        fetch(entity);
        TW_TRY(write_field(field_, object_.data(), value, world_.context().vocabulary()));
        return world_.write_bytes(entity, component_, object_);
    }

    void read_raw(Entity entity, std::uint8_t* out) {
        if (is_position_ || is_velocity_) {
            const Vec2 vector = is_position_ ? world_.position(entity) : world_.velocity(entity);
            std::memcpy(out, &vector, sizeof vector);
        } else {
            fetch(entity);
            std::memcpy(out, object_.data() + field_.offset, field_.size);
        }
    }

    Result<> write_raw(Entity entity, const std::uint8_t* in) {
        if (is_position_ || is_velocity_) {
            Vec2 vector;
            std::memcpy(&vector, in, sizeof vector);
            return is_position_ ? world_.set_position(entity, vector) : world_.set_velocity(entity, vector);
        }
        fetch(entity);
        std::memcpy(object_.data() + field_.offset, in, field_.size);
        if (field_.type == FieldType::boolean) object_[field_.offset] = std::byte{*in != 0};
        return world_.write_bytes(entity, component_, object_);
    }

    /// Raises unless `bytes` holds this field for `count` entities, and any bytes are safe in it.
    void require_array(std::size_t bytes, std::size_t count) const {
        const bool plain = field_.type <= FieldType::color || field_.type == FieldType::flags;
        if (plain && bytes == count * field_.size) return;
        raise(make_error(ErrorCode::invalid_argument, "the array does not suit the field '{}'", field_.name));
    }

    /// Fails if one of the values in a row is out of the field's range.
    [[nodiscard]] Result<> validate(std::span<const std::uint8_t> values) const {
        Description alone{.fields = {field_}};
        alone.fields.front().offset = 0;
        for (std::size_t at = 0; at < values.size(); at += field_.size) {
            if (Result<> valid = alone.validate(&values[at]); !valid) {
                return fail(std::move(valid).error().at("row {}", at / field_.size));
            }
        }
        return {};
    }

private:
    World& world_;
    const Description& description_;
    const Field& field_;
    Name component_;
    bool is_position_;
    bool is_velocity_;
    std::vector<std::byte> object_;
};

/// Raises unless all are alive.
std::vector<Entity> entities_of(const WorldRef& self, const Ids& ids) {
    std::vector<Entity> entities;
    entities.reserve(ids.shape(0));
    for (const auto [handle, serial] : rows_of<std::array<std::uint64_t, 2>>(ids)) {
        entities.push_back(self.entity({handle, static_cast<std::uint32_t>(serial)}));
    }
    return entities;
}

void read_many(const WorldRef& self, const Ids& ids, std::string_view component, std::string_view field,
               const Numbers<std::uint8_t, -1>& out) {
    Column column(*self, component, field);
    column.require_array(out.size(), ids.shape(0));
    std::uint8_t* place = out.data();
    for (const Entity entity : entities_of(self, ids)) {
        column.read_raw(entity, place);
        place += column.field().size;
    }
}

/// Checks every entity and value before it writes any. What only a setter can refuse is put back.
void write_many(const WorldRef& self, const Ids& ids, std::string_view component, std::string_view field,
                const Numbers<const std::uint8_t, -1>& array) {
    Column column(*self, component, field);
    column.require_array(array.size(), ids.shape(0));
    const std::vector<Entity> entities = entities_of(self, ids);
    const std::span values(array.data(), array.size());
    take(column.validate(values));

    const std::size_t size = column.field().size;
    std::vector<std::uint8_t> before(values.size());
    for (std::size_t row = 0; row < entities.size(); ++row) {
        column.read_raw(entities[row], &before[row * size]);
        Result<> written = column.write_raw(entities[row], &values[row * size]);
        if (written) continue;
        const Error error = std::move(written).error().at("row {}", row);
        while (row-- > 0) std::ignore = column.write_raw(entities[row], &before[row * size]);
        raise(error);
    }
}

ComponentStore* store_of(const WorldRef& self, std::string_view component) {
    take(self->context().description(component));
    return self->store(component);
}

bool has_component(const WorldRef& self, EntityId id, std::string_view component) {
    const Entity entity = self.entity(id);
    const ComponentStore* const store = store_of(self, component);
    return component == Transform::component_name ||
           (store != nullptr && self->find(entity, *store) != nullptr);
}

bool remove_component(const WorldRef& self, EntityId id, std::string_view component) {
    const Entity entity = self.entity(id);
    ComponentStore* const store = store_of(self, component);
    if (store == nullptr) return false;
    if (store->type().managed && component != BodyLink::component_name) {
        raise(make_error(ErrorCode::invalid_argument, "the engine keeps '{}' itself, so it cannot be removed",
                         component));
    }
    bool removed = false;
    self.dispatch([&] { removed = self->remove(entity, *store); });
    return removed;
}

Value read_one(const WorldRef& self, EntityId id, std::string_view component, std::string_view field,
               bool required) {
    Column column(*self, component, field);
    if (column.fetch(self.entity(id)) || !required) return column.value();
    raise(make_error(ErrorCode::not_found, "the entity has no '{}' component", component));
}

/// `value` is a list of one, so that it may hold null.
void write_one(const WorldRef& self, EntityId id, std::string_view component, std::string_view field,
               const Value& value) {
    if (value.items().size() != 1) throw nb::value_error("expected a list of one value");
    take(Column(*self, component, field).write(self.entity(id), value.items().front()));
}

}  // namespace

void bind_fields(nb::class_<WorldRef>& world) {
    world.def("has", has_component)
        .def("remove", remove_component)
        .def("read", read_one)
        .def("write", write_one)
        .def("write_component",
             [](const WorldRef& self, EntityId id, std::string_view component, const Value& values) {
                 take(self->write(self.entity(id), component, values));
             })
        .def("read_many", read_many)
        .def("write_many", write_many);
}

}  // namespace tw::python
