#pragma once

#include <gtest/gtest.h>
#include <tickwork/core/error.hpp>

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tw::test {

/// The value of a result. A failure ends the test with the error's text.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(std::string(result.error().text()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Holds if `result` failed with `code` and its text has each of `parts`.
template <class T>
testing::AssertionResult fails(const Result<T>& result, ErrorCode code,
                               std::initializer_list<std::string_view> parts = {}) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    const std::string_view text = result.error().text();
    if (result.error().code() != code) return testing::AssertionFailure() << "wrong code for: " << text;
    for (const std::string_view part : parts) {
        if (!text.contains(part)) return testing::AssertionFailure() << "no '" << part << "' in: " << text;
    }
    return testing::AssertionSuccess();
}

}  // namespace tw::test
