#pragma once

#include <tickwork/core/error.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// Gathers the mistakes in users' files, so that one run reports them all.
class Problems {
public:
    /// Problems past this many are counted, not kept.
    static constexpr std::size_t max_kept = 200;

    /// Records `error`, or each problem in it if it came from `result`. Repeats are dropped.
    void add(const Error& error);

    /// Records a failure. True if there was none.
    template <class T>
    bool check(const Result<T>& result) {
        if (!result) add(result.error());
        return result.has_value();
    }

    [[nodiscard]] bool empty() const { return errors_.empty(); }
    [[nodiscard]] std::span<const Error> errors() const { return errors_; }

    /// Success, or one error with the first problem's code and every problem's text.
    [[nodiscard]] Result<> result() const;

private:
    void add_one(const Error& error);

    std::vector<Error> errors_;
    std::size_t dropped_ = 0;
};

/// `; did you mean 'x'?` for the candidate nearest to `word`, or nothing if none is near.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

/// A `not_found` error: `unknown KIND 'word'`, then the nearest candidate or, if they are few, all of them.
[[nodiscard]] Error unknown_name(std::string_view kind, std::string_view word,
                                 std::span<const std::string> candidates);

}  // namespace tw
