#include <tickwork/core/error.hpp>

#include <algorithm>

#include "format_each.hpp"

namespace tw {

namespace {
constexpr std::string_view place_separator = ": ";
}

Error::Error(ErrorCode code, std::string_view what) : Error(code, "{}", std::make_format_args(what)) {}

Error::Error(ErrorCode code, std::string_view format, std::format_args arguments) : code_(code) {
    append(format, arguments);
    what_size_ = size_;
}

std::string_view Error::text() const {
    return size_ > inline_capacity ? std::string_view(spilled_) : std::string_view(inline_.data(), size_);
}

std::string_view Error::where() const {
    return what_begin_ == 0 ? std::string_view() : text().substr(0, what_begin_ - place_separator.size());
}

std::string_view Error::what() const {
    return text().substr(what_begin_, what_size_);
}

Error&& Error::at_line(std::string_view file, std::uint32_t line) && {
    if (file.empty() || line == 0) return std::move(*this).at("{}", file);
    return std::move(*this).at("{}:{}", file, line);
}

void Error::set_place(std::string_view format, std::format_args arguments) {
    if (what_begin_ != 0) return;
    const std::size_t before = size_;
    append(format, arguments);
    if (size_ == before) return;
    append(place_separator);
    char* const first = size_ > inline_capacity ? spilled_.data() : inline_.data();
    std::rotate(first, first + before, first + size_);
    what_begin_ = size_ - before;
}

void Error::add_step(std::string_view format, std::format_args arguments) {
    append("\n  while ");
    append(format, arguments);
}

void Error::append(std::string_view format, std::format_args arguments) {
    detail::format_each([this](char character) { push(character); }, format, arguments);
}

void Error::push(char character) {
    if (size_ == inline_capacity) spilled_.assign(inline_.data(), size_);
    if (size_ < inline_capacity) {
        inline_[size_] = character;
    } else {
        spilled_.push_back(character);
    }
    ++size_;
}

std::unexpected<Error> fail(Error error) {
    return std::unexpected(std::move(error));
}

}  // namespace tw
