#include "support/allocations.hpp"

#include <atomic>
#include <cerrno>

namespace {

std::atomic<std::size_t> total_count;
std::atomic<std::size_t> total_bytes;
std::atomic<std::ptrdiff_t> total_live;

void on_allocate(const volatile void* block, std::size_t size) {
    if (block == nullptr) return;
    ++total_count;
    ++total_live;
    total_bytes += size;
}

void on_free(const volatile void* block) {
    if (block != nullptr) --total_live;
}

}  // namespace

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)

// A sanitizer owns the allocator and reports to hooks.
extern "C" int __sanitizer_install_malloc_and_free_hooks(  // NOLINT(readability-identifier-naming)
    decltype(&on_allocate), decltype(&on_free));
[[maybe_unused]] static const int hooks = __sanitizer_install_malloc_and_free_hooks(on_allocate, on_free);

#else

// These take the place of glibc's entry points for the whole process, libraries included.
extern "C" {
// NOLINTBEGIN(readability-identifier-naming): glibc's names
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
void __libc_free(void*);
// NOLINTEND(readability-identifier-naming)

static void* counted(void* block, std::size_t size) {
    on_allocate(block, size);
    return block;
}

void* malloc(std::size_t size) noexcept {
    return counted(__libc_malloc(size), size);
}
void* calloc(std::size_t count, std::size_t size) noexcept {
    return counted(__libc_calloc(count, size), count * size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return counted(__libc_memalign(alignment, size), size);
}
int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}
void* realloc(void* block, std::size_t size) noexcept {
    on_free(block);
    return counted(__libc_realloc(block, size), size);
}
void free(void* block) noexcept {
    on_free(block);
    __libc_free(block);
}
}

#endif

namespace tw::test {

AllocationCounter::AllocationCounter() : count_(total_count), bytes_(total_bytes), live_blocks_(total_live) {}

std::size_t AllocationCounter::count() const {
    return total_count - count_;
}
std::size_t AllocationCounter::bytes() const {
    return total_bytes - bytes_;
}
std::ptrdiff_t AllocationCounter::live_blocks() const {
    return total_live - live_blocks_;
}

}  // namespace tw::test
