#include <tickwork/core/name_index.hpp>

namespace tw {

namespace {
constexpr std::size_t initial_slots = 16;
}

NameIndex::NameIndex() : slots_(initial_slots) {}

Result<std::uint32_t> NameIndex::add(std::string_view text) {
    const Name name = text;
    if (!name) return fail(ErrorCode::invalid_argument, "a name cannot be empty");
    if (const auto number = find(name)) {
        if (texts_[*number] == text) return *number;
        return fail(ErrorCode::invalid_argument, "the names '{}' and '{}' have the same id; change one", text,
                    texts_[*number]);
    }

    const auto number = static_cast<std::uint32_t>(texts_.size());
    texts_.emplace_back(text);
    slots_[probe(name)] = {name, number};
    // A table at most a quarter full keeps a miss as cheap as a hit.
    if (texts_.size() * 4 > slots_.size()) {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
        for (const Slot& slot : old) {
            if (slot.name) slots_[probe(slot.name)] = slot;
        }
    }
    return number;
}

}  // namespace tw
