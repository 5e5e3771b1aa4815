#include "crash_report.hpp"

#include <tickwork/app/app.hpp>
#include <tickwork/assets/file.hpp>
#include <tickwork/game/replay.hpp>

namespace tw::detail {
namespace {

constexpr std::size_t kept_bytes = std::size_t{1} << 16;

/// Each report replaces the last, so that a game that keeps failing does not fill the disk.
Result<std::filesystem::path> write_report(const Game& game, const Error& error, const LogTail& log) {
    TW_LET(data, game.data_folder());
    std::filesystem::path folder = data / "crash";
    const std::filesystem::path input = folder / "input.replay";
    std::error_code ignored;  // Writing the files reports whatever is wrong with the folder.
    std::filesystem::create_directories(folder, ignored);
    std::filesystem::remove(input, ignored);

    const Result<> recorded =
        game.recording().and_then([&](const Replay& replay) { return replay.write(input); });
    const std::string advice = recorded ? "To run it again, add --replay and the path of input.replay."
                                        : std::string(recorded.error().text());
    TW_TRY(write_file(
        folder / "log.txt",
        std::format("{} stopped at {}\n{}\n{}\n\nLog:\n{}\nWorld:\n{}", game.settings().title,
                    run_summary(game, {}), error.text(), advice, log.text(), game.world().to_string())));
    return folder;
}

}  // namespace

LogTail::LogTail(Log& log)
    : log_(log), sink_(log.set_sink([this](LogLevel level, std::string_view line) { add(level, line); })) {
    text_.reserve(kept_bytes + 2 * Log::max_line);
}

LogTail::~LogTail() {
    log_.set_sink(std::move(sink_));
}

void LogTail::add(LogLevel level, std::string_view line) {
    if (text_.size() > kept_bytes) text_.erase(0, text_.find('\n', kept_bytes / 2) + 1);
    text_.append(to_string(level)).append(": ").append(line).append("\n");
    if (sink_) sink_(level, line);
}

Error report_crash(const Game& game, const Error& error, const LogTail& log) {
    const Result<std::filesystem::path> folder = write_report(game, error, log);
    const std::string note = folder ? std::format("the log and the input so far are in {}", folder->string())
                                    : std::format("no report could be written: {}", folder.error().text());
    const std::string_view unplaced = error.text().substr(error.what().data() - error.text().data());
    return make_error(error.code(), "{}\n  at tick {}; {}", unplaced, game.ticks(), note)
        .at("{}", error.where());
}

}  // namespace tw::detail
