// A world as a value keyed by names. Each kind of component is a table: its owners, and a column for each
// field.
#include "world_parts.hpp"

namespace tw {
namespace {

using detail::WorldParts;

std::unexpected<Error> damaged(std::string_view part) {
    return fail(ErrorCode::bad_data, "the saved {} are damaged", part);
}

Value columns_of(const Description& description, std::span<const void* const> rows,
                 const Vocabulary& vocabulary) {
    Value::Object columns;
    for (const Field& field : description.fields) {
        Value::List column;
        column.reserve(rows.size());
        for (const void* row : rows) column.push_back(read_field(field, row, vocabulary));
        columns.push_back({field.name, std::move(column)});
    }
    return columns;
}

template <class T, class Tag>
Value slots_of(const Pool<T, Tag>& pool) {
    Value::List slots;
    for (const Handle<Tag> handle : pool.slots()) slots.emplace_back(handle.bits());
    return slots;
}

class Saver {
public:
    explicit Saver(const World& world)
        : world_(world), parts_(WorldParts::of(world)), vocabulary_(world.context().vocabulary()) {}

    [[nodiscard]] Value save() const {
        Value::List clocks;
        for (const auto& clock : parts_.timeline.clocks)
            clocks.push_back(detail::ClockState::describe().read(&clock, vocabulary_));
        Value components = Value::Object();
        for (const auto& store : world_.stores()) {
            if (!store->type().is_bookkeeping()) components.set(store->description().name, table(*store));
        }
        const Vec2 gravity = world_.physics().gravity();

        Value saved;
        saved.set("options", world_.options().read());
        saved.set("ticks", parts_.timeline.ticks);
        saved.set("clocks", std::move(clocks));
        saved.set("random", parts_.random.state());
        saved.set("gravity", Value::List{gravity.x, gravity.y});
        saved.set("variables", parts_.variables.read(vocabulary_));
        saved.set("entities", slots_of(parts_.records()));
        saved.set("components", std::move(components));
        saved.set("bodies", bodies());
        saved.set("springs", springs());
        saved.set("timers", pool(parts_.timers.pool)).set("sequence", parts_.timers.next_sequence());
        saved.set("tweens", pool(parts_.tweens.pool));
        if (world_.map() != nullptr) saved.set("stage", parts_.stage.save());
        return saved;
    }

private:
    [[nodiscard]] Value table(const Description& description, Value::List owners,
                              std::span<const void* const> rows) const {
        Value saved;
        saved.set("owners", std::move(owners));
        saved.set("fields", columns_of(description, rows, vocabulary_));
        return saved;
    }

    [[nodiscard]] Value table(const ComponentStore& store) const {
        Value::List owners;
        std::vector<const void*> rows;
        for (std::uint32_t place = 0; place < store.extent(); ++place) {
            owners.emplace_back(world_.entity_at(store.owners()[place]).bits());
            rows.push_back(store.at(place));
        }
        return table(store.description(), std::move(owners), rows);
    }

    [[nodiscard]] Value bodies() const {
        Value::List owners;
        Value::List shapes;
        std::vector<BodyDef> defs;
        std::vector<const void*> rows;
        defs.reserve(world_.count<BodyLink>());
        world_.each<BodyLink>([&](Entity entity, const BodyLink& link) {
            owners.emplace_back(entity.bits());
            shapes.push_back(Shape(world_.physics().shape(link.id)).to_value());
            rows.push_back(&defs.emplace_back(world_.physics().read(link.id)));
        });
        Value saved = table(BodyDef::description(), std::move(owners), rows);
        saved.set("shapes", std::move(shapes));
        return saved;
    }

    [[nodiscard]] Value springs() const {
        const Physics& physics = world_.physics();
        Value::List ends;
        std::vector<const void*> rows;
        physics.springs().each([&](SpringId, const Spring& spring) {
            ends.emplace_back(Value::List{physics.tag(spring.a), physics.tag(spring.b)});
            rows.push_back(&spring.def);
        });
        return table(SpringDef::description(), std::move(ends), rows);
    }

    template <class T, class Tag>
    [[nodiscard]] Value pool(const Pool<T, Tag>& from) const {
        Value::List owners;
        std::vector<const void*> rows;
        for (std::uint32_t index = 0; index < from.extent(); ++index) {
            if (!from.handle_at(index)) continue;
            owners.emplace_back(from.handle_at(index).bits());
            rows.push_back(&from[index]);
        }
        Value saved = table(T::describe(), std::move(owners), rows);
        saved.set("slots", slots_of(from));
        return saved;
    }

