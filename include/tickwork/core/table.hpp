#pragma once

// Described objects as saves hold them: an object with a list for each field, keyed by its name.

#include <tickwork/core/fields.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/core/vocabulary.hpp>

#include <span>
#include <vector>

namespace tw {

[[nodiscard]] Value write_table(const Description& description, std::span<const void* const> rows,
                                const Vocabulary& vocabulary);

template <class T>
[[nodiscard]] Value write_table(const Description& description, const std::vector<T>& rows,
                                const Vocabulary& vocabulary = {}) {
    std::vector<const void*> addresses;
    addresses.reserve(rows.size());
    for (const T& row : rows) addresses.push_back(&row);
    return write_table(description, std::span<const void* const>(addresses), vocabulary);
}

/// The columns that a table shares with today's description. It refers to the table.
class TableReader {
public:
    struct Column {
        Field field;
        std::span<const Value> values;
    };

    TableReader(const Description& description, const Value& table);

    /// Fails unless each column has `count` values.
    [[nodiscard]] Result<> expect_rows(std::size_t count) const;
    /// The length of the first column.
    [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns.front().values.size(); }
    /// Sets the fields of `object` from a row that there is.
    [[nodiscard]] Result<> fill(std::size_t row, void* object, Vocabulary& vocabulary) const;

    std::vector<Column> columns;

private:
    std::string name_;
};

/// The rows of a table. Fields that it lacks keep their defaults.
template <class T>
[[nodiscard]] Result<std::vector<T>> read_table(const Description& description, const Value& table,
                                                Vocabulary& vocabulary) {
    const TableReader reader(description, table);
    TW_TRY(reader.expect_rows(reader.rows()));
    std::vector<T> rows(reader.rows());
    for (std::size_t row = 0; row < rows.size(); ++row) TW_TRY(reader.fill(row, &rows[row], vocabulary));
    return rows;
}

/// The same for fields that hold no names or flags.
template <class T>
[[nodiscard]] Result<std::vector<T>> read_table(const Description& description, const Value& table) {
    Vocabulary none;
    return read_table<T>(description, table, none);
}

/// The error for a part of a save, named as a plural, that cannot be what the engine wrote.
[[nodiscard]] std::unexpected<Error> damaged_save(std::string_view part);

template <class Tag>
[[nodiscard]] Value write_handles(const std::vector<Handle<Tag>>& handles) {
    Value::List bits;
    bits.reserve(handles.size());
    for (const Handle<Tag> handle : handles) bits.emplace_back(handle.bits());
    return bits;
}

template <class Tag>
[[nodiscard]] std::vector<Handle<Tag>> read_handles(const Value& list) {
    std::vector<Handle<Tag>> handles;
    handles.reserve(list.items().size());
    for (const Value& bits : list.items())
        handles.push_back(Handle<Tag>::from_bits(static_cast<std::uint64_t>(bits.integer().value_or(0))));
    return handles;
}

}  // namespace tw
