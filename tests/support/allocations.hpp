#pragma once

#include <cstddef>

namespace tw::test {

/// Counts what the whole process allocates, through `malloc` or `new`, from its construction on.
class AllocationCounter {
public:
    AllocationCounter();

    [[nodiscard]] std::size_t count() const;
    /// The total size asked for.
    [[nodiscard]] std::size_t bytes() const;
    /// Blocks allocated and not yet freed, less older ones that were freed.
    [[nodiscard]] std::ptrdiff_t live_blocks() const;

private:
    std::size_t count_;
    std::size_t bytes_;
    std::ptrdiff_t live_blocks_;
};

}  // namespace tw::test
