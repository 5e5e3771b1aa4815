#include <tickwork/core/hasher.hpp>

#include <xxhash.h>

namespace tw {

static_assert(std::endian::native == std::endian::little, "hashes, saves and pixels assume little-endian");

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t Hasher::digest() const {
    return hash_bytes(std::as_bytes(std::span(words_).first(count_)), chain_);
}

void Hasher::flush() {
    chain_ = digest();
    count_ = 0;
}

}  // namespace tw
