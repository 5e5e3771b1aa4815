#include <tickwork/core/pool.hpp>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;

TEST(Pool, RecognisesAHandleWhoseSlotWasReused) {
    State state;
    Pool<int> pool(state, "coins", 1, "max_coins");
    const auto first = must(pool.acquire(1));
    EXPECT_TRUE(fails(pool.acquire(2), ErrorCode::limit, {"coins", "all 1", "max_coins"}));
    EXPECT_TRUE(pool.release(first));
    const auto second = must(pool.acquire(3));
    EXPECT_EQ(second.index, first.index);
    EXPECT_EQ(pool.find(first), nullptr);
    EXPECT_FALSE(pool.release(first));
    EXPECT_EQ(pool.find({}), nullptr);
    EXPECT_EQ(*pool.find(second), 3);
}

TEST(Pool, RebuiltFromItsSlotsHandsOutTheSameHandles) {
    State state;
    Pool<int> original(state, "a", 8, "");
    Pool<int> rebuilt(state, "b", 8, "");
    for (int value = 0; value < 5; ++value) must(original.acquire(value));
    for (const std::uint32_t index : {1, 4, 2}) original.release(original.handle_at(index));
    must(rebuilt.rebuild(original.slots()));
    for (int value = 0; value < 6; ++value) EXPECT_EQ(must(rebuilt.acquire()), must(original.acquire()));
}

TEST(State, RestoresWithoutAllocatingAndCopiesOnlyWhatIsInUse) {
    State state;
    Array<double> numbers = state.array<double>("numbers", 1'000'000);
    int& score = state.value("score", 5);
    numbers.push_back(1.5);
    StateSnapshot snapshot;
    state.snapshot(snapshot);
    EXPECT_LT(snapshot.bytes.size(), 100U);

    const test::AllocationCounter allocations;
    state.snapshot(snapshot);
    numbers[0] = 2;
    numbers.push_back(3);
    score = 6;
    must(state.restore(snapshot));
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_EQ(numbers.size(), 1U);
    EXPECT_EQ(numbers[0], 1.5);
    EXPECT_EQ(score, 5);
}

TEST(State, EmptiesArraysReservedAfterTheSnapshot) {
    State state;
    StateSnapshot snapshot;
    state.snapshot(snapshot);
    Array<int> late = state.array<int>("late", 4);
    late.push_back(1);
    must(state.restore(snapshot));
    EXPECT_TRUE(late.empty());
}

TEST(State, RefusesAForeignOrDamagedSnapshotUnchanged) {
    State state;
    State other;
    int& score = state.value("score", 5);
    other.array<int>("score", 2).push_back(1);
    StateSnapshot snapshot;
    other.snapshot(snapshot);
    EXPECT_TRUE(fails(state.restore(snapshot), ErrorCode::invalid_argument, {"other limits"}));
    state.snapshot(snapshot);
    snapshot.bytes.pop_back();
    score = 6;
    EXPECT_TRUE(fails(state.restore(snapshot), ErrorCode::invalid_argument, {"damaged"}));
    EXPECT_EQ(score, 6);
}

}  // namespace
}  // namespace tw
