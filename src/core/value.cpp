#include <tickwork/core/value.hpp>

#include <cmath>
#include <format>
#include <utility>

namespace tw {
namespace {

void append_quoted(std::string& out, std::string_view text) {
    out += '"';
    for (const char character : text) {
        if (static_cast<unsigned char>(character) < ' ') {
            out += std::format("\\u{:04x}", static_cast<int>(character));
            continue;
        }
        if (character == '"' || character == '\\') out += '\\';
        out += character;
    }
    out += '"';
}

void append(std::string& out, const Value& value) {
    std::string_view separator;
    if (value.list()) {
        out += '[';
        for (const Value& item : value.items()) {
            out += std::exchange(separator, ", ");
            append(out, item);
        }
        out += ']';
    } else if (value.object()) {
        out += '{';
        for (const Member& member : value.members()) {
            out += std::exchange(separator, ", ");
            append_quoted(out, member.key);
            out += ": ";
            append(out, member.value);
        }
        out += '}';
    } else if (value.text()) {
        append_quoted(out, *value.text());
    } else if (value.is_integer()) {
        out += std::to_string(*value.integer());
    } else if (value.number()) {
        out += std::format("{}", *value.number());
    } else if (value.boolean()) {
        out += *value.boolean() ? "true" : "false";
    } else {
        out += "null";
    }
}

}  // namespace

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(std::int64_t integer) : data_(integer) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Object object) : data_(std::move(object)) {}
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

std::optional<bool> Value::boolean() const {
    const bool* flag = std::get_if<bool>(&data_);
    return flag ? std::optional(*flag) : std::nullopt;
}

std::optional<std::int64_t> Value::integer() const {
    if (const auto* whole = std::get_if<std::int64_t>(&data_)) return *whole;
    const double* real = std::get_if<double>(&data_);
    if (real && std::abs(*real) < 0x1p63 && *real == std::floor(*real))
        return static_cast<std::int64_t>(*real);
    return std::nullopt;
}

std::optional<double> Value::number() const {
    if (const auto* whole = std::get_if<std::int64_t>(&data_)) return static_cast<double>(*whole);
    const double* real = std::get_if<double>(&data_);
    return real ? std::optional(*real) : std::nullopt;
}

std::span<const Value> Value::items() const {
    return list() ? std::span(*list()) : std::span<const Value>();
}

std::span<const Member> Value::members() const {
    return object() ? std::span(*object()) : std::span<const Member>();
}

const Value* Value::find(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key == key) return &member.value;
    }
    return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
    static const Value null;
    const Value* found = find(key);
    return found ? *found : null;
}

Value& Value::set(std::string_view key, Value value) {
    if (!object()) data_ = Object();
    for (Member& member : *object()) {
        if (member.key == key) return member.value = std::move(value);
    }
    return object()->emplace_back(std::string(key), std::move(value)).value;
}

std::string Value::summary() const {
    constexpr std::size_t longest_shown = 60;
    if (list()) return std::format("a list of {}", list()->size());
    if (object()) return "an object";
    if (text()) return text()->size() > longest_shown ? "a long text" : "the text " + to_string(*this);
    return to_string(*this);
}

bool operator==(const Value& a, const Value& b) {
    if (a.is_integer() != b.is_integer()) return a.integer() == b.integer();
    return a.data_ == b.data_;
}

std::string to_string(const Value& value) {
    std::string out;
    append(out, value);
    return out;
}

}  // namespace tw
