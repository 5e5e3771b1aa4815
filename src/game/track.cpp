#include "track.hpp"

#include <tickwork/core/hasher.hpp>

namespace tw::detail {
namespace {

std::uint64_t hash_of(const Replay::Change& change) {
    static_assert(std::has_unique_object_representations_v<Replay::Change>);
    return hash_bytes(std::as_bytes(std::span(&change, 1)));
}

}  // namespace

InputFrame Track::frame() const {
    FrameWords words{};
    std::ranges::copy(values().first(words.size()), words.begin());
    return std::bit_cast<InputFrame>(words);
}

void Track::forward() {
    const Replay::Change& change = changes_[position_++];
    values_[change.channel] ^= change.bits;
    checksum_ += hash_of(change);
}

void Track::back() {
    const Replay::Change& change = changes_[--position_];
    values_[change.channel] ^= change.bits;
    checksum_ -= hash_of(change);
}

void Track::move_to(std::size_t position) {
    while (position_ > position) back();
    while (position_ < std::min(position, changes_.size())) forward();
}

void Track::move_to_tick(std::int64_t tick) {
    while (position_ > 0 && changes_[position_ - 1].tick > tick) back();
    while (position_ < changes_.size() && changes_[position_].tick <= tick) forward();
}

void Track::set(std::uint32_t tick, std::span<const std::uint64_t> values) {
    changes_.resize(position_);
    for (std::uint32_t channel = 0; channel < values.size(); ++channel) {
        if (const std::uint64_t flipped = values[channel] ^ values_[channel]; flipped != 0) {
            changes_.push_back({tick, channel, flipped});
            forward();
        }
    }
}

}  // namespace tw::detail
