#include <tickwork/core/fields.hpp>
#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/core/vocabulary.hpp>
#include <tickwork/world/world_options.hpp>

namespace tw {
namespace {

/// Reads one value as a field of this type would be read.
template <class T>
Result<> read_as(T& target, const Member& member, FieldOptions options = {}) {
    Vocabulary unused;
    return write_field({member.key, field_type_of<T>(), 0, sizeof(T), std::move(options)}, &target,
                       member.value, unused);
}

Result<> read_text(std::string& target, const Member& member) {
    if (!member.value.text()) {
        return fail(ErrorCode::invalid_argument, "'{}' must be a name, not {}", member.key,
                    member.value.summary());
    }
    target = *member.value.text();
    return {};
}

Result<> read_limits(WorldOptions& options, const Value& limits) {
    if (!limits.object())
        return fail(ErrorCode::invalid_argument, "'limits' must be an object, not {}", limits.summary());
    for (const Member& limit : limits.members())
        TW_TRY(read_as(options.limits[limit.key], limit, {.min = 1, .max = largest_limit}));
    return {};
}

Result<> read_option(WorldOptions& options, const Member& member) {
    const std::string& key = member.key;
    if (key == "map") return read_text(options.map, member);
    if (key == "physics") return read_text(options.physics, member);
    if (key == "partitioner") return read_text(options.partitioner, member);
    if (key == "gravity") return read_as(options.gravity, member);
    if (key == "tick_rate")
        return read_as(options.tick_rate, member, {.min = lowest_tick_rate, .max = highest_tick_rate});
    if (key == "max_entities") return read_as(options.max_entities, member, {.min = 1, .max = largest_limit});
    if (key == "limits") return read_limits(options, member.value);
    if (key == "seed") {
        std::int64_t seed = 0;
        TW_TRY(read_as(seed, member));
        options.seed = static_cast<std::uint64_t>(seed);
        return {};
    }
    std::vector<std::string> keys;
    const Value all = options.read();
    for (const Member& known : all.members()) keys.push_back(known.key);
    return fail(unknown_name("world option", key, keys));
}

}  // namespace

Result<> WorldOptions::write(const Value& values, std::string_view file) {
    Problems problems;
    const auto report = [&](Error error, const Value& place) {
        problems.add(std::move(error).at_line(file, place.line));
    };
    if (!values.object()) {
        report(make_error(ErrorCode::invalid_argument, "world options must be an object, not {}",
                          values.summary()),
               values);
    }
    WorldOptions edited = *this;
    for (const Member& member : values.members()) {
        if (Result<> read = read_option(edited, member); !read) report(std::move(read).error(), member.value);
    }
    TW_TRY(problems.result());
    *this = std::move(edited);
    return {};
}

Value WorldOptions::read() const {
    Value::Object limit_values;
    for (const auto& [name, count] : limits) limit_values.push_back({name, count});
    return Value::Object{
        {"map", map},
        {"physics", physics},
        {"partitioner", partitioner},
        {"gravity", Value::List{gravity.x, gravity.y}},
        {"tick_rate", tick_rate},
        {"max_entities", max_entities},
        {"seed", seed},
        {"limits", std::move(limit_values)},
    };
}

}  // namespace tw
