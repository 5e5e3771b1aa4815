// Compiles recipes from their specs.
#include <tickwork/world/context.hpp>

namespace tw {
namespace {

constexpr std::string_view recipe_kind = "recipe";
constexpr std::size_t max_nesting = 64;
constexpr std::size_t max_recipe_entities = 4096;

std::size_t entities_in(const Recipe& recipe) {
    std::size_t count = 1;
    for (const Recipe& child : recipe.children) count += entities_in(child);
    return count;
}

class RecipeReader {
public:
    RecipeReader(Context& context, std::string_view file) : context_(context), file_(file) {}

    Result<Recipe> read(const Value& spec) {
        Recipe recipe = read_entity(spec);
        TW_TRY(problems_.result());
        return recipe;
    }

private:
    Recipe read_entity(const Value& spec) {
        static const std::vector<std::string> keys{"extends", "components", "children"};
        Recipe recipe;
        if (!expect(spec.object() != nullptr, spec, "a recipe", "an object")) return recipe;
        if (const Value* base = spec.find("extends")) extend(recipe, *base);
        for (const auto& [key, value] : spec.members()) {
            if (key == "components") {
                if (!expect(value.object() != nullptr, value, "'components'", "an object")) continue;
                for (const Member& component : value.members())
                    check(read_component(recipe, component), component.value);
            } else if (key == "children") {
                if (!expect(value.list() != nullptr, value, "'children'", "a list")) continue;
                for (const Value& child : value.items()) {
                    if (entities_ <= max_recipe_entities) recipe.children.push_back(read_entity(child));
                }
            } else if (key != "extends") {
                report(context_.components().find(key) ? misplaced(key) : unknown_name("key", key, keys),
                       value);
            }
        }
        if (!spec.find("extends")) count_entities(1, spec);
        return recipe;
    }

    void extend(Recipe& recipe, const Value& base) {
        if (!expect(base.text() != nullptr, base, "'extends'", "the name of a recipe")) return;
        const Result<const Recipe*> found = context_.recipe(*base.text());
        if (check(found, base) && count_entities(entities_in(**found), base)) recipe = **found;
    }

    Result<> read_component(Recipe& recipe, const Member& member) {
        const auto& [name, fields] = member;
        Vocabulary& vocabulary = context_.vocabulary();
        if (name == BodyLink::component_name) return read_body(recipe, fields);
        TW_LET(type, context_.components().require(name));
        const Description& description = type->description;
        if (name == Transform::component_name)
            return description.write(&recipe.transform, fields, vocabulary, file_);
        if (type->managed)
            return fail(ErrorCode::bad_data, "the engine keeps '{}' itself; a recipe cannot give it", name);
        if (fields.is_null()) {
            std::erase_if(recipe.components, [&](const Recipe::Part& part) { return part.type == name; });
            return {};
        }
        return description.write(recipe.obtain(name, description.defaults).bytes.data(), fields, vocabulary,
                                 file_);
    }

    Result<> read_body(Recipe& recipe, Value fields) {
        if (fields.is_null()) {
            recipe.body.reset();
            recipe.shape = {};
            return {};
        }
        if (const Value* shape = fields.find("shape")) {
            if (Result<Shape> read = Shape::from_value(*shape); check(read, *shape))
                recipe.shape = std::move(*read);
            std::erase_if(*fields.object(), [](const Member& member) { return member.key == "shape"; });
        }
        for (const char* key : {"position", "angle"}) {
            if (const Value* value = fields.find(key)) {
                report(make_error(ErrorCode::bad_data, "'{}' belongs in 'transform', not in 'body'", key),
                       *value);
            }
        }
        if (!recipe.body) recipe.body.emplace();
        return BodyDef::description().write(&*recipe.body, fields, context_.vocabulary(), file_);
    }

    static Error misplaced(std::string_view key) {
        return make_error(ErrorCode::bad_data, "'{}' is a component, so it belongs inside \"components\"",
                          key);
    }

