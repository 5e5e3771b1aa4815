#pragma once

#include <tickwork/core/name_index.hpp>
#include <tickwork/core/problems.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace tw {

/// Things of one kind by name, in the order they were first added. An entry's address never changes.
template <class T>
class Registry {
public:
    /// `kind` is the word that errors use, such as "sprite".
    explicit Registry(std::string kind) : kind_(std::move(kind)) {}

    /// Adds an entry; fails if the name is taken.
    [[nodiscard]] Result<> add(std::string_view name, T value) {
        if (find(name)) return fail(ErrorCode::invalid_argument, "{} '{}' is already defined", kind_, name);
        return set(name, std::move(value));
    }

    /// Adds or replaces an entry.
    [[nodiscard]] Result<> set(std::string_view name, T value) {
        TW_LET(number, index_.add(name));
        if (number == values_.size()) {
            values_.push_back(std::make_unique<T>(std::move(value)));
        } else {
            *values_[number] = std::move(value);
        }
        return {};
    }

    /// The entry, or null.
    [[nodiscard]] const T* find(Name name) const {
        const auto number = index_.find(name);
        return number ? values_[*number].get() : nullptr;
    }
    [[nodiscard]] T* find(Name name) { return const_cast<T*>(std::as_const(*this).find(name)); }

    /// The entry, or an error that offers the nearest name.
    [[nodiscard]] Result<const T*> require(std::string_view name) const {
        if (const T* value = find(name)) return value;
        return fail(unknown_name(kind_, name, names()));
    }

    [[nodiscard]] std::span<const std::string> names() const { return index_.texts(); }
    [[nodiscard]] std::size_t size() const { return values_.size(); }
    /// The entry for `names()[number]`.
    [[nodiscard]] const T& operator[](std::size_t number) const { return *values_[number]; }

private:
    std::string kind_;
    NameIndex index_;
    std::vector<std::unique_ptr<T>> values_;
};

}  // namespace tw
