#pragma once

#include <format>
#include <functional>
#include <string_view>

namespace tw {

enum class LogLevel { debug, info, warning, error, off };

/// The level's name in lower case.
[[nodiscard]] std::string_view to_string(LogLevel level);

/// A levelled log. A line below the level costs one comparison; no line allocates.
class Log {
public:
    using Sink = std::function<void(LogLevel, std::string_view)>;

    /// Longer lines are cut and end in `...`.
    static constexpr std::size_t max_line = 2048;

    /// Writes warnings and errors to standard error.
    Log();

    void set_level(LogLevel level) { level_ = level; }
    [[nodiscard]] LogLevel level() const { return level_; }

    /// Replaces the sink and returns the old one. An empty sink discards lines.
    Sink set_sink(Sink sink);

    template <class... Arguments>
    void write(LogLevel level, std::format_string<Arguments...> format, Arguments&&... arguments) const {
        if (level >= level_) emit(level, format.get(), std::make_format_args(arguments...));
    }

private:
    void emit(LogLevel level, std::string_view format, std::format_args arguments) const;

    LogLevel level_ = LogLevel::warning;
    Sink sink_;
};

}  // namespace tw
