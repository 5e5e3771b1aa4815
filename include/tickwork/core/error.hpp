#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <format>
#include <string>
#include <string_view>
#include <utility>

namespace tw {

/// The kind of a failure, for code that reacts to it. People read `Error::text`.
enum class ErrorCode {
    invalid_argument,  ///< A senseless value was passed in.
    invalid_state,     ///< The call is not allowed at this moment.
    not_found,         ///< No such file or name.
    bad_data,          ///< A file's content is wrong.
    unsupported,       ///< A file is valid but uses something the engine refuses.
    limit,             ///< A pool is full, or input is past a stated limit.
    stale_handle,      ///< The handle's object is gone.
    io,                ///< The system could not read or write.
    device,            ///< A window, GPU or sound device failed.
    diverged,          ///< A replay's hashes differ from the run's.
    callback,          ///< A user's callback failed.
};

/// What failed, where, and what was being done. It allocates only for text beyond `inline_capacity`.
class Error {
public:
    static constexpr std::size_t inline_capacity = 400;

    Error(ErrorCode code, std::string_view what);
    Error(ErrorCode code, std::string_view format, std::format_args arguments);

    [[nodiscard]] ErrorCode code() const { return code_; }
    /// The file and place, such as `level.tmx:12`, or nothing.
    [[nodiscard]] std::string_view where() const;
    /// The cause alone.
    [[nodiscard]] std::string_view what() const;
    /// `where: what`, then an indented `while ...` line for each step of the chain.
    [[nodiscard]] std::string_view text() const;

    /// Says where the fault is. An error that already has a place keeps it.
    template <class... Arguments>
    Error&& at(std::format_string<Arguments...> format, Arguments&&... arguments) && {
        set_place(format.get(), std::make_format_args(arguments...));
        return std::move(*this);
    }

    /// The same for `file:line`. Without a line (zero) it is the file alone, and without a file nothing.
    Error&& at_line(std::string_view file, std::uint32_t line) &&;

    /// Adds a step to the chain, phrased to follow "while".
    template <class... Arguments>
    Error&& during(std::format_string<Arguments...> format, Arguments&&... arguments) && {
        add_step(format.get(), std::make_format_args(arguments...));
        return std::move(*this);
    }

private:
    void set_place(std::string_view format, std::format_args arguments);
    void add_step(std::string_view format, std::format_args arguments);
    void append(std::string_view format, std::format_args arguments = {std::make_format_args()});
    void push(char character);

    ErrorCode code_;
    std::size_t size_ = 0;
    std::size_t what_begin_ = 0;
    std::size_t what_size_ = 0;
    std::string spilled_;
    std::array<char, inline_capacity> inline_{};
};

/// A value, or the reason there is none. Declare functions that return one `[[nodiscard]]`.
template <class T = void>
using Result = std::expected<T, Error>;

/// An error with a formatted cause.
template <class... Arguments>
[[nodiscard, gnu::cold]] Error make_error(ErrorCode code, std::format_string<Arguments...> format,
                                          Arguments&&... arguments) {
    return {code, format.get(), std::make_format_args(arguments...)};
}

/// A failure that converts to any `Result`.
[[nodiscard, gnu::cold]] std::unexpected<Error> fail(Error error);

/// A failure with a formatted cause.
template <class... Arguments>
[[nodiscard, gnu::cold]] std::unexpected<Error> fail(ErrorCode code, std::format_string<Arguments...> format,
                                                     Arguments&&... arguments) {
    return fail(Error(code, format.get(), std::make_format_args(arguments...)));
}

}  // namespace tw

/// Returns from the enclosing function if `expression`, a `Result`, failed.
#define TW_TRY(...)                                                    \
    do {                                                               \
        if (auto&& tw_tried = (__VA_ARGS__); !tw_tried) [[unlikely]] { \
            return ::tw::fail(std::move(tw_tried).error());            \
        }                                                              \
    } while (false)

/// Declares `name` as the value of a `Result`, or returns its failure from the enclosing function.
#define TW_LET(name, ...)                                    \
    auto tw_let_##name = (__VA_ARGS__);                      \
    if (!tw_let_##name) [[unlikely]]                         \
        return ::tw::fail(std::move(tw_let_##name).error()); \
    auto& name = *tw_let_##name
