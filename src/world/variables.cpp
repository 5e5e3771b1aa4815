#include <tickwork/core/hasher.hpp>
#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/core/vocabulary.hpp>
#include <tickwork/world/variables.hpp>

#include <charconv>

namespace tw {
namespace {

using Content = Variables::Content;
using ShortText = Text<Variables::max_text>;

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

Result<Content> text_content(std::string_view text) {
    ShortText stored;
    if (text.contains('\0'))
        return fail(ErrorCode::invalid_argument, "a variable's text cannot hold a zero byte");
    if (!stored.assign(text)) {
        return fail(ErrorCode::limit, "a variable holds {} bytes of text, not {}", Variables::max_text,
                    text.size());
    }
    return stored;
}

Result<Content> to_content(const Value& value) {
    if (value.boolean()) return *value.boolean();
    if (value.is_integer()) return *value.integer();
    if (value.number()) return *value.number();
    if (value.text()) return text_content(*value.text());
    if (const auto pair = value.items(); pair.size() == 2 && pair[0].number() && pair[1].number()) {
        return Vec2{*pair[0].number(), *pair[1].number()};
    }
    if (const auto bits = value["entity"].integer())
        return Entity::from_bits(static_cast<std::uint64_t>(*bits));
    return fail(ErrorCode::invalid_argument,
                "a variable is a number, true or false, a text or [x, y], not {}", value.summary());
}

Value to_value(const Content& content) {
    return std::visit(Overloaded{
                          [](auto plain) { return Value(plain); },
                          [](Vec2 vector) { return Value(Value::List{vector.x, vector.y}); },
                          [](Entity entity) { return Value(Value::Object{{"entity", entity.bits()}}); },
                          [](const ShortText& text) { return Value(text.view()); },
                      },
                      content);
}

Result<Name> to_name(std::string_view key, Vocabulary& vocabulary) {
    constexpr std::size_t id_size = 17;
    std::uint64_t id = 0;
    const char* const end = key.data() + key.size();
    if (key.size() == id_size && key.starts_with('#') &&
        std::from_chars(key.data() + 1, end, id, 16).ptr == end) {
        return Name::from_id(id);
    }
    return vocabulary.intern(key);
}

}  // namespace

Variables::Variables(State& state, std::uint32_t capacity, std::string_view limit)
    : variables_(state.array<Variable>("variables", capacity, limit)) {}

Variables::Variable* Variables::position_of(Name name) const {
    return std::ranges::lower_bound(variables_, name, {}, &Variable::name);
}

const Content* Variables::find(Name name) const {
    const Variable* const found = position_of(name);
    return found != variables_.end() && found->name == name ? &found->content : nullptr;
}

Result<> Variables::set(Name name, const Content& content) {
    const auto* const number = std::get_if<double>(&content);
    const auto* const vector = std::get_if<Vec2>(&content);
    if ((number && !std::isfinite(*number)) || (vector && !is_finite(*vector))) {
        return fail(ErrorCode::invalid_argument, "a variable's number must be finite");
    }
    if (!name) return fail(ErrorCode::invalid_argument, "a variable needs a name");

    Variable* const place = position_of(name);
    if (place != variables_.end() && place->name == name) {
        place->content = content;
        return {};
    }
    if (variables_.full()) return fail(variables_.full_error());
    variables_.push_back({name, content});
    std::rotate(place, variables_.end() - 1, variables_.end());
    return {};
}

Result<> Variables::set_text(Name name, std::string_view text) {
    TW_LET(content, text_content(text));
    return set(name, content);
}

Result<> Variables::add(Name name, double amount) {
    constexpr double largest_exact = 0x1p53;
    const Content* const old = find(name);
    if (old && !std::holds_alternative<std::int64_t>(*old) && !std::holds_alternative<double>(*old)) {
        return fail(ErrorCode::invalid_argument, "cannot add to a variable that is not a number");
    }
    const double sum = number(name) + amount;
    const bool whole = !std::get_if<double>(old) && sum == std::floor(sum) && std::abs(sum) < largest_exact;
    return whole ? set(name, static_cast<std::int64_t>(sum)) : set(name, sum);
}

bool Variables::erase(Name name) {
    if (find(name) == nullptr) return false;
    std::shift_left(position_of(name), variables_.end(), 1);
    variables_.pop_back();
    return true;
}

double Variables::number(Name name) const {
    const Content* const content = find(name);
    if (const auto* real = std::get_if<double>(content)) return *real;
    if (const auto* whole = std::get_if<std::int64_t>(content)) return static_cast<double>(*whole);
    const auto* const flag = std::get_if<bool>(content);
    return flag && *flag ? 1 : 0;
}

std::string_view Variables::text(Name name) const {
    const auto* const text = std::get_if<ShortText>(find(name));
    return text ? text->view() : std::string_view();
}

void Variables::hash(Hasher& hasher) const {
    for (const Variable& variable : all()) {
        hasher.add(variable.name);
        hasher.add(variable.content.index());
        std::visit(Overloaded{
                       [&](auto plain) { hasher.add(plain); },
                       [&](Entity entity) { hasher.add(entity.bits()); },
                       [&](const ShortText& text) { hasher.add_text(text.view()); },
                   },
                   variable.content);
    }
}

Value Variables::read(const Vocabulary& vocabulary) const {
    Value::Object members;
    for (const Variable& variable : all()) {
        std::string key(vocabulary.text(variable.name));
        if (key.empty()) key = std::format("#{:016x}", variable.name.id());
        members.push_back({std::move(key), to_value(variable.content)});
    }
    return members;
}

Result<> Variables::write(const Value& values, Vocabulary& vocabulary) {
    if (!values.object() && !values.is_null()) {
        return fail(ErrorCode::invalid_argument, "variables must be an object, not {}", values.summary());
    }
    const auto write_one = [&](const Member& member) -> Result<> {
        TW_LET(name, to_name(member.key, vocabulary));
        TW_LET(content, to_content(member.value));
        return set(name, content);
    };
    Problems problems;
    for (const Member& member : values.members()) {
        if (Result<> written = write_one(member); !written) {
            problems.add(
                make_error(written.error().code(), "variable '{}': {}", member.key, written.error().what()));
        }
    }
    return problems.result();
}

}  // namespace tw
