#pragma once

#include <tickwork/core/state.hpp>
#include <tickwork/physics/partitioner.hpp>

#include <array>
#include <memory>

namespace tw::detail {

/// An item's bounds. Rounding to the nearest float keeps order, so no overlap is lost.
struct Entry {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    std::uint32_t id = 0;

    [[nodiscard]] bool touches(const Entry& other) const {
        // No short circuit: the outcome of each test is too hard to predict.
        return static_cast<bool>(unsigned{left <= other.right} & unsigned{other.left <= right} &
                                 unsigned{top <= other.bottom} & unsigned{other.top <= bottom});
    }
};

/// Gathers pairs and hands them over in batches.
class PairBatch {
public:
    using Visitor = FunctionRef<void(std::span<const Partitioner::Pair>)>;

    explicit PairBatch(Visitor visit) : visit_(visit) {}

    void add(std::uint32_t a, std::uint32_t b) {
        pairs_[count_++] = {a, b};
        if (count_ == pairs_.size()) [[unlikely]]
            visit_({pairs_.data(), std::exchange(count_, 0)});
    }
    /// Adds a pair for each of `others` that touches `entry`.
    void match(const Entry& entry, std::span<const Entry> others) {
        for (const Entry& other : others) {
            if (entry.touches(other)) add(entry.id, other.id);
        }
    }

    void finish() {
        if (count_ > 0) visit_({pairs_.data(), count_});
    }

private:
    Visitor visit_;
    std::size_t count_ = 0;
    std::array<Partitioner::Pair, 128> pairs_;
};

/// A partitioner that arranges all of its items afresh when asked after many have moved, which costs less
/// than refiling each. While few have moved, it leaves the rest as they are and tests those few one by one.
class BatchPartitioner : public Partitioner {
public:
    BatchPartitioner(State& state, std::uint32_t capacity);

    void insert(std::uint32_t id, const Rect& bounds) final;
    void move(std::span<const Item> items) final;
    void remove(std::uint32_t id) final;
    void query(const Rect& area, FunctionRef<void(std::uint32_t)> visit) final;
    void each_pair(PairBatch::Visitor visit) final;

protected:
    virtual void arrange(std::span<const Entry> entries) = 0;
    virtual void query_arranged(const Entry& area, FunctionRef<void(std::uint32_t)> visit) const = 0;
    virtual void pair_arranged(PairBatch& batch) const = 0;

private:
    struct Header {
        bool outdated = true;
        std::uint32_t most_strays = 0;
    };

    void note_stray(std::uint32_t id);
    void rearrange();

    Array<Entry> entries_;
    /// For each id, its place in `entries_`, and a bit that says it is in `strays_`.
    Array<std::uint32_t> places_;
    /// The items inserted, moved or removed since the last arrangement.
    Array<std::uint32_t> strays_;
    Header* header_;
};

[[nodiscard]] std::unique_ptr<Partitioner> make_grid(State& state, std::uint32_t capacity);
[[nodiscard]] std::unique_ptr<Partitioner> make_bsp_tree(State& state, std::uint32_t capacity);

}  // namespace tw::detail
