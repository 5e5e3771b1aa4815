#pragma once

#include <algorithm>
#include <cstdint>

#include "archive.hpp"
#include "playground.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace tw::test {

/// Changes what a save or a replay holds and seals it again, since a blind change never passes the checksum.
/// One time in 16 it changes the sealed bytes instead.
inline std::size_t mutate_archive(const detail::ArchiveKind& kind, std::uint8_t* data, std::size_t size,
                                  std::size_t max_size, unsigned seed) {
    constexpr std::size_t growth = 64;
    Result<std::string> packed = detail::unseal(kind, as_text(data, size));
    if (!packed || seed % 16 == 0) return LLVMFuzzerMutate(data, size, max_size);

    const std::size_t used = packed->size();
    // Most changes keep the length, and so the structure.
    packed->resize(used + (seed % 4 == 1 || used == 0 ? growth : 0));
    packed->resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(packed->data()), used, packed->size()));
    const Result<std::string> sealed = detail::seal(kind, *packed);
    if (!sealed || sealed->size() > max_size) return size;
    std::ranges::copy(*sealed, data);
    return sealed->size();
}

}  // namespace tw::test
