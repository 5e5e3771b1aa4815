#pragma once

#include "path.hpp"

#include <tickwork/core/state.hpp>

#include <bit>
#include <cstdint>

namespace tw::detail::predictive {

/// One time for each body, and the earliest of them; the lower index wins a tie.
///
/// It is a tournament: the leaves are the bodies, and each node above holds the winner of its two children.
/// Changing a time replays the matches on the way to the root, with no branch that depends on the times.
class EventQueue {
public:
    EventQueue(State& state, std::uint32_t max_bodies)
        : keys_(state.array<std::uint64_t>("event times", 2 * std::bit_ceil(std::max(max_bodies, 1U)))),
          winners_(state.array<std::uint32_t>("event owners", keys_.capacity())) {
        keys_.resize(2, key_of(never));
        winners_.resize(2);
    }

    [[nodiscard]] double first_time() const {
        const std::uint64_t key = keys_[1];
        return std::bit_cast<double>((key & sign) != 0 ? key ^ sign : ~key);
    }
    [[nodiscard]] std::uint32_t first_body() const { return winners_[1]; }

    /// The two bodies that are likely to come after the first: the best of those that it beat near the root.
    /// There must be 64 bodies.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> runners_up() const {
        std::uint32_t best = 0;
        std::uint32_t second = 0;
        std::uint64_t best_key = key_of(never);
        std::uint64_t second_key = best_key;
        const std::uint32_t leaf = width() + first_body();
        const int height = std::bit_width(leaf) - 1;
        for (int depth = 1; depth <= 5; ++depth) {
            const std::uint32_t rival = leaf >> (height - depth) ^ 1;
            const std::uint64_t key = keys_[rival];
            const std::uint32_t body = winners_[rival];
            const std::uint32_t loser = key < best_key ? best : body;
            const std::uint64_t loser_key = std::max(key, best_key);
            best ^= (best ^ body) & (key < best_key ? ~0U : 0U);
            best_key = std::min(key, best_key);
            second ^= (second ^ loser) & (loser_key < second_key ? ~0U : 0U);
            second_key = std::min(loser_key, second_key);
        }
        return {best, second};
    }

    /// Makes room for `body`, which is at most one past the highest so far.
    void admit(std::uint32_t body) {
        const std::uint32_t old_width = width();
        if (body < old_width) return;
        keys_.resize(4 * old_width, key_of(never));
        winners_.resize(4 * old_width);
        // The old tree becomes the left half of the new one, a level at a time from its leaves up.
        for (std::uint32_t row = old_width; row > 0; row /= 2) {
            std::copy_n(&keys_[row], row, &keys_[2 * row]);
            std::copy_n(&winners_[row], row, &winners_[2 * row]);
            std::fill_n(&keys_[3 * row], row, key_of(never));
        }
    }

    void set(std::uint32_t body, double time) {
        std::uint64_t* const keys = keys_.data();
        std::uint32_t* const winners = winners_.data();
        std::uint32_t node = width() + body;
        std::uint64_t key = key_of(time);
        if (keys[node] == key) return;
        keys[node] = key;
        winners[node] = body;
        while (node > 1) {
            const std::uint64_t rival = keys[node ^ 1];
            const std::uint32_t beaten = rival < key + (node & 1) ? ~0U : 0U;
            body ^= (body ^ winners[node ^ 1]) & beaten;
            key = std::min(key, rival);
            node /= 2;
            keys[node] = key;
            winners[node] = body;
        }
    }

private:
    static constexpr std::uint64_t sign = std::uint64_t{1} << 63;

    /// An integer that is in the same order as the times.
    static std::uint64_t key_of(double time) {
        const auto bits = std::bit_cast<std::uint64_t>(time + 0.0);
        return (bits & sign) != 0 ? ~bits : bits | sign;
    }
    [[nodiscard]] std::uint32_t width() const { return keys_.size() / 2; }

    Array<std::uint64_t> keys_;
    Array<std::uint32_t> winners_;
};

}  // namespace tw::detail::predictive
