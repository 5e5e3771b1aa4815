// Both of BMFont's readable formats are lines of a tag and its attributes, so one scanner reads them.

#include <tickwork/assets/font.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

namespace tw {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr int max_number = 0x10FFFF;

/// Removes the text before the first of `stops` and returns it.
std::string_view take_until(std::string_view& text, std::string_view stops) {
    const std::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return taken;
}

void skip(std::string_view& text, std::string_view characters) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(characters)));
}

/// A line such as `char id=65 x=0`, or an element such as `char id="65" x="0"/>`.
class Record {
public:
    explicit Record(std::string_view text) {
        skip(text, blanks);
        tag_ = take_until(text, blanks);
        attributes_ = text;
    }

    [[nodiscard]] std::string_view tag() const { return tag_; }

    [[nodiscard]] Result<std::string_view> text(std::string_view key) const {
        for (std::string_view rest = attributes_; rest.contains('=');) {
            skip(rest, blanks);
            const std::string_view name = take_until(rest, "=");
            rest.remove_prefix(1);
            const bool quoted = rest.starts_with('"');
            if (quoted) rest.remove_prefix(1);
            const std::string_view value = take_until(rest, quoted ? "\"" : blanks);
            if (name == key) return value;
            skip(rest, "\"");
        }
        return fail(ErrorCode::bad_data, "'{}' lacks '{}'", tag_, key);
    }

    /// The attributes of these names, in their order.
    template <std::size_t Count>
    [[nodiscard]] Result<std::array<int, Count>> numbers(const std::string_view (&keys)[Count]) const {
        std::array<int, Count> values{};
        for (std::size_t index = 0; index < Count; ++index) {
            TW_LET(digits, text(keys[index]));
            int& value = values[index];
            const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
            if (error != std::errc() || end != digits.end() || value < -max_number || value > max_number) {
                return fail(ErrorCode::bad_data, "'{}' must be a whole number within {}, not '{}'",
                            keys[index], max_number, digits);
            }
        }
        return values;
    }

private:
    std::string_view tag_;
    std::string_view attributes_;
};

Result<> read_record(const Record& record, BitmapFace& face, FontPageLoader load_page) {
    if (record.tag() == "info") {
        TW_LET(size, record.numbers({"size"}));
        // A negative size says that it is the height of the characters rather than of their cells.
        face.size = std::abs(size[0]);
    } else if (record.tag() == "common") {
        TW_LET(line, record.numbers({"lineHeight", "base"}));
        face.line_height = line[0];
        face.ascent = line[1];
    } else if (record.tag() == "page") {
        if (face.image) {
            return fail(ErrorCode::unsupported, "the font has several pages; export it on one larger image");
        }
        TW_LET(path, record.text("file"));
        TW_LET(image, load_page(path));
        face.image = std::move(image);
    } else if (record.tag() == "char") {
        TW_LET(values, record.numbers({"id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance"}));
        const auto [id, x, y, width, height, left, top, advance] = values;
        // The id -1 is the glyph for characters that the font lacks.
        face.glyphs.push_back({.character = id < 0 ? U'\uFFFD' : static_cast<char32_t>(id),
                               .source = {x, y, width, height},
                               .offset = {left, top - face.ascent},
                               .advance = advance});
    } else if (record.tag() == "kerning") {
        TW_LET(pair, record.numbers({"first", "second", "amount"}));
        face.kerning.push_back({static_cast<char32_t>(pair[0]), static_cast<char32_t>(pair[1]), pair[2]});
    }
    return {};
}

}  // namespace

Result<BitmapFace> read_bmfont(std::string_view text, std::string_view file, FontPageLoader load_page) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with("BMF")) {
        return fail(
            make_error(ErrorCode::unsupported, "this is BMFont's binary format; export it as text or XML")
                .at("{}", file));
    }
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const std::string_view separator = text.starts_with('<') ? "<" : "\n";

    BitmapFace face;
    for (std::string_view rest = text; !rest.empty(); skip(rest, separator)) {
        const std::string_view before = text.substr(0, text.size() - rest.size());
        if (auto read = read_record(Record(take_until(rest, separator)), face, load_page); !read) {
            return fail(std::move(read).error().at("{}:{}", file, std::ranges::count(before, '\n') + 1));
        }
    }
    if (face.size == 0) face.size = face.line_height;
    return face;
}

}  // namespace tw
