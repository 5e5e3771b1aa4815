#include "spec_readers.hpp"

namespace tw::detail {
namespace {

constexpr std::size_t max_flags = 32;
constexpr std::size_t max_states = 1024;

/// A list of flags' names, or names joined by commas.
StateFlags read_flags(const Node& node, std::span<const std::string> known) {
    StateFlags flags;
    if (node.value().list()) {
        for (const Node item : node.items()) flags.set(read_flags(item, known));
        return flags;
    }
    for (const auto part : std::views::split(node.text(), ',')) {
        std::string_view word(part);
        while (word.starts_with(' ')) word.remove_prefix(1);
        while (word.ends_with(' ')) word.remove_suffix(1);
        const auto found = std::ranges::find(known, word);
        if (found != known.end()) {
            flags.set(static_cast<StateFlag>(found - known.begin()));
        } else if (!word.empty()) {
            node.report(unknown_name("state flag", word, known));
        }
    }
    return flags;
}

}  // namespace

void read_declared_flags(const Node& root, std::vector<std::string>& flags) {
    for (const Node item : root["flags"].items()) {
        const std::string_view flag = item.text();
        if (std::ranges::contains(flags, flag)) continue;
        if (flag.empty() || flag == "all" || flag.contains(',')) {
            item.report("a flag cannot be named '{}'", flag);
        } else if (flags.size() == max_flags) {
            item.report(make_error(ErrorCode::limit, "no room for '{}': there can be {} state flags", flag,
                                   max_flags));
        } else {
            flags.emplace_back(flag);
        }
    }
}

Character read_character(const Node& root, std::span<const std::string> flags,
                         FunctionRef<Result<>(std::string_view)> find_sprite) {
    root.allow_only({"faces", "flags", "states"});
    Character character;
    const std::array<StateFlags, 3> opposites{StateFlags(), StateFlag::facing_left, StateFlag::facing_right};
    character.mirror_when = opposites[root["faces"].choice({"front", "right", "left"})];

    const Node states = root["states"].required();
    if (states.value().items().size() > max_states) {
        states.report(make_error(ErrorCode::limit, "more than the limit of {} states", max_states));
        return character;
    }
    for (const Node state : states.items()) {
        state.allow_only({"when", "sprite", "flip_x", "flip_y"});
        const Node sprite = state["sprite"].required();
        if (sprite) sprite.check(find_sprite(sprite.text()));

        const std::size_t earlier_problems = root.file().problems->errors().size();
        const CharacterBinding binding{read_flags(state["when"], flags), sprite.text(),
                                       state["flip_x"].flag(), state["flip_y"].flag()};
        if (root.file().problems->errors().size() > earlier_problems) continue;
        if (std::ranges::contains(character.bindings(), binding.when, &CharacterBinding::when)) {
            state.report("an earlier state has the same 'when'");
        }
        character.bind(binding);
    }
    return character;
}

}  // namespace tw::detail
