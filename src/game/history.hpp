#pragma once

#include <tickwork/game/game.hpp>

#include <vector>

namespace tw::detail {

/// The latest snapshots of a game, packed into one block of memory. The oldest make way.
class History {
public:
    History(std::size_t capacity, std::size_t bytes);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() { clear(); }

    [[nodiscard]] std::size_t capacity() const { return entries_.size(); }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Copies `snapshot` in. Fails, and is then empty, if it is larger than the whole block.
    [[nodiscard]] Result<> push(const GameSnapshot& snapshot);
    /// Copies the newest snapshot out. There must be one.
    void read_newest(GameSnapshot& into) const;
    void drop_newest();
    void clear();

private:
    using Callback = std::shared_ptr<const Handler>;

    struct WorldEntry {
        std::size_t bytes = 0;
        std::size_t timers = 0;
        std::size_t listeners = 0;
        std::uint64_t setting = 0;
        std::uint32_t births = 0;
    };
    /// Its part of the block holds every world's callbacks, then the game's bytes, then every world's.
    struct Entry {
        std::size_t offset = 0;
        std::size_t size = 0;
        std::size_t callbacks = 0;
        std::size_t bytes = 0;
        std::array<std::shared_ptr<LiveScene>, max_scene_depth> stack;
        std::array<WorldEntry, max_scene_depth> worlds;
        JournalMark mark;
    };

    [[nodiscard]] std::size_t slot(std::size_t age_from_oldest) const {
        return (oldest_ + age_from_oldest) % entries_.size();
    }
    [[nodiscard]] Callback* callbacks_of(const Entry& entry) const {
        return reinterpret_cast<Callback*>(block_.get() + entry.offset);
    }
    [[nodiscard]] static Entry measure(const GameSnapshot& snapshot);
    [[nodiscard]] std::size_t make_room(std::size_t size);
    void drop_oldest();
    void release(Entry& entry);

    std::vector<Entry> entries_;
    std::size_t oldest_ = 0;
    std::size_t size_ = 0;
    std::size_t block_size_;
    std::unique_ptr<std::byte[]> block_;
};

}  // namespace tw::detail
