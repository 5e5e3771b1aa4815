#pragma once

#include <tickwork/core/function_ref.hpp>

#include <format>
#include <string_view>

namespace tw::detail {

/// Formats without allocating, handing each character to `put`.
void format_each(FunctionRef<void(char)> put, std::string_view format, std::format_args arguments);

}  // namespace tw::detail
