#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace tw {

/// The id of a piece of text: the same on every machine and in every release, so it can live in state and
/// in saves. `Vocabulary` and `Registry` keep the text, and refuse two texts with one id.
class Name {
public:
    /// No name; also the id of the empty text.
    constexpr Name() = default;

    template <std::convertible_to<std::string_view> Source>
    constexpr Name(const Source& source) {
        const std::string_view text = source;
        if (text.empty()) return;
        // FNV-1a, which is simple enough to run at compile time.
        id_ = 0xcbf29ce484222325;
        for (const char character : text) id_ = (id_ ^ static_cast<unsigned char>(character)) * 0x100000001b3;
    }

    [[nodiscard]] static constexpr Name from_id(std::uint64_t id) {
        Name name;
        name.id_ = id;
        return name;
    }

    [[nodiscard]] constexpr std::uint64_t id() const { return id_; }
    explicit constexpr operator bool() const { return id_ != 0; }
    friend constexpr auto operator<=>(Name, Name) = default;

private:
    std::uint64_t id_ = 0;
};

}  // namespace tw
