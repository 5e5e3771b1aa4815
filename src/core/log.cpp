#include <tickwork/core/log.hpp>
#include <tickwork/core/text.hpp>

#include <array>
#include <cstdio>
#include <utility>

namespace tw {
namespace {

void write_to_standard_error(LogLevel level, std::string_view line) {
    const std::string_view name = to_string(level);
    std::fprintf(stderr, "%.*s: %.*s\n", static_cast<int>(name.size()), name.data(),
                 static_cast<int>(line.size()), line.data());
}

}  // namespace

std::string_view to_string(LogLevel level) {
    static constexpr std::array<std::string_view, 5> names{"debug", "info", "warning", "error", "off"};
    return names[static_cast<std::size_t>(level)];
}

Log::Log() : sink_(write_to_standard_error) {}

Log::Sink Log::set_sink(Sink sink) {
    return std::exchange(sink_, std::move(sink));
}

void Log::emit(LogLevel level, std::string_view format, std::format_args arguments) const {
    if (!sink_) return;
    std::array<char, max_line> buffer;
    sink_(level, format_into(buffer, format, arguments));
}

}  // namespace tw
