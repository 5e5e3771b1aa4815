#include "text/letters.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

using Kind = Letter::Kind;

bool has_own_script(const Letter& letter) {
    return letter.script != HB_SCRIPT_COMMON && letter.script != HB_SCRIPT_INHERITED &&
           letter.script != HB_SCRIPT_UNKNOWN;
}

Letter classify(hb_unicode_funcs_t* unicode, char32_t code) {
    Letter letter{.code = code, .script = hb_unicode_script(unicode, code)};
    switch (hb_unicode_general_category(unicode, code)) {
        case HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER: letter.kind = Kind::digit; break;
        case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
        case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
        case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
        case HB_UNICODE_GENERAL_CATEGORY_FORMAT: letter.kind = Kind::mark; break;
        default:
            if (!has_own_script(letter)) break;
            const bool backwards = hb_script_get_horizontal_direction(letter.script) == HB_DIRECTION_RTL;
            letter.kind = backwards ? Kind::right_to_left : Kind::left_to_right;
    }
    return letter;
}

void inherit_scripts(std::span<Letter> letters) {
    const auto first = std::ranges::find_if(letters, has_own_script);
    // Calling plain digits Latin lets them share a shaping plan with the words that usually stand by them.
    hb_script_t script = first == letters.end() ? HB_SCRIPT_LATIN : first->script;
    for (Letter& letter : letters) {
        if (has_own_script(letter)) script = letter.script;
        letter.script = script;
    }
}

bool is_strong(const Letter& letter) {
    return letter.kind == Kind::left_to_right || letter.kind == Kind::right_to_left;
}

/// Makes the punctuation in `1,024.5` or `12:30` part of the number.
void join_numbers(std::span<Letter> letters) {
    constexpr std::u32string_view separators = U".,:/-";
    for (std::size_t index = 1; index + 1 < letters.size(); ++index) {
        const bool between = letters[index - 1].kind == Kind::digit && letters[index + 1].kind == Kind::digit;
        if (between && separators.contains(letters[index].code)) letters[index].kind = Kind::digit;
    }
}

/// The implicit rules of Unicode's bidirectional algorithm, without embeddings or bracket pairs.
void assign_levels(std::span<Letter> letters) {
    constexpr std::uint8_t backwards = 1;
    constexpr std::uint8_t nested_forwards = 2;
    const bool starts_backwards = std::ranges::find_if(letters, is_strong)->kind == Kind::right_to_left;
    const std::uint8_t forwards = starts_backwards ? nested_forwards : 0;
    const auto level_of = [&](bool is_backwards) { return is_backwards ? backwards : forwards; };

    bool after_backwards = starts_backwards;
    std::size_t settled = 0;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        Letter& letter = letters[index];
        if (letter.kind == Kind::mark && settled == index && index > 0) {
            letter.level = letters[settled++ - 1].level;
            continue;
        }
        if (letter.kind == Kind::neutral || letter.kind == Kind::mark) continue;

        const bool is_digit = letter.kind == Kind::digit;
        const bool is_backwards = is_digit ? after_backwards : letter.kind == Kind::right_to_left;
        const std::uint8_t between =
            level_of(is_backwards == after_backwards ? is_backwards : starts_backwards);
        for (; settled < index; ++settled) letters[settled].level = between;
        letter.level = is_digit && is_backwards ? nested_forwards : level_of(is_backwards);
        after_backwards = is_backwards;
        settled = index + 1;
    }
    for (Letter& letter : letters.subspan(settled)) letter.level = level_of(starts_backwards);
}

bool is_ideographic(const Letter& letter) {
    return letter.script == HB_SCRIPT_HAN || letter.script == HB_SCRIPT_HIRAGANA ||
           letter.script == HB_SCRIPT_KATAKANA;
}

}  // namespace

void decode_letters(std::string_view text, hb_buffer_t* scratch, std::vector<Letter>& letters) {
    constexpr std::size_t tab_width = 4;
    letters.clear();
    if (text.empty()) return;
    hb_unicode_funcs_t* const unicode = hb_unicode_funcs_get_default();
    hb_buffer_clear_contents(scratch);
    hb_buffer_add_utf8(scratch, text.data(), static_cast<int>(text.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* const decoded = hb_buffer_get_glyph_infos(scratch, &count);

    for (const hb_glyph_info_t& info : std::span(decoded, count)) {
        const char32_t code = info.codepoint;
        if (code == U'\t') letters.insert(letters.end(), tab_width, Letter{.code = U' '});
        if (code < U' ' && code != U'\n') continue;
        const Letter letter = classify(unicode, code);
        hb_codepoint_t joined = 0;
        if (letter.kind == Kind::mark && !letters.empty() &&
            hb_unicode_compose(unicode, letters.back().code, code, &joined) != 0) {
            letters.back().code = joined;
        } else {
            letters.push_back(letter);
        }
    }
}

void resolve_paragraph(std::span<Letter> letters) {
    inherit_scripts(letters);
    if (std::ranges::find(letters, Kind::right_to_left, &Letter::kind) == letters.end()) return;
    join_numbers(letters);
    assign_levels(letters);
}

bool is_breaking_space(char32_t code) {
    return code == U' ' || code == U'\u3000' || code == U'\u200B';
}

bool can_break_between(const Letter& before, const Letter& after) {
    constexpr std::u32string_view dashes = U"-–—";
    constexpr std::u32string_view openers = U"(（「『【《〈";
    if (is_breaking_space(before.code)) return true;
    if (after.kind == Kind::mark || openers.contains(before.code)) return false;
    if (dashes.contains(before.code)) return is_strong(after);
    const bool may_start = after.kind != Kind::neutral || openers.contains(after.code);
    return may_start && (is_ideographic(before) || is_ideographic(after));
}

}  // namespace tw::detail
