#include <tickwork/assets/json.hpp>
#include <tickwork/core/utf8.hpp>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "line_counter.hpp"

namespace tw {
namespace {

/// An iterator whose position we share with the parser.
struct SharedIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    reference operator*() const { return **at; }
    SharedIterator& operator++() {
        ++*at;
        return *this;
    }
    bool operator==(const SharedIterator& other) const { return *at == *other.at; }

    const char** at;
};

Error placed(Error error, std::string_view file, std::uint32_t line) {
    return file.empty() ? std::move(error).at("line {}", line) : std::move(error).at("{}:{}", file, line);
}

/// The cause in one of the parser's messages, without its code, place and echo of the input.
std::string cause_in(std::string_view message) {
    for (const std::string_view lead : {"] ", " - "}) {
        if (const auto at = message.find(lead); at != std::string_view::npos)
            message.remove_prefix(at + lead.size());
    }
    if (message.starts_with("number overflow")) return "a number is too large";
    if (message.starts_with("invalid literal"))
        return "text and keys need double quotes, and a word is true, false or null";
    return std::string(message.substr(0, message.find("; last read")));
}

/// Builds a `Value` from the parser's events.
class Builder {
public:
    Builder(std::string_view text, JsonOptions options)
        : text_(text), options_(options), lines_(text), next_(text.data()) {}

    Result<Value> run() {
        const char* end = text_.data() + text_.size();
        const SharedIterator first{&next_};
        const SharedIterator last{&end};
        constexpr bool strict = true;
        constexpr bool comments = true;
        nlohmann::json::sax_parse(first, last, this, nlohmann::json::input_format_t::json, strict, comments);
        if (error_) return fail(std::move(*error_));
        return std::move(root_);
    }

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) {
        return std::in_range<std::int64_t>(number) ? add(number) : add(static_cast<double>(number));
    }
    bool number_float(double number, const std::string&) { return add(number); }
    bool string(std::string& text) { return add(text); }
    bool binary(nlohmann::json::binary_t&) { return false; }
    bool key(std::string& text) {
        open_.back()->object()->push_back({text, {}});
        return true;
    }
    bool start_object(std::size_t) { return open(Value::Object()); }
    bool start_array(std::size_t) { return open(bulk_text().value_or(Value::List())); }
    bool end_object() { return (options_.repeated_keys || check_keys(*open_.back())) && end_array(); }
    bool end_array() {
        open_.pop_back();
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& exception) {
        const std::size_t before = text_.substr(0, offset()).find_last_not_of(" \t\r\n");
        if (before != std::string_view::npos && text_[before] == ',' &&
            (text_[offset()] == '}' || text_[offset()] == ']')) {
            return stop(make_error(ErrorCode::bad_data, "invalid JSON: remove the comma before '{}'",
                                   text_[offset()]),
                        lines_.line_at(before));
        }
        return stop(make_error(ErrorCode::bad_data, "invalid JSON: {}", cause_in(exception.what())), line());
    }

private:
    /// Of the last character that the parser has read.
    [[nodiscard]] std::size_t offset() const { return std::max<std::ptrdiff_t>(next_ - text_.data(), 1) - 1; }
    std::uint32_t line() { return lines_.line_at(offset()); }

    bool stop(Error error, std::uint32_t at) {
        error_ = placed(std::move(error), options_.file, at);
        return false;
    }

    /// Takes the content of a list that has just opened, so that the parser finds it empty.
    std::optional<Value> bulk_text() {
        if (options_.bulk_key.empty() || open_.empty() || !open_.back()->object() ||
            open_.back()->members().back().key != options_.bulk_key) {
            return std::nullopt;
        }
        static constexpr auto is_plain = [] {
            std::array<bool, 256> table{};
            for (const char character : std::string_view("0123456789, \t\r\n")) table[character] = true;
            return table;
        }();
        const char* const end = text_.data() + text_.size();
        const char* const close =
            std::find_if_not(next_, end, [](unsigned char byte) { return is_plain[byte]; });
        if (close == next_ || close == end || *close != ']') return std::nullopt;
        Value text = std::string_view(next_, close);
        text.line = line();
        next_ = close;
        return text;
    }

