#pragma once

#include <tickwork/core/fields.hpp>
#include <tickwork/core/state.hpp>

#include <span>
#include <string_view>
#include <variant>

namespace tw {

/// Named values in a `State`, so that they rewind, hash and save. Setting one never allocates.
class Variables {
public:
    static constexpr std::size_t max_text = 63;

    using Content = std::variant<bool, std::int64_t, double, Vec2, Entity, Text<max_text>>;

    struct Variable {
        Name name;
        Content content;
    };

    /// `limit` names the setting that raises the capacity.
    Variables(State& state, std::uint32_t capacity, std::string_view limit);

    /// Fails if the variable is new and there is no room, or if a number is not finite.
    [[nodiscard]] Result<> set(Name name, const Content& content);
    [[nodiscard]] Result<> set_text(Name name, std::string_view text);
    /// Adds to a number, which starts from zero. A whole number stays whole if `amount` is.
    [[nodiscard]] Result<> add(Name name, double amount);
    /// False if there was no such variable.
    bool erase(Name name);

    /// The content, or null.
    [[nodiscard]] const Content* find(Name name) const;
    /// A number, with true as 1; zero for anything else.
    [[nodiscard]] double number(Name name) const;
    /// A text; empty for anything else.
    [[nodiscard]] std::string_view text(Name name) const;
    /// Every variable, in the order of their names' ids.
    [[nodiscard]] std::span<const Variable> all() const { return variables_.span(); }

    void hash(Hasher& hasher) const;
    /// An object of every variable. A name whose text `vocabulary` lacks is written as `#` and its id in hex.
    [[nodiscard]] Value read(const Vocabulary& vocabulary) const;
    /// Sets the variables in an object as `read` makes it or a spec writes it.
    [[nodiscard]] Result<> write(const Value& values, Vocabulary& vocabulary);

private:
    [[nodiscard]] Variable* position_of(Name name) const;

    Array<Variable> variables_;
};

}  // namespace tw
