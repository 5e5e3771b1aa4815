#include <tickwork/world/context.hpp>

#include "listener_table.hpp"
#include "sounds.hpp"
#include "tweens.hpp"

namespace tw {
namespace {

constexpr std::size_t largest_component = 4096;

bool same_layout(const Description& a, const Description& b) {
    const auto layout = [](const Field& field) {
        return std::tie(field.name, field.type, field.offset, field.size);
    };
    return a.size() == b.size() && std::ranges::equal(a.fields, b.fields, {}, layout, layout);
}

Result<> validate(const ComponentType& type) {
    const Description& description = type.description;
    if (description.size() == 0 || description.size() > largest_component) {
        return fail(ErrorCode::limit, "a component takes 1 to {} bytes, not {}", largest_component,
                    description.size());
    }
    if (!(type.options.share > 0 && type.options.share <= 1)) {
        return fail(ErrorCode::invalid_argument, "its share must be above 0 and at most 1, not {}",
                    type.options.share);
    }
    for (const Field& field : description.fields) {
        if (description.find(field.name) != &field)
            return fail(ErrorCode::invalid_argument, "it has two fields named '{}'", field.name);
    }
    return description.validate(description.defaults.data());
}

template <class T>
Vocabulary::Resolver resolver_for(const Registry<T>& registry) {
    return [&registry](std::string_view name) {
        return registry.require(name).transform([&](auto*) { return Name(name); });
    };
}

}  // namespace

Context::Context(const std::filesystem::path& root) : assets(root) {
    // These are the engine's own, so defining them cannot fail.
    std::ignore = define<Transform>();
    std::ignore = define<Node>();
    std::ignore = define<BodyLink>();
    std::ignore = define<Visual>();
    std::ignore = define<Status>();
    std::ignore = define<Actor>({.share = 0.5});
    std::ignore = define<Behaves>();
    std::ignore = define<Machine>({.share = 0.25});
    std::ignore = define<Named>();
    std::ignore = define<Origin>();
    std::ignore = define<Placed>();
    std::ignore = define<detail::Listening>();
    std::ignore = define<detail::Tweening>();
    detail::install_sounds(*this);

    vocabulary().set_resolver("behaviour", resolver_for(behaviours));
    vocabulary().set_resolver("state", resolver_for(states));
    vocabulary().set_resolver("recipe", [this](std::string_view name) -> Result<Name> {
        // A recipe may name itself, as something that splits in two does.
        if (!std::ranges::contains(compiling_, name)) TW_TRY(recipe(name));
        return Name(name);
    });
}

Context::~Context() = default;

Result<> Context::define(ComponentType type) {
    const std::string name = type.description.name;
    if (const ComponentType* known = components_.find(name)) {
        if (same_layout(known->description, type.description)) return {};
        return fail(ErrorCode::invalid_argument, "the component '{}' is already defined, with other fields",
                    name);
    }
    if (components_.size() == Entities::max_component_types) {
        return fail(ErrorCode::limit, "no room for '{}': there can be {} kinds of component", name,
                    Entities::max_component_types);
    }
    if (Result<> valid = validate(type); !valid)
        return fail(std::move(valid).error().during("defining the component '{}'", name));
    TW_TRY(vocabulary().intern(name));
    for (const Field& field : type.description.fields) TW_TRY(vocabulary().intern(field.name));
    return components_.add(name, std::move(type));
}

Result<const Description*> Context::description(std::string_view component) const {
    if (component == BodyLink::component_name) return &BodyDef::description();
    TW_LET(type, components_.require(component));
    return &type->description;
}

void Context::on(Topic topic, Name component, Handler handler) {
    if (handler) receivers_[topic].push_back({component, std::move(handler)});
}

const std::deque<Context::Receiver>* Context::receivers(Name topic) const {
    const auto found = receivers_.find(topic);
    return found == receivers_.end() ? nullptr : &found->second;
}

}  // namespace tw
