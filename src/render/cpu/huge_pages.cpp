#include "huge_pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tw::detail {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    // It is only advice, so a refusal changes nothing.
    madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace tw::detail