    const World& world_;
    const WorldParts& parts_;
    const Vocabulary& vocabulary_;
};

/// Fills objects from a saved table, by the fields that it shares with today's description.
class TableReader {
public:
    TableReader(const Value& table, const Description& description, Context& context, bool keep_ranges)
        : owners(table["owners"].items()), context_(context), name_(description.name) {
        for (Field field : description.fields) {
            const Value* const column = table["fields"].find(field.name);
            if (column == nullptr) continue;
            // Code may leave a value outside the range that specs are held to, and it must come back as it
            // was.
            if (!keep_ranges) {
                field.options.max = std::numeric_limits<double>::infinity();
                field.options.min = -field.options.max;
            }
            columns_.emplace_back(std::move(field), column->items());
        }
    }

    [[nodiscard]] Result<> fill(std::size_t row, void* object) {
        for (Column& column : columns_) {
            if (row >= column.values.size()) return damaged(name_ + " fields");
            const Result<> written =
                write_field(column.field, object, column.values[row], context_.vocabulary());
            if (!written && !std::exchange(column.warned, true)) {
                context_.log.write(LogLevel::warning, "the saved {}.{} no longer applies: {}", name_,
                                   column.field.name, written.error().what());
            }
        }
        return {};
    }

    std::span<const Value> owners;

private:
    struct Column {
        Field field;
        std::span<const Value> values;
        bool warned = false;
    };

    Context& context_;
    std::string name_;
    std::vector<Column> columns_;
};

template <class Tag>
Handle<Tag> handle_in(const Value& value) {
    return Handle<Tag>::from_bits(static_cast<std::uint64_t>(value.integer().value_or(0)));
}

template <class T, class Tag>
Result<> rebuild_slots(Pool<T, Tag>& pool, const Value& saved) {
    std::vector<Handle<Tag>> slots;
    for (const Value& slot : saved.items()) slots.push_back(handle_in<Tag>(slot));
    return pool.rebuild(slots);
}

class Loader {
public:
    Loader(World& world, const Value& saved)
        : world_(world), parts_(WorldParts::of(world)), context_(world.context()), saved_(saved) {}

    [[nodiscard]] Result<> load() {
        TW_TRY(load_time());
        TW_TRY(parts_.variables.write(saved_["variables"], context_.vocabulary()));
        TW_TRY(rebuild_slots(parts_.records(), saved_["entities"]));

        // Origins come first, because what the save lacks is taken from each entity's recipe.
        ComponentStore& origins = *world_.store(component_id<Origin>);
        TW_TRY(load_store(origins));
        for (const auto& store : world_.stores()) {
            if (store.get() != &origins && !store->type().is_bookkeeping()) TW_TRY(load_store(*store));
        }
        TW_TRY(parts_.check_links());
        parts_.each_mutable<Transform>([](Entity, Transform& transform) { transform.hold(); });
        TW_TRY(load_bodies());
        TW_TRY(load_springs());

        TW_TRY(load_pool(parts_.timers.pool, saved_["timers"]));
        parts_.timers.rebuild(saved_["timers"]["sequence"].integer().value_or(0));
        TW_TRY(load_pool(parts_.tweens.pool, saved_["tweens"]));
        parts_.tweens.rebuild();
        if (world_.map() == nullptr) return {};
        parts_.stage.restore(saved_["stage"]);
        return parts_.stage.spawn_waiting();
    }

private:
    [[nodiscard]] Result<> load_time() {
        const auto clocks = saved_["clocks"].items();
        const auto gravity = saved_["gravity"].items();
        const std::int64_t ticks = saved_["ticks"].integer().value_or(-1);
        if (clocks.size() != parts_.timeline.clocks.size() || gravity.size() != 2 || ticks < 0 ||
            static_cast<double>(ticks) > max_quantity) {
            return damaged("clocks");
        }
        parts_.timeline.ticks = ticks;
        for (std::size_t number = 0; number < clocks.size(); ++number) {
            detail::ClockState& clock = parts_.timeline.clocks[number];
            TW_TRY(detail::ClockState::describe().write(&clock, clocks[number], context_.vocabulary()));
            clock.start = clock.end = clock.now;
            // The next tick must be one tick long, whatever the save says.
            const double expected = clock.base + static_cast<double>(ticks - clock.base_tick) * clock.speed /
                                                     world_.options().tick_rate;
            if (expected != clock.now) return damaged("clocks");
        }
        parts_.random = Random(static_cast<std::uint64_t>(saved_["random"].integer().value_or(0)));
        TW_TRY(world_.physics().set_time(parts_.timeline[Clock::physics].now));
        return world_.physics().set_gravity(
            {gravity[0].number().value_or(0), gravity[1].number().value_or(0)});
    }

    /// The entity's recipe as the game has it today, or null.
    [[nodiscard]] const Recipe* recipe_of(Entity entity) const {
        const Origin* const origin = world_.find<Origin>(entity);
        if (origin == nullptr) return nullptr;
        if (const Recipe* known = context_.recipes.find(origin->recipe)) return known;
        return context_.recipe(std::string(context_.vocabulary().text(origin->recipe))).value_or(nullptr);
    }

