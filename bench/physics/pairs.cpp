// All overlaps among moving boxes, beside Chipmunk's broad phases.
#include <chipmunk/chipmunk.h>
#include <tickwork/core/random.hpp>
#include <tickwork/physics/backend.hpp>

#include <array>
#include <vector>

#include "harness.hpp"

namespace tw::bench {
namespace {

constexpr double box_size = 16;
constexpr int frame_count = 16;
/// The part of the world that the boxes of an even scene cover.
constexpr double coverage = 0.2;

/// Where the boxes are in each frame. Both sides play the frames to and fro.
using Frames = std::vector<std::vector<Partitioner::Item>>;

Frames animate(int count, const std::function<Rect(Random&)>& place) {
    Random random(seed());
    Frames frames(frame_count);
    for (int id = 0; id < count; ++id) {
        const Rect start = place(random);
        const Vec2 step{random.uniform(-3, 3), random.uniform(-3, 3)};
        for (int frame = 0; frame < frame_count; ++frame) {
            const Rect bounds{start.x + step.x * frame, start.y + step.y * frame, start.width, start.height};
            frames[frame].push_back({static_cast<std::uint32_t>(id), bounds});
        }
    }
    return frames;
}

std::size_t frame_at(std::size_t tick) {
    const std::size_t phase = tick % (2 * frame_count - 2);
    return phase < frame_count ? phase : 2 * frame_count - 2 - phase;
}

double side_for(int count) {
    return box_size * std::sqrt(count / coverage);
}

Rect anywhere(Random& random, double side, double size = box_size) {
    return {random.uniform(0, side), random.uniform(0, side), size, size};
}

/// Both broad phases give candidates, and both sides put them to this test.
bool overlap(const Partitioner::Item& a, const Partitioner::Item& b) {
    return a.bounds.overlaps(b.bounds);
}

class Ours {
public:
    Ours(const Frames& frames, std::string_view name)
        : frames_(frames),
          index_((*PhysicsFactories().partitioners.find(name))(state_, frames.front().size())) {
        for (const Partitioner::Item& item : frames.front()) index_->insert(item.id, item.bounds);
    }

    std::size_t count(std::size_t frame) {
        const std::vector<Partitioner::Item>& items = frames_[frame];
        std::size_t found = 0;
        index_->move(items);
        index_->each_pair([&](std::span<const Partitioner::Pair> pairs) {
            for (const auto [a, b] : pairs) found += overlap(items[a], items[b]) ? 1 : 0;
        });
        return found;
    }

private:
    const Frames& frames_;
    State state_;
    std::unique_ptr<Partitioner> index_;
};

class Chipmunk {
public:
    /// A spatial hash with cells of this size, or without one, the tree.
    Chipmunk(const Frames& frames, double cell_size) : frames_(frames), handles_(frames.front().size()) {
        const int cells = static_cast<int>(handles_.size()) * 10;
        index_ = cell_size > 0 ? cpSpaceHashNew(cell_size, cells, bounds_of, nullptr)
                               : cpBBTreeNew(bounds_of, nullptr);
        items_ = frames.front().data();
        for (std::size_t id = 0; id < handles_.size(); ++id) {
            handles_[id] = {&items_, id};
            cpSpatialIndexInsert(index_, &handles_[id], id);
        }
    }
    Chipmunk(const Chipmunk&) = delete;
    ~Chipmunk() { cpSpatialIndexFree(index_); }

    std::size_t count(std::size_t frame) {
        items_ = frames_[frame].data();
        std::size_t found = 0;
        const auto test = [](void* a, void* b, cpCollisionID id, void* total) {
            *static_cast<std::size_t*>(total) += overlap(item_of(a), item_of(b)) ? 1 : 0;
            return id;
        };
        cpSpatialIndexReindexQuery(index_, test, &found);
        return found;
    }

private:
    struct Handle {
        const Partitioner::Item** items = nullptr;
        std::size_t id = 0;
    };

    static const Partitioner::Item& item_of(void* object) {
        const Handle& handle = *static_cast<Handle*>(object);
        return (*handle.items)[handle.id];
    }
    static cpBB bounds_of(void* object) {
        const Rect& bounds = item_of(object).bounds;
        return {bounds.x, bounds.y, bounds.right(), bounds.bottom()};
    }

    const Frames& frames_;
    std::vector<Handle> handles_;
    const Partitioner::Item* items_ = nullptr;
    cpSpatialIndex* index_ = nullptr;
};

Contender playing(std::string name, auto& side) {
    return {std::move(name),
            [&side, tick = std::size_t{0}]() mutable { keep(side.count(frame_at(++tick))); }};
}

void measure(std::string_view row, const Frames& frames, double target,
             std::string_view partitioner = "grid") {
    Ours ours(frames, partitioner);
    Chipmunk fine(frames, box_size * 2);
    Chipmunk coarse(frames, box_size * 3);
    Chipmunk tree(frames, 0);
    const std::size_t expected = tree.count(1);
    require(ours.count(1) == expected && fine.count(1) == expected, "the broad phases found different pairs");
    compare(row, playing("ours", ours),
            {playing("Chipmunk spatial hash", fine), playing("Chipmunk spatial hash", coarse),
             playing("Chipmunk tree", tree)},
            {.target = target});
}

Frames even(int count) {
    return animate(count, [&](Random& random) { return anywhere(random, side_for(count)); });
}

const Row few("physics/pairs256", [](std::string_view row) { measure(row, even(256), 3); });
const Row many("physics/pairs10k", [](std::string_view row) { measure(row, even(10'000), 5); });
const Row by_tree("physics/pairs10k_bsp", [](std::string_view row) { measure(row, even(10'000), 0, "bsp"); });

/// Sizes from 4 to 512, with each doubling a quarter as common.
const Row mixed("physics/pairs_mixed", [](std::string_view row) {
    const auto place = [](Random& random) {
        return anywhere(random, side_for(10'000), std::min(4 / std::sqrt(random.uniform(1e-9, 1)), 512.0));
    };
    measure(row, animate(10'000, place), 1);
});

/// A fifth of the boxes lie in one heap, ten deep.
const Row clump("physics/pairs_clump", [](std::string_view row) {
    const auto place = [](Random& random) {
        return anywhere(random, random.chance(0.2) ? 230 : side_for(10'000));
    };
    measure(row, animate(10'000, place), 1);
});

const Row sparse("physics/pairs_sparse", [](std::string_view row) {
    measure(row, animate(10'000, [](Random& random) { return anywhere(random, 1e7); }), 1);
});

}  // namespace
}  // namespace tw::bench
