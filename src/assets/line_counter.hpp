#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace tw::detail {

/// Turns offsets in a text into line numbers, at a cost that follows the distance between calls.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    [[nodiscard]] std::uint32_t line_at(std::size_t offset) {
        offset = std::min(offset, text_.size());
        if (offset >= offset_) {
            line_ += breaks_in(text_.substr(offset_, offset - offset_));
        } else {
            line_ -= breaks_in(text_.substr(offset, offset_ - offset));
        }
        offset_ = offset;
        return line_;
    }

private:
    static std::uint32_t breaks_in(std::string_view part) {
        std::uint32_t count = 0;
        for (auto at = part.find('\n'); at != std::string_view::npos; at = part.find('\n', at + 1)) ++count;
        return count;
    }

    std::string_view text_;
    std::size_t offset_ = 0;
    std::uint32_t line_ = 1;
};

}  // namespace tw::detail