    /// Adds the component as the entity's recipe has it. Null if the recipe has none and it is not `needed`.
    [[nodiscard]] Result<std::byte*> add_from_recipe(Entity entity, ComponentStore& store, bool needed) {
        const Recipe* const recipe = recipe_of(entity);
        const Recipe::Part* const part = recipe ? recipe->find(store.description().name) : nullptr;
        if (part == nullptr && !needed) return nullptr;
        TW_LET(bytes, parts_.obtain(entity, store));
        if (part && part->bytes.size() == store.description().size()) std::ranges::copy(part->bytes, bytes);
        return bytes;
    }

    [[nodiscard]] Result<> load_store(ComponentStore& store) {
        const Value* const table = saved_["components"].find(store.description().name);
        if (table == nullptr) {
            // The game has gained this kind of component since.
            Result<> added;
            world_.each<Origin>([&](Entity entity, const Origin&) {
                if (added) added = add_from_recipe(entity, store, false).transform([](std::byte*) {});
            });
            return added;
        }
        TableReader reader(*table, store.description(), context_, store.type().managed);
        for (std::size_t row = 0; row < reader.owners.size(); ++row) {
            const Entity entity = handle_in<EntityTag>(reader.owners[row]);
            if (!world_.alive(entity)) return damaged(store.description().name + " components");
            TW_LET(bytes, add_from_recipe(entity, store, true));
            TW_TRY(reader.fill(row, bytes));
        }
        return {};
    }

    [[nodiscard]] Result<> load_bodies() {
        TableReader reader(saved_["bodies"], BodyDef::description(), context_, true);
        const auto shapes = saved_["bodies"]["shapes"].items();
        for (std::size_t row = 0; row < reader.owners.size(); ++row) {
            const Entity entity = handle_in<EntityTag>(reader.owners[row]);
            if (row >= shapes.size() || !world_.alive(entity) || world_.body(entity))
                return damaged("bodies");
            const Recipe* const recipe = recipe_of(entity);
            BodyDef def = recipe && recipe->body ? *recipe->body : BodyDef();
            TW_TRY(reader.fill(row, &def));
            TW_LET(shape, Shape::from_value(shapes[row]));
            TW_TRY(parts_.link_body(entity, def, shape));
        }
        return {};
    }

    [[nodiscard]] Result<> load_springs() {
        TableReader reader(saved_["springs"], SpringDef::description(), context_, true);
        for (std::size_t row = 0; row < reader.owners.size(); ++row) {
            const auto ends = reader.owners[row].items();
            if (ends.size() != 2) return damaged("springs");
            SpringDef def;
            TW_TRY(reader.fill(row, &def));
            TW_TRY(world_.spring(handle_in<EntityTag>(ends[0]), handle_in<EntityTag>(ends[1]), def));
        }
        return {};
    }

    template <class T, class Tag>
    [[nodiscard]] Result<> load_pool(Pool<T, Tag>& pool, const Value& saved) {
        const Description description = T::describe();
        TW_TRY(rebuild_slots(pool, saved["slots"]));
        TableReader reader(saved, description, context_, true);
        for (std::size_t row = 0; row < reader.owners.size(); ++row) {
            T* const object = pool.find(handle_in<Tag>(reader.owners[row]));
            if (object == nullptr) return damaged(description.name + "s");
            TW_TRY(reader.fill(row, object));
        }
        return {};
    }

    World& world_;
    WorldParts& parts_;
    Context& context_;
    const Value& saved_;
};

}  // namespace

Result<Value> World::save() const {
    TW_TRY(require_idle("be saved"));
    int anonymous = 0;
    each_callback([&](const auto&) { ++anonymous; });
    if (anonymous > 0) {
        return fail(
            ErrorCode::unsupported,
            "the world holds {} timers or listeners with anonymous callbacks, which cannot be saved; "
            "post messages by topic instead, and receive them in a named behaviour or through the context",
            anonymous);
    }
    return Saver(*this).save();
}

Result<std::unique_ptr<World>> World::load(std::shared_ptr<Context> context, const Value& saved) {
    WorldOptions options;
    TW_TRY(options.write(saved["options"]));
    if (!context) return fail(ErrorCode::invalid_argument, "a world needs a context");
    const std::vector<std::string> known = detail::limit_names(*context);
    std::erase_if(options.limits,
                  [&](const auto& limit) { return !std::ranges::contains(known, limit.first); });
    TW_LET(world, WorldParts::make_empty(std::move(context), std::move(options)));
    TW_TRY(Loader(*world, saved).load());
    world->each_entity([&](Entity entity) { world->records_[entity.index].serial = ++world->births_; });
    return std::move(world);
}

}  // namespace tw
