#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/name.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// Numbers texts in the order they arrive, and finds one from its `Name` in constant time.
class NameIndex {
public:
    NameIndex();

    /// The number of `text`, which is added if it is new. Fails if it is empty or another text has its id.
    [[nodiscard]] Result<std::uint32_t> add(std::string_view text);

    [[nodiscard]] std::optional<std::uint32_t> find(Name name) const {
        const Slot& slot = slots_[probe(name)];
        return slot.name ? std::optional(slot.number) : std::nullopt;
    }

    [[nodiscard]] std::span<const std::string> texts() const { return texts_; }

private:
    struct Slot {
        Name name;
        std::uint32_t number = 0;
    };

    /// The slot that holds `name`, or the empty one where it belongs.
    [[nodiscard]] std::size_t probe(Name name) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = (name.id() ^ (name.id() >> 32)) & mask;
        while (slots_[at].name && slots_[at].name != name) at = (at + 1) & mask;
        return at;
    }

    std::vector<Slot> slots_;
    std::vector<std::string> texts_;
};

}  // namespace tw
