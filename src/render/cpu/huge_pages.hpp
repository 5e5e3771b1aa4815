#pragma once

#include <cstddef>

namespace tw::detail {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Asks the system, if it is one that can be asked, to back these untouched bytes with huge pages. A frame
/// then needs two address translations and not a thousand. `start` is a multiple of `huge_page_bytes`.
void prefer_huge_pages(void* start, std::size_t bytes);

}  // namespace tw::detail
