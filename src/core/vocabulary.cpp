#include <tickwork/core/vocabulary.hpp>

#include <algorithm>

namespace tw {

namespace {
constexpr std::size_t max_flags = 32;
}

Vocabulary::Vocabulary() {
    // In the order of StateFlag and CollisionLayer.
    std::ignore = flag_sets_.add(
        "state", {"facing_left", "facing_right", "facing_up", "facing_down", "moving", "grounded", "jumping",
                  "falling", "climbing", "pushing", "attacking", "hurt", "dead", "active"});
    std::ignore = flag_sets_.add("layer", {"standard", "scenery", "player", "enemy", "item", "projectile"});
}

Result<Name> Vocabulary::intern(std::string_view text) {
    if (!text.empty()) TW_TRY(names_.add(text));
    return Name(text);
}

std::string_view Vocabulary::text(Name name) const {
    const auto number = names_.find(name);
    return number ? std::string_view(names_.texts()[*number]) : std::string_view();
}

void Vocabulary::set_resolver(std::string_view kind, Resolver resolver) {
    std::ignore = resolvers_.set(kind, std::move(resolver));
}

Result<Name> Vocabulary::resolve(std::string_view kind, std::string_view text) {
    const Resolver* resolver = resolvers_.find(kind);
    if (resolver == nullptr || text.empty()) return intern(text);
    TW_LET(name, (*resolver)(text));
    TW_TRY(intern(text));
    return name;
}

Result<int> Vocabulary::add_flag(std::string_view set, std::string_view flag) {
    if (flag.empty() || flag == "all" || flag.contains(',')) {
        return fail(ErrorCode::invalid_argument, "a flag cannot be named '{}'", flag);
    }
    if (flag_sets_.find(set) == nullptr) TW_TRY(flag_sets_.add(set, {}));
    std::vector<std::string>& known = *flag_sets_.find(set);
    const auto bit = static_cast<std::size_t>(std::ranges::find(known, flag) - known.begin());
    if (bit == max_flags)
        return fail(ErrorCode::limit, "no room for '{}': there can be {} {} flags", flag, max_flags, set);
    if (bit == known.size()) known.emplace_back(flag);
    return static_cast<int>(bit);
}

Result<int> Vocabulary::flag(std::string_view set, std::string_view flag) const {
    const auto known = flags(set);
    const auto found = std::ranges::find(known, flag);
    if (found == known.end()) return fail(unknown_name(std::format("{} flag", set), flag, known));
    return static_cast<int>(found - known.begin());
}

std::span<const std::string> Vocabulary::flags(std::string_view set) const {
    const auto* known = flag_sets_.find(set);
    return known ? std::span<const std::string>(*known) : std::span<const std::string>();
}

}  // namespace tw
