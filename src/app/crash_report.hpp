#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/log.hpp>

#include <memory>
#include <string>

namespace tw {
class Game;
}

namespace tw::detail {

/// While it lives, keeps the end of what a log writes, without allocating. The log's own sink still gets it
/// all.
class LogTail {
public:
    explicit LogTail(Log& log);
    LogTail(const LogTail&) = delete;
    LogTail& operator=(const LogTail&) = delete;
    ~LogTail();

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void add(LogLevel level, std::string_view line);

    Log& log_;
    Log::Sink sink_;
    std::string text_;
};

/// Writes the log and the input so far to the game's data folder. Returns `error` with a line that says
/// where.
[[nodiscard]] Error report_crash(const Game& game, const Error& error, const LogTail& log);

}  // namespace tw::detail
