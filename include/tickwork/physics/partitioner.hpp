#pragma once

#include <tickwork/core/function_ref.hpp>
#include <tickwork/core/geometry.hpp>

#include <cstdint>
#include <span>

namespace tw {

/// Finds which of many rectangles overlap or touch. Items are numbers below the capacity it was made with.
/// It may also report rectangles that miss by less than a `float` can tell. A visitor must not call back.
class Partitioner {
public:
    struct Item {
        std::uint32_t id = 0;
        Rect bounds;
    };
    struct Pair {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
    };

    virtual ~Partitioner() = default;

    /// Adds an item that is not there.
    virtual void insert(std::uint32_t id, const Rect& bounds) = 0;
    /// Gives new bounds to items that are there.
    virtual void move(std::span<const Item> items) = 0;
    void move(std::uint32_t id, const Rect& bounds) {
        const Item item{id, bounds};
        move({&item, 1});
    }
    virtual void remove(std::uint32_t id) = 0;

    /// Visits each item that touches `area` once, in any order.
    virtual void query(const Rect& area, FunctionRef<void(std::uint32_t)> visit) = 0;
    /// Visits each touching pair once, in batches, in any order.
    virtual void each_pair(FunctionRef<void(std::span<const Pair>)> visit) = 0;
};

}  // namespace tw
