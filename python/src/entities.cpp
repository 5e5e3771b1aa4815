// Single entities: spawning, place, bodies, springs, tweens and queries.
#include "core.hpp"

namespace tw::python {
namespace {

std::string_view text_in(const Value& spec, std::string_view key) {
    const Value& value = spec[key];
    if (value.is_null()) return {};
    if (value.text() != nullptr) return *value.text();
    raise(make_error(ErrorCode::invalid_argument, "'{}' must be a name, not {}", key, value.summary()));
}

/// Reads a value as a field of this type would be read.
template <class T>
T read_as(Context& context, std::string name, const Value& value, FieldOptions options = {}) {
    T result{};
    take(write_field({std::move(name), field_type_of<T>(), 0, sizeof(T), std::move(options)}, &result, value,
                     context.vocabulary()));
    return result;
}

/// What Python's `spawn` gathers from its keywords. It borrows `spec`.
class Spawner {
public:
    Spawner(const WorldRef& self, const Value& spec, EntityId parent, double angle, Vec2 scale)
        : world_(*self),
          components_(spec["components"]),
          def_{.recipe = text_in(spec, "recipe"),
               .name = text_in(spec, "name"),
               .parent = self.entity_or_null(parent),
               .angle = angle,
               .scale = scale,
               .shape = take(Shape::from_value(spec["shape"])),
               .sprite = text_in(spec, "sprite"),
               .character = text_in(spec, "character"),
               .behaviour = text_in(spec, "behaviour")} {
        const Value& body = spec["body"];
        if (body.members().empty()) return;
        Context& context = world_.context();
        def_.body =
            def_.recipe.empty() ? BodyDef() : take(context.recipe(def_.recipe))->body.value_or(BodyDef());
        take(BodyDef::description().write(&*def_.body, body, context.vocabulary()));
    }

