// A world as a value keyed by names. Each kind of component is a table: its owners, and a column for each
// field.
#include <tickwork/core/table.hpp>

#include "world_parts.hpp"

namespace tw {
namespace {

using detail::WorldParts;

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
        std::vector<BodyId> linked;
        world_.each<BodyLink>([&](Entity, const BodyLink& link) { linked.push_back(link.id); });

        Value saved;
        saved.set("options", world_.options().read());
        saved.set("ticks", parts_.timeline.ticks);
        saved.set("clocks", std::move(clocks));
        saved.set("random", parts_.random.state());
        saved.set("variables", parts_.variables.read(vocabulary_));
        saved.set("entities", write_handles(parts_.records().slots()));
        saved.set("components", std::move(components));
        saved.set("physics", world_.physics().save(vocabulary_));
        saved.set("bodies", write_handles(linked));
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
        saved.set("fields", write_table(description, rows, vocabulary_));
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
        saved.set("slots", write_handles(from.slots()));
        return saved;
    }

    const World& world_;
    const WorldParts& parts_;
    const Vocabulary& vocabulary_;
};

/// Fills objects from a saved table. A value that today's description refuses is left out, with a warning.
template <class Tag>
class LenientReader {
public:
    LenientReader(const Value& table, const Description& description, Context& context, bool keep_ranges)
        : owners(read_handles<Tag>(table["owners"])),
          context_(context),
          name_(description.name),
          table_(description, table["fields"]),
          warned_(table_.columns.size()) {
        if (keep_ranges) return;
        // Code may leave a value outside the range that specs are held to, and it must come back as it was.
        for (TableReader::Column& column : table_.columns) {
            // The engine keeps its own counters in range, and relies on that.
            if (column.field.options.internal) continue;
            column.field.options.max = std::numeric_limits<double>::infinity();
            column.field.options.min = -column.field.options.max;
        }
    }

    [[nodiscard]] Result<> check() const { return table_.expect_rows(owners.size()); }

    void fill(std::size_t row, void* object) {
        for (std::size_t number = 0; number < table_.columns.size(); ++number) {
            const auto& [field, values] = table_.columns[number];
            const Result<> written = write_field(field, object, values[row], context_.vocabulary());
            if (written || warned_[number]) continue;
            warned_[number] = true;
            context_.log.write(LogLevel::warning, "the saved {}.{} no longer applies: {}", name_, field.name,
                               written.error().what());
        }
    }

    std::vector<Handle<Tag>> owners;

private:
    Context& context_;
    std::string name_;
    TableReader table_;
    std::vector<bool> warned_;
};

class Loader {
public:
    Loader(World& world, const Value& saved)
        : world_(world), parts_(WorldParts::of(world)), context_(world.context()), saved_(saved) {}

    [[nodiscard]] Result<> load() {
        TW_TRY(load_time());
        TW_TRY(parts_.variables.write(saved_["variables"], context_.vocabulary()));
        TW_TRY(parts_.records().rebuild(read_handles<EntityTag>(saved_["entities"])));

        // Origins come first, because what the save lacks is taken from each entity's recipe.
        ComponentStore& origins = *world_.store(component_id<Origin>);
        TW_TRY(load_store(origins));
        for (const auto& store : world_.stores()) {
            if (store.get() != &origins && !store->type().is_bookkeeping()) TW_TRY(load_store(*store));
        }
        TW_TRY(parts_.check_links());
        parts_.each_mutable<Transform>([](Entity, Transform& transform) { transform.hold(); });
        // Tiles are edited first, since that would wake the bodies on them.
        if (world_.map() != nullptr) parts_.stage.restore(saved_["stage"]);
        TW_TRY(load_bodies());

        TW_TRY(load_pool(parts_.timers.pool, saved_["timers"]));
        parts_.timers.rebuild(saved_["timers"]["sequence"].integer().value_or(0));
        TW_TRY(load_pool(parts_.tweens.pool, saved_["tweens"]));
        parts_.tweens.rebuild();
        if (world_.map() == nullptr) return {};
        return parts_.stage.spawn_waiting();
    }

private:
    [[nodiscard]] Result<> load_time() {
        const auto clocks = saved_["clocks"].items();
        const std::int64_t ticks = saved_["ticks"].integer().value_or(-1);
        if (clocks.size() != parts_.timeline.clocks.size() || ticks < 0 ||
            static_cast<double>(ticks) > max_quantity) {
            return damaged_save("clocks");
        }
        parts_.timeline.ticks = ticks;
        for (std::size_t number = 0; number < clocks.size(); ++number) {
            detail::ClockState& clock = parts_.timeline.clocks[number];
            TW_TRY(detail::ClockState::describe().write(&clock, clocks[number], context_.vocabulary()));
            clock.start = clock.end = clock.now;
            // The next tick must be one tick long, whatever the save says.
            const double expected = clock.base + static_cast<double>(ticks - clock.base_tick) * clock.speed /
                                                     world_.options().tick_rate;
            if (expected != clock.now) return damaged_save("clocks");
        }
        parts_.random = Random(static_cast<std::uint64_t>(saved_["random"].integer().value_or(0)));
        return {};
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
        LenientReader<EntityTag> reader(*table, store.description(), context_, store.type().managed);
        TW_TRY(reader.check());
        for (std::size_t row = 0; row < reader.owners.size(); ++row) {
            if (!world_.alive(reader.owners[row]))
                return damaged_save(store.description().name + " components");
            TW_LET(bytes, add_from_recipe(reader.owners[row], store, true));
            reader.fill(row, bytes);
        }
        return {};
    }

    [[nodiscard]] Result<> load_bodies() {
        Physics& physics = world_.physics();
        TW_TRY(physics.load(saved_["physics"], parts_.timeline[Clock::physics].now, context_.vocabulary()));
        for (const BodyId body : read_handles<BodyTag>(saved_["bodies"])) {
            const Entity entity = World::entity_of(physics.tag(body));
            if (!world_.alive(entity) || world_.body(entity)) return damaged_save("bodies");
            TW_TRY(parts_.link_body(entity, body));
        }
        return {};
    }

    template <class T, class Tag>
    [[nodiscard]] Result<> load_pool(Pool<T, Tag>& pool, const Value& saved) {
        const Description description = T::describe();
        TW_TRY(pool.rebuild(read_handles<Tag>(saved["slots"])));
        LenientReader<Tag> reader(saved, description, context_, true);
        TW_TRY(reader.check());
        for (std::size_t row = 0; row < reader.owners.size(); ++row) {
            T* const object = pool.find(reader.owners[row]);
            if (object == nullptr) return damaged_save(description.name + "s");
            reader.fill(row, object);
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
