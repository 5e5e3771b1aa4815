#pragma once

#include <tickwork/core/geometry.hpp>
#include <tickwork/core/name.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace tw {

/// XXH3 of `bytes`.
[[nodiscard]] std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// Hashes a sequence of values, one by one so that padding never counts. It does not allocate.
class Hasher {
public:
    template <class T>
        requires std::integral<T> || std::is_enum_v<T>
    void add(T value) {
        if (count_ == words_.size()) flush();
        words_[count_++] = static_cast<std::uint64_t>(value);
    }
    /// Negative zero counts as zero.
    void add(double value) { add(std::bit_cast<std::uint64_t>(value + 0.0)); }
    void add(Name name) { add(name.id()); }
    void add(Vec2 value) {
        add(value.x);
        add(value.y);
    }
    void add_text(std::string_view text) { add(hash_bytes(std::as_bytes(std::span(text)))); }

    [[nodiscard]] std::uint64_t digest() const;

private:
    void flush();

    std::array<std::uint64_t, 128> words_;
    std::size_t count_ = 0;
    std::uint64_t chain_ = 0;
};

}  // namespace tw
