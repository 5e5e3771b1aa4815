#include <utf8.h>
#include <tickwork/core/utf8.hpp>

namespace tw {

std::size_t valid_utf8_size(std::string_view text) {
    // Most of a map is digits. A compiler does this test many bytes at a time.
    unsigned char any_bits = 0;
    for (const char character : text) any_bits |= static_cast<unsigned char>(character);
    return any_bits < 0x80 ? text.size() : utf8::find_invalid(text.begin(), text.end()) - text.begin();
}

std::u32string decode_utf8(std::string_view text) {
    return valid_utf8_size(text) == text.size() ? utf8::utf8to32(text) : std::u32string();
}

}  // namespace tw
