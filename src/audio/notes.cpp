// Reads note strings.
#include <tickwork/audio/synth.hpp>
#include <tickwork/core/math.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>

namespace tw {
namespace {

constexpr std::string_view blanks = " \t\r\n|,";
constexpr std::string_view word_ends = " \t\r\n|,()";
constexpr std::size_t deepest_repeat = 16;
constexpr int most_repeats = 1000;
constexpr int shortest_value = 128;
constexpr int highest_octave = 9;
constexpr double longest_phrase = 1e6;
constexpr std::size_t longest_quoted = 24;

constexpr std::array semitones_above_c{9, 11, 0, 2, 4, 5, 7};  // a to g
constexpr int concert_a = 4 * 12 + 9;
constexpr double concert_a_hertz = 440;

class NoteReader {
public:
    explicit NoteReader(std::string_view text) : text_(text), rest_(text) {}

    Result<Phrase> read() {
        while (skip_blanks()) {
            word_ = rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(word_ends), 1));
            TW_TRY(read_item());
            if (phrase_.length > longest_phrase) return too_long();
        }
        if (!repeats_.empty()) {
            word_ = repeats_.back().bracket;
            return mistake("it is never closed");
        }
        return std::move(phrase_);
    }

private:
    struct Repeat {
        std::string_view bracket;
        std::size_t first_note = 0;
        double start = 0;
    };

    bool skip_blanks() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
        return !rest_.empty();
    }

    bool take(std::string_view mark) {
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(mark.size());
        return true;
    }

    /// A number that is too large reads as -1.
    std::optional<int> take_number() {
        if (rest_.empty() || rest_.front() < '0' || rest_.front() > '9') return std::nullopt;
        int number = -1;
        rest_.remove_prefix(std::from_chars(rest_.data(), rest_.data() + rest_.size(), number).ptr -
                            rest_.data());
        return number;
    }

    Result<> read_item() {
        if (take("(")) return open_repeat();
        if (take(")")) return close_repeat();
        if (!take("-")) {
            first_sounding_ = phrase_.notes.size();
            if (!take("r") && !take("R")) TW_TRY(read_chord());
        }
        TW_TRY(read_value());
        if (!rest_.empty() && !word_ends.contains(rest_.front())) return mistake("write a note as in c#4/8");
        for (PhraseNote& note : std::span(phrase_.notes).subspan(first_sounding_)) note.length += value_;
        phrase_.length += value_;
        return {};
    }

    Result<> read_chord() {
        do {
            TW_LET(frequency, read_pitch());
            if (phrase_.notes.size() == max_tune_notes) return too_long();
            if (phrase_.notes.size() - first_sounding_ == synth_voices)
                return mistake("the chord has too many notes");
            phrase_.notes.push_back({.start = phrase_.length, .frequency = frequency});
        } while (take("+"));
        return {};
    }

    Result<double> read_pitch() {
        const char first = rest_.empty() ? ' ' : rest_.front();
        const int letter = first >= 'a' ? first - 'a' : first - 'A';
        if (letter < 0 || letter >= std::ssize(semitones_above_c))
            return mistake("a note starts with a to g, r or -");
        rest_.remove_prefix(1);
        int semitones = semitones_above_c[letter];
        if (take("#") || take("♯")) {
            ++semitones;
        } else if (take("b") || take("♭")) {
            --semitones;
        }
        octave_ = take_number().value_or(octave_);
        if (octave_ < 0 || octave_ > highest_octave) return mistake("an octave is from 0 to 9");
        return concert_a_hertz * pow(2, (octave_ * 12 + semitones - concert_a) / 12.0);
    }

    Result<> read_value() {
        if (!take("/")) return {};
        const int divisor = take_number().value_or(0);
        if (divisor < 1 || divisor > shortest_value) return mistake("a value is from /1 to /128");
        value_ = 4.0 / divisor * (take(".") ? 1.5 : 1);
        return {};
    }

    Result<> open_repeat() {
        if (repeats_.size() == deepest_repeat) return mistake("repeats nest too deeply");
        first_sounding_ = phrase_.notes.size();
        repeats_.push_back({word_, phrase_.notes.size(), phrase_.length});
        return {};
    }

    Result<> close_repeat() {
        if (repeats_.empty()) return mistake("nothing is open");
        const int times = take("*") ? take_number().value_or(0) : 0;
        if (times < 1 || times > most_repeats) return mistake("end a repeat with )*1 to )*1000");
        const Repeat repeat = repeats_.back();
        repeats_.pop_back();

        const std::size_t end = phrase_.notes.size();
        const std::size_t count = end - repeat.first_note;
        const std::size_t sounding = end - first_sounding_;
        const double span = phrase_.length - repeat.start;
        if (end + count * (times - 1) > max_tune_notes) return too_long();
        for (std::size_t copy = 0; copy < count * (times - 1); ++copy) {
            PhraseNote note = phrase_.notes[repeat.first_note + copy];
            note.start += span;
            phrase_.notes.push_back(note);
        }
        first_sounding_ = phrase_.notes.size() - sounding;
        phrase_.length = repeat.start + span * times;
        return {};
    }

    std::unexpected<Error> mistake(std::string_view cause) const {
        const auto is_continuation = [](char byte) { return (byte & 0xc0) == 0x80; };
        const std::string_view before(text_.data(), word_.data());
        const auto column = std::ssize(before) - std::ranges::count_if(before, is_continuation) + 1;
        std::size_t quoted = std::min(word_.size(), longest_quoted);
        while (quoted > 0 && quoted < word_.size() && is_continuation(word_[quoted])) --quoted;
        return fail(ErrorCode::bad_data, "'{}' at character {} of the notes: {}", word_.substr(0, quoted),
                    column, cause);
    }

    static std::unexpected<Error> too_long() {
        return fail(ErrorCode::limit, "the notes come to more than {} notes or {:.0f} quarter notes",
                    max_tune_notes, longest_phrase);
    }

    std::string_view text_;
    std::string_view rest_;
    std::string_view word_;
    Phrase phrase_;
    std::vector<Repeat> repeats_;
    std::size_t first_sounding_ = 0;  ///< The notes from here on are those that `-` holds.
    int octave_ = 4;
    double value_ = 1;
};

}  // namespace

Result<Phrase> parse_notes(std::string_view text) {
    return NoteReader(text).read();
}

}  // namespace tw
