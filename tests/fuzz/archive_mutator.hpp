#pragma once

#include <tickwork/core/random.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "archive.hpp"
#include "playground.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace tw::test {

/// Changes a value in ways that mostly keep its structure, so that a reader gets far into it.
class ValueMutator {
public:
    explicit ValueMutator(std::uint64_t seed) : random_(seed) {}

    /// Makes a few changes under one member of `root`, since a fault often needs related ones.
    void mutate(Value& root) {
        Value& part = random_.chance(0.5) ? root : any_object(root);
        for (int left = random_.chance(0.5) ? 1 : random_.integer(2, 6); left > 0; --left) {
            if (random_.chance(0.04)) {
                change_rows(any_object(part));
            } else {
                change(any_member(part));
            }
        }
    }

private:
    template <class Items>
    auto& any(Items& items) {
        return items[random_.next() % items.size()];
    }

    static void gather(Value& value, std::vector<Value*>& members) {
        if (value.list()) {
            for (Value& item : *value.list()) gather(item, members);
        } else if (value.object()) {
            for (Member& member : *value.object()) gather(*members.emplace_back(&member.value), members);
        }
    }

    /// Each is as likely as any other, so a long column does not crowd out the rest.
    Value& any_member(Value& root) {
        std::vector<Value*> members;
        gather(root, members);
        std::erase_if(members, [](const Value* member) { return member->list() && member->items().empty(); });
        return members.empty() ? root : *any(members);
    }

    Value& any_object(Value& root) {
        std::vector<Value*> members;
        gather(root, members);
        std::erase_if(members, [](const Value* member) { return member->members().empty(); });
        return members.empty() ? root : *any(members);
    }

    /// Drops or repeats one row in every column of a table.
    void change_rows(Value& table) {
        if (!table.object()) return;
        const std::uint64_t row = random_.next();
        const bool drop = random_.chance(0.5);
        for (Member& column : *table.object()) {
            if (!column.value.items().empty()) change_row(*column.value.list(), row, drop);
        }
    }

    static void change_row(Value::List& items, std::uint64_t row, bool drop) {
        const auto place = items.begin() + static_cast<std::ptrdiff_t>(row % items.size());
        if (drop) {
            items.erase(place);
        } else {
            items.insert(place, Value(*place));
        }
    }

    void change(Value& value) {
        if (random_.chance(0.02)) {
            const std::array<Value, 5> other_kinds{Value(), "", 1, Value::List{0, 0}, Value::Object()};
            value = any(other_kinds);
        } else if (!value.items().empty()) {
            change_list(*value.list());
        } else if (!value.members().empty()) {
            change(any(*value.object()).value);
        } else if (const auto flag = value.boolean()) {
            value = !*flag;
        } else if (value.is_integer()) {
            value = changed(static_cast<std::uint64_t>(value.integer().value_or(0)));
        } else if (const auto number = value.number()) {
            value = changed(*number);
        } else if (value.text()) {
            value = changed(*value.text());
        }
    }

    void change_list(Value::List& items) {
        switch (random_.integer(0, 11)) {
            case 0: change_row(items, random_.next(), random_.chance(0.5)); break;
            case 1: std::swap(any(items), any(items)); break;
            case 2:
            case 3: any(items) = Value(any(items)); break;
            case 4:
                change(items.front());
                std::ranges::fill(items, Value(items.front()));
                break;
            default: change(any(items));
        }
    }

    std::uint64_t changed(std::uint64_t number) {
        constexpr std::array powers{4, 8, 15, 16, 24, 31, 32, 53, 63};
        switch (random_.integer(0, 4)) {
            case 0: return random_.integer(-1, 40);
            case 1: return number + random_.integer(-2, 2);
            case 2: return number ^ std::uint64_t{1} << random_.integer(0, 63);
            case 3: return (std::uint64_t{1} << 32) + random_.integer(0, 40);  // Likely a living handle.
            default: return (std::uint64_t{1} << any(powers)) - random_.integer(0, 4);
        }
    }

    double changed(double number) {
        using Limits = std::numeric_limits<double>;
        constexpr std::array edges{0.0,
                                   1.0,
                                   Limits::denorm_min(),
                                   1e-30,
                                   1e-15,
                                   1e-6,
                                   1e6,
                                   3e9,
                                   1e15,
                                   1e30,
                                   1e300,
                                   Limits::infinity(),
                                   Limits::quiet_NaN()};
        switch (random_.integer(0, 4)) {
            case 0: return number + random_.uniform(-20, 20);
            case 1: return number * random_.uniform(-2, 2);
            default: return random_.chance(0.7) ? any(edges) : -any(edges);
        }
    }

    std::string changed(std::string text) {
        constexpr std::array choices{"",       "arcade", "predictive", "fixed",
                                     "driven", "flying", "resting",    "asleep"};
        if (random_.chance(0.5)) return any(choices);
        const std::size_t used = text.size();
        text.resize(used + 16);
        text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), used, text.size()));
        return text;
    }

    Random random_;
};

/// Changes what a save or a replay holds and seals it again, since a blind change never passes the checksum.
/// Now and then it changes the sealed or the packed bytes instead, or starts afresh from one of `originals`.
inline std::size_t mutate_archive(const detail::ArchiveKind& kind, std::span<const std::string> originals,
                                  std::span<std::uint8_t> room, std::size_t size, unsigned seed) {
    Random random(seed);
    if (random.chance(0.02)) return LLVMFuzzerMutate(room.data(), size, room.size());

    Result<Value> content = detail::read_archive(kind, as_text(room.data(), size));
    if (!content || random.chance(0.25))
        content = detail::read_archive(kind, originals[random.next() % originals.size()]);
    const bool blindly = random.chance(0.04);
    if (!blindly) ValueMutator(random.next()).mutate(content.value());
    std::string packed = detail::pack(content.value());
    if (blindly)
        packed.resize(
            LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(packed.data()), packed.size(), packed.size()));

    const Result<std::string> sealed = detail::seal(kind, packed);
    if (!sealed || sealed->size() > room.size()) return size;
    std::ranges::copy(*sealed, room.begin());
    return sealed->size();
}

}  // namespace tw::test
