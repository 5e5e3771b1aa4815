#include <tickwork/app/schemas.hpp>
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/json.hpp>
#include <tickwork/audio/sound.hpp>
#include <tickwork/audio/synth.hpp>
#include <tickwork/game/game.hpp>
#include <tickwork/input/controls.hpp>
#include <tickwork/kit/particles.hpp>

#include <limits>

#include "schema_texts.hpp"

namespace tw {
namespace {

using List = Value::List;
using Object = Value::Object;

List list_of(std::span<const std::string> words) {
    return {words.begin(), words.end()};
}

Value reference(std::string_view definition, std::string_view doc) {
    return Object{{"$ref", std::format("#/definitions/{}", definition)}, {"description", doc}};
}

Value closed_object(Value properties) {
    return Object{{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
}

Value number_schema(const Field& field, std::string_view type) {
    constexpr double unbounded = std::numeric_limits<double>::max();
    Value schema = Object{{"type", type}};
    const double least =
        field.type == FieldType::uint32 ? std::max(field.options.min, 0.0) : field.options.min;
    if (least > -unbounded) schema.set("minimum", least);
    if (field.options.max < unbounded) schema.set("maximum", field.options.max);
    return schema;
}

Value vector_schema(const Field& field, std::string_view type) {
    const Value axis = number_schema(field, type);
    Value schema = closed_object(Object{{"x", axis}, {"y", axis}});
    schema.set("type", List{"array", "object"});
    schema.set("required", List{"x", "y"});
    schema.set("items", axis);
    schema.set("minItems", 2);
    schema.set("maxItems", 2);
    return schema;
}

class SchemaWriter {
public:
    explicit SchemaWriter(Context& context) : context_(context) {}

    /// The schema of one kind of spec: its outline from `text`, over the definitions that it can refer to.
    Value document(std::string_view text, std::initializer_list<Member> definitions) const {
        Value schema = Object{{"$schema", "http://json-schema.org/draft-07/schema#"}};
        const Value outline = parse_json(text).value();
        for (const Member& member : outline.members()) schema.set(member.key, member.value);
        Value all = schema["definitions"];
        for (const Member& member : definitions) all.set(member.key, member.value);
        if (all.object()) schema.set("definitions", std::move(all));
        return schema;
    }

    Value properties(const Description& description) const {
        Value all = Object();
        for (const Field& field : description.fields) {
            if (field.options.internal) continue;
            Value schema = field_schema(field);
            if (!field.options.doc.empty()) schema.set("description", field.options.doc);
            const Value initial = read_field(field, description.defaults.data(), context_.vocabulary());
            if (!initial.object()) schema.set("default", initial);
            all.set(field.name, std::move(schema));
        }
        return all;
    }

    Value components() const {
        Value all = Object();
        for (const std::string& name : context_.components().names()) {
            const bool is_body = name == BodyLink::component_name;
            if (context_.components().find(name)->managed && !is_body && name != Transform::component_name)
                continue;
            const Description& description = *context_.description(name).value();
            Value fields = properties(description);
            if (is_body) {
                std::erase_if(*fields.object(), [](const Member& each) {
                    return each.key == "position" || each.key == "angle";
                });
                fields.set("shape", reference("shape", "What collides. Without one it touches nothing."));
            }
            Value schema = closed_object(std::move(fields));
            schema.set("type", List{"object", "null"});
            if (!description.doc.empty()) schema.set("description", description.doc);
            all.set(name, std::move(schema));
        }
        return closed_object(std::move(all));
    }

    /// Any text is allowed, since more may be added before the schema is next written.
    Value name(std::string_view kind) const {
        std::vector<std::string> known;
        const auto add = [&](std::span<const std::string> names) {
            known.insert(known.end(), names.begin(), names.end());
        };
        add(context_.assets.documents(kind).names());
        if (kind == "sprite") add(context_.assets.sprites().names());
        if (kind == "recipe") add(context_.recipes.names());
        if (kind == "behaviour") add(context_.behaviours.names());
        if (kind == "state") add(context_.states.names());
        if (kind == "map") add(context_.assets.map_files());
        std::ranges::sort(known);
        known.erase(std::ranges::unique(known).begin(), known.end());
        Value schema = Object{{"type", List{"string", "null"}}};
        if (!known.empty()) schema.set("examples", list_of(known));
        return schema;
    }

    Value flags(std::string_view set) const {
        const Value word =
            Object{{"type", "string"}, {"examples", list_of(context_.vocabulary().flags(set))}};
        return Object{{"type", List{"array", "string"}}, {"items", word}};
    }

private:
    Value field_schema(const Field& field) const {
        switch (field.type) {
            case FieldType::boolean: return Object{{"type", "boolean"}};
            case FieldType::int32:
            case FieldType::uint32:
            case FieldType::int64: return number_schema(field, "integer");
            case FieldType::float32:
            case FieldType::float64:
            case FieldType::fixed: return number_schema(field, "number");
            case FieldType::vec2: return vector_schema(field, "number");
            case FieldType::vec2i: return vector_schema(field, "integer");
            case FieldType::color: return parse_json(detail::color_schema).value();
            case FieldType::name: return name(field.options.refers);
            case FieldType::entity: return Object{{"type", List{"integer", "null"}}};
            case FieldType::choice:
                if (field.options.choices.empty()) return number_schema(field, "integer");
                return Object{{"enum", list_of(field.options.choices)}};
            case FieldType::flags: return flags(field.options.refers);
            case FieldType::text: return Object{{"type", "string"}, {"maxLength", field.size}};
        }
        std::unreachable();
    }

    Context& context_;
};

/// Adds described fields to those that an outline lists.
Value with_properties(Value schema, const Value& fields) {
    Value all = schema["properties"];
    for (const Member& member : fields.members()) all.set(member.key, member.value);
    schema.set("properties", std::move(all));
    return schema;
}

Value sound_document(const SchemaWriter& writer) {
    const Value patch = writer.properties(SynthPatch::describe());
    const Value track =
        with_properties(closed_object(Object{{"notes", reference("notes", "What the track plays.")}}), patch);
    return with_properties(with_properties(writer.document(detail::sound_schema, {{"track", track}}), patch),
                           writer.properties(SoundOptions::describe()));
}

Value emitter_document(const SchemaWriter& writer) {
    Value fields = writer.properties(EmitterSpec::describe());
    // A range may be written as one number.
    for (const std::string_view range : {"life", "speed", "spin", "scale", "opacity"}) {
        fields.set(range, fields[range]).set("type", List{"array", "object", "number"});
    }
    return with_properties(writer.document(detail::emitter_schema, {}), fields);
}

}  // namespace

Value json_schemas(Context& context) {
    const SchemaWriter writer(context);
    const Value control = Object{{"type", "string"}, {"examples", list_of(Control::names())}};
    const Value controls = writer.document(detail::controls_schema, {{"control", control}});

    Value game = writer.document(detail::game_schema, {{"recipe", writer.name("recipe")},
                                                       {"map", writer.name("map")},
                                                       {"color", parse_json(detail::color_schema).value()},
                                                       {"controls", closed_object(controls["properties"])}});
    Value definitions = game["definitions"];
    for (const Member& member : controls["definitions"].members()) definitions.set(member.key, member.value);
    game.set("definitions", std::move(definitions));

    return Object{
        {"game", with_properties(std::move(game), writer.properties(GameSettings::describe()))},
        {"recipe", writer.document(detail::recipe_schema,
                                   {{"name", writer.name("recipe")}, {"components", writer.components()}})},
        {"sprite", writer.document(detail::sprite_schema, {})},
        {"character", writer.document(detail::character_schema,
                                      {{"sprite", writer.name("sprite")}, {"flags", writer.flags("state")}})},
        {"controls", controls},
        {"sound", sound_document(writer)},
        {"emitter", emitter_document(writer)},
        {"mesh", writer.document(detail::mesh_schema, {})},
        {"font", writer.document(detail::font_schema, {})},
    };
}

Result<> write_schemas(Game& game, const std::filesystem::path& folder) {
    // Whoever has mistakes in their files needs the schemas most; `check_game` lists those.
    std::ignore = game.start();
    std::ignore = game.context().assets.load_all();

    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        return fail(ErrorCode::io, "cannot make the folder '{}': {}", folder.string(), error.message());
    const Value schemas = json_schemas(game.context());
    for (const auto& [kind, schema] : schemas.members())
        TW_TRY(write_file(folder / (kind + ".schema.json"), to_json(schema)));
    return write_file(folder / "propertytypes.json", to_json(tiled_types(game.context())));
}

}  // namespace tw
