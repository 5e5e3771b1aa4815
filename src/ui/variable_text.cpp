// Shows variables in text.

#include <charconv>

#include "parts.hpp"

namespace tw {
namespace {

constexpr int most_digits = 20;
/// A number is rounded to this many significant digits unless decimals are asked for.
constexpr int plain_precision = 12;

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// What follows the colon in `{time:2.1}`.
struct NumberFormat {
    int digits = 1;
    std::optional<int> decimals;
};

std::optional<NumberFormat> read_format(std::string_view text) {
    NumberFormat format;
    const char* next = std::from_chars(text.begin(), text.end(), format.digits).ptr;
    if (next != text.end() && *next == '.') {
        next = std::from_chars(next + 1, text.end(), format.decimals.emplace()).ptr;
    }
    const auto fits = [](int count) { return count >= 0 && count <= most_digits; };
    if (next != text.end() || !fits(format.digits) || !fits(format.decimals.value_or(0))) return std::nullopt;
    format.digits = std::max(1, format.digits);
    return format;
}

template <class... Arguments>
std::string_view print(std::span<char> buffer, std::string_view format, const Arguments&... arguments) {
    return format_into(buffer, format, std::make_format_args(arguments...));
}

std::string_view print_number(std::span<char> buffer, double number, const NumberFormat& format) {
    if (!format.decimals) return print(buffer, "{:0{}.{}g}", number + 0.0, format.digits, plain_precision);
    const int fraction = *format.decimals > 0 ? *format.decimals + 1 : 0;
    return print(buffer, "{:0{}.{}f}", number + 0.0, format.digits + fraction, *format.decimals);
}

std::string_view print_content(std::span<char> buffer, const Variables::Content& content,
                               const NumberFormat& format) {
    if (const auto* text = std::get_if<Text<Variables::max_text>>(&content)) return text->view();
    if (const auto* flag = std::get_if<bool>(&content)) return *flag ? "on" : "off";
    if (const auto* number = std::get_if<double>(&content)) return print_number(buffer, *number, format);
    if (const auto* whole = std::get_if<std::int64_t>(&content)) {
        if (format.decimals) return print_number(buffer, static_cast<double>(*whole), format);
        return print(buffer, "{:0{}}", *whole, format.digits);
    }
    if (const auto* point = std::get_if<Vec2>(&content))
        return print(buffer, "{:g}, {:g}", point->x, point->y);
    return print(buffer, "#{}", std::get<Entity>(content).index);
}

/// What stands for `{field}`, if it names a variable.
std::optional<std::string_view> print_field(const Game& game, const World& world, std::string_view field,
                                            std::span<char> buffer) {
    const std::size_t colon = field.find(':');
    const auto* const content = detail::find_variable(game, world, field.substr(0, colon));
    const auto format =
        colon == std::string_view::npos ? NumberFormat() : read_format(field.substr(colon + 1));
    if (!content || !format) return std::nullopt;
    return print_content(buffer, *content, *format);
}

}  // namespace

const Variables::Content* detail::find_variable(const Game& game, const World& world, Name name) {
    const Variables::Content* const content = game.variables().find(name);
    return content ? content : world.variables().find(name);
}

double detail::variable_number(const Game& game, const World& world, Name name) {
    return game.variables().find(name) ? game.variables().number(name) : world.variables().number(name);
}

int detail::count_characters(std::string_view text) {
    return static_cast<int>(std::ssize(text) - std::ranges::count_if(text, continues_character));
}

std::string_view detail::first_characters(std::string_view text, int count) {
    const auto end =
        std::ranges::find_if(text, [&](char byte) { return !continues_character(byte) && count-- <= 0; });
    return {text.begin(), end};
}

std::string_view expand_variables(const Game& game, const World& world, std::string_view text,
                                  std::span<char> buffer) {
    std::array<char, 64> digits{};
    std::size_t size = 0;
    while (!text.empty()) {
        std::string_view written = text.substr(0, text.find_first_of("{}", 1));
        std::string_view shown = written;
        if (text.starts_with("{{") || text.starts_with("}}")) {
            written = text.substr(0, 2);
            shown = text.substr(0, 1);
        } else if (text.starts_with('{') && text.substr(written.size()).starts_with('}')) {
            written = text.substr(0, written.size() + 1);
            shown = print_field(game, world, shown.substr(1), digits).value_or(written);
        }
        text.remove_prefix(written.size());

        std::size_t room = buffer.size() - size;
        if (shown.size() > room) {
            while (room > 0 && continues_character(shown[room])) --room;
            shown = shown.substr(0, room);
            text = {};
        }
        std::ranges::copy(shown, buffer.subspan(size).begin());
        size += shown.size();
    }
    return {buffer.data(), size};
}

}  // namespace tw
