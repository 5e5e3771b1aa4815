#pragma once

#include <tickwork/core/value.hpp>

#include <initializer_list>
#include <stdexcept>

namespace tw::test {

/// The value that a path of keys leads to, for changing. A list on the way is entered at its first item.
inline Value& inside(Value& root, std::initializer_list<std::string_view> keys) {
    Value* found = &root;
    for (const std::string_view key : keys) {
        if (found->list()) found = &found->list()->at(0);
        found = const_cast<Value*>(found->find(key));
        if (found == nullptr) throw std::out_of_range(std::string(key));
    }
    return *found;
}

}  // namespace tw::test
