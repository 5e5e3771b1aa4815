#pragma once

#include <tickwork/core/color.hpp>
#include <tickwork/core/error.hpp>
#include <tickwork/core/fixed.hpp>
#include <tickwork/core/flags.hpp>
#include <tickwork/core/geometry.hpp>
#include <tickwork/core/handle.hpp>
#include <tickwork/core/name.hpp>
#include <tickwork/core/text.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tw {

class Hasher;
class Value;
class Vocabulary;

/// How a field is stored, and after each, how files write it.
enum class FieldType : std::uint8_t {
    boolean,  ///< `bool`
    int32,    ///< `std::int32_t`
    uint32,   ///< `std::uint32_t`
    int64,    ///< `std::int64_t`
    float32,  ///< `float`
    float64,  ///< `double`
    fixed,    ///< `Fixed`: a number
    vec2,     ///< `Vec2`: `[x, y]` or `{"x": 1, "y": 2}`
    vec2i,    ///< `Vec2i`: the same, in whole numbers
    color,    ///< `Color`: a name, `#RRGGBB[AA]` or `[r, g, b(, a)]`
    name,     ///< `Name`: text
    entity,   ///< `Entity`: its `bits`, or null
    choice,   ///< An enum of one byte: one of `choices`
    flags,    ///< `Flags`: a list of names, or names joined by commas
    text,     ///< `Text`: text
};

struct FieldOptions {
    std::string doc;
    /// The range of a number, or of each axis of a vector. NaN is never allowed, and infinity only when a
    /// bound is.
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
    /// For a name, the kind of thing it names, such as "sprite". For flags, their set, such as "state".
    std::string refers;
    /// For an enum, the name of each value from zero.
    std::vector<std::string> choices;
    /// Running state that is hashed and saved, but that schemas and editors do not offer.
    bool internal = false;
};

struct Field {
    std::string name;
    FieldType type = FieldType::float64;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    FieldOptions options;
};

/// The one description of a struct that specs, Tiled properties, saves, hashes and Python all read.
struct Description {
    std::string name;
    std::string doc;
    std::vector<std::byte> defaults;  ///< A default instance; its size is the struct's.
    std::vector<Field> fields;
    /// If set, fails for an object whose fields are each in range but make no sense together.
    Result<> (*check)(const void* object) = nullptr;

    [[nodiscard]] std::size_t size() const { return defaults.size(); }
    /// The field, or null.
    [[nodiscard]] const Field* find(std::string_view field) const;
    /// The field, or an error that offers the nearest name.
    [[nodiscard]] Result<const Field*> require(std::string_view field) const;

    /// Feeds every field of `object` to `hasher`.
    void hash(const void* object, Hasher& hasher) const;
    /// Fails, naming the field, if a number in `object` is outside its range.
    [[nodiscard]] Result<> validate(const void* object) const;
    /// Every field of `object`, by name.
    [[nodiscard]] Value read(const void* object, const Vocabulary& vocabulary) const;
    /// Sets the fields that `values` names, and applies `check`. It reports every mistake, placed as
    /// `file:line` if `file` is given, and then leaves `object` unchanged.
    [[nodiscard]] Result<> write(void* object, const Value& values, Vocabulary& vocabulary,
                                 std::string_view file = {}) const;
};

/// One field of `object`.
[[nodiscard]] Value read_field(const Field& field, const void* object, const Vocabulary& vocabulary);
/// Sets one field of `object`; on failure it is unchanged.
[[nodiscard]] Result<> write_field(const Field& field, void* object, const Value& value,
                                   Vocabulary& vocabulary);

/// The `FieldType` that stores a `T`.
template <class T>
[[nodiscard]] consteval FieldType field_type_of() {
    if constexpr (std::is_same_v<T, bool>)
        return FieldType::boolean;
    else if constexpr (std::is_same_v<T, std::int32_t>)
        return FieldType::int32;
    else if constexpr (std::is_same_v<T, std::uint32_t>)
        return FieldType::uint32;
    else if constexpr (std::is_same_v<T, std::int64_t>)
        return FieldType::int64;
    else if constexpr (std::is_same_v<T, float>)
        return FieldType::float32;
    else if constexpr (std::is_same_v<T, double>)
        return FieldType::float64;
    else if constexpr (std::is_same_v<T, Fixed>)
        return FieldType::fixed;
    else if constexpr (std::is_same_v<T, Vec2>)
        return FieldType::vec2;
    else if constexpr (std::is_same_v<T, Vec2i>)
        return FieldType::vec2i;
    else if constexpr (std::is_same_v<T, Color>)
        return FieldType::color;
    else if constexpr (std::is_same_v<T, Name>)
        return FieldType::name;
    else if constexpr (std::is_same_v<T, Entity>)
        return FieldType::entity;
    else if constexpr (std::is_enum_v<T> && sizeof(T) == 1)
        return FieldType::choice;
    else if constexpr (requires(T flags) { flags.has_any(flags); })
        return FieldType::flags;
    else if constexpr (requires(T text) {
                           text.view();
                           text.bytes;
                       })
        return FieldType::text;
    else
        static_assert(false,
                      "this type cannot be a field; see FieldType (an enum needs std::uint8_t as its base)");
}

/// Builds the `Description` of `T`:
///
///     describe<Health>("health").field("points", &Health::points, {.min = 0})
template <class T>
class Described : public Description {
public:
    static_assert(std::is_trivially_copyable_v<T>, "state is copied as bytes, so it cannot own memory");

    Described(std::string_view type_name, std::string_view type_doc) {
        name = type_name;
        doc = type_doc;
        const auto* bytes = reinterpret_cast<const std::byte*>(&sample);
        defaults.assign(bytes, bytes + sizeof(T));
    }

    template <class M, class Owner>
    Described&& field(std::string_view field_name, M Owner::* member, FieldOptions options = {}) && {
        const auto offset = reinterpret_cast<const std::byte*>(&(sample.*member)) -
                            reinterpret_cast<const std::byte*>(&sample);
        if constexpr (std::is_same_v<M, StateFlags>) options.refers = "state";
        if constexpr (std::is_same_v<M, CollisionLayers>) options.refers = "layer";
        fields.push_back({std::string(field_name), field_type_of<M>(), static_cast<std::uint32_t>(offset),
                          sizeof(M), std::move(options)});
        return std::move(*this);
    }

    /// Has files and `World::write` refuse a `T` for which `Check`, a function of one, fails.
    template <Result<> (*Check)(const T&)>
    Described&& checked_by() && {
        check = [](const void* object) { return Check(*static_cast<const T*>(object)); };
        return std::move(*this);
    }

private:
    static inline const T sample{};
};

template <class T>
[[nodiscard]] Described<T> describe(std::string_view name, std::string_view doc = {}) {
    return {name, doc};
}

}  // namespace tw
