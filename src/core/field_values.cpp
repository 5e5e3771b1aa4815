// Converts single fields to and from values.
#include <tickwork/core/fields.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/core/vocabulary.hpp>

#include <ranges>
#include <utility>

#include "field_bytes.hpp"

namespace tw {
namespace {

using detail::in_range;
using detail::load_field;
using detail::out_of_range;

constexpr std::string_view all_flags = "all";
constexpr int flag_count = 32;

std::unexpected<Error> wrong_kind(const Field& field, std::string_view wanted, const Value& value) {
    return fail(ErrorCode::invalid_argument, "'{}' must be {}, not {}", field.name, wanted, value.summary());
}

Result<bool> to_boolean(const Field& field, const Value& value) {
    if (!value.boolean()) return wrong_kind(field, "true or false", value);
    return *value.boolean();
}

template <std::integral T>
Result<T> to_integer(const Field& field, const Value& value) {
    const auto integer = value.integer();
    if (!integer) return wrong_kind(field, "a whole number", value);
    if (const auto number = static_cast<double>(*integer); !in_range(field, number))
        return out_of_range(field, number);
    if (!std::in_range<T>(*integer)) {
        using Limits = std::numeric_limits<T>;
        return wrong_kind(field, std::format("from {} to {}", Limits::min(), Limits::max()), value);
    }
    return static_cast<T>(*integer);
}

template <class T>
Result<T> to_number(const Field& field, const Value& value, double largest) {
    const auto number = value.number();
    if (!number) return wrong_kind(field, "a number", value);
    if (!in_range(field, *number)) return out_of_range(field, *number);
    if (std::abs(*number) > largest) return wrong_kind(field, std::format("within ±{}", largest), value);
    return static_cast<T>(*number);
}

Result<Vec2> to_vector(const Field& field, const Value& value) {
    const bool listed = value.items().size() == 2;
    const auto x = (listed ? value.items()[0] : value["x"]).number();
    const auto y = (listed ? value.items()[1] : value["y"]).number();
    if (!x || !y || value.members().size() > 2) return wrong_kind(field, "two numbers, as in [3, 4]", value);
    if (!in_range(field, *x)) return out_of_range(field, *x);
    if (!in_range(field, *y)) return out_of_range(field, *y);
    return Vec2{*x, *y};
}

Result<Vec2i> to_whole_vector(const Field& field, const Value& value) {
    TW_LET(vector, to_vector(field, value));
    const auto is_whole = [](double axis) {
        return axis == std::trunc(axis) && axis >= std::numeric_limits<int>::min() &&
               axis <= std::numeric_limits<int>::max();
    };
    if (!is_whole(vector.x) || !is_whole(vector.y))
        return wrong_kind(field, "two whole numbers of 32 bits, as in [3, 4]", value);
    return vector.as<int>();
}

Result<Color> to_color(const Field& field, const Value& value) {
    if (value.text()) return Color::parse(*value.text());
    constexpr std::string_view wanted =
        "a colour's name, \"#RRGGBB\", or three or four numbers from 0 to 255";
    if (value.items().size() != 3 && value.items().size() != 4) return wrong_kind(field, wanted, value);
    std::array<std::uint8_t, 4> channels{255, 255, 255, 255};
    for (std::size_t index = 0; index < value.items().size(); ++index) {
        const auto channel = value.items()[index].integer();
        if (!channel || !std::in_range<std::uint8_t>(*channel))
            return wrong_kind(field, wanted, value.items()[index]);
        channels[index] = static_cast<std::uint8_t>(*channel);
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

Result<Name> to_name(const Field& field, const Value& value, Vocabulary& vocabulary) {
    if (value.is_null()) return Name();
    if (value.text()) return vocabulary.resolve(field.options.refers, *value.text());
    // A name that code made from a literal has no text to write, so `read_field` gives its id.
    if (const auto id = value["id"].integer()) return Name::from_id(static_cast<std::uint64_t>(*id));
    return wrong_kind(field, "a name", value);
}

Result<Entity> to_entity(const Field& field, const Value& value) {
    if (value.is_null()) return Entity();
    if (!value.integer()) return wrong_kind(field, "an entity", value);
    return Entity::from_bits(static_cast<std::uint64_t>(*value.integer()));
}

Result<std::uint8_t> to_choice(const Field& field, const Value& value) {
    const auto& choices = field.options.choices;
    if (choices.empty()) return to_integer<std::uint8_t>(field, value);
    if (!value.text()) return wrong_kind(field, std::format("a word such as \"{}\"", choices.front()), value);
    const auto found = std::ranges::find(choices, *value.text());
    if (found == choices.end()) return fail(unknown_name(field.name, *value.text(), choices));
    return static_cast<std::uint8_t>(found - choices.begin());
}

Result<std::uint32_t> to_flags(const Field& field, const Value& value, const Vocabulary& vocabulary) {
    std::uint32_t bits = 0;
    if (value.list()) {
        for (const Value& item : value.items()) {
            // A flag that has no name is written as its position.
            const auto position = item.integer();
            if (position && *position >= 0 && *position < flag_count) {
                bits |= std::uint32_t{1} << *position;
            } else {
                TW_LET(named, to_flags(field, item, vocabulary));
                bits |= named;
            }
        }
        return bits;
    }
    if (!value.text()) return wrong_kind(field, "a list of names", value);
    for (const auto part : std::views::split(*value.text(), ',')) {
        std::string_view word(part);
        while (word.starts_with(' ')) word.remove_prefix(1);
        while (word.ends_with(' ')) word.remove_suffix(1);
        if (word == all_flags) return ~std::uint32_t{0};
        if (word.empty()) continue;
        TW_LET(position, vocabulary.flag(field.options.refers, word));
        bits |= std::uint32_t{1} << position;
    }
    return bits;
}

Value from_flags(std::uint32_t bits, std::span<const std::string> names) {
    if (bits == ~std::uint32_t{0}) return Value::List{all_flags};
    Value::List set;
    for (std::size_t position = 0; position < flag_count; ++position) {
        if ((bits >> position & 1) == 0) continue;
        set.push_back(position < names.size() ? Value(names[position]) : Value(position));
    }
    return set;
}

Value from_name(Name name, const Vocabulary& vocabulary) {
    const std::string_view text = vocabulary.text(name);
    if (!name || !text.empty()) return text;
    return Value::Object{{"id", name.id()}};
}

Result<> write_text(const Field& field, std::byte* place, const Value& value) {
    if (!value.text() || value.text()->contains('\0')) return wrong_kind(field, "text", value);
    const std::string& text = *value.text();
    if (text.size() > field.size) {
        return fail(ErrorCode::limit, "'{}' holds {} bytes of text, not {}", field.name, field.size,
                    text.size());
    }
    std::memset(place, 0, field.size);
    std::ranges::copy(std::as_bytes(std::span(text)), place);
    return {};
}

template <class T>
Result<> store(std::byte* place, Result<T> converted) {
    TW_TRY(std::move(converted));
    std::memcpy(place, &*converted, sizeof(T));  // NOLINT(bugprone-use-after-move): moved only on failure
    return {};
}

}  // namespace

std::unexpected<Error> detail::out_of_range(const Field& field, double number) {
    const FieldOptions& options = field.options;
    if (!std::isfinite(number)) return wrong_kind(field, "finite", number);
    if (number < options.min) return wrong_kind(field, std::format("at least {}", options.min), number);
    return wrong_kind(field, std::format("at most {}", options.max), number);
}

Value read_field(const Field& field, const void* object, const Vocabulary& vocabulary) {
    switch (field.type) {
        case FieldType::boolean: return load_field<bool>(field, object);
        case FieldType::int32: return load_field<std::int32_t>(field, object);
        case FieldType::uint32: return load_field<std::uint32_t>(field, object);
        case FieldType::int64: return load_field<std::int64_t>(field, object);
        case FieldType::float32: return double{load_field<float>(field, object)};
        case FieldType::float64: return load_field<double>(field, object);
        case FieldType::fixed: return load_field<Fixed>(field, object).to_double();
        case FieldType::vec2: {
            const auto vector = load_field<Vec2>(field, object);
            return Value::List{vector.x, vector.y};
        }
        case FieldType::vec2i: {
            const auto vector = load_field<Vec2i>(field, object);
            return Value::List{vector.x, vector.y};
        }
        case FieldType::color: return to_string(load_field<Color>(field, object));
        case FieldType::name: return from_name(load_field<Name>(field, object), vocabulary);
        case FieldType::entity: {
            const auto entity = load_field<Entity>(field, object);
            return entity ? Value(entity.bits()) : Value();
        }
        case FieldType::choice: {
            const auto choice = load_field<std::uint8_t>(field, object);
            return choice < field.options.choices.size() ? Value(field.options.choices[choice])
                                                         : Value(choice);
        }
        case FieldType::flags:
            return from_flags(load_field<std::uint32_t>(field, object),
                              vocabulary.flags(field.options.refers));
        case FieldType::text: return detail::load_text_field(field, object);
    }
    std::unreachable();
}

Result<> write_field(const Field& field, void* object, const Value& value, Vocabulary& vocabulary) {
    constexpr double largest_fixed = 32767;
    std::byte* const place = static_cast<std::byte*>(object) + field.offset;
    switch (field.type) {
        case FieldType::boolean: return store(place, to_boolean(field, value));
        case FieldType::int32: return store(place, to_integer<std::int32_t>(field, value));
        case FieldType::uint32: return store(place, to_integer<std::uint32_t>(field, value));
        case FieldType::int64: return store(place, to_integer<std::int64_t>(field, value));
        case FieldType::float32:
            return store(place, to_number<float>(field, value, std::numeric_limits<float>::max()));
        case FieldType::float64:
            return store(place, to_number<double>(field, value, std::numeric_limits<double>::infinity()));
        case FieldType::fixed: return store(place, to_number<Fixed>(field, value, largest_fixed));
        case FieldType::vec2: return store(place, to_vector(field, value));
        case FieldType::vec2i: return store(place, to_whole_vector(field, value));
        case FieldType::color: return store(place, to_color(field, value));
        case FieldType::name: return store(place, to_name(field, value, vocabulary));
        case FieldType::entity: return store(place, to_entity(field, value));
        case FieldType::choice: return store(place, to_choice(field, value));
        case FieldType::flags: return store(place, to_flags(field, value, vocabulary));
        case FieldType::text: return write_text(field, place, value);
    }
    std::unreachable();
}

}  // namespace tw