    Result<Entity> spawn_at(Vec2 position) {
        def_.position = position;
        TW_LET(entity, world_.spawn(def_));
        for (const Member& component : components_.members()) {
            if (Result<> written = world_.write(entity, component.key, component.value); !written) {
                world_.destroy(entity);
                return fail(std::move(written).error());
            }
        }
        return entity;
    }

private:
    World& world_;
    const Value& components_;
    EntityDef def_;
};

EntityId spawn(const WorldRef& self, const Value& spec, EntityId parent, double angle, Vec2 scale,
               Vec2 position) {
    return id_of(*self, take(Spawner(self, spec, parent, angle, scale).spawn_at(position)));
}

/// Spawns all or none.
void spawn_many(const WorldRef& self, const Value& spec, EntityId parent, double angle, Vec2 scale,
                const Numbers<const double, -1, 2>& positions, const Numbers<std::uint64_t, -1, 2>& out) {
    if (out.shape(0) != positions.shape(0)) throw nb::value_error("one id is needed for each position");
    Spawner spawner(self, spec, parent, angle, scale);
    const auto ids = out.view();
    std::size_t count = 0;
    for (const Vec2 position : rows_of<Vec2>(positions)) {
        const Result<Entity> entity = spawner.spawn_at(position);
        if (!entity) {
            while (count > 0) self->destroy(Entity::from_bits(ids(--count, 0)));
            raise(entity.error());
        }
        std::tie(ids(count, 0), ids(count, 1)) = id_of(*self.world, *entity);
        ++count;
    }
}

void destroy(const WorldRef& self, EntityId id) {
    if (self.alive(id)) self.dispatch([&] { self->destroy(self.entity(id)); });
}

/// The ids of the entities that fit, in the order of their indices, as pairs of 64-bit numbers.
nb::bytes select(const WorldRef& self, std::string_view component, const Value& layers, const Value& flags,
                 const Value& without) {
    Context& context = self->context();
    if (!component.empty()) take(context.description(component));
    const Selection selection{component,
                              read_as<CollisionLayers>(context, "layers", layers, {.refers = "layer"}),
                              read_as<StateFlags>(context, "flags", flags, {.refers = "state"}),
                              read_as<StateFlags>(context, "without", without, {.refers = "state"})};
    using Row = std::array<std::uint64_t, 2>;
    std::vector<Row> rows;
    World& world = *self;
    world.select(selection,
                 [&](Entity entity) { rows.push_back({entity.bits(), world.birth_serial(entity)}); });
    const auto index = [](const Row& row) { return Entity::from_bits(row[0]).index; };
    if (!std::ranges::is_sorted(rows, {}, index)) std::ranges::sort(rows, {}, index);
    return nb::bytes(rows.data(), rows.size() * sizeof(Row));
}

Value children(const WorldRef& self, EntityId id) {
    Value::List handles;
    self->each_child(self.entity(id), [&](Entity child) { handles.emplace_back(child.bits()); });
    return handles;
}

std::uint64_t tween(const WorldRef& self, EntityId id, std::string_view component, std::string_view field,
                    const Value& to, double duration, std::string_view ease, std::string_view repeat,
                    std::string_view done) {
    Context& context = self->context();
    const FieldType type = take(take(context.description(component))->require(field))->type;
    TweenOptions options{
        .component = component,
        .field = field,
        .duration = duration,
        .ease = choose<Ease>("ease", ease,
                             {"linear", "in", "out", "in_out", "sine", "back", "elastic", "bounce"}),
        .repeat = choose<TweenRepeat>("repeat", repeat, {"once", "loop", "ping_pong"}),
        .done = take(context.vocabulary().intern(done))};
    if (type == FieldType::vec2) {
        options.to = read_as<Vec2>(context, "to", to);
    } else if (type == FieldType::color) {
        options.to = read_as<Color>(context, "to", to);
    } else {
        options.to = read_as<double>(context, "to", to);
    }
    return take(self->tween(self.entity(id), options)).bits();
}

// Bodies and springs

BodyId body_of(const WorldRef& self, EntityId id) {
    return self->body(self.entity(id));
}

BodyId obtain_body(const WorldRef& self, EntityId id) {
    return take(self->obtain_body(self.entity(id)));
}

Value footing(const WorldRef& self, EntityId id) {
    const Footing found = self->physics().footing(body_of(self, id));
    const Value normal = Value::List{found.ground_normal.x, found.ground_normal.y};
    return Value::List{found.grounded,
                       found.ceiling,
                       found.wall_left,
                       found.wall_right,
                       found.on_one_way,
                       normal,
                       self->physics().tag(found.ground)};
}

std::uint64_t make_spring(const WorldRef& self, EntityId a, EntityId b, const Value& fields) {
    SpringDef def;
    take(SpringDef::description().write(&def, fields, self->context().vocabulary()));
    return take(self->spring(self.entity(a), self.entity_or_null(b), def)).bits();
}

/// Its fields and length, or null if it is gone.
Value read_spring(const WorldRef& self, std::uint64_t handle) {
    const SpringId id = SpringId::from_bits(handle);
    const Spring* const spring = self->physics().springs().find(id);
    if (spring == nullptr) return {};
    Value fields = SpringDef::description().read(&spring->def, self->context().vocabulary());
    fields.set("length", self->physics().length(id));
    return fields;
}

void write_spring(const WorldRef& self, std::uint64_t handle, const Value& fields) {
    const SpringId id = SpringId::from_bits(handle);
    const Spring* const spring = self->physics().springs().find(id);
    SpringDef def = spring != nullptr ? spring->def : SpringDef();
    take(SpringDef::description().write(&def, fields, self->context().vocabulary()));
    take(self->physics().write(id, def));
}

// Queries

QueryFilter make_filter(const WorldRef& self, const Value& mask, EntityId ignore, bool sensors,
                        bool one_way) {
    return {read_as<CollisionLayers>(self->context(), "mask", mask, {.refers = "layer"}),
            self->body(self.entity_or_null(ignore)), sensors, one_way};
}

Value hit_value(const QueryHit& hit) {
    const Value cell = hit.part.layer < 0 ? Value() : Value(Value::List{hit.part.cell.x, hit.part.cell.y});
    return Value::List{hit.tag, Value::List{hit.point.x, hit.point.y},
                       Value::List{hit.normal.x, hit.normal.y}, hit.fraction, cell};
}

/// Casts a shape or, without one, a ray.
Value cast(const WorldRef& self, const Value& outline, Vec2 from, Vec2 to, double angle,
           const QueryFilter& filter) {
    const Shape shape = take(Shape::from_value(outline["shape"]));
    const Physics& physics = self->physics();
    const auto hit = shape ? physics.cast_shape(shape.view(), from, to, filter, angle)
                           : physics.cast_ray(from, to, filter);
    return hit ? hit_value(*hit) : Value();
}

/// What overlaps a shape or, without one, a point.
Value overlaps(const WorldRef& self, const Value& outline, Vec2 position, double angle,
               const QueryFilter& filter) {
    const Shape shape = take(Shape::from_value(outline["shape"]));
    Value::List hits;
    const auto note = [&](const QueryHit& hit) { hits.push_back(hit_value(hit)); };
    if (shape) {
        self->physics().query_shape(shape.view(), position, note, filter, angle);
    } else {
        self->physics().query_point(position, note, filter);
    }
    return hits;
}

void bind_bodies(nb::class_<WorldRef>& world) {
    world.def("gravity", [](const WorldRef& self) { return self->physics().gravity(); })
        .def("set_gravity",
             [](const WorldRef& self, Vec2 gravity) { take(self->physics().set_gravity(gravity)); })
        .def("overloaded_ticks", [](const WorldRef& self) { return self->physics().overloaded_ticks(); })
        .def("velocity", [](const WorldRef& self, EntityId id) { return self->velocity(self.entity(id)); })
        .def("set_velocity", [](const WorldRef& self, EntityId id,
                                Vec2 to) { take(self->set_velocity(self.entity(id), to)); })
        .def("shape", [](const WorldRef& self,
                         EntityId id) { return Shape(self->physics().shape(body_of(self, id))).to_value(); })
        .def("set_shape",
             [](const WorldRef& self, EntityId id, const Value& outline) {
                 take(self->set_shape(self.entity(id), take(Shape::from_value(outline["shape"]))));
             })
        .def("bounds",
             [](const WorldRef& self, EntityId id) { return self->physics().bounds(body_of(self, id)); })
        .def("center_of_mass", [](const WorldRef& self,
                                  EntityId id) { return self->physics().center_of_mass(body_of(self, id)); })
        .def("asleep",
             [](const WorldRef& self, EntityId id) { return self->physics().asleep(body_of(self, id)); })
        .def("footing", footing)
        .def("apply_impulse",
             [](const WorldRef& self, EntityId id, Vec2 impulse, bool at_point, Vec2 point) {
                 const auto place = at_point ? std::optional(point) : std::nullopt;
                 take(self->physics().apply_impulse(obtain_body(self, id), impulse, place));
             })
        .def("apply_force",
             [](const WorldRef& self, EntityId id, Vec2 force) {
                 take(self->physics().apply_force(obtain_body(self, id), force));
             })
        .def("make_spring", make_spring)
        .def("read_spring", read_spring)
        .def("write_spring", write_spring)
        .def("destroy_spring",
             [](const WorldRef& self, std::uint64_t handle) {
                 return self->physics().destroy(SpringId::from_bits(handle));
             })
        .def("filter", make_filter)
        .def("cast", cast)
        .def("overlaps", overlaps);
}

void bind_places(nb::class_<WorldRef>& world) {
    world.def("position", [](const WorldRef& self, EntityId id) { return self->position(self.entity(id)); })
        .def("set_position", [](const WorldRef& self, EntityId id,
                                Vec2 to) { take(self->set_position(self.entity(id), to)); })
        .def("move_to", [](const WorldRef& self, EntityId id, Vec2 to,
                           double angle) { take(self->move_to(self.entity(id), to, angle)); })
        .def("to_world", [](const WorldRef& self, EntityId id,
                            Vec2 point) { return self->world_pose(self.entity(id)).point(point); })
        .def("parent", [](const WorldRef& self, EntityId id) { return self->parent(self.entity(id)).bits(); })
        .def("set_parent",
             [](const WorldRef& self, EntityId id, EntityId parent) {
                 take(self->set_parent(self.entity(id), self.entity_or_null(parent)));
             })
        .def("children", children);
}

}  // namespace

void bind_entities(nb::module_& module, nb::class_<WorldRef>& world) {
    const nb::class_<QueryFilter> filter(module, "QueryFilter");
    module.def("check_shape", [](const Value& shape) { take(Shape::from_value(shape)); });
    world.def("spawn", spawn)
        .def("spawn_many", spawn_many)
        .def("destroy", destroy)
        .def("alive", [](const WorldRef& self, EntityId id) { return self.alive(id); })
        .def("serial", [](const WorldRef& self,
                          std::uint64_t handle) { return self->birth_serial(Entity::from_bits(handle)); })
        .def("entity_count", [](const WorldRef& self) { return self->entity_count(); })
        .def("named", [](const WorldRef& self, std::string_view name) { return self->named(name).bits(); })
        .def("object_entity",
             [](const WorldRef& self, std::uint32_t object) { return self->object_entity(object).bits(); })
        .def("select", select)
        .def("describe_entity",
             [](const WorldRef& self, EntityId id) { return self->to_string(self.entity(id)); })
        .def("tween", tween);
    bind_places(world);
    bind_bodies(world);
}

}  // namespace tw::python