    bool count_entities(std::size_t more, const Value& place) {
        entities_ += more;
        if (entities_ <= max_recipe_entities) return true;
        report(make_error(ErrorCode::limit, "a recipe can make at most {} entities", max_recipe_entities),
               place);
        return false;
    }

    bool expect(bool holds, const Value& value, std::string_view what, std::string_view wanted) {
        if (!holds)
            report(make_error(ErrorCode::bad_data, "{} must be {}, not {}", what, wanted, value.summary()),
                   value);
        return holds;
    }

    template <class T>
    bool check(const Result<T>& result, const Value& place) {
        if (!result) report(result.error(), place);
        return result.has_value();
    }

    void report(Error error, const Value& place) {
        problems_.add(std::move(error).at_line(file_, place.line));
    }

    Context& context_;
    std::string_view file_;
    Problems problems_;
    std::size_t entities_ = 0;
};

}  // namespace

const Recipe::Part* Recipe::find(Name type) const {
    const auto found = std::ranges::find(components, type, &Part::type);
    return found == components.end() ? nullptr : &*found;
}

Recipe::Part& Recipe::obtain(Name type, std::span<const std::byte> defaults) {
    const auto found = std::ranges::find(components, type, &Part::type);
    if (found != components.end()) return *found;
    return components.emplace_back(type, std::vector(defaults.begin(), defaults.end()));
}

Result<Recipe> Context::compile_recipe(const Value& spec, std::string_view file) {
    return RecipeReader(*this, file).read(spec);
}

bool Context::has_recipe(std::string_view name) const {
    return recipes.find(name) != nullptr || assets.find_document(recipe_kind, name) != nullptr;
}

Result<const Recipe*> Context::recipe(std::string_view name) {
    const Recipe* const known = recipes.find(name);
    if (known != nullptr && !std::ranges::contains(outdated_, name)) return known;
    if (const auto broken = broken_.find(name); broken != broken_.end()) return fail(broken->second);
    if (std::ranges::contains(compiling_, name)) {
        std::string cycle;
        for (auto each = std::ranges::find(compiling_, name); each != compiling_.end(); ++each)
            cycle += *each + " -> ";
        return fail(ErrorCode::bad_data, "recipes extend or contain each other: {}{}", cycle, name);
    }
    if (compiling_.size() == max_nesting)
        return fail(ErrorCode::limit, "recipes name each other more than {} deep", max_nesting);

    const auto document = assets.load_document(recipe_kind, name);
    if (!document) {
        if (document.error().code() != ErrorCode::not_found) return fail(document.error());
        std::vector<std::string> names(recipes.names().begin(), recipes.names().end());
        for (const std::string& each : assets.documents(recipe_kind).names()) {
            if (recipes.find(each) == nullptr) names.push_back(each);
        }
        return fail(unknown_name(recipe_kind, name, names));
    }

    compiling_.emplace_back(name);
    Result<Recipe> compiled = compile_recipe((*document)->value, (*document)->file);
    compiling_.pop_back();
    if (compiling_.empty()) broken_.clear();
    if (!compiled) {
        if (!compiling_.empty()) broken_.emplace(name, compiled.error());
        return fail(std::move(compiled).error());
    }
    std::erase(outdated_, name);
    TW_TRY(vocabulary().intern(name));
    TW_TRY(recipes.set(name, std::move(*compiled)));
    return recipes.find(name);
}

Result<> Context::load_recipes() {
    const auto listed = assets.documents(recipe_kind).names();
    const std::vector<std::string> names(listed.begin(), listed.end());
    std::ranges::copy_if(names, std::back_inserter(outdated_),
                         [&](const auto& name) { return recipes.find(name) != nullptr; });
    Problems problems;
    for (const std::string& name : names) problems.check(recipe(name));
    // A recipe whose spec is broken keeps its last good version.
    outdated_.clear();
    return problems.result();
}

}  // namespace tw
