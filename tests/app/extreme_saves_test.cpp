// Saves in which one member at a time holds extreme numbers. It takes the sanitizers to see most faults here.
#include <limits>

#include "archive.hpp"
#include "support/results.hpp"
#include "yard.hpp"

namespace tw::test {
namespace {

/// Sets every number in `value`, whether it is one or a list of them. False if it holds none of that kind.
bool set_numbers(Value& value, const Value& number) {
    bool any = false;
    if (value.list()) {
        for (Value& item : *value.list()) any |= set_numbers(item, number);
    } else if (value.number() && value.is_integer() == number.is_integer()) {
        value = number;
        any = true;
    }
    return any;
}

void each_member(Value& value, const std::string& path,
                 const std::function<void(Value&, const std::string&)>& visit) {
    if (value.object()) {
        for (Member& member : *value.object()) each_member(member.value, path + "/" + member.key, visit);
    } else if (!value.items().empty() && value.items().front().object()) {
        for (Value& item : *value.list()) each_member(item, path, visit);
    } else {
        visit(value, path);
    }
}

struct SavedPart {
    std::size_t save;
    /// Only members whose paths hold this are changed.
    std::string_view within;
};

class ExtremeSaves : public testing::TestWithParam<SavedPart> {};

TEST_P(ExtremeSaves, AreRefusedOrSafeToPlay) {
    using Small = std::numeric_limits<std::int32_t>;
    using Large = std::numeric_limits<std::int64_t>;
    const std::array<Value, 5> extremes{Small::min(), Small::max(), Large::max(), -1e15, 1e308};
    Yard yard;
    Value saved = must(detail::read_archive(detail::save_archive, yard.saves()[GetParam().save]));
    std::array<int, 3> outcomes{};
    each_member(saved, "", [&](Value& member, const std::string& path) {
        if (!path.contains(GetParam().within)) return;
        const Value original = member;
        for (const Value& extreme : extremes) {
            if (!set_numbers(member, extreme)) continue;
            const Yard::Outcome outcome = yard.play(must(detail::write_archive(detail::save_archive, saved)));
            EXPECT_NE(outcome, Yard::Outcome::refused_but_changed) << path << " = " << to_string(extreme);
            ++outcomes[static_cast<std::size_t>(outcome)];
            member = original;
        }
    });
    EXPECT_GT(outcomes[static_cast<std::size_t>(Yard::Outcome::played)], 40);
    EXPECT_GT(outcomes[static_cast<std::size_t>(Yard::Outcome::refused)], 10);
}

INSTANTIATE_TEST_SUITE_P(Parts, ExtremeSaves, testing::Values(SavedPart{3, ""}, SavedPart{5, "/physics/"}));

}  // namespace
}  // namespace tw::test
