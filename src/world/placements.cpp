#include "placements.hpp"

#include <set>

namespace tw::detail {
namespace {

Error located(Error error, const Map& map, std::uint32_t line) {
    return std::move(error).at_line(map.file, line);
}

Description stage_description() {
    return describe<StageSettings>("map")
        .field("stream_margin", &StageSettings::stream_margin, {.min = 0, .max = max_quantity})
        .field("stream_budget", &StageSettings::stream_budget, {.min = 1})
        .field("depth_scale_top", &StageSettings::depth_scale_top, {.min = 0})
        .field("depth_scale_bottom", &StageSettings::depth_scale_bottom, {.min = 0})
        .field("y_sort", &StageSettings::y_sort)
        .field("music", &StageSettings::music, {.refers = "sound"});
}

Result<> apply_map_property(const Member& property, const Context& context, WorldOptions& options) {
    const auto& [key, value] = property;
    if (key == "gravity_x" || key == "gravity_y" || (key == "gravity" && !value.object())) {
        if (!value.number())
            return fail(ErrorCode::bad_data, "'{}' must be a number, not {}", key, value.summary());
        (key == "gravity_x" ? options.gravity.x : options.gravity.y) = *value.number();
    } else if (key == "gravity") {
        // Tiled leaves out the members of a class that are zero.
        options.gravity = {value["x"].number().value_or(0), value["y"].number().value_or(0)};
    } else if (key == "physics" || key == "partitioner") {
        TW_TRY(options.write(Value::Object{property}));
        if (key == "physics") TW_TRY(context.physics.backends.require(options.physics));
        if (key == "partitioner") TW_TRY(context.physics.partitioners.require(options.partitioner));
    }
    return {};
}

/// The object's own outline, around its centre.
Shape shape_of(const MapObject& object) {
    const Vec2 size = object.box.size();
    const bool square_on = dot(object.transform.x_axis, object.transform.y_axis) == 0 || object.angle != 0;
    if (object.shape == ObjectShape::point) return {};
    if (square_on && (object.shape == ObjectShape::rectangle || object.shape == ObjectShape::tile))
        return Box{size.x, size.y};
    if (square_on && object.shape == ObjectShape::ellipse && size.x == size.y) return Circle{size.x / 2};

    std::vector<Vec2> points = object.outline();
    for (Vec2& point : points) point = rotated(point - object.center(), -object.angle);
    if (object.shape == ObjectShape::polyline) return Polyline{std::move(points)};
    return Polygon{std::move(points)};
}

/// Turns one object into a placement.
class ObjectReader {
public:
    ObjectReader(const Map& map, Context& context, Placement& placement)
        : map_(map), context_(context), placement_(placement), recipe_(placement.recipe) {}

    Result<> read(std::int32_t layer_offset) {
        const MapObject& object = *placement_.object;
        Problems problems;
        const auto check = [&](Result<> result) {
            if (result) return;
            problems.add(located(std::move(result).error(), map_, object.line)
                             .during("placing the '{}' with id {}", object.class_name, object.id));
        };
        // Whatever carries a camera must be there for anything to be near one.
        placement_.pinned = recipe_.find("camera") != nullptr;
        check(take_appearance(object, layer_offset));
        for (const Member& property : object.properties.members()) check(override_with(property));
        for (const Recipe::Part& each : recipe_.components) {
            const ComponentType* const type = context_.components().find(each.type);
            if (type && type->description.check) check(type->description.check(each.bytes.data()));
        }
        return problems.result();
    }

private:
    template <Component T>
    T& part() {
        static constexpr T defaults{};
        return *reinterpret_cast<T*>(
            recipe_.obtain(component_id<T>, std::as_bytes(std::span(&defaults, 1))).bytes.data());
    }

