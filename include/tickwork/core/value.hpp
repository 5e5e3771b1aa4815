#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tw {

struct Member;

/// JSON-shaped data: what specs, Tiled properties, saves and Python hand to field descriptions.
/// It allocates, so it is for loading and tools, not for ticks.
class Value {
public:
    using List = std::vector<Value>;
    /// Members in the order they were written.
    using Object = std::vector<Member>;

    Value();
    Value(bool flag);
    Value(std::int64_t integer);
    template <std::integral T>
    Value(T integer) : Value(static_cast<std::int64_t>(integer)) {}
    Value(double number);
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(List list);
    Value(Object object);
    Value(const Value&);
    Value(Value&&) noexcept;
    Value& operator=(const Value&);
    Value& operator=(Value&&) noexcept;
    ~Value();

    [[nodiscard]] bool is_null() const { return data_.index() == 0; }
    [[nodiscard]] std::optional<bool> boolean() const;
    /// A whole number, however it was written.
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    [[nodiscard]] std::optional<double> number() const;
    /// True for a number that is stored as a whole number.
    [[nodiscard]] bool is_integer() const { return std::holds_alternative<std::int64_t>(data_); }
    /// Each of these is null if the value is of another kind.
    [[nodiscard]] const std::string* text() const { return std::get_if<std::string>(&data_); }
    [[nodiscard]] const List* list() const { return std::get_if<List>(&data_); }
    [[nodiscard]] List* list() { return std::get_if<List>(&data_); }
    [[nodiscard]] const Object* object() const { return std::get_if<Object>(&data_); }
    [[nodiscard]] Object* object() { return std::get_if<Object>(&data_); }

    /// A list's items or an object's members; none for other kinds.
    [[nodiscard]] std::span<const Value> items() const;
    [[nodiscard]] std::span<const Member> members() const;

    /// An object's first member with this key, or null.
    [[nodiscard]] const Value* find(std::string_view key) const;
    /// The same, but a null value when there is none.
    [[nodiscard]] const Value& operator[](std::string_view key) const;
    /// Adds or replaces a member, first making this an object if it is not one. Returns the member.
    Value& set(std::string_view key, Value value);

    /// The value in a few words, for errors: `the text "fast"`, `a list of 3`.
    [[nodiscard]] std::string summary() const;

    /// Compares content, not `line`.
    friend bool operator==(const Value& a, const Value& b);

    /// Where the value stood in its file, from 1; zero if it came from code.
    std::uint32_t line = 0;

private:
    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Object> data_;
};

struct Member {
    std::string key;
    Value value;

    friend bool operator==(const Member&, const Member&) = default;
};

/// The value as JSON on one line.
[[nodiscard]] std::string to_string(const Value& value);

}  // namespace tw
