// The inner loop of the grid's search for pairs. A run of buckets rarely holds more entries than a vector has
// lanes, so testing a whole vector at once leaves no branch to mispredict.
#include "grid_level.hpp"

#include <bit>

// Wider vectors would be mostly empty.
#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX2 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid_pairs.cpp"
#include <hwy/foreach_target.h>
// This must come after the line above.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The outcome of testing one entry against a vector of others.
struct Test {
    std::uint32_t own;
    std::uint32_t from;
    std::uint8_t touching;  ///< A bit for each lane.
};

/// Tests are noted one after another whatever their outcome, so that no store has to wait for a comparison.
/// Those that found something are then picked out by their bits.
struct Notes {
    static constexpr std::uint32_t capacity = 64;

    Test* tests;
    std::uint32_t count = 0;
    std::uint64_t fruitful = 0;
};

HWY_NOINLINE void hand_over(const Test* tests, std::uint64_t fruitful, const std::uint32_t* ids,
                            PairBatch& batch) {
    for (; fruitful != 0; fruitful &= fruitful - 1) {
        const Test& test = tests[std::countr_zero(fruitful)];
        for (unsigned lanes = test.touching; lanes != 0; lanes &= lanes - 1)
            batch.add(ids[test.own], ids[test.from + std::countr_zero(lanes)]);
    }
}

/// Tests the entry at `own` against those from `from` up to `to`.
HWY_INLINE void match(const EntryColumns& all, std::uint32_t own, std::uint32_t from, std::uint32_t to,
                      Notes& notes, PairBatch& batch) {
    const hn::CappedTag<float, EntryColumns::lanes> floats;
    do {
        const auto across =
            hn::And(hn::Le(hn::Set(floats, all.left[own]), hn::LoadU(floats, all.right + from)),
                    hn::Le(hn::LoadU(floats, all.left + from), hn::Set(floats, all.right[own])));
        const auto down =
            hn::And(hn::Le(hn::Set(floats, all.top[own]), hn::LoadU(floats, all.bottom + from)),
                    hn::Le(hn::LoadU(floats, all.top + from), hn::Set(floats, all.bottom[own])));
        std::uint8_t bits[8];
        hn::StoreMaskBits(floats, hn::And(hn::And(across, down), hn::FirstN(floats, to - from)), bits);
        notes.tests[notes.count] = {own, from, bits[0]};
        notes.fruitful |= std::uint64_t{bits[0] != 0} << notes.count;
        if (++notes.count == Notes::capacity) [[unlikely]] {
            hand_over(notes.tests, notes.fruitful, all.id, batch);
            notes = {notes.tests};
        }
        from += hn::Lanes(floats);
    } while (from < to);
}

}  // namespace

// Each entry meets those after it in its own cell, the cell to its right and the three cells below.
void pair_level(const GridLevel level, const std::uint32_t* starts, const EntryColumns all,
                PairBatch& batch) {
    const std::uint32_t buckets = level.bucket_mask + 1;
    std::array<Test, Notes::capacity> tests;
    Notes notes{tests.data()};
    for (std::uint32_t own = starts[0], end = starts[buckets]; own < end; ++own) {
        const std::uint32_t bucket = level.bucket_at(all.left[own], all.top[own]);
        const std::uint32_t below = (bucket + level.row_stride - 1) & level.bucket_mask;
        match(all, own, own + 1, starts[std::min(bucket + 2, buckets)], notes, batch);
        match(all, own, starts[below], starts[std::min(below + 3, buckets)], notes, batch);

        // At most one of the two runs wraps round the table.
        const std::uint32_t farthest = std::max(bucket + 2, below + 3);
        if (farthest > buckets) [[unlikely]]
            match(all, own, starts[0], starts[farthest - buckets], notes, batch);
    }
    hand_over(notes.tests, notes.fruitful, all.id, batch);
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::detail {

HWY_EXPORT(pair_level);

void pair_grid_level(const GridLevel& level, const std::uint32_t* starts, const EntryColumns& sorted,
                     PairBatch& batch) {
    HWY_DYNAMIC_DISPATCH(pair_level)(level, starts, sorted, batch);
}

}  // namespace tw::detail
#endif
