#include <tickwork/core/problems.hpp>

#include <algorithm>
#include <numeric>

namespace tw {
namespace {

constexpr std::size_t longest_compared = 128;
constexpr std::size_t most_listed = 8;

/// Folds the differences that people do not see as differences.
char fold(char character) {
    if (character >= 'A' && character <= 'Z') return static_cast<char>(character - 'A' + 'a');
    return character == '-' || character == ' ' ? '_' : character;
}

/// Edits that turn one word into the other; swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> current(b.size() + 1);
    std::iota(current.begin(), current.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(current);
        current[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = fold(a[i - 1]) == fold(b[j - 1]) ? 0 : 1;
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + replace});
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1])) {
                current[j] = std::min(current[j], older[j - 2] + 1);
            }
        }
    }
    return current.back();
}

/// Where the next problem starts: at a line that is not indented.
std::size_t next_problem(std::string_view text) {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        if (at + 1 < text.size() && text[at + 1] != ' ') return at;
    }
    return std::string_view::npos;
}

}  // namespace

void Problems::add(const Error& error) {
    std::string_view text = error.text();
    if (next_problem(text) == std::string_view::npos) return add_one(error);
    while (true) {
        const std::size_t end = next_problem(text);
        add_one(Error(error.code(), text.substr(0, end)));
        if (end == std::string_view::npos) return;
        text.remove_prefix(end + 1);
    }
}

void Problems::add_one(const Error& error) {
    // The same fault met by two routes differs only in its chain.
    const auto first_line = [](const Error& each) { return each.text().substr(0, each.text().find('\n')); };
    if (errors_.size() == max_kept) {
        ++dropped_;
    } else if (!std::ranges::contains(errors_, first_line(error), first_line)) {
        errors_.push_back(error);
    }
}

Result<> Problems::result() const {
    if (errors_.empty()) return {};
    const Error& first = errors_.front();
    if (errors_.size() == 1) return fail(first);

    // The first problem's place stays the place of the whole, so that `Error::at` does not add another.
    std::string text(first.text().substr(first.what().data() - first.text().data()));
    for (const Error& error : errors().subspan(1)) text += std::format("\n{}", error.text());
    if (dropped_ > 0) text += std::format("\n  and {} more", dropped_);
    return fail(Error(first.code(), text).at("{}", first.where()));
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
    if (word.size() > longest_compared) return {};
    const std::string* nearest = nullptr;
    std::size_t least = std::max<std::size_t>(1, (word.size() + 1) / 3) + 1;
    for (const std::string& candidate : candidates) {
        if (candidate.size() > word.size() + least) continue;
        if (const std::size_t distance = edit_distance(word, candidate); distance < least) {
            least = distance;
            nearest = &candidate;
        }
    }
    return nearest ? std::format("; did you mean '{}'?", *nearest) : std::string();
}

Error unknown_name(std::string_view kind, std::string_view word, std::span<const std::string> candidates) {
    std::string hint = did_you_mean(word, candidates);
    if (hint.empty() && candidates.size() <= most_listed) {
        for (const std::string& candidate : candidates) {
            hint += std::format("{}'{}'", hint.empty() ? "; the choices are " : ", ", candidate);
        }
    }
    return make_error(ErrorCode::not_found, "unknown {} '{}'{}", kind, word, hint);
}

}  // namespace tw
