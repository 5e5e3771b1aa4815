#include "journal.hpp"

#include <tickwork/core/hasher.hpp>

namespace tw::detail {
namespace {

/// Over an hour of a stick or a mouse that never rests.
constexpr std::size_t reserved_changes = std::size_t{1} << 18;
constexpr std::size_t most_files = 1024;

}  // namespace

Journal::Journal() {
    input_.reserve(reserved_changes);
}

void Journal::keep_everything(std::uint32_t hash_period) {
    unlimited_ = true;
    hash_period_ = hash_period;
    if (hash_period > 0) hashes_.reserve(reserved_changes);
}

void Journal::add_tick(const Game& game) {
    const auto words = std::bit_cast<FrameWords>(game.input().frame());
    const bool full = input_.past().size() + words.size() > reserved_changes || file_count_ > most_files;
    if ((full && !unlimited_) || game.ticks() > std::numeric_limits<std::uint32_t>::max()) lost_ = true;
    if (lost_) return;

    const auto tick = static_cast<std::uint32_t>(game.ticks());
    input_.set(tick, words);
    if (hash_period_ > 0 && tick % hash_period_ == 0) add_hashes(game, tick);
}

void Journal::add_hashes(const Game& game, std::uint32_t tick) {
    std::array<std::uint64_t, max_hash_parts> values{};
    game.hash_parts([&](std::string_view name, std::uint64_t hash) {
        const Result<std::uint32_t> channel = parts_.add(name);
        if (channel && *channel < values.size()) values[*channel] ^= short_hash(hash);
    });
    hashes_.set(tick, values);
}

void Journal::add_file(Replay::FileEvent event) {
    if (lost_) return;
    files_.resize(file_count_++);
    files_.push_back(std::move(event));
}

JournalMark Journal::mark() const {
    Hasher hasher;
    hasher.add(input_.checksum());
    hasher.add(hashes_.checksum());
    for (const Replay::FileEvent& event : std::span(files_).first(file_count_)) {
        hasher.add(event.tick);
        hasher.add(event.topic);
        // A save begins with its own checksum.
        hasher.add_text(std::string_view(event.loaded).substr(0, 32));
    }
    return {input_.past().size(), hashes_.past().size(), file_count_, hasher.digest(), lost_};
}

void Journal::return_to(const JournalMark& mark) {
    input_.move_to(mark.changes);
    hashes_.move_to(mark.hashes);
    file_count_ = std::min(mark.files, files_.size());
    lost_ = mark.lost || this->mark().checksum != mark.checksum;
}

Result<> Journal::write_to(Replay& replay) const {
    if (lost_) {
        return fail(ErrorCode::invalid_state,
                    "the input so far is not known: the run was too long to keep without recording, or a "
                    "snapshot was restored whose past had been played over");
    }
    replay.input.assign(input_.past().begin(), input_.past().end());
    replay.files.assign(files_.begin(), files_.begin() + static_cast<std::ptrdiff_t>(file_count_));
    replay.hash_period = hash_period_;
    replay.parts.assign(parts_.texts().begin(), parts_.texts().end());
    replay.hashes.assign(hashes_.past().begin(), hashes_.past().end());
    return {};
}

}  // namespace tw::detail
