#include <tickwork/assets/character.hpp>

#include <algorithm>
#include <bit>

namespace tw {

void Character::bind(const CharacterBinding& binding) {
    const auto same = std::ranges::find(bindings_, binding.when, &CharacterBinding::when);
    if (same == bindings_.end()) {
        bindings_.push_back(binding);
    } else {
        *same = binding;
    }
}

bool Character::unbind(StateFlags when) {
    return std::erase_if(bindings_, [&](const CharacterBinding& each) { return each.when == when; }) > 0;
}

std::optional<CharacterBinding> Character::choose(StateFlags state) const {
    const CharacterBinding* best = nullptr;
    for (const CharacterBinding& binding : bindings_) {
        if (!state.has(binding.when)) continue;
        if (!best || std::popcount(binding.when.bits()) >= std::popcount(best->when.bits())) best = &binding;
    }
    if (best == nullptr) return std::nullopt;

    CharacterBinding chosen = *best;
    if (state.has_any(mirror_when & ~chosen.when)) chosen.flip_x = !chosen.flip_x;
    return chosen;
}

}  // namespace tw
