#pragma once

#include <hb.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tw::detail {

/// One character of a text, with what layout needs to know about it.
struct Letter {
    enum class Kind : std::uint8_t { left_to_right, right_to_left, digit, neutral, mark };

    char32_t code = 0;
    hb_script_t script = HB_SCRIPT_COMMON;
    Kind kind = Kind::neutral;
    /// Odd levels read from right to left, and higher ones lie inside lower ones.
    std::uint8_t level = 0;
    /// Which of the font's faces draws it.
    std::uint8_t face = 0;
};

/// Replaces `letters` with those of UTF-8 `text`. A broken sequence becomes U+FFFD, an accent joins its
/// letter where Unicode has the pair, a tab becomes spaces, and control characters other than `\n` are
/// dropped.
void decode_letters(std::string_view text, hb_buffer_t* scratch, std::vector<Letter>& letters);

/// Sets the level of each letter of one paragraph, and gives spaces and punctuation their neighbours' script.
void resolve_paragraph(std::span<Letter> letters);

/// Whether it is a space that a line may end with.
[[nodiscard]] bool is_breaking_space(char32_t code);
/// Whether a line may end between two characters.
[[nodiscard]] bool can_break_between(const Letter& before, const Letter& after);

}  // namespace tw::detail
