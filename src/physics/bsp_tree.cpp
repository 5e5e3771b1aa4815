// A binary space partition. Each node halves its items with a line across the axis on which their centres are
// most spread, and keeps the bounds of each half, so an item on the line is filed only once.
#include <algorithm>

#include "batch_partitioner.hpp"

namespace tw::detail {
namespace {

constexpr std::uint32_t leaf_size = 8;

/// A node and its items. The tree is balanced, so both follow from the number of items.
struct Branch {
    std::uint32_t node = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] bool leaf() const { return count <= leaf_size; }
    [[nodiscard]] Branch near() const { return {2 * node + 1, first, count / 2}; }
    [[nodiscard]] Branch far() const { return {2 * node + 2, first + count / 2, count - count / 2}; }
};

std::uint32_t nodes_for(std::uint32_t items) {
    return items <= leaf_size ? 1 : 2 * nodes_for(items - items / 2) + 1;
}

Entry merged(const Entry& a, const Entry& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

/// Twice the centre, as an entry with no size.
Entry center_of(const Entry& entry) {
    const float x = entry.left + entry.right;
    const float y = entry.top + entry.bottom;
    return {x, y, x, y};
}

class BspTree final : public BatchPartitioner {
public:
    BspTree(State& state, std::uint32_t capacity)
        : BatchPartitioner(state, capacity),
          sorted_(state.array<Entry>("tree items", capacity)),
          bounds_(state.array<Entry>("tree nodes", nodes_for(capacity))) {}

private:
    [[nodiscard]] Branch root() const { return {0, 0, sorted_.size()}; }
    [[nodiscard]] std::span<Entry> items(Branch branch) const {
        return sorted_.span().subspan(branch.first, branch.count);
    }

    void arrange(std::span<const Entry> entries) override {
        sorted_.resize(static_cast<std::uint32_t>(entries.size()));
        std::ranges::copy(entries, sorted_.begin());
        bounds_.resize(nodes_for(sorted_.size()));
        if (!entries.empty()) split(root());
    }

    void split(Branch branch) {
        const std::span<Entry> all = items(branch);
        if (branch.leaf()) {
            bounds_[branch.node] = std::ranges::fold_left(all, all.front(), merged);
            return;
        }
        Entry spread = center_of(all.front());
        for (const Entry& entry : all) spread = merged(spread, center_of(entry));
        const bool wide = spread.right - spread.left > spread.bottom - spread.top;
        std::ranges::nth_element(all, all.begin() + branch.near().count, {}, [wide](const Entry& entry) {
            return wide ? center_of(entry).left : center_of(entry).top;
        });
        split(branch.near());
        split(branch.far());
        bounds_[branch.node] = merged(bounds_[branch.near().node], bounds_[branch.far().node]);
    }

    void query_arranged(const Entry& area, FunctionRef<void(std::uint32_t)> visit) const override {
        search(root(), area, visit);
    }

    void search(Branch branch, const Entry& area, FunctionRef<void(std::uint32_t)> visit) const {
        if (!bounds_[branch.node].touches(area)) return;
        if (!branch.leaf()) {
            search(branch.near(), area, visit);
            search(branch.far(), area, visit);
            return;
        }
        for (const Entry& entry : items(branch)) {
            if (entry.touches(area)) visit(entry.id);
        }
    }

    void pair_arranged(PairBatch& batch) const override { pair_within(root(), batch); }

    void pair_within(Branch branch, PairBatch& batch) const {
        if (branch.leaf()) {
            const std::span<const Entry> all = items(branch);
            for (std::size_t index = 0; index < all.size(); ++index)
                batch.match(all[index], all.subspan(index + 1));
            return;
        }
        pair_within(branch.near(), batch);
        pair_within(branch.far(), batch);
        pair_between(branch.near(), branch.far(), batch);
    }

    void pair_between(Branch a, Branch b, PairBatch& batch) const {
        if (!bounds_[a.node].touches(bounds_[b.node])) return;
        if (a.count < b.count) std::swap(a, b);
        if (!a.leaf()) {
            pair_between(a.near(), b, batch);
            pair_between(a.far(), b, batch);
            return;
        }
        for (const Entry& entry : items(a)) {
            if (entry.touches(bounds_[b.node])) batch.match(entry, items(b));
        }
    }

    Array<Entry> sorted_;
    Array<Entry> bounds_;
};

}  // namespace

std::unique_ptr<Partitioner> make_bsp_tree(State& state, std::uint32_t capacity) {
    return std::make_unique<BspTree>(state, capacity);
}

}  // namespace tw::detail
