#include <tickwork/app/schemas.hpp>
#include <tickwork/world/context.hpp>
#include <tickwork/world/world_options.hpp>

namespace tw {
namespace {

using List = Value::List;
using Object = Value::Object;

constexpr std::string_view vector_type = "vector";

/// A recipe may have a component's name, and Tiled keeps all types in one list.
std::string type_of_component(std::string_view component) {
    return std::format("{} component", component);
}

Value member(std::string_view name, std::string_view type, Value value, std::string_view custom_type = {}) {
    Value result = Object{{"name", name}, {"type", type}, {"value", std::move(value)}};
    if (!custom_type.empty()) result.set("propertyType", custom_type);
    return result;
}

class TypeWriter {
public:
    explicit TypeWriter(Context& context) : context_(context) {}

    Value write() && {
        add_class(vector_type, {"property"}, {member("x", "float", 0), member("y", "float", 0)});
        add_map_class();
        for (const std::string& name : context_.components().names()) {
            if (context_.components().find(name)->managed && name != BodyLink::component_name) continue;
            const Description& description = *context_.description(name).value();
            add_class(type_of_component(name), {"property"},
                      members_of(description, description.defaults.data()));
        }
        for (const std::string& name : context_.recipes.names())
            add_recipe(name, *context_.recipes.find(name));
        return std::move(types_);
    }

private:
    /// Does nothing if the name is taken.
    void add(std::string_view name, std::string_view kind, Object rest) {
        if (std::ranges::contains(types_, Value(name), [](const Value& type) { return type["name"]; }))
            return;
        rest.insert(rest.begin(), {{"id", types_.size() + 1}, {"name", name}, {"type", kind}});
        types_.emplace_back(std::move(rest));
    }

    void add_class(std::string_view name, List uses, List members) {
        add(name, "class",
            {{"color", "#ffa0a0a4"},
             {"drawFill", true},
             {"useAs", std::move(uses)},
             {"members", std::move(members)}});
    }

    std::string add_enum(std::string name, std::span<const std::string> values, bool as_flags) {
        add(name, "enum",
            {{"storageType", "string"},
             {"values", List(values.begin(), values.end())},
             {"valuesAsFlags", as_flags}});
        return name;
    }

    void add_map_class() {
        const auto choice = [&](const std::string& name, std::span<const std::string> names,
                                std::string_view usual) {
            return member(name, "string", usual, add_enum("map." + name, names, false));
        };
        const WorldOptions usual;
        add_class("tickwork map", {"map"},
                  {choice("physics", context_.physics.backends.names(), usual.physics),
                   choice("partitioner", context_.physics.partitioners.names(), usual.partitioner),
                   member("gravity", "class", Object(), vector_type)});
    }

    /// Each component is a member whose values are the recipe's, so Tiled shows what an object would get.
    void add_recipe(std::string_view name, const Recipe& recipe) {
        List members;
        const auto add_part = [&](const Description& description, const void* bytes) {
            Value values = Object();
            for (const Value& each : members_of(description, bytes))
                values.set(*each["name"].text(), each["value"]);
            members.push_back(
                member(description.name, "class", std::move(values), type_of_component(description.name)));
        };
        if (const BodyDef body = recipe.body.value_or(BodyDef{}); recipe.body || recipe.shape)
            add_part(BodyDef::description(), &body);
        for (const Recipe::Part& part : recipe.components) {
            if (const ComponentType* type = context_.components().find(part.type))
                add_part(type->description, part.bytes.data());
        }
        add_class(name, {"object", "tile"}, std::move(members));
    }

    List members_of(const Description& description, const void* object) {
        List members;
        for (const Field& field : description.fields) {
            // An object is placed by dragging it.
            const bool is_pose = description.name == BodyLink::component_name &&
                                 (field.name == "position" || field.name == "angle");
            if (!field.options.internal && !is_pose) members.push_back(member_of(description, field, object));
        }
        return members;
    }

    Value member_of(const Description& owner, const Field& field, const void* object) {
        const Value value = read_field(field, object, context_.vocabulary());
        switch (field.type) {
            case FieldType::boolean: return member(field.name, "bool", value);
            case FieldType::int32:
            case FieldType::uint32:
            case FieldType::int64: return member(field.name, "int", value);
            case FieldType::float32:
            case FieldType::float64:
            case FieldType::fixed: return member(field.name, "float", value);
            case FieldType::vec2:
            case FieldType::vec2i:
                return member(field.name, "class", Object{{"x", value.items()[0]}, {"y", value.items()[1]}},
                              vector_type);
            case FieldType::color: {
                const Color color = Color::parse(*value.text()).value();
                return member(field.name, "color",
                              std::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b));
            }
            case FieldType::name:
            case FieldType::text: return member(field.name, "string", value.text() ? value : "");
            case FieldType::entity: return member(field.name, "object", 0);
            case FieldType::choice:
                if (!value.text()) return member(field.name, "int", value);
                return member(field.name, "string", value,
                              add_enum(owner.name + '.' + field.name, field.options.choices, false));
            case FieldType::flags: return flags_member(field, value);
        }
        std::unreachable();
    }

    Value flags_member(const Field& field, const Value& set) {
        const std::span<const std::string> names = context_.vocabulary().flags(field.options.refers);
        std::string joined;
        for (const std::string& name : names) {
            if (set != Value(List{"all"}) && !std::ranges::contains(set.items(), Value(name))) continue;
            joined += (joined.empty() ? "" : ",") + name;
        }
        return member(field.name, "string", joined, add_enum(field.options.refers + " flags", names, true));
    }

    Context& context_;
    List types_;
};

}  // namespace

Value tiled_types(Context& context) {
    return TypeWriter(context).write();
}

}  // namespace tw
