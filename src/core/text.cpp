#include <tickwork/core/text.hpp>

#include "format_each.hpp"

namespace tw {
namespace {

struct PutIterator {
    using difference_type = std::ptrdiff_t;

    PutIterator& operator=(char character) {
        (*put)(character);
        return *this;
    }
    PutIterator& operator*() { return *this; }
    PutIterator& operator++() { return *this; }
    PutIterator operator++(int) const { return *this; }

    const FunctionRef<void(char)>* put;
};

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

}  // namespace

void detail::format_each(FunctionRef<void(char)> put, std::string_view format, std::format_args arguments) {
    std::vformat_to(PutIterator{&put}, format, arguments);
}

std::string_view format_into(std::span<char> buffer, std::string_view format, std::format_args arguments) {
    std::size_t size = 0;
    const auto put = [&](char character) {
        if (size < buffer.size()) buffer[size] = character;
        ++size;
    };
    detail::format_each(put, format, arguments);
    if (size <= buffer.size()) return {buffer.data(), size};

    constexpr std::string_view ellipsis = "...";
    if (buffer.size() < ellipsis.size()) return {};
    size = buffer.size() - ellipsis.size();
    while (size > 0 && continues_character(buffer[size])) --size;
    ellipsis.copy(buffer.data() + size, ellipsis.size());
    return {buffer.data(), size + ellipsis.size()};
}

}  // namespace tw
