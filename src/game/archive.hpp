#pragma once

// The container that saves and replays share: a header, then one `Value` in binary, compressed.

#include <tickwork/core/error.hpp>
#include <tickwork/core/value.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace tw::detail {

struct ArchiveKind {
    std::string_view magic;  ///< Eight bytes.
    std::string_view noun;
    std::uint32_t format = 0;
};

extern const ArchiveKind save_archive;
extern const ArchiveKind replay_archive;

[[nodiscard]] Result<std::string> write_archive(const ArchiveKind& kind, const Value& content);
/// Refuses a file that is of another kind, newer, cut short or changed, saying which.
[[nodiscard]] Result<Value> read_archive(const ArchiveKind& kind, std::string_view bytes);

/// The two halves of each: a value to and from its binary form, and that to and from a file's bytes.
[[nodiscard]] std::string pack(const Value& value);
[[nodiscard]] std::optional<Value> unpack(std::string_view bytes);
[[nodiscard]] Result<std::string> seal(const ArchiveKind& kind, std::string_view packed);
[[nodiscard]] Result<std::string> unseal(const ArchiveKind& kind, std::string_view bytes);

/// A number in groups of seven bits, the lowest first.
void put_varint(std::string& bytes, std::uint64_t number);
/// Takes one from the front of `bytes`.
[[nodiscard]] std::optional<std::uint64_t> take_varint(std::string_view& bytes);

}  // namespace tw::detail