    Value& store(Value&& value) {
        if (value.line == 0) value.line = line();
        if (open_.empty()) return root_ = std::move(value);
        if (Value::List* list = open_.back()->list()) return list->emplace_back(std::move(value));
        return open_.back()->object()->back().value = std::move(value);
    }

    bool count() {
        return ++count_ <= max_json_values ||
               stop(make_error(ErrorCode::limit, "more than the limit of {} values", max_json_values),
                    line());
    }

    bool add(Value value) {
        store(std::move(value));
        return count();
    }

    bool open(Value container) {
        open_.push_back(&store(std::move(container)));
        if (open_.size() <= max_json_depth) return count();
        return stop(make_error(ErrorCode::limit, "nested deeper than the limit of {}", max_json_depth),
                    line());
    }

    bool check_keys(const Value& object) {
        sorted_.clear();
        for (const Member& member : object.members()) sorted_.emplace_back(member.key, member.value.line);
        std::ranges::sort(sorted_);
        const auto twice = std::ranges::adjacent_find(sorted_, {}, &KeyAndLine::first);
        if (twice == sorted_.end()) return true;
        return stop(make_error(ErrorCode::bad_data, "the key '{}' is repeated; it is also on line {}",
                               twice->first, twice->second),
                    std::next(twice)->second);
    }

    using KeyAndLine = std::pair<std::string_view, std::uint32_t>;

    std::string_view text_;
    JsonOptions options_;
    detail::LineCounter lines_;
    const char* next_;
    Value root_;
    std::vector<Value*> open_;
    std::vector<KeyAndLine> sorted_;
    std::size_t count_ = 0;
    std::optional<Error> error_;
};

void append_scalar(std::string& out, const Value& value) {
    const auto number = value.number();
    if (!number || value.is_integer()) {
        out += to_string(value);
    } else if (std::isnan(*number)) {
        out += "null";
    } else if (*number == 0 && std::signbit(*number)) {
        out += "-0.0";
    } else {
        constexpr double largest = std::numeric_limits<double>::max();
        out += to_string(Value(std::clamp(*number, -largest, largest)));
    }
}

void append_json(std::string& out, const Value& value, std::size_t depth) {
    const auto has_parts = [](const Value& each) { return !each.items().empty() || !each.members().empty(); };
    if (!has_parts(value)) return append_scalar(out, value);

    const bool one_line = value.list() && std::ranges::none_of(value.items(), has_parts);
    const std::string indent = one_line ? "" : '\n' + std::string(2 * depth + 2, ' ');
    std::string_view separator;
    out += value.list() ? '[' : '{';
    for (const Value& item : value.items()) {
        out.append(std::exchange(separator, one_line ? ", " : ",")).append(indent);
        append_json(out, item, depth + 1);
    }
    for (const Member& member : value.members()) {
        out.append(std::exchange(separator, ","))
            .append(indent)
            .append(to_string(Value(member.key)))
            .append(": ");
        append_json(out, member.value, depth + 1);
    }
    if (!one_line) out.append(indent, 0, indent.size() - 2);
    out += value.list() ? ']' : '}';
}

}  // namespace

Result<Value> parse_json(std::string_view text, JsonOptions options) {
    if (text.empty())
        return fail(placed({ErrorCode::bad_data, "it is empty, but should be JSON"}, options.file, 1));
    // The parser would take a zero byte for the end of the text.
    const std::size_t fault = std::min(valid_utf8_size(text), text.find('\0'));
    if (fault < text.size()) {
        return fail(placed({ErrorCode::bad_data, "this is not UTF-8 text; save it with that encoding"},
                           options.file, detail::LineCounter(text).line_at(fault)));
    }
    return Builder(text, options).run();
}

std::string to_json(const Value& value) {
    std::string out;
    append_json(out, value, 0);
    return out + '\n';
}

}  // namespace tw
