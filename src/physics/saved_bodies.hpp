#pragma once

// What the backends' saves have in common.

#include <tickwork/core/table.hpp>
#include <tickwork/physics/body_store.hpp>

namespace tw::detail {

inline Value write_indices(std::span<const std::uint32_t> indices) {
    return Value::List(indices.begin(), indices.end());
}

/// A list of bodies' slots in which none is twice.
inline Result<std::vector<std::uint32_t>> read_indices(const Value& list, const BodyStore& bodies) {
    std::vector<std::uint32_t> indices;
    std::vector<bool> seen(bodies.extent());
    for (const Value& item : list.items()) {
        const std::int64_t index = item.integer().value_or(-1);
        if (index < 0 || index >= bodies.extent() || seen[index]) return damaged_save("lists of bodies");
        seen[index] = true;
        indices.push_back(static_cast<std::uint32_t>(index));
    }
    return indices;
}

/// A table with a row for each live body, in their order.
template <class T>
Result<std::vector<T>> read_body_table(const Description& description, const Value& table,
                                       const BodyStore& bodies) {
    TW_LET(rows, read_table<T>(description, table));
    if (rows.size() != bodies.live().size()) return damaged_save(description.name + "s");
    return std::move(rows);
}

/// Two things that touch. Either may have been destroyed, and is then yet to be reported as parted.
struct SavedPair {
    std::int64_t a = 0;
    std::int64_t b = 0;
    std::int64_t tag_a = 0;
    std::int64_t tag_b = 0;
    std::uint32_t listening = 0;

    [[nodiscard]] static SavedPair of(BodyId a, BodyId b, std::uint64_t tag_a, std::uint64_t tag_b,
                                      std::uint32_t listening) {
        return {static_cast<std::int64_t>(a.bits()), static_cast<std::int64_t>(b.bits()),
                static_cast<std::int64_t>(tag_a), static_cast<std::int64_t>(tag_b), listening};
    }
    [[nodiscard]] BodyId first() const { return BodyId::from_bits(static_cast<std::uint64_t>(a)); }
    [[nodiscard]] BodyId second() const { return BodyId::from_bits(static_cast<std::uint64_t>(b)); }
};

/// The fields of `T`, which is or extends `SavedPair`.
template <class T>
Described<T> describe_pair() {
    return describe<T>("contact")
        .field("a", &T::a)
        .field("b", &T::b)
        .field("tag_a", &T::tag_a)
        .field("tag_b", &T::tag_b)
        .field("listening", &T::listening);
}

}  // namespace tw::detail
