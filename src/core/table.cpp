#include <tickwork/core/table.hpp>

namespace tw {

Value write_table(const Description& description, std::span<const void* const> rows,
                  const Vocabulary& vocabulary) {
    Value::Object columns;
    for (const Field& field : description.fields) {
        Value::List column;
        column.reserve(rows.size());
        for (const void* row : rows) column.push_back(read_field(field, row, vocabulary));
        columns.push_back({field.name, std::move(column)});
    }
    return columns;
}

TableReader::TableReader(const Description& description, const Value& table) : name_(description.name) {
    for (const Field& field : description.fields) {
        if (const Value* const column = table.find(field.name)) columns.emplace_back(field, column->items());
    }
}

Result<> TableReader::expect_rows(std::size_t count) const {
    for (const Column& column : columns) {
        if (column.values.size() != count) return damaged_save(name_ + " fields");
    }
    return {};
}

Result<> TableReader::fill(std::size_t row, void* object, Vocabulary& vocabulary) const {
    for (const Column& column : columns) {
        if (Result<> written = write_field(column.field, object, column.values[row], vocabulary); !written)
            return fail(std::move(written).error().during("reading a saved {}", name_));
    }
    return {};
}

std::unexpected<Error> damaged_save(std::string_view part) {
    return fail(ErrorCode::bad_data, "the saved {} are damaged", part);
}

}  // namespace tw
