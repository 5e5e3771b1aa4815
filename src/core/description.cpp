#include <tickwork/core/fields.hpp>
#include <tickwork/core/hasher.hpp>
#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>

#include "field_bytes.hpp"

namespace tw {
namespace {

using detail::in_range;
using detail::load_field;

/// A number of the field that is outside its range, if it has one.
double suspect_number(const Field& field, const void* object) {
    switch (field.type) {
        case FieldType::int32: return load_field<std::int32_t>(field, object);
        case FieldType::uint32: return load_field<std::uint32_t>(field, object);
        case FieldType::int64: return static_cast<double>(load_field<std::int64_t>(field, object));
        case FieldType::float32: return load_field<float>(field, object);
        case FieldType::float64: return load_field<double>(field, object);
        case FieldType::fixed: return load_field<Fixed>(field, object).to_double();
        case FieldType::vec2: {
            const auto vector = load_field<Vec2>(field, object);
            return in_range(field, vector.x) ? vector.y : vector.x;
        }
        case FieldType::vec2i: {
            const auto vector = load_field<Vec2i>(field, object);
            return in_range(field, vector.x) ? vector.y : vector.x;
        }
        default: return field.options.min;
    }
}

}  // namespace

const Field* Description::find(std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

Result<const Field*> Description::require(std::string_view field) const {
    if (const Field* found = find(field)) return found;
    std::vector<std::string> offered;
    for (const Field& each : fields) {
        if (!each.options.internal) offered.push_back(each.name);
    }
    return fail(unknown_name(name + " field", field, offered));
}

void Description::hash(const void* object, Hasher& hasher) const {
    for (const Field& field : fields) {
        switch (field.type) {
            case FieldType::boolean:
            case FieldType::choice: hasher.add(load_field<std::uint8_t>(field, object)); break;
            case FieldType::int32:
            case FieldType::uint32:
            case FieldType::fixed:
            case FieldType::color:
            case FieldType::flags: hasher.add(load_field<std::uint32_t>(field, object)); break;
            case FieldType::int64:
            case FieldType::name:
            case FieldType::entity: hasher.add(load_field<std::uint64_t>(field, object)); break;
            case FieldType::float32: hasher.add(double{load_field<float>(field, object)}); break;
            case FieldType::float64: hasher.add(load_field<double>(field, object)); break;
            case FieldType::vec2: hasher.add(load_field<Vec2>(field, object)); break;
            case FieldType::vec2i: hasher.add(load_field<Vec2i>(field, object).as<double>()); break;
            case FieldType::text: hasher.add_text(detail::load_text_field(field, object)); break;
        }
    }
}

Result<> Description::validate(const void* object) const {
    for (const Field& field : fields) {
        const double number = suspect_number(field, object);
        if (!in_range(field, number)) return detail::out_of_range(field, number);
    }
    return {};
}

Value Description::read(const void* object, const Vocabulary& vocabulary) const {
    Value::Object members;
    members.reserve(fields.size());
    for (const Field& field : fields) members.push_back({field.name, read_field(field, object, vocabulary)});
    return members;
}

Result<> Description::write(void* object, const Value& values, Vocabulary& vocabulary,
                            std::string_view file) const {
    if (!values.object()) {
        return fail(make_error(ErrorCode::invalid_argument, "'{}' must be an object of fields, not {}", name,
                               values.summary())
                        .at_line(file, values.line));
    }
    auto* const bytes = static_cast<std::byte*>(object);
    std::vector<std::byte> edited(bytes, bytes + size());
    Problems problems;
    for (const Member& member : values.members()) {
        Result<> written = require(member.key).and_then([&](const Field* field) {
            return write_field(*field, edited.data(), member.value, vocabulary);
        });
        if (!written) problems.add(std::move(written).error().at_line(file, member.value.line));
    }
    TW_TRY(problems.result());
    if (Result<> whole = check != nullptr ? check(edited.data()) : Result<>(); !whole)
        return fail(std::move(whole).error().at_line(file, values.line));
    std::ranges::copy(edited, bytes);
    return {};
}

}  // namespace tw
