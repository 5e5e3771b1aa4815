#include "node.hpp"

#include <charconv>

#include "sources.hpp"

namespace tw::detail {
namespace {

std::optional<double> number_in(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::vector<std::string> strings_of(Node::Words words) {
    return {words.begin(), words.end()};
}

}  // namespace

Node Node::operator[](std::string_view key) const {
    const Value* member = value_ ? value_->find(key) : nullptr;
    if (member == nullptr || member->is_null()) return {*file_, nullptr, key, line_};
    return {*file_, member, key, member->line};
}

Node Node::required() const {
    if (value_ == nullptr) report("'{}' is missing", key_);
    return *this;
}

const Value& Node::value() const {
    static const Value none;
    return value_ ? *value_ : none;
}

double Node::number(double fallback, NumberRange range) const {
    if (value_ == nullptr) return fallback;
    const auto found = file_->loose && value_->text() ? number_in(*value_->text()) : value_->number();
    if (!found) {
        report_kind("a number");
    } else if (!(*found >= range.min && *found <= range.max)) {
        report("'{}' must be from {} to {}, not {}", key_, range.min, range.max, *found);
    } else {
        return *found;
    }
    return fallback;
}

std::int64_t Node::wide_integer(std::int64_t fallback, NumberRange range) const {
    const double found = number(static_cast<double>(fallback), range);
    if (found == std::floor(found)) return static_cast<std::int64_t>(found);
    report_kind("a whole number");
    return fallback;
}

bool Node::flag(bool fallback) const {
    if (value_ == nullptr) return fallback;
    if (const auto found = value_->boolean()) return *found;
    if (file_->loose) {
        const std::string word = value_->text() ? *value_->text() : to_string(*value_);
        if (word == "1" || word == "true") return true;
        if (word == "0" || word == "false") return false;
    }
    report_kind("true or false");
    return fallback;
}

std::string_view Node::text() const {
    if (value_ && value_->text()) return *value_->text();
    if (value_) report_kind("text");
    return {};
}

std::size_t Node::choice(Words words) const {
    const std::string_view word = text();
    const auto* const found = std::ranges::find(words, word);
    if (found != words.end()) return found - words.begin();
    // Tiled writes an empty word for the default.
    if (file_->loose ? !word.empty() : value().text() != nullptr)
        report(unknown_name(key_, word, strings_of(words)));
    return 0;
}

std::pair<Node, Node> Node::axes() const {
    const std::span<const Value> pair = value().items();
    if (pair.size() == 2) return {Node(*file_, &pair[0], key_, line_), Node(*file_, &pair[1], key_, line_)};
    if (value().members().size() == 2 && (*this)["x"] && (*this)["y"]) return {(*this)["x"], (*this)["y"]};
    if (value_ == nullptr || value_->number()) return {*this, *this};
    report_kind("two numbers, as in [3, 4]");
    const Node missing(*file_, nullptr, key_, line_);
    return {missing, missing};
}

Vec2 Node::vector(Vec2 fallback, NumberRange range) const {
    const auto [x, y] = axes();
    return {x.number(fallback.x, range), y.number(fallback.y, range)};
}

Vec2i Node::whole_vector(Vec2i fallback, NumberRange range) const {
    const auto [x, y] = axes();
    return {x.integer(fallback.x, range), y.integer(fallback.y, range)};
}

std::string Node::path() const {
    return path_beside(file_->path, text());
}

std::span<const Value> Node::checked_items() const {
    if (value_ && !value_->list()) report_kind("a list");
    return value().items();
}

std::span<const Member> Node::checked_members() const {
    expect_object();
    return value().members();
}

bool Node::expect_object() const {
    if (value_ && !value_->object()) report_kind("an object in braces");
    return value_ && value_->object();
}

void Node::allow_only(Words keys) const {
    for (const Node member : members()) {
        if (!std::ranges::contains(keys, member.key()))
            member.report(unknown_name("key", member.key(), strings_of(keys)));
    }
}

void Node::report(Error error) const {
    const std::string place = line_ > 0 ? std::format("{}:{}", file_->shown, line_) : file_->shown;
    if (error.where().empty()) return file_->problems->add(std::move(error).at("{}", place));
    file_->problems->add(std::move(error).during("reading {}", place));
}

void Node::report_kind(std::string_view wanted) const {
    report("'{}' must be {}, not {}", key_, wanted, value_->summary());
}

}  // namespace tw::detail
