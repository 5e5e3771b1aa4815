#include "tiled/properties.hpp"

#include <charconv>
#include <limits>

namespace tw::detail {
namespace {

constexpr std::size_t max_properties = 1024;
constexpr NumberRange any_number{std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};
constexpr NumberRange exact_integers{-0x1p53, 0x1p53};
constexpr std::size_t opaque_digits = 6;
constexpr std::size_t translucent_digits = 8;

std::optional<Color> parse_tiled_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != opaque_digits && text.size() != translucent_digits) return std::nullopt;
    std::uint32_t bits = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, bits, 16).ptr != end) return std::nullopt;
    Color color = Color::rgb(bits);
    if (text.size() == translucent_digits) color.a = static_cast<std::uint8_t>(bits >> 24);
    return color;
}

Value typed_value(const Node& property);

/// JSON stores a class's members without their types, so a colour is known only by its look.
Value untyped_value(const Node& node) {
    const Value& value = node.value();
    Value result;
    if (value.object()) {
        result = Value::Object();
        for (const Node member : node.members())
            result.object()->emplace_back(std::string(member.key()), untyped_value(member));
    } else if (value.list()) {
        result = Value::List();
        for (const Node item : node.items())
            result.list()->push_back(item["type"] ? typed_value(item) : untyped_value(item));
    } else {
        const bool marked =
            value.text() && value.text()->starts_with('#') && value.text()->size() > translucent_digits;
        const auto color = marked ? parse_tiled_color(*value.text()) : std::nullopt;
        result = color ? Value(to_string(*color)) : value;
    }
    result.line = node.line();
    return result;
}

Value class_value(const Node& property) {
    Value members = property["value"].value().object() ? untyped_value(property["value"])
                                                       : read_properties(property["properties"]);
    return members.object() ? members : Value::Object();
}

Value list_value(const Node& property) {
    Value::List items;
    for (const Node item : property["value"].items()) items.push_back(typed_value(item));
    return items;
}

Value bare_value(const Node& property) {
    enum class Type : std::uint8_t { string, integer, real, flag, color, file, object, members, list };
    const Node value = property["value"];
    switch (static_cast<Type>(property["type"].choice(
        {"string", "int", "float", "bool", "color", "file", "object", "class", "list"}))) {
        case Type::string: return value ? value.value() : "";
        case Type::integer:
        case Type::object: return value.wide_integer(0, exact_integers);
        case Type::real: return value.number(0, any_number);
        case Type::flag: return value.flag();
        case Type::color: return to_string(read_tiled_color(value).value_or(transparent));
        case Type::file: return value.text().empty() ? "" : value.path();
        case Type::members: return class_value(property);
        case Type::list: return list_value(property);
    }
    std::unreachable();
}

Value typed_value(const Node& property) {
    Value value = bare_value(property);
    value.line = property.line();
    return value;
}

}  // namespace

std::optional<Color> read_tiled_color(const Node& node) {
    const std::string_view text = node.text();
    const auto color = parse_tiled_color(text);
    if (!color && !text.empty()) {
        node.report("'{}' must be #RRGGBB or #AARRGGBB, not {}", node.key(), node.value().summary());
    }
    return color;
}

Value read_properties(const Node& properties) {
    if (properties.value().items().size() + properties.value().members().size() > max_properties) {
        properties.report(
            make_error(ErrorCode::limit, "more than the limit of {} properties", max_properties));
        return {};
    }
    // Before 1.2, JSON held them as an object.
    if (properties.value().object()) return untyped_value(properties);
    Value result;
    for (const Node property : properties.items())
        result.set(property["name"].required().text(), typed_value(property));
    result.line = properties.line();
    return result;
}

void inherit_properties(Value& properties, const Value& base) {
    for (const Member& member : base.members()) {
        if (!properties.find(member.key)) properties.set(member.key, member.value);
    }
}

std::size_t weight_of(const Value& value) {
    std::size_t weight = sizeof(Member) + (value.text() ? value.text()->size() : 0);
    for (const Value& item : value.items()) weight += weight_of(item);
    for (const Member& member : value.members()) weight += member.key.size() + weight_of(member.value);
    return weight;
}

}  // namespace tw::detail
