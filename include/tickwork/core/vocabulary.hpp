#pragma once

#include <tickwork/core/registry.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// The words of one game: the text behind each `Name`, the names of flags, and which names exist.
class Vocabulary {
public:
    /// Says whether a name exists, loading its file if need be, and returns the name to store.
    using Resolver = std::function<Result<Name>(std::string_view)>;

    /// Knows the stock flags of the sets "state" and "layer".
    Vocabulary();

    /// The name of `text`, remembering the text. Allocates when the text is new.
    [[nodiscard]] Result<Name> intern(std::string_view text);
    /// The text behind `name`, or nothing if it was never interned. Valid until the next `intern`.
    [[nodiscard]] std::string_view text(Name name) const;

    /// Makes `resolve` check names of `kind`, such as "sprite".
    void set_resolver(std::string_view kind, Resolver resolver);
    /// Checks `text` with the resolver of `kind`, if there is one, and interns it. Empty text is no name.
    [[nodiscard]] Result<Name> resolve(std::string_view kind, std::string_view text);

    /// The bit position of `flag` in `set`, which is added if it is new. A set holds 32.
    [[nodiscard]] Result<int> add_flag(std::string_view set, std::string_view flag);
    /// The bit position of `flag` in `set`, or an error that offers the nearest.
    [[nodiscard]] Result<int> flag(std::string_view set, std::string_view flag) const;
    /// The flags of `set` by bit position.
    [[nodiscard]] std::span<const std::string> flags(std::string_view set) const;

private:
    NameIndex names_;
    Registry<Resolver> resolvers_{"kind of name"};
    Registry<std::vector<std::string>> flag_sets_{"set of flags"};
};

}  // namespace tw