    Result<> take_appearance(const MapObject& object, std::int32_t layer_offset) {
        part<Origin>().recipe = object.class_name;
        if (!object.name.empty()) {
            TW_LET(name, context_.vocabulary().intern(object.name));
            part<Named>().name = name;
        }

        const Tile* const tile = map_.tile(object.tile);
        const bool is_actor = recipe_.find(component_id<Actor>) != nullptr;
        if (tile || is_actor || recipe_.find(component_id<Visual>)) {
            auto& visual = part<Visual>();
            visual.layer += layer_offset;
            visual.visible = visual.visible && object.visible;
            visual.opacity *= object.opacity;
            if (tile && !is_actor && !visual.sprite && !tile->source.empty()) {
                visual.tile = object.tile.bits;
                const Vec2 stretch{object.box.width / tile->source.width,
                                   object.box.height / tile->source.height};
                recipe_.transform.scale = scaled(recipe_.transform.scale, stretch);
            }
        }

        if (recipe_.body && !recipe_.shape) recipe_.shape = shape_of(object);
        return recipe_.shape.validate();
    }

    Result<> override_with(const Member& property) {
        const auto& [key, value] = property;
        if (key == "stream" && value.boolean()) {
            placement_.pinned = !*value.boolean();
            return {};
        }
        if (const std::size_t dot_at = key.find('.'); dot_at != std::string::npos) {
            const std::string component = key.substr(0, dot_at);
            if (!context_.components().find(component))
                return refuse_if_near("component", component, context_.components().names());
            return set(component, key.substr(dot_at + 1), value);
        }
        if (value.object() && context_.components().find(key)) {
            Problems problems;
            problems.check(bytes_of(key));
            for (const Member& member : value.members()) problems.check(set(key, member.key, member.value));
            return problems.result();
        }
        return set_bare(key, value);
    }

    /// Sets the one field of the recipe's components that has this name.
    Result<> set_bare(const std::string& key, const Value& value) {
        std::vector<const Description*> descriptions;
        if (recipe_.body || recipe_.shape) descriptions.push_back(&BodyDef::description());
        for (const Recipe::Part& each : recipe_.components) {
            if (const ComponentType* type = context_.components().find(each.type))
                descriptions.push_back(&type->description);
        }
        std::vector<std::string> fields;
        std::vector<const Description*> owners;
        for (const Description* description : descriptions) {
            for (const Field& field : description->fields) {
                if (field.options.internal) continue;
                fields.push_back(field.name);
                if (field.name == key) owners.push_back(description);
            }
        }
        if (owners.empty()) return refuse_if_near("field", key, fields);
        // A word that the recipe's own components have means theirs, not that of the stock body or visual.
        const auto is_stock = [](const Description* each) {
            return each->name == BodyLink::component_name || each->name == Visual::component_name;
        };
        if (!std::ranges::all_of(owners, is_stock)) std::erase_if(owners, is_stock);
        if (owners.size() > 1) {
            return fail(ErrorCode::bad_data, "'{0}' is ambiguous; write '{1}.{0}' or '{2}.{0}'", key,
                        owners[0]->name, owners[1]->name);
        }
        return set(owners.front()->name, key, value);
    }

    /// A game may keep properties of its own on an object, so only a likely misspelling is a mistake.
    static Result<> refuse_if_near(std::string_view kind, std::string_view word,
                                   std::span<const std::string> known) {
        if (did_you_mean(word, known).empty()) return {};
        return fail(unknown_name(kind, word, known));
    }

    Result<void*> bytes_of(std::string_view component) {
        if (component == Transform::component_name) return &recipe_.transform;
        if (component == BodyLink::component_name)
            return recipe_.body ? &*recipe_.body : &recipe_.body.emplace();
        const ComponentType& type = *context_.components().find(component);
        if (type.managed)
            return fail(ErrorCode::bad_data, "the engine keeps '{}' itself; a map cannot give it", component);
        return recipe_.obtain(component, type.description.defaults).bytes.data();
    }

