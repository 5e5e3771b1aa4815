#include "band.hpp"
#include "huge_pages.hpp"

namespace tw::detail {
namespace {

constexpr std::size_t line_bytes = 64;
constexpr int line_pixels = line_bytes / sizeof(Pixel);

}  // namespace

void GuardedPixels::resize(Vec2i size) {
    if (size == size_) return;
    size_ = size;
    // Rows an odd number of cache lines apart spread evenly over the cache's sets.
    stride_ = ((size.x + guard_pixels + line_pixels - 1) / line_pixels | 1) * line_pixels;
    const std::size_t count = static_cast<std::size_t>(stride_) * size.y + line_pixels;
    if (aligned_.size() >= count) return;

    const bool huge = count * sizeof(Pixel) >= huge_page_bytes;
    const std::size_t alignment = huge ? huge_page_bytes : line_bytes;
    const std::size_t bytes = (count * sizeof(Pixel) + alignment - 1) / alignment * alignment;
    std::size_t room = bytes + alignment;
    storage_ = std::make_unique_for_overwrite<Pixel[]>(room / sizeof(Pixel));
    void* start = storage_.get();
    first_ = static_cast<Pixel*>(std::align(alignment, bytes, start, room));
    if (huge) prefer_huge_pages(first_, bytes);
    aligned_ = {first_, count};
    std::ranges::fill(aligned_, 0);
}

void GuardedPixels::align_column(int x) {
    first_ = aligned_.data() + (-x & (line_pixels - 1));
}

}  // namespace tw::detail
