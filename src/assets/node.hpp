#pragma once

#include <tickwork/core/geometry.hpp>
#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>

#include <initializer_list>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

namespace tw::detail {

/// A parsed file, and where its mistakes go.
struct ParsedFile {
    std::string path;   ///< From the game's folder.
    std::string shown;  ///< As errors name it.
    Value root;
    Problems* problems = nullptr;
    /// Numbers and flags may be written as text, as XML's all are.
    bool loose = false;
};

struct NumberRange {
    double min = 0;
    double max = 0;
};

/// A part of a parsed file, which may be missing. Reading a part of the wrong kind or range records a
/// problem and gives the fallback, so that a reader goes on and one run finds every mistake.
class Node {
public:
    using Words = std::initializer_list<std::string_view>;

    explicit Node(const ParsedFile& file) : Node(file, &file.root, "the file", file.root.line) {}

    /// A member. If it is null or absent, the node is missing.
    [[nodiscard]] Node operator[](std::string_view key) const;
    explicit operator bool() const { return value_ != nullptr; }
    /// This node, or `other` if this one is missing.
    [[nodiscard]] Node otherwise(const Node& other) const { return value_ ? *this : other; }
    /// Records a problem if the node is missing.
    Node required() const;

    [[nodiscard]] const Value& value() const;
    [[nodiscard]] const ParsedFile& file() const { return *file_; }
    [[nodiscard]] std::string_view key() const { return key_; }
    [[nodiscard]] std::uint32_t line() const { return line_; }

    [[nodiscard]] double number(double fallback, NumberRange range) const;
    [[nodiscard]] std::int64_t wide_integer(std::int64_t fallback, NumberRange range) const;
    [[nodiscard]] int integer(int fallback, NumberRange range) const {
        return static_cast<int>(wide_integer(fallback, range));
    }
    [[nodiscard]] bool flag(bool fallback = false) const;
    [[nodiscard]] std::string_view text() const;
    /// The place of its text among `words`; zero if it is missing.
    [[nodiscard]] std::size_t choice(Words words) const;
    /// `[x, y]`, `{"x": x, "y": y}`, or one number for both.
    [[nodiscard]] Vec2 vector(Vec2 fallback, NumberRange range) const;
    [[nodiscard]] Vec2i whole_vector(Vec2i fallback, NumberRange range) const;
    /// Its text as a path from the game's folder.
    [[nodiscard]] std::string path() const;

    /// The nodes of a list's items, or of an object's members.
    [[nodiscard]] auto items() const {
        return checked_items() | std::views::transform([self = *this](const Value& item) {
                   return Node(*self.file_, &item, self.key_, item.line);
               });
    }
    [[nodiscard]] auto members() const {
        return checked_members() | std::views::transform([file = file_](const Member& member) {
                   return Node(*file, &member.value, member.key, member.value.line);
               });
    }

    /// True if it is an object. Anything else that is there is a problem.
    bool expect_object() const;
    /// Records a problem for each key that is not one of `keys`.
    void allow_only(Words keys) const;

    /// Records a problem at this node. One that already has a place says that it was reached from here.
    void report(Error error) const;
    template <class... Arguments>
    void report(std::format_string<Arguments...> format, Arguments&&... arguments) const {
        report(Error(ErrorCode::bad_data, format.get(), std::make_format_args(arguments...)));
    }
    /// Records a failure. True if there was none.
    template <class T>
    bool check(const Result<T>& result) const {
        if (!result) report(result.error());
        return result.has_value();
    }

private:
    Node(const ParsedFile& file, const Value* value, std::string_view key, std::uint32_t line)
        : file_(&file), value_(value), key_(key), line_(line) {}

    void report_kind(std::string_view wanted) const;
    [[nodiscard]] std::span<const Value> checked_items() const;
    [[nodiscard]] std::span<const Member> checked_members() const;
    [[nodiscard]] std::pair<Node, Node> axes() const;

    const ParsedFile* file_;
    const Value* value_;
    std::string_view key_;
    std::uint32_t line_;
};

}  // namespace tw::detail