    Result<> set(std::string_view component, std::string_view name, const Value& value) {
        TW_LET(description, context_.description(component));
        TW_LET(field, description->require(name));
        TW_LET(bytes, bytes_of(component));
        if (field->type == FieldType::entity) return link(component, *field, value);
        const bool is_vector = field->type == FieldType::vec2 || field->type == FieldType::vec2i;
        if (!is_vector || !value.object()) return write_field(*field, bytes, value, context_.vocabulary());

        // Tiled saves only the members of a class that were changed.
        const Value old = read_field(*field, bytes, context_.vocabulary());
        Value whole = Value::Object{{"x", old.items()[0]}, {"y", old.items()[1]}};
        for (const Member& axis : value.members()) whole.set(axis.key, axis.value);
        return write_field(*field, bytes, whole, context_.vocabulary());
    }

    Result<> link(std::string_view component, const Field& field, const Value& value) {
        const auto id = value.integer();
        if (!id || !std::in_range<std::uint32_t>(*id)) {
            return fail(ErrorCode::bad_data, "'{}' must be an object property, not {}", field.name,
                        value.summary());
        }
        if (*id != 0) placement_.links.push_back({component, field.offset, static_cast<std::uint32_t>(*id)});
        return {};
    }

    const Map& map_;
    Context& context_;
    Placement& placement_;
    Recipe& recipe_;
};

bool resembles_recipe(std::string_view name, const Context& context) {
    return !did_you_mean(name, context.recipes.names()).empty() ||
           !did_you_mean(name, context.assets.documents("recipe").names()).empty();
}

/// Checks that links lead to placements, and keeps both of their ends from being streamed.
void check_links(const Map& map, std::vector<Placement>& placements, Problems& problems) {
    std::map<std::uint32_t, Placement*> by_id;
    for (Placement& placement : placements) {
        const MapObject& object = *placement.object;
        if (!by_id.emplace(object.id, &placement).second) {
            problems.add(located(make_error(ErrorCode::bad_data, "two objects have the id {}", object.id),
                                 map, object.line));
        }
    }
    for (Placement& placement : placements) {
        for (const Placement::Link& link : placement.links) {
            const auto target = by_id.find(link.object);
            if (target == by_id.end()) {
                problems.add(located(
                    make_error(
                        ErrorCode::bad_data,
                        "object {} refers to object {}, which is missing or whose class is not a recipe",
                        placement.object->id, link.object),
                    map, placement.object->line));
                continue;
            }
            placement.pinned = true;
            target->second->pinned = true;
        }
    }
}

}  // namespace

Result<> apply_map_properties(const Map& map, const Context& context, WorldOptions& options) {
    Problems problems;
    for (const Member& property : map.properties.members()) {
        Result<> applied = apply_map_property(property, context, options);
        if (!applied) problems.add(located(std::move(applied).error(), map, property.value.line));
    }
    return problems.result();
}

Result<StagePlan> plan_stage(const Map& map, Context& context) {
    StagePlan plan{.base_layer = static_cast<std::uint32_t>(map.layers.size())};
    Problems problems;

    const Description settings = stage_description();
    Value::Object known;
    std::ranges::copy_if(map.properties.members(), std::back_inserter(known),
                         [&](const Member& each) { return settings.find(each.key) != nullptr; });
    problems.check(settings.write(&plan.settings, known, context.vocabulary(), map.file));

    std::set<std::string_view> plain_classes{""};
    for (const MapObject& object : map.objects) {
        if (plain_classes.contains(object.class_name)) continue;
        Result<const Recipe*> recipe = context.recipe(object.class_name);
        if (!recipe) {
            // A class may mean something else to the game, so only a likely misspelling is a mistake.
            if (!context.has_recipe(object.class_name) && !resembles_recipe(object.class_name, context)) {
                plain_classes.insert(object.class_name);
            } else {
                problems.add(located(std::move(recipe).error(), map, object.line));
            }
            continue;
        }
        plan.base_layer = std::min(plan.base_layer, object.layer);
        Placement& placement = plan.placements.emplace_back(&object, **recipe);
        const auto layers_above = static_cast<std::int32_t>(object.layer - plan.base_layer);
        problems.check(ObjectReader(map, context, placement).read(layers_above * map_layer_spacing));
    }
    check_links(map, plan.placements, problems);
    TW_TRY(problems.result());
    return plan;
}

}  // namespace tw::detail
